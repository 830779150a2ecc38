"""Where the benchmark's files are, and how a whole process is measured."""

import json
import os
import select
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

import psutil

import subsumo
from subsumo import Document
from subsumo.formats.output import json_line, open_output

ROOT = Path(__file__).parents[2]
SETS = "criminal", "civil", "cail", "echr", "criminal-large", "civil-large"
TIMED_CASES = {"criminal": 16_000, "echr": 8_000, "civil": 8_000, "cail": 16_000}
SVM, FASTTEXT = "libmultilabel-bigram", "fasttext"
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
        """A set's folder. The large sets are built the first time that one is wanted."""
        if not name.endswith("-large"):
            return self.shared / "data/cases" / name
        if not (folder := self.work / "data/cases" / name).exists():
            measured(sys.executable, ROOT / "scripts/build_large_sets.py", self.shared / "data", self.work / "data")
        return folder

    def model(self, name: str, *options: str) -> tuple[Path, Usage]:
        """A set's model, and what training it took. One that is there already is kept."""
        folder, cases = self.work / name, self.cases(name)
        given = cases / "train.jsonl.gz", "--catalogue", cases / "articles.jsonl", "-o", folder, *options
        return folder, Usage(*self.kept(f"{name}-training", lambda: measured(*SUBSUMO, "articles", "train", *given)))

    def repeated(self, name: str) -> Path:
        """A set's test cases over and over, enough of them to time."""
        test = subsumo.read_cases(self.cases(name) / "test.jsonl.gz")
        return self.written(f"{name}-{TIMED_CASES[name]}", islice(cycle(test), TIMED_CASES[name]))

    def peer(self, name: str, peer: str) -> dict[str, Any]:
        """A peer's scores on a set's test cases, its training time, and its speed on the `repeated` ones."""

        def run() -> dict[str, Any]:
            if not self.peer_python:
                raise SystemExit("The peers need --peer-python.")
            tests = self.cases(name) / "test.jsonl.gz", *([self.repeated(name)] if name in TIMED_CASES else [])
            rows = self._rows("peers.py", self.cases(name), "--only", peer, "--test", *tests, python=self.peer_python)
            return dict(rows[0], cases_per_s=rows[-1]["cases_per_s"])

        return dict(self.kept(f"{name}-{peer}", run))

    def kept(self, name: str, measure: Callable[[], Any]) -> Any:
        """A result that several parts want, or that a stopped run should not lose."""
        if not (path := self.work / f"{name}.json").exists():
            path.write_text(json.dumps(measure()), encoding="utf-8")
        return json.loads(path.read_bytes())

    def written(self, name: str, documents: Iterable[Document]) -> Path:
        if not (path := self.work / f"{name}.jsonl").exists():
            with open_output(path) as stream:
                stream.writelines(json_line(document.to_dict()) for document in documents)
        return path

    def tool(self, script: str, *arguments: object, python: object = sys.executable) -> Any:
        """What one of the shared scripts prints."""
        [row] = self._rows(script, *arguments, python=python)
        return row

    def _rows(self, script: str, *arguments: object, python: object) -> list[Any]:
        command = map(str, [python, "-B", self.shared / "tools" / script, *arguments])
        printed = subprocess.run(list(command), stdout=subprocess.PIPE, check=True).stdout
        return list(map(json.loads, printed.splitlines()))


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
