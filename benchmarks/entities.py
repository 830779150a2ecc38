"""The taggers, through the command and on plain text, as a user would run them.

python benchmarks/entities.py ../shared --work /tmp/taggers folds --method distilled
python benchmarks/entities.py ../shared --work /tmp/taggers flat --method distilled crf

`folds` leaves out each ECHR judgment in turn, and is scored by tools/score_entities.py. `flat` gives exact-span F1
on the other corpora.
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import mean

SUBSUMO = [sys.executable, "-m", "subsumo", "entities"]
LEVELS = ["nerc", "lkif", "yago"]


def run(*command: object) -> str:
    return subprocess.run([str(word) for word in command], stdout=subprocess.PIPE, text=True, check=True).stdout


def train(corpus: list[Path], model: Path, *options: object) -> int:
    """Its seconds. A model that is there already is kept, so that an interrupted run can go on."""
    start = time.perf_counter()
    if not model.exists():
        run(*SUBSUMO, "train", *corpus, "-o", model, *options)
    return round(time.perf_counter() - start)


def folds(shared: Path, work: Path, method: str, only: list[str] | None) -> None:
    files, scorer = sorted((shared / "data/entities/echr").iterdir()), shared / "tools/score_entities.py"
    unlabelled = ["--unlabelled", shared / "data/judgments/echr-0.jsonl.gz"] if method == "distilled" else []
    rows = []
    for tested in (file for file in files if not only or file.stem in only):
        model, text, found = (
            work / f"{method}-{tested.stem}{extension}" for extension in ("", ".text.jsonl", ".jsonl")
        )
        seconds = train([file for file in files if file != tested], model, "--method", method, *unlabelled)
        text.write_text(run(sys.executable, "-B", scorer, "text", tested), encoding="utf-8")
        run(*SUBSUMO, "predict", model, text, "-o", found)
        scores = json.loads(run(sys.executable, "-B", scorer, "score", tested, found))
        rows.append([scores[level]["macro_f1"] for level in LEVELS])
        print(method, tested.stem, *(f"{figure:.3f}" for figure in rows[-1]), f"{seconds} s", flush=True)
    print(method, "macro-F1", *(f"{level} {mean(row[n] for row in rows):.3f}" for n, level in enumerate(LEVELS)))


def flat(shared: Path, work: Path, method: str, only: list[str] | None) -> None:
    for name in only or ["lener-br", "india", "cail2021"]:
        [corpus], [test] = ((shared / "data/entities" / name).glob(f"{part}.*") for part in ("train", "test"))
        seconds = train([corpus], work / f"{method}-{name}", "--method", method)
        # Each line of these texts is a sentence's tokens joined by spaces, and is tagged on its own.
        scores = json.loads(run(*SUBSUMO, "evaluate", work / f"{method}-{name}", test, "--format", "json"))
        print(method, name, f"exact-span F1 {scores['levels'][0]['span_f1']:.4f}", f"{seconds} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("task", choices=["folds", "flat"])
    parser.add_argument("--work", type=Path, required=True, help="where the taggers are kept")
    parser.add_argument("--method", nargs="+", default=["distilled"])
    parser.add_argument("--only", nargs="+", help="these judgments or corpora")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    for method in arguments.method:
        {"folds": folds, "flat": flat}[arguments.task](arguments.shared, arguments.work, method, arguments.only)


if __name__ == "__main__":
    main()
