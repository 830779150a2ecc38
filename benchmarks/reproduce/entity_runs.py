"""The experiments of Teruel and Cardellino. Every tagger is scored on each annotated judgment in turn."""

from statistics import mean
from typing import Any

import subsumo
from subsumo.entities import METHODS, EntityEvaluation, compare, cross_validate

from . import entity_data
from .entity_data import ANNOTATED, EVERYTHING, JUDGMENTS, SECOND_ANNOTATOR
from .lab import Figures, Lab

LEVELS = ("nerc", "lkif", "yago")
# Each row of the paper's tables: its method and its vectors.
ROWS = {
    "mlp": ("mlp", None),
    "mlp-wiki": ("mlp", "wiki"),
    "mlp-mix": ("mlp", "mix"),
    "mlp-echr": ("mlp", "echr"),
    "crf": ("crf", None),
    "knn": ("knn", None),
}
_FIGURES = ("accuracy", "macro_p", "macro_r", "macro_f1")
_HIDDEN = 2000
# L-BFGS costs the tokens times the square of the tags. On Wikipedia it stops early.
_CRF_STEPS_ON_WIKIPEDIA = 40
_QUICK = {"mlp": {"hidden": (8,), "epochs": 1}, "distilled": {"encoder": "none", "width": 8, "epochs": 1}}


def tables(lab: Lab) -> dict[str, dict[str, dict[str, Figures]]]:
    """Tables 1 to 3, by level, training corpus and row. What the paper leaves blank is absent."""

    def is_blank(row: str, level: str, corpus: str) -> bool:
        return corpus == "wikipedia" and (row == "knn" or (row, level) == ("crf", "yago"))

    return {
        level: {
            corpus: {
                row: _run(lab, f"{level}/{corpus}-{row}", level, corpus, *ROWS[row])
                for row in ROWS
                if not is_blank(row, level, corpus)
            }
            for corpus in ("judgments", "wikipedia")
        }
        for level in LEVELS
    }


def extras(lab: Lab) -> dict[str, Figures]:
    """At the NERC level: deeper perceptrons, and the paper's future work."""
    width = 8 if lab.scale.is_quick else _HIDDEN
    plans: dict[str, tuple[str, str, dict[str, Any]]] = {
        "two-layers": ("judgments", "echr", {"hidden": (width, width // 4)}),
        "three-layers": ("judgments", "echr", {"hidden": (width, width // 4, width // 4)}),
        "judgments-joined": ("judgments", "joined", {}),
        "wikipedia-joined": ("wikipedia", "joined", {}),
        "wikipedia-alike": ("wikipedia-alike", "echr", {}),
        "wikipedia-then-judgments": ("both", "echr", {"distant_first": True}),
    }
    return {
        name: _run(lab, f"nerc/{name}", "nerc", corpus, "mlp", vectors, **options)
        for name, (corpus, vectors, options) in plans.items()
    }


def default_tagger(lab: Lab) -> Figures:
    options = _QUICK["distilled"] if lab.scale.is_quick else {}
    return lab.result("entities/default", _default_tagger, (ANNOTATED, JUDGMENTS), options=options)


def corpora(lab: Lab) -> Figures:
    """The corpora's sizes, the ceiling that Wikipedia's classes set, and the annotators' agreement."""
    return lab.result("entities/corpora", _corpora, (*EVERYTHING, SECOND_ANNOTATOR), tokens=lab.scale.wikipedia_tokens)


def _run(lab: Lab, name: str, level: str, corpus: str, method: str, vectors: str | None, **options: Any) -> Figures:
    scale = lab.scale
    if (method, corpus) == ("crf", "wikipedia"):
        options["epochs"] = _CRF_STEPS_ON_WIKIPEDIA
    return lab.result(
        f"entities/{name}",
        _scores,
        EVERYTHING,
        method=method,
        options={"level": level} | (_QUICK.get(method, {}) if scale.is_quick else {}) | options,
        corpus=corpus,
        tokens=0 if corpus == "judgments" else scale.wikipedia_tokens,
        vectors=vectors and (vectors, scale.vector_width, scale.vector_epochs),
    )


def _scores(lab: Lab, method: str, options: Figures, corpus: str, tokens: int, vectors: list[Any] | None) -> Figures:
    tagger, judgments = METHODS[method].with_stored(options), entity_data.annotated(lab)
    embeddings = entity_data.vectors(lab, *vectors) if vectors else None
    pages = entity_data.wikipedia(lab, tokens, alike=corpus == "wikipedia-alike") if tokens else []
    if corpus.startswith("wikipedia"):
        tagger.fit(pages, embeddings=embeddings)
        folds = [tagger.evaluate([judgment]) for judgment in judgments]
    else:
        splits = (([*pages, *(other for other in judgments if other is not own)], own) for own in judgments)
        folds = [tagger.fit(rest, embeddings=embeddings).evaluate([own]) for rest, own in splits]
    return _summary(folds, -1)


def _default_tagger(lab: Lab, options: Figures) -> Figures:
    unlabelled = () if options.get("encoder") == "none" else subsumo.read_documents(lab.find(JUDGMENTS)[0])
    scores = cross_validate(
        METHODS["distilled"].with_stored(options), entity_data.annotated(lab), unlabelled=unlabelled
    )
    return {level: _summary(scores.folds, depth) for depth, level in enumerate(LEVELS)}


def _summary(folds: list[EntityEvaluation] | tuple[EntityEvaluation, ...], depth: int) -> Figures:
    """Each figure's mean, and under "folds" its value on each judgment."""
    values = {name: [getattr(fold.levels[depth], name) for fold in folds] for name in _FIGURES}
    return {name: mean(own) for name, own in values.items()} | {"folds": values}


def _corpora(lab: Lab, tokens: int) -> Figures:
    judgments, pages = entity_data.annotated(lab), entity_data.wikipedia(lab, tokens)
    gold = compare(judgments, judgments)
    second = list(subsumo.read_corpus(*lab.find(SECOND_ANNOTATOR)))
    agreement = compare(second, judgments)
    levels = {}
    for own, agreed in zip(gold.levels, agreement.levels, strict=True):
        known = {"O", *(mention.labels[own.level] for page in pages for mention in page.entities)}
        levels[own.level] = {
            "classes": len(own.classes),
            "wikipedia_classes": len(known),
            "ceiling": sum(row.tokens for row in own.classes if row.name in known) / gold.tokens,
            "outside": sum(row.tokens for row in own.classes if row.name == "O") / gold.tokens,
            "kappa": agreed.kappa,
            "agreement_f1": agreed.macro_f1,
        }
    return levels | {
        "judgments": len(judgments),
        "tokens": gold.tokens,
        "entities": sum(len(judgment.entities) for judgment in judgments),
        "twice_annotated": agreement.documents,
        "wikipedia_pages": len(pages),
        "wikipedia_mentions": sum(len(page.entities) for page in pages),
    }
