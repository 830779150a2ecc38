"""The claims, tables and plots of Wang et al."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean
from typing import Any

from . import article_runs, attention_page, plots
from .lab import Figures, Lab, if_there
from .verdicts import Claim, Difference

FIGURES = ("macro_p", "macro_r", "macro_f1", "jaccard")
# The paper's Tables 3 and 4, on Fraud and on Civil Action.
PAPER = {
    3: {
        "spm": [(0.572, 0.372, 0.430, 0.768), (0.645, 0.322, 0.424, 0.623)],
        "spam": [(0.574, 0.390, 0.441, 0.781), (0.649, 0.340, 0.448, 0.626)],
    },
    4: {
        "spm": [(0.560, 0.371, 0.425, 0.762), (0.513, 0.201, 0.183, 0.438)],
        "linear": [(0.573, 0.372, 0.428, 0.767), (0.393, 0.204, 0.185, 0.435)],
        "dpm": [(0.604, 0.377, 0.433, 0.772), (0.653, 0.329, 0.457, 0.613)],
    },
}
# The text's "2.5%" and so on. It calls the differences of its tables "relative" too, so they are read as points.
_OVER_TEXTCNN = {"macro_p": 0.025, "macro_r": 0.043, "macro_f1": 0.035, "jaccard": 0.02}


def gather(lab: Lab) -> dict[str, Any]:
    """What the template shows."""
    results = {
        "statistics": article_runs.statistics(lab),
        "tuning": article_runs.tuning(lab),
        "repeated": article_runs.repeated(lab),
        "by_width": article_runs.by_width(lab),
        "by_burn_in": article_runs.by_burn_in(lab),
        "by_group": article_runs.by_group(lab),
        "readings": article_runs.readings(lab),
        "default": article_runs.default_model(lab),
        "large": attention_page.gather(lab),
        "peers": if_there(article_runs.peers, lab),
    }
    return results | {"claims": list(_claims(results)), "paper": PAPER, "figures": FIGURES}


def draw(lab: Lab, results: dict[str, Any], folder: Path) -> None:
    scale, first = lab.scale, lab.scale.sets[0]
    if scale.large_sets:
        attention_page.draw(results["large"], folder / "dpam-curve.png")
    sets = results["statistics"].items()
    shares = {name: [n / sum(own["set_sizes"]) for n in own["set_sizes"][1:]] for name, own in sets}
    plots.histograms(folder / "dpam-1.png", "Articles of a case", "Share of cases", shares, first=1)
    counts = {name: own["counts"] for name, own in sets}
    plots.histograms(folder / "dpam-2.png", "Articles, commonest first", "Cases", counts, first=1)
    variants = {
        name: {row.upper(): [_values(rows[row], f) for f in FIGURES] for row in ("spm", "spam", "dpm", "dpam")}
        for name, rows in results["repeated"].items()
    }
    plots.bars(folder / "dpam-4.png", [plots.NAMES[figure] for figure in FIGURES], variants)
    widths = {f: {method: _values(runs, f) for method, runs in results["by_width"][first].items()} for f in FIGURES}
    plots.lines(folder / "dpam-5.png", scale.widths, "Width", widths)
    burn_ins = {f: {"dpam": _values(results["by_burn_in"], f)} for f in ("macro_f1", "jaccard")}
    plots.lines(folder / "dpam-6.png", scale.burn_ins, "Burn-in, in steps", burn_ins)
    groups = {f: {m: _values([*runs.values()], f) for m, runs in results["by_group"].items()} for f in FIGURES}
    plots.lines(folder / "dpam-7.png", list(results["by_group"]["dpam"]), "Articles modelled", groups)


def _values(runs: Sequence[Figures], figure: str) -> list[float]:
    return [run[figure] for run in runs]


def _claims(results: dict[str, Any]) -> Iterator[Claim]:
    repeated, first = results["repeated"], next(iter(results["repeated"]))
    widths, noise = results["by_width"][first], _values(repeated[first]["dpam"], "macro_f1")

    def over_seeds(better: str, worse: str, figure: str) -> dict[str, Difference]:
        """On the large sets where they have both rows, and else on the small ones."""
        large = {name: rows for name, rows in results["large"]["runs"].items() if {better, worse} <= rows.keys()}
        return {
            name: Difference.paired(_values(rows[better], figure), _values(rows[worse], figure))
            for name, rows in (large or repeated).items()
        }

    def over_widths(better: Sequence[str], worse: Sequence[str]) -> dict[str, Difference]:
        by_width = (zip(*(_values(widths[m], "macro_f1") for m in side), strict=True) for side in (better, worse))
        return {first: Difference.paired(*(list(map(mean, side)) for side in by_width))}

    def single(gap: float, runs: int = 1) -> dict[str, Difference]:
        return {first: Difference.single(gap, [value * runs**0.5 for value in noise])}

    rare = over_seeds("spam", "spm", "rare_r")
    yield Claim("Attention raises recall on rare articles (SPAM over SPM)", "No figure", 0.018, rare)
    for figure, gain in ("macro_r", 0.018), ("macro_f1", 0.011), ("jaccard", 0.013):
        text = f"Attention raises {plots.NAMES[figure]} (SPAM over SPM)"
        yield Claim(text, f"+{gain:.3f}, significant".replace("0.", "."), gain, over_seeds("spam", "spm", figure))
    yield Claim(
        "Learned thresholds raise Macro-P (DPM over the cutting point)",
        "+.044",
        0.044,
        over_seeds("dpm", "spm", "macro_p"),
    )
    yield Claim("The same, over the linear predictor", "+.031", 0.031, over_seeds("dpm", "linear", "macro_p"))
    yield Claim("Learned thresholds raise Macro-F1 (the same)", "+.005", 0.005, over_seeds("dpm", "linear", "macro_f1"))
    yield Claim(
        "The linear predictor beats the cutting point in Macro-F1",
        "+.003",
        0.003,
        over_seeds("linear", "spm", "macro_f1"),
    )
    yield Claim("SPAM has more Macro-R than DPM", "+.013", 0.013, over_seeds("spam", "dpm", "macro_r"))
    yield Claim("DPM has more Macro-P than SPAM", "+.030", 0.03, over_seeds("dpm", "spam", "macro_p"))
    for part in ("spam", "dpm"):
        yield Claim(f"DPAM beats {part.upper()} in Macro-F1", "Figure 4", 0, over_seeds("dpam", part, "macro_f1"))
    for figure, gain in _OVER_TEXTCNN.items():
        text = f"DPAM beats TextCNN-MLL in {plots.NAMES[figure]}"
        yield Claim(text, f"+{gain:.1%}, p < .01", gain, over_seeds("dpam", "textcnn-mll", figure))

    yield Claim("BSVM and ML-kNN beat POP in Macro-F1", "Figure 5", 0, over_widths(["bsvm", "ml-knn"], ["pop"]))
    yield Claim("BP-MLL beats BSVM in Macro-F1", "+24.4%, relative", 0.05, over_widths(["bp-mll"], ["bsvm"]))
    yield Claim("TextCNN-MLL beats BP-MLL in Macro-F1", "Figure 5", 0, over_widths(["textcnn-mll"], ["bp-mll"]))
    yield Claim("CC beats BSVM in Macro-F1", "Slightly", 0, over_widths(["cc"], ["bsvm"]))
    yield Claim("DPAM beats BSVM in Macro-F1", "Figure 5", 0, over_widths(["dpam"], ["bsvm"]))

    burn_ins = _values(results["by_burn_in"], "macro_f1")
    yield Claim("The longest burn-in beats none in Macro-F1", "Figure 6", 0, single(burn_ins[-1] - burn_ins[0]))
    ours, theirs = (_values([*runs.values()], "macro_f1") for runs in results["by_group"].values())
    growth = single((ours[-1] - theirs[-1]) - (ours[0] - theirs[0]), runs=2)
    yield Claim("DPAM's lead in Macro-F1 over TextCNN-MLL grows as rare articles are added", "Figure 7", 0.035, growth)
