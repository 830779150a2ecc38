"""Where the benchmark's files are, and how a whole process is measured."""

import json
import os
import select
import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from subsumo import Document
from subsumo.formats.output import json_line, open_output

SUBSUMO = sys.executable, "-m", "subsumo"
_SECONDS_BETWEEN_SAMPLES = 0.25


class Row(NamedTuple):
    what: str
    ours: str
    beside: str
    ratio: str


class Usage(NamedTuple):
    """`gb` is the peak of the process and all its children together."""

    seconds: float
    gb: float


@dataclass(frozen=True)
class Bench:
    shared: Path
    work: Path
    peer_python: Path | None
    released: Path | None = None

    def cases(self, name: str) -> Path:
        return self.shared / "data/cases" / name

    def model(self, name: str) -> Path:
        """The default model of a set. One that is there already is kept."""
        if not (folder := self.work / name).exists():
            train, catalogue = self.cases(name) / "train.jsonl.gz", self.cases(name) / "articles.jsonl"
            measured(*SUBSUMO, "articles", "train", train, "--catalogue", catalogue, "-o", folder)
        return folder

    def written(self, name: str, documents: Iterable[Document]) -> Path:
        if not (path := self.work / f"{name}.jsonl").exists():
            with open_output(path) as stream:
                stream.writelines(json_line(document.to_dict()) for document in documents)
        return path

    def tool(self, script: str, *arguments: object, python: object = sys.executable) -> Any:
        """What one of the shared scripts prints."""
        command = map(str, [python, "-B", self.shared / "tools" / script, *arguments])
        return json.loads(subprocess.run(list(command), stdout=subprocess.PIPE, check=True).stdout)


def measured(*command: object, one_core: bool = False) -> Usage:
    words = ["taskset", "-c", str(min(os.sched_getaffinity(0)))] * one_core + list(map(str, command))
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(words, stdout=subprocess.DEVNULL) as process:
        parent, exited = psutil.Process(process.pid), os.pidfd_open(process.pid)
        while not select.select([exited], [], [], _SECONDS_BETWEEN_SAMPLES)[0]:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(own.memory_info().rss for own in (parent, *parent.children(recursive=True))))
        seconds = time.perf_counter() - start
        _, status, usage = os.wait4(process.pid, 0)
        os.close(exited)
    if status:
        raise SystemExit(f"{' '.join(words)} failed")
    return Usage(seconds, max(peak, 1024 * usage.ru_maxrss) / 1e9)
