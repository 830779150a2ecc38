"""The default model beside LibMultiLabel with bigrams: accuracy on `test`, training time and memory.

python benchmarks/articles.py ../shared --peer-python PEERS/bin/python --work /tmp/models

The peer needs an environment of its own; the head of tools/peers.py says how to make it. Scores come from
tools/score.py, and must agree with `subsumo articles evaluate`. Run nothing else meanwhile. Linux only.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

SETS = ["criminal", "civil", "cail", "echr"]
FIGURES = ["macro_f1", "micro_f1", "jaccard"]
SUBSUMO = [sys.executable, "-m", "subsumo", "articles"]


def run(*command: object) -> tuple[dict[str, Any], float, float]:
    """The JSON that a command prints, its seconds, and its peak memory in GB."""
    start = time.perf_counter()
    with subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE, text=True) as process:
        printed = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    return json.loads(printed or "{}"), time.perf_counter() - start, usage.ru_maxrss / 2**20


def measure(folder: Path, tools: Path, peer_python: Path, work: Path) -> dict[str, Any]:
    train, test, catalogue = folder / "train.jsonl.gz", folder / "test.jsonl.gz", folder / "articles.jsonl"
    model, predictions = work / folder.name, work / f"{folder.name}.jsonl"
    _, seconds, memory = run(*SUBSUMO, "train", train, "--catalogue", catalogue, "-o", model)
    run(*SUBSUMO, "predict", model, test, "-o", predictions)
    scores, *_ = run(sys.executable, tools / "score.py", "articles", test, predictions, "--catalogue", catalogue)
    own, *_ = run(*SUBSUMO, "evaluate", model, test, "--format", "json")
    if any(round(own[name], 3) != figure for name, figure in scores.items()):
        raise SystemExit(f"evaluate disagrees with score.py on {folder.name}")
    peer, _, peer_memory = run(peer_python, "-B", tools / "peers.py", folder, "--only", "libmultilabel-bigram")
    ours = scores | {"calibration_error": round(own["calibration_error"], 3), "train_s": round(seconds, 1)}
    return {
        "set": folder.name,
        "subsumo": ours | {"gb": round(memory, 2)},
        "peer": peer | {"gb": round(peer_memory, 2)},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--peer-python", type=Path, required=True)
    parser.add_argument("--work", type=Path, required=True, help="where the models are kept")
    parser.add_argument("--sets", nargs="+", default=SETS)
    arguments = parser.parse_args()
    rows = []
    for name in arguments.sets:
        folder, tools = arguments.shared / "data/cases" / name, arguments.shared / "tools"
        rows.append(measure(folder, tools, arguments.peer_python, arguments.work))
        print(json.dumps(rows[-1]), flush=True)
    seconds = {}
    for side in ("subsumo", "peer"):
        means = " / ".join(f"{sum(row[side][name] for row in rows) / len(rows):.3f}" for name in FIGURES)
        seconds[side] = sum(row[side]["train_s"] for row in rows)
        print(f"{side}: {means}, {seconds[side]:.0f} s, at most {max(row[side]['gb'] for row in rows)} GB")
    print(f"Training takes {seconds['subsumo'] / seconds['peer']:.1f} times the peer's.")


if __name__ == "__main__":
    main()
