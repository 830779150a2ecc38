"""Whether DPAM's attention helps at the paper's scale: its variants on the large sets, by size and by definitions."""

import subprocess
import sys
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from sklearn.metrics import average_precision_score

import subsumo
from subsumo._core.compute import Floats
from subsumo.articles import DPAM, METHODS
from subsumo.articles.dpam import encoder, losses
from subsumo.articles.dpam.network import Network
from subsumo.articles.dpam.objective import enumerate_pairs
from subsumo.articles.features.vectoriser import Features
from subsumo.articles.labels import Labels
from subsumo.articles.metrics import evaluate
from subsumo.articles.training_set import TrainingSet
from subsumo.embeddings import WordVectors
from subsumo.embeddings.skipgram import vectors_for_ids

from .lab import Figures, Lab

BUILD_SCRIPT = Path(__file__).parents[2] / "scripts/build_large_sets.py"
THIRDS = "rare", "middle", "common"
_FEWEST_CASES_SEEN = 16_000  # A small sample gets more epochs: for 1,000 cases, the default's 16.


class Row(NamedTuple):
    """`definitions` is what the attention reads: the "bare" wording, that with "examples", or "shuffled" wordings."""

    method: str
    definitions: str = "bare"
    attention: str = ""


ROWS = {
    "spm": Row("spm"),
    "spam": Row("spam"),
    "dpm": Row("dpm"),
    "dpam": Row("dpam"),
    "examples": Row("dpam", "examples"),
    "shuffled": Row("dpam", "shuffled"),
    "added": Row("dpam", attention="added"),
}
ON_THE_CURVE = "spm", "spam", "dpm", "dpam"


@dataclass(frozen=True)
class _Prepared:
    """A set as the networks read it. Reading takes as long as a run, so all the runs of a set share this."""

    training: TrainingSet
    with_examples: list[Features]
    test: list[subsumo.Case]
    test_features: list[Features]


def at_full_size(lab: Lab) -> dict[str, dict[str, list[Figures]]]:
    """By set and row, a run for each seed."""
    lab, seeds = with_large_sets(lab), range(lab.scale.seeds)
    return {name: {row: [run(lab, name, row, s) for s in seeds] for row in ROWS} for name in lab.scale.large_sets}


def by_size(lab: Lab) -> dict[str, dict[int, dict[str, list[Figures]]]]:
    """By set, number of training cases and row, a run for each seed. Size 0 stands for all the cases."""
    lab, seeds = with_large_sets(lab), range(lab.scale.seeds)
    return {
        name: {
            size: {row: [run(lab, name, row, seed, size) for seed in seeds] for row in ON_THE_CURVE}
            for size in (*lab.scale.sizes, 0)
        }
        for name in lab.scale.large_sets
    }


def with_large_sets(lab: Lab) -> Lab:
    """If the data folder lacks the large sets, they are built from its judgments, once."""
    if not lab.data or all((lab.data / "cases" / name).exists() for name in lab.scale.large_sets):
        return lab
    source = lab.data

    def build(folder: Path) -> None:
        subprocess.run([sys.executable, BUILD_SCRIPT, source, folder], check=True)

    return replace(lab, data=lab.file("large-sets", build, ["judgments/prc*"]))


def run(lab: Lab, name: str, row: str, seed: int, size: int = 0) -> Figures:
    method, definitions, attention = ROWS[row]
    options = lab.scale.at_scale | {"seed": seed} | ({"attention": attention} if attention else {})
    if size and not lab.scale.is_quick:
        options["epochs"] = max(options["epochs"], _FEWEST_CASES_SEEN // size)
    settings = {"cases": name, "method": method, "options": options, "definitions": definitions, "size": size}
    inputs = [f"cases/{name}/{part}.*" for part in ("train", "test", "articles")]
    return lab.result(f"{name}/{row}-n{size or 'all'}-s{seed}", _scores, inputs, **settings)


def _scores(lab: Lab, cases: str, method: str, options: Figures, definitions: str, size: int) -> Figures:
    model = METHODS[method].with_stored(options)
    assert isinstance(model, DPAM)
    files = (lab.find(f"cases/{cases}/{part}.*")[0] for part in ("train", "test", "articles", "examples"))
    prepared = _prepared(*files, model.embedding_width)
    training, random = prepared.training, np.random.default_rng(model.seed)
    counts = training.examples.labels.applied.sum(0)
    if size:
        training = replace(training, examples=training.examples[random.permutation(len(training.examples)) < size])
    if definitions == "examples":
        training = replace(training, definitions=prepared.with_examples)
    elif definitions == "shuffled":
        training = replace(training, definitions=[training.definitions[n] for n in random.permutation(len(counts))])

    model._fit(training)
    probabilities, chosen = model._decide(prepared.test_features)
    scores = evaluate(prepared.test, training.catalogue, chosen, probabilities)
    figures = {name: getattr(scores, name) for name in ("macro_p", "macro_r", "macro_f1", "micro_f1", "jaccard")}
    true = Labels.of(prepared.test, [article.id for article in training.catalogue]).applied
    by_id = {article.id: article for article in scores.articles}
    articles = [by_id[article.id] for article in training.catalogue]
    rankings = zip(true.T, probabilities.T, strict=True)
    by_article = {
        "r": np.array([article.recall for article in articles]),
        "f1": np.array([article.f1 for article in articles]),
        "ap": np.array([average_precision_score(own, ranked) if own.any() else 0 for own, ranked in rankings]),
    }
    thirds = zip(THIRDS, np.array_split(counts.argsort(kind="stable"), len(THIRDS)), strict=True)
    figures |= {f"{third}_{name}": own[columns].mean() for third, columns in thirds for name, own in by_article.items()}
    return figures | {"macro_ap": by_article["ap"].mean()} | _attention_weights(model._network, training, counts)


def _attention_weights(network: Network, training: TrainingSet, counts: Floats) -> Figures:
    """What Eq. 1 gives the training cases' pairs: their range, and the mean for pairs with a rare article."""
    batch = encoder.Batch.of([features.words for features in training.definitions])
    table = encoder.project(network.vectors[batch.distinct], network.weights)
    encoded = torch.from_numpy(np.maximum(encoder.pool(table, batch, network.widths, 1)[0] + network.bias, 0))
    pairs = enumerate_pairs(training.examples.labels.applied)
    pairs = pairs[pairs[:, 2] < len(counts)]
    weights = losses.pair_attention(losses.attention_matrix(encoded), losses.Pairs(*torch.from_numpy(pairs).T)).numpy()
    is_rare = (counts[pairs[:, 1:]] <= np.quantile(counts, 1 / len(THIRDS))).any(1)
    low, high = np.quantile(weights, [0.05, 0.95]).tolist()
    return {"weight_low": low, "weight_high": high, "weight_rare": float(weights[is_rare].mean() / weights.mean())}


@lru_cache(maxsize=1)
def _prepared(train: Path, test: Path, articles: Path, examples: Path, width: int) -> _Prepared:
    """The examples are never training cases here. They only add their words to the vocabulary and the word vectors."""
    written, test_cases = subsumo.read_catalogue(examples), list(subsumo.read_cases(test))
    definitions = [article.definition for article in written]
    training = TrainingSet.of(list(subsumo.read_cases(train)), subsumo.read_catalogue(articles), [], definitions, None)
    vectoriser, vocabulary = training.vectoriser, training.vectoriser.vocabulary
    vectors = vectors_for_ids([*training.examples.words, *training.unlabelled], len(vocabulary), width, 0)
    return _Prepared(
        replace(training, embeddings=WordVectors(list(vocabulary.words), vectors)),
        vectoriser.read_all(definitions),
        test_cases,
        vectoriser.read_all([case.text for case in test_cases]),
    )
