"""An article method beside LibMultiLabel with bigrams and fastText: accuracy on `test`, training time and memory.

python benchmarks/articles.py ../shared --peer-python PEERS/bin/python --work /tmp/models
python benchmarks/articles.py ../shared --work /tmp/encoder --sets cail civil -- --method encoder

The peers need an environment of their own; the head of tools/peers.py says how to make it. Scores come from
tools/score.py, and intervals from resampling the test cases. Models and peers' runs that are in --work already, such as
those of the speed benchmark, are not made again. Run nothing else meanwhile. Linux only.
"""

import argparse
import json
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from speed.bench import FASTTEXT, SETS, SVM, Bench

import subsumo
from subsumo._core.calibration import calibration_bins, calibration_error
from subsumo.articles import ArticleModel
from subsumo.errors import OptionError

FIGURES = ["macro_f1", "micro_f1", "jaccard"]
RESAMPLES = 1_000
AIM = 0.9


class Measured(NamedTuple):
    """A set's figures; the three scores on resampled test cases; and each chosen article's probability and truth."""

    row: dict[str, Any]
    resampled: np.ndarray
    outcomes: list[tuple[float, bool]]


def figures(true: np.ndarray, chosen: np.ndarray) -> list[float]:
    hits, totals = (true & chosen).sum(0), true.sum(0) + chosen.sum(0)
    jaccard = (true & chosen).sum(1) / (true | chosen).sum(1).clip(1)
    return [(2 * hits / totals.clip(1)).mean(), 2 * hits.sum() / totals.sum(), jaccard.mean()]


def aimed(model: ArticleModel, true: np.ndarray, probabilities: np.ndarray, name: str) -> float | str:
    """What `--precision` or `--recall` gives, or why it is refused."""
    try:
        chosen = probabilities > model.aiming(**{name: AIM}).thresholds_
    except OptionError as error:
        return str(error)
    return round(float(true[chosen].mean() if name == "precision" else chosen[true].mean()), 3)


def measure(bench: Bench, name: str, options: Sequence[str]) -> Measured:
    test, catalogue = bench.cases(name) / "test.jsonl.gz", bench.cases(name) / "articles.jsonl"
    path, usage = bench.model(name, *options)
    model, cases = subsumo.load(path), list(subsumo.read_cases(test))
    model.predict(cases[:2])
    start = time.perf_counter()
    predictions = list(model.suggest(cases, all_articles=True))
    speed = len(cases) / (time.perf_counter() - start)

    listed = [{article.id: article for article in found.articles} for found in predictions]
    probabilities = np.array([[own[id_].probability if own else 0 for id_ in model.classes_] for own in listed])
    chosen = np.array([[bool(own) and own[id_].chosen for id_ in model.classes_] for own in listed])
    true = np.array([np.isin(model.classes_, case.articles) for case in cases])
    ids = np.array(model.classes_)
    rows = ({"id": case.id, "articles": ids[own].tolist()} for case, own in zip(cases, chosen, strict=True))
    (written := path.with_suffix(".jsonl")).write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    scores = bench.tool("score.py", "articles", test, written, "--catalogue", catalogue)
    if np.round(figures(true, chosen), 3).tolist() != [scores[figure] for figure in FIGURES]:
        raise SystemExit(f"The scores disagree with score.py on {name}")

    draws = np.random.default_rng(0).integers(len(cases), size=(RESAMPLES, len(cases)))
    resampled = np.array([figures(true[rows], chosen[rows]) for rows in draws])
    ours = {"margins": margins(resampled), "train_s": round(usage.seconds), "gb": round(usage.gb, 1)}
    ours["cases_per_s"] = round(speed, 1)
    ours |= {aim: aimed(model, true, probabilities, aim) for aim in ("precision", "recall")}
    peers = {peer: bench.peer(name, peer) for peer in (SVM, FASTTEXT) if bench.peer_python}
    outcomes = list(zip(probabilities[chosen].tolist(), true[chosen].tolist(), strict=True))
    return Measured({"subsumo": scores | ours, **peers}, resampled, outcomes)


def margins(resampled: np.ndarray) -> list[float]:
    """Half the width of each figure's 95% interval."""
    return (1.96 * resampled.std(0)).round(3).tolist()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("options", nargs="*", help="for `articles train`, after --")
    parser.add_argument("--peer-python", type=Path)
    parser.add_argument("--work", type=Path, required=True, help="where the models are kept")
    parser.add_argument("--sets", nargs="+", default=SETS)
    arguments = parser.parse_intermixed_args()
    bench, sets = Bench(arguments.shared, arguments.work.resolve(), arguments.peer_python), list[Measured]()
    bench.work.mkdir(parents=True, exist_ok=True)
    for name in arguments.sets:
        sets.append(measure(bench, name, arguments.options))
        print(json.dumps({"set": name, **sets[-1].row}), flush=True)
    for side in sets[0].row:
        means = " / ".join(f"{np.mean([own.row[side][name] for own in sets]):.3f}" for name in FIGURES)
        print(f"{side}: {means}, trained in {sum(own.row[side]['train_s'] for own in sets):.0f} s")
    print(f"The margins of Subsumo's means: {margins(np.mean([own.resampled for own in sets], axis=0))}")
    outcomes = [outcome for own in sets for outcome in own.outcomes]
    print(f"Calibration error: {calibration_error(calibration_bins(*zip(*outcomes, strict=True))):.3f}")


if __name__ == "__main__":
    main()
