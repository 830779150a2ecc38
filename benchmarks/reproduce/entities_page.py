"""The claims, tables and plot of Teruel and Cardellino."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean
from typing import Any

from . import entity_runs, plots
from .entity_runs import LEVELS
from .lab import Figures, Lab, if_there
from .verdicts import Claim, Difference, signed

FIGURES = ("accuracy", "macro_p", "macro_r", "macro_f1")
NAMES = {
    "mlp": "MLP, handcrafted",
    "mlp-wiki": "MLP, Wikipedia vectors",
    "mlp-mix": "MLP, mixed vectors",
    "mlp-echr": "MLP, judgment vectors",
    "crf": "CRF",
    "knn": "Nearest neighbours",
}
# The paper's Tables 1 to 3, in hundredths, with their rows in the order of NAMES.
_PAPER = {
    "nerc": {
        "wikipedia": ["76 56 24 25", "73 34 21 21", "75 42 23 23", "75 38 24 24", "73 36 17 16"],
        "judgments": ["80 69 41 47", "78 54 58 55", "77 48 50 48", "77 52 54 52", "79 67 51 56", "73 54 49 50"],
    },
    "lkif": {
        "wikipedia": ["76 13 7 8", "74 8 5 5", "75 10 6 6", "75 11 7 7", "73 7 6 5"],
        "judgments": ["81 46 24 28", "79 30 34 29", "77 28 32 28", "75 27 32 27", "81 49 30 34", "73 32 27 25"],
    },
    "yago": {
        "wikipedia": ["76 6 3 3", "74 3 2 2", "75 4 4 3", "74 4 3 3"],
        "judgments": ["81 33 18 21", "80 24 22 19", "78 23 22 18", "79 22 22 19", "80 28 21 21", "72 22 18 16"],
    },
}
PAPER = {
    level: {
        corpus: {
            row: {figure: int(n) / 100 for figure, n in zip(FIGURES, numbers.split(), strict=True)}
            for row, numbers in zip(NAMES, rows, strict=False)
        }
        for corpus, rows in corpora.items()
    }
    for level, corpora in _PAPER.items()
}
_ON_VECTORS = ("mlp-wiki", "mlp-mix", "mlp-echr")

Side = tuple[str, Sequence[str]]


def gather(lab: Lab) -> dict[str, Any]:
    """What the template shows."""
    tables, extras = entity_runs.tables(lab), entity_runs.extras(lab)
    return {
        "tables": tables,
        "extras": extras,
        "corpora": entity_runs.corpora(lab),
        "default": if_there(entity_runs.default_tagger, lab),
        "claims": [*_claims(tables), *_further_claims(tables["nerc"], extras)],
        "paper": PAPER,
        "figures": FIGURES,
        "rows": NAMES,
    }


def draw(lab: Lab, results: dict[str, Any], folder: Path) -> None:
    shown = {
        "MLP (W)": ("wikipedia", "mlp"),
        "MLP, judgment vectors (W)": ("wikipedia", "mlp-echr"),
        "MLP (E)": ("judgments", "mlp"),
        "MLP, Wikipedia vectors (E)": ("judgments", "mlp-wiki"),
        "MLP, judgment vectors (E)": ("judgments", "mlp-echr"),
        "CRF (E)": ("judgments", "crf"),
    }
    panels = {
        level.upper(): {
            name: [table[corpus][row]["folds"][figure] for figure in FIGURES[1:]]
            for name, (corpus, row) in shown.items()
        }
        for level, table in results["tables"].items()
    }
    plots.bars(folder / "entities-2.png", [plots.NAMES[figure] for figure in FIGURES[1:]], panels)


def _claims(tables: dict[str, Any]) -> Iterator[Claim]:
    def claim(text: str, figure: str, better: Side, worse: Side) -> Claim:
        """Each side is the mean of its rows, over the three levels."""

        def folds(corpus: str, rows: Sequence[str]) -> list[float]:
            runs = (tables[level][corpus][row]["folds"][figure] for level in LEVELS for row in rows)
            return list(map(mean, zip(*runs, strict=True)))

        first, second = (
            mean(PAPER[level][corpus][row][figure] for level in LEVELS for row in rows)
            for corpus, rows in (better, worse)
        )
        ours = Difference.paired(folds(*better), folds(*worse))
        return Claim(text, signed(first - second), max(first - second, 0), {"": ours})

    handcrafted, vectors, perceptrons = ("judgments", ["mlp"]), ("judgments", _ON_VECTORS), ("mlp", *_ON_VECTORS)
    yield claim("Embeddings raise recall (Macro-R, over handcrafted features)", "macro_r", vectors, handcrafted)
    yield claim("Embeddings cost precision (Macro-P, handcrafted over them)", "macro_p", handcrafted, vectors)
    yield claim("Handcrafted features are the more accurate", "accuracy", handcrafted, vectors)
    yield claim(
        "In-domain training beats Wikipedia (Macro-F1)",
        "macro_f1",
        ("judgments", perceptrons),
        ("wikipedia", perceptrons),
    )
    yield claim(
        "In-domain vectors help a Wikipedia-trained tagger most: more than Wikipedia's (Macro-F1)",
        "macro_f1",
        ("wikipedia", ["mlp-echr"]),
        ("wikipedia", ["mlp-wiki"]),
    )
    yield claim("And more than mixed ones", "macro_f1", ("wikipedia", ["mlp-echr"]), ("wikipedia", ["mlp-mix"]))
    yield claim(
        "Mixed vectors also beat Wikipedia's there", "macro_f1", ("wikipedia", ["mlp-mix"]), ("wikipedia", ["mlp-wiki"])
    )
    yield claim(
        "Wikipedia's vectors help a judgment-trained tagger most (Macro-F1)",
        "macro_f1",
        ("judgments", ["mlp-wiki"]),
        ("judgments", ["mlp-mix", "mlp-echr"]),
    )
    yield claim(
        "The MLPs beat nearest neighbours (Macro-F1)", "macro_f1", ("judgments", perceptrons), ("judgments", ["knn"])
    )
    yield claim(
        "The MLPs beat the CRF (Macro-F1; its text says comparable or better)",
        "macro_f1",
        ("judgments", perceptrons),
        ("judgments", ["crf"]),
    )


def _further_claims(table: dict[str, Any], extras: dict[str, Figures]) -> Iterator[Claim]:
    def claim(text: str, paper: str, better: Figures, worse: Figures) -> Claim:
        return Claim(text, paper, 0, {"": Difference.paired(*(run["folds"]["macro_f1"] for run in (better, worse)))})

    own, distant, untried = table["judgments"]["mlp-echr"], table["wikipedia"]["mlp-echr"], "Future work"
    yield claim("One hidden layer beats two", "No figure", own, extras["two-layers"])
    yield claim("One hidden layer beats three", "No figure", own, extras["three-layers"])
    yield claim("Joined vectors help a judgment-trained tagger", untried, extras["judgments-joined"], own)
    yield claim("Joined vectors help a Wikipedia-trained tagger", untried, extras["wikipedia-joined"], distant)
    yield claim("Pages like judgments beat random pages", untried, extras["wikipedia-alike"], distant)
    yield claim("Wikipedia first beats the judgments alone", "Not tried", extras["wikipedia-then-judgments"], own)
