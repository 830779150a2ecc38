"""The work of `batch analyze` beside that of the first release, and with steps left out."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import subsumo
from speed.bench import Bench, Row

# The workers take turns, so that a busy machine slows them alike. The first turns fill their caches, and do not count.
DOCUMENTS_A_TURN, TURNS, UNTIMED_TURNS = 10, 20, 6


class Worker(NamedTuple):
    """`source` is the folder to import Subsumo from, if not the installed one."""

    skip: str = ""
    source: Path | None = None


def analysis(bench: Bench) -> Iterator[Row]:
    if not bench.released:
        raise SystemExit("`analysis` needs --released.")
    # The release has no `values` step.
    workers = Worker(source=bench.released), Worker("values"), Worker("values,tag")
    theirs, ours, untagged = _speeds(bench, ["echr"], workers)
    for what, speed in ("`batch analyze`, English cases a CPU second", ours), ("… with `--skip tag`", untagged):
        yield Row(what, f"{speed:.1f}", f"The first release: {theirs:.1f}", f"{speed / theirs:.2f}")
    ours, untagged = _speeds(bench, ["criminal", "civil-code"], [Worker(), Worker("tag")])
    yield Row(
        "… Chinese, with `--skip tag`", f"{untagged:.1f}", f"With the tagger: {ours:.1f}", f"{untagged / ours:.2f}"
    )


def _speeds(bench: Bench, sets: Sequence[str], workers: Sequence[Worker]) -> list[float]:
    readers = [subsumo.read_documents(bench.cases(name) / "test.jsonl.gz") for name in sets]
    documents, seconds = chain.from_iterable(zip(*readers, strict=False)), [0.0] * len(workers)
    with ExitStack() as stack:
        processes = [stack.enter_context(_started(worker)) for worker in workers]
        for turn in range(TURNS):
            path = bench.written(f"{sets[0]}-turn-{turn}", list(islice(documents, DOCUMENTS_A_TURN)))
            for n, process in enumerate(processes):
                assert process.stdin and process.stdout
                print(path, file=process.stdin, flush=True)
                seconds[n] += float(process.stdout.readline()) * (turn >= UNTIMED_TURNS)
    return [DOCUMENTS_A_TURN * (TURNS - UNTIMED_TURNS) / own for own in seconds]


def _started(worker: Worker) -> "subprocess.Popen[str]":
    options = json.dumps({"skip": worker.skip} if worker.skip else {})
    command = [sys.executable, str(Path(__file__).with_name("timed_job.py")), options]
    environment = os.environ | ({"PYTHONPATH": str(worker.source)} if worker.source else {})
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment)
