"""An article method beside LibMultiLabel with bigrams: accuracy on `test`, training time and memory.

python benchmarks/articles.py ../shared --peer-python PEERS/bin/python --work /tmp/models
python benchmarks/articles.py ../shared --work /tmp/encoder --sets cail civil -- --method encoder

The peer needs an environment of its own; the head of tools/peers.py says how to make it. Scores come from
tools/score.py, and intervals from resampling the test cases. Run nothing else meanwhile. Linux only.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np

import subsumo
from subsumo._core.calibration import calibration_bins, calibration_error

SETS = ["criminal", "civil", "cail", "echr"]
FIGURES = ["macro_f1", "micro_f1", "jaccard"]
SUBSUMO = [sys.executable, "-m", "subsumo", "articles"]
RESAMPLES = 1_000


def run(*command: object) -> tuple[list[dict[str, Any]], float, float]:
    """The JSON lines that a command prints, its seconds, and its peak memory in GB."""
    start = time.perf_counter()
    with subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE, text=True) as process:
        printed = process.stdout.readlines() if process.stdout else []
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    return list(map(json.loads, printed)), round(time.perf_counter() - start, 1), round(usage.ru_maxrss / 2**20, 2)


def figures(true: np.ndarray, chosen: np.ndarray) -> list[float]:
    hits, totals = (true & chosen).sum(0), true.sum(0) + chosen.sum(0)
    jaccard = (true & chosen).sum(1) / (true | chosen).sum(1).clip(1)
    return [(2 * hits / totals.clip(1)).mean(), 2 * hits.sum() / totals.sum(), jaccard.mean()]


def measure(folder: Path, arguments: argparse.Namespace) -> tuple[dict[str, Any], np.ndarray, list[tuple[float, bool]]]:
    """A set's figures; the three scores on resampled test cases; and each chosen article's probability and truth."""
    train, test, catalogue = folder / "train.jsonl.gz", folder / "test.jsonl.gz", folder / "articles.jsonl"
    path, tools = arguments.work / folder.name, arguments.shared / "tools"
    _, seconds, memory = run(*SUBSUMO, "train", train, "--catalogue", catalogue, "-o", path, *arguments.options)

    model, cases = subsumo.load(path), list(subsumo.read_cases(test))
    model.predict(cases[:2])
    start = time.perf_counter()
    predictions = list(model.suggest(cases))
    ours = {"cases_per_s": round(len(cases) / (time.perf_counter() - start), 1), "train_s": seconds, "gb": memory}

    pairs = list(zip(cases, predictions, strict=True))
    written = write(path.with_suffix(".jsonl"), [{"id": case.id, **found.to_dict()} for case, found in pairs])
    [scores], *_ = run(sys.executable, "-B", tools / "score.py", "articles", test, written, "--catalogue", catalogue)
    true = np.array([np.isin(model.classes_, case.articles) for case in cases])
    chosen = np.array([np.isin(model.classes_, [a.id for a in found.articles]) for found in predictions])
    if np.round(figures(true, chosen), 3).tolist() != [scores[name] for name in FIGURES]:
        raise SystemExit(f"The scores disagree with score.py on {folder.name}")
    draws = np.random.default_rng(0).integers(len(cases), size=(RESAMPLES, len(cases)))
    resampled = np.array([figures(true[rows], chosen[rows]) for rows in draws])
    row = {"set": folder.name, "subsumo": scores | ours | {"margins": margins(resampled)}}

    if arguments.peer_python:
        peer = tools / "peers.py", folder, "--only", "libmultilabel-bigram"
        [figures_of_peer], _, memory = run(arguments.peer_python, "-B", *peer)
        row["peer"] = figures_of_peer | {"gb": memory}
    return row, resampled, [(a.probability, a.id in case.articles) for case, found in pairs for a in found.articles]


def margins(resampled: np.ndarray) -> list[float]:
    """Half the width of each figure's 95% interval."""
    return (1.96 * resampled.std(0)).round(3).tolist()


def write(path: Path, rows: list[dict[str, Any]]) -> Path:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("options", nargs="*", help="for `articles train`, after --")
    parser.add_argument("--peer-python", type=Path)
    parser.add_argument("--work", type=Path, required=True, help="where the models are kept")
    parser.add_argument("--sets", nargs="+", default=SETS)
    arguments = parser.parse_intermixed_args()
    rows, resamples, outcomes = [], [], []
    for name in arguments.sets:
        row, resampled, own = measure(arguments.shared / "data/cases" / name, arguments)
        rows, resamples, outcomes = [*rows, row], [*resamples, resampled], outcomes + own
        print(json.dumps(row), flush=True)
    for side in rows[0].keys() - {"set"}:
        means = " / ".join(f"{sum(row[side][name] for row in rows) / len(rows):.3f}" for name in FIGURES)
        print(f"{side}: {means}, trained in {sum(row[side]['train_s'] for row in rows):.0f} s")
    print(f"The margins of Subsumo's means: {margins(np.mean(resamples, axis=0))}")
    print(f"Calibration error: {calibration_error(calibration_bins(*zip(*outcomes, strict=True))):.3f}")


if __name__ == "__main__":
    main()
