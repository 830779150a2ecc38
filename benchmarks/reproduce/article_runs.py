"""The experiments of Wang et al. Settings are chosen on a quarter of the first set's `train`, and scored on `test`."""

import json
import math
import subprocess
from collections import Counter
from dataclasses import replace
from itertools import product
from statistics import mean
from typing import Any

import subsumo
from subsumo import Article, Case
from subsumo.articles import METHODS, Evaluation, Joined
from subsumo.embeddings import WordVectors, train_embeddings
from subsumo.text import words

from .lab import Figures, Lab, MissingError

BASELINES = ("pop", "bsvm", "ml-knn", "bp-mll", "cc", "textcnn-mll")
# The rows that run with every seed: each one's method and what it changes.
REPEATED: dict[str, tuple[str, Figures]] = {
    "spm": ("spm", {}),
    "linear": ("spm", {"thresholds": "linear"}),
    "spam": ("spam", {}),
    "dpm": ("dpm", {}),
    "dpam": ("dpam", {}),
    "textcnn-mll": ("textcnn-mll", {}),
}
READINGS = {
    "added": {"attention": "added"},
    "article": {"thresholds": "article"},
    "printed": {"thresholds": "printed"},
}


def _grid(**values: tuple[Any, ...]) -> list[Figures]:
    return [dict(zip(values, chosen, strict=True)) for chosen in product(*values.values())]


# Four candidates a method. DPAM's variants take its choice, so that they differ from it in one thing only.
_CUTS = ("cutting-point", "linear")
_CANDIDATES = {
    "dpam": _grid(learning_rate=(0.002, 0.004), dropout=(0.4, 0.2)),
    "textcnn-mll": _grid(learning_rate=(0.002, 0.004), thresholds=_CUTS),
    "bsvm": _grid(cost=(3.0, 1.0), thresholds=_CUTS),
    "cc": _grid(link_weight=(0.1, 0.03), thresholds=_CUTS),
    "ml-knn": _grid(neighbours=(10, 20), thresholds=_CUTS),
    "bp-mll": _grid(bound=(1.0, 2.0), thresholds=_CUTS),
}
_NETWORKS = {"spm", "spam", "dpm", "dpam", "textcnn-mll", "joined"}
_WINDOWS, _VECTOR_EPOCHS, _VALIDATION_PARTS = 3, 3, 4
_SMALL_BATCH = 16


def statistics(lab: Lab) -> dict[str, Figures]:
    """Table 2, and Figures 1 and 2."""
    return {name: statistics_of(lab, name) for name in lab.scale.sets}


def statistics_of(lab: Lab, name: str) -> Figures:
    return lab.result(f"{name}/statistics", _statistics, _inputs(name), cases=name)


def tuning(lab: Lab) -> dict[str, Figures]:
    return {method: _chosen(lab, method) for method in _CANDIDATES}


def repeated(lab: Lab) -> dict[str, dict[str, list[Figures]]]:
    """Tables 3 and 4, Figure 4 and TextCNN-MLL: by set and row, a run for each seed."""
    return {
        name: {
            row: [_run(lab, name, row, method, seed=seed, **options) for seed in range(lab.scale.seeds)]
            for row, (method, options) in REPEATED.items()
        }
        for name in lab.scale.sets
    }


def by_width(lab: Lab) -> dict[str, dict[str, list[Figures]]]:
    """Figure 5: by set and method, a run for each width. The later sets have the widest alone."""
    first, widths = lab.scale.sets[0], lab.scale.widths
    return {
        name: {
            method: [_run(lab, name, method, method, width=w) for w in (widths if name == first else widths[-1:])]
            for method in (*BASELINES, "dpam")
        }
        for name in lab.scale.sets
    }


def by_burn_in(lab: Lab) -> list[Figures]:
    """Figure 6. No epoch is kept from the first half of training, so each has had its attention for a while."""
    name = lab.scale.sets[0]
    steps = 0.9 * statistics(lab)[name]["train"] / _SMALL_BATCH
    epochs = math.ceil(2 * max(lab.scale.burn_ins) / steps) + 2
    long = {"batch_size": _SMALL_BATCH, "epochs": epochs, "patience": epochs}
    return [_run(lab, name, f"burn-in-{n}", "dpam", burn_in=n, **long) for n in lab.scale.burn_ins]


def by_group(lab: Lab) -> dict[str, dict[int, Figures]]:
    """Figure 7: by method and number of articles, a model of only the commonest."""
    name = lab.scale.sets[0]
    every = len(statistics(lab)[name]["counts"])
    return {
        method: {
            n: _run(lab, name, f"{method}-top-{n}", method, top=n)
            for n in range(lab.scale.group, every, lab.scale.group)
        }
        | {every: _run(lab, name, method, method)}
        for method in ("dpam", "textcnn-mll")
    }


def readings(lab: Lab) -> dict[str, dict[str, Figures]]:
    """DPAM with the other readings of the paper's text."""
    return {
        name: {row: _run(lab, name, row, "dpam", **options) for row, options in READINGS.items()}
        for name in lab.scale.sets
    }


def default_model(lab: Lab) -> dict[str, dict[str, Figures]]:
    """By set: the default model under "", and under each part's name, without that part."""
    options = _sized(lab, "joined", lab.scale.widths[0]) if lab.scale.is_quick else {}
    return {
        name: lab.result(f"{name}/default", _ablations, _inputs(name), cases=name, options=options)
        for name in lab.scale.sets
    }


def peers(lab: Lab) -> dict[str, Figures]:
    return {name: lab.result(f"{name}/peers", _peers, _inputs(name), cases=name) for name in lab.scale.sets}


def _run(
    lab: Lab, cases: str, row: str, method: str, *, width: int = 0, seed: int = 0, top: int = 0, **options: Any
) -> Figures:
    width = width if method != "pop" and width else lab.scale.widths[-1]
    tuned = {} if method == "pop" else _chosen(lab, method if method in _CANDIDATES else "dpam")
    options = _sized(lab, method, width) | tuned | options | {"seed": seed}
    name = f"{cases}/{row}-w{width}-s{seed}"
    return lab.result(name, _scores, _inputs(cases), cases=cases, method=method, options=options, top=top, on="test")


def _chosen(lab: Lab, method: str) -> Figures:
    """The candidate with the best sum of macro-F1, micro-F1 and Jaccard, at the second width."""
    cases, width = lab.scale.sets[0], lab.scale.widths[:2][-1]

    def merit(numbered: tuple[int, Figures]) -> float:
        options = _sized(lab, method, width) | numbered[1]
        settings = {"cases": cases, "method": method, "options": options, "top": 0, "on": "validation"}
        figures = lab.result(f"{cases}/tuning/{method}-{numbered[0]}", _scores, _inputs(cases), **settings)
        return figures["macro_f1"] + figures["micro_f1"] + figures["jaccard"]

    return max(enumerate(_CANDIDATES[method][: lab.scale.candidates]), key=merit)[1]


def _sized(lab: Lab, method: str, width: int) -> Figures:
    """The paper's dimensionality is that of the word vectors, and of the encoding."""
    if method == "pop":
        return {}
    sizes = {"embedding_width": width} | ({"filters": math.ceil(width / _WINDOWS)} if method in _NETWORKS else {})
    return sizes | ({"epochs": 3} if lab.scale.is_quick and method in (*_NETWORKS, "bp-mll") else {})


def _scores(lab: Lab, cases: str, method: str, options: Figures, top: int, on: str) -> Figures:
    train, catalogue = _read(lab, cases, "train"), _catalogue(lab, cases)
    ranked = _ranked(train, catalogue)[: top or None]
    scored = _read(lab, cases, "test") if on == "test" else train[::_VALIDATION_PARTS]
    train = train if on == "test" else [case for n, case in enumerate(train) if n % _VALIDATION_PARTS]
    if top:
        train, scored = (_only(part, set(ranked)) for part in (train, scored))
    model = METHODS[method].with_stored(options)
    embeddings = _vectors(lab, cases, model.embedding_width) if method in _NETWORKS else None
    model.fit(train, catalogue=[article for article in catalogue if article.id in ranked], embeddings=embeddings)
    return _figures(model.evaluate(scored), ranked)


def _ablations(lab: Lab, cases: str, options: Figures) -> Figures:
    train, test, catalogue = _read(lab, cases, "train"), _read(lab, cases, "test"), _catalogue(lab, cases)
    model, ranked = Joined.with_stored(options).fit(train, catalogue=catalogue), _ranked(train, catalogue)
    return {
        part: _figures(scores, ranked) for part, scores in ({"": model.evaluate(test)} | model.ablate(test)).items()
    }


def _figures(scores: Evaluation, ranked: list[str]) -> Figures:
    rare = ranked[len(ranked) // 2 :]
    figures = {name: getattr(scores, name) for name in ("macro_p", "macro_r", "macro_f1", "micro_f1", "jaccard")}
    return figures | {
        "rare_r": mean(article.recall for article in scores.articles if article.id in rare),
        "chosen": sum(article.predicted for article in scores.articles) / scores.cases,
    }


def _vectors(lab: Lab, cases: str, width: int) -> WordVectors:
    """Learned once for all the runs of a width, from the training cases and the definitions."""

    def train(path: Any) -> None:
        texts = [*_read(lab, cases, "train"), *(article.definition for article in _catalogue(lab, cases))]
        train_embeddings(texts, width=width, min_count=3, epochs=_VECTOR_EPOCHS, workers=1).save(path)

    return WordVectors.load(lab.file(f"{cases}-{width}.bin", train, _inputs(cases)))


def _statistics(lab: Lab, cases: str) -> Figures:
    train, test, catalogue = _read(lab, cases, "train"), _read(lab, cases, "test"), _catalogue(lab, cases)
    everything = [*train, *test]
    sizes = Counter(len(case.articles) for case in everything)
    return {
        "train": len(train),
        "test": len(test),
        "words": mean(len(words(case.text)) for case in everything),
        "definition_words": mean(len(words(article.definition)) for article in catalogue),
        "set_size": mean(len(case.articles) for case in everything),
        "set_sizes": [sizes[size] for size in range(max(sizes) + 1)],
        "counts": [count for _, count in _counts(everything, catalogue).most_common()],
    }


def _peers(lab: Lab, cases: str) -> Figures:
    if not lab.peers:
        raise MissingError("The peers need --peers.")
    command = [*lab.peers, str(lab.find(f"cases/{cases}")[0])]
    rows = map(json.loads, subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines())
    return {row["peer"]: {name: row[name] for name in row if name[:5] in ("macro", "micro", "jacca")} for row in rows}


def _inputs(cases: str) -> list[str]:
    return [f"cases/{cases}/{part}.*" for part in ("train", "test", "articles")]


def _read(lab: Lab, cases: str, part: str) -> list[Case]:
    return list(subsumo.read_cases(*lab.find(f"cases/{cases}/{part}.*")))


def _catalogue(lab: Lab, cases: str) -> list[Article]:
    return subsumo.read_catalogue(*lab.find(f"cases/{cases}/articles.*"))


def _counts(cases: list[Case], catalogue: list[Article]) -> Counter[str]:
    counts = Counter(article for case in cases for article in case.articles)
    return Counter({article.id: counts[article.id] for article in catalogue})


def _ranked(cases: list[Case], catalogue: list[Article]) -> list[str]:
    return [article for article, _ in _counts(cases, catalogue).most_common()]


def _only(cases: list[Case], articles: set[str]) -> list[Case]:
    narrowed = (replace(case, articles=tuple(a for a in case.articles if a in articles)) for case in cases)
    return [case for case in narrowed if case.articles]
