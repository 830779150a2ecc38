"""Ten times the input beside one time, and a batch that loses a worker beside one process."""

import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path

import subsumo
from speed.bench import SUBSUMO, Bench, Row, measured
from subsumo import Case, Document
from subsumo.text import sentences

DOCUMENTS, TRAINING_CASES, ON_THE_CLUSTER = (5_000, 50_000), (17_000, 170_000), 3_000
ANALYSES = 1_000, 10_000


def recombined(cases: Sequence[Case], count: int) -> Iterator[Case]:
    """The first half of one case's sentences, with the second half of another's that has the same articles."""
    luck, alike = random.Random(0), dict[tuple[str, ...], list[list[str]]]()
    for case in cases:
        alike.setdefault(case.articles, []).append([sentence.text for sentence in sentences(case.text)])
    for number, case in enumerate(luck.choices(cases, k=count)):
        first, second = luck.choices(alike[case.articles], k=2)
        text = "".join(first[: (len(first) + 1) // 2] + second[(len(second) + 1) // 2 :])
        yield Case(id=number, text=text, articles=case.articles)


def _cases(bench: Bench, count: int) -> Path:
    train = list(subsumo.read_cases(bench.cases("cail") / "train.jsonl.gz"))
    return bench.written(f"recombined-{count}", recombined(train, count))


def _judgments(bench: Bench, count: int) -> Path:
    """The shorter half of the usable PRC judgments, each time with other dates, so that no facts repeat."""
    source = bench.shared / "data/judgments/prc.jsonl.gz"
    usable = {case.id for case in subsumo.Ingestion().run(source) if re.search(r"\d+日", case.text)}
    texts = sorted((document.text for document in subsumo.read_documents(source) if document.id in usable), key=len)
    shorter = random.Random(0).sample(texts[: len(texts) // 2], len(texts) // 2)
    dated = (Document(id=n, text=re.sub(r"\d+日", f"{n}日", text)) for n, text in enumerate(cycle(shorter)))
    return bench.written(f"judgments-{count}", islice(dated, count))


def _grown(bench: Bench, what: str, counts: Sequence[int], command: Callable[[int], Sequence[object]]) -> Row:
    usages = []
    for count in counts:
        with tempfile.TemporaryDirectory(dir=bench.work) as folder:
            usages.append(measured(*SUBSUMO, *command(count), "-o", Path(folder, "out")))
    small, large = usages
    return Row(
        f"{what}, {counts[1]:,} beside {counts[0]:,}",
        *(f"{usage.seconds:,.0f} s, {usage.gb:.2f} GB" for usage in (large, small)),
        f"{large.seconds / small.seconds:.1f} and {large.gb / small.gb:.2f}",
    )


def growth(bench: Bench) -> Iterator[Row]:
    with tempfile.TemporaryDirectory(dir=bench.work) as folder:  # A batch compiles the kernels.
        measured(*SUBSUMO, "batch", "analyze", Path(__file__).parents[2] / "examples", "-o", Path(folder, "out"))
    for what, command in {
        "`ingest` of judgments": lambda n: ["ingest", _judgments(bench, n)],
        "`articles predict` of cases": lambda n: ["articles", "predict", "prc-criminal", _cases(bench, n)],
        "`batch ingest`": lambda n: ["batch", "ingest", _judgments(bench, n), "--workers", 2],
    }.items():
        yield _grown(bench, what, DOCUMENTS, command)
    yield _grown(bench, "`batch analyze`", ANALYSES, lambda n: ["batch", "analyze", _cases(bench, n), "--workers", 2])


def training(bench: Bench) -> Iterator[Row]:
    options = "--catalogue", bench.cases("cail") / "articles.jsonl", "--epochs", 1
    what = "`articles train` for one epoch, all else included"
    yield _grown(bench, what, TRAINING_CASES, lambda n: ["articles", "train", _cases(bench, n), *options])


def cluster(bench: Bench) -> Iterator[Row]:
    sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
    from support import clusters

    cases, alone, folder = _cases(bench, ON_THE_CLUSTER), bench.work / "alone.jsonl", bench.work / "cluster"
    measured(*SUBSUMO, "analyze", cases, "-o", alone)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    with clusters.cluster(folder) as running:
        command = *SUBSUMO, "batch", "analyze", cases, "-o", folder / "out", "--scheduler", running.address
        with subprocess.Popen(list(map(str, command))) as client:
            clusters.wait_for(lambda: clusters.rows_in(folder / "out").count("\n") > ON_THE_CLUSTER / 3)
            running.workers[0].kill()
    if client.returncode:
        raise SystemExit("The batch failed.")
    ours, theirs = clusters.rows_in(folder / "out"), alone.read_text(encoding="utf-8")
    yield Row(
        "`batch analyze` on a scheduler, with one of two workers killed midway",
        f"{len(ours.splitlines()):,} rows",
        f"`analyze`: {len(theirs.splitlines()):,} rows",
        "The same bytes" if ours == theirs else "They differ",
    )
