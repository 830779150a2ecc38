"""Runs that are made once. Each leaves a small JSON file, from which the pages are written."""

import hashlib
import json
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from filelock import FileLock

Figures = dict[str, Any]


class MissingError(Exception):
    """A result is not stored, or the data for it are not there."""


def if_there(experiment: Callable[..., Any], *arguments: Any) -> Any:
    """For the parts of a page that it can do without."""
    try:
        return experiment(*arguments)
    except MissingError:
        return None


@dataclass(frozen=True)
class Scale:
    """How large the experiments are. The pages say where this is below the papers' settings."""

    sets: tuple[str, ...] = ("criminal", "civil")
    large_sets: tuple[str, ...] = ("criminal-large", "civil-large")
    sizes: tuple[int, ...] = (1000, 3000)  # Of the learning curve, which ends at all the cases.
    at_scale: Figures = field(default_factory=lambda: {"epochs": 8})  # The networks' settings on the large sets.
    seeds: int = 5
    widths: tuple[int, ...] = (64, 128, 192, 256, 320)
    burn_ins: tuple[int, ...] = (0, 200, 400, 600, 800, 1000, 1200)
    group: int = 10
    candidates: int = 4
    vector_width: int = 200
    vector_epochs: int = 2
    wikipedia_tokens: int = 300_000
    is_quick: bool = False


@dataclass(frozen=True)
class Lab:
    """Without `data`, it only reads stored results. `work` holds what is too large to keep, such as word vectors."""

    data: Path | None
    results: Path
    work: Path
    scale: Scale
    peers: Sequence[str] = ()  # The command that runs the peers on a folder of cases.

    def result(self, name: str, measure: Callable[..., Figures], inputs: Sequence[str], **settings: Any) -> Figures:
        """`measure(self, **settings)`, unless it is stored for these settings and these `inputs` under `data`."""
        path, settings = self.results / f"{name}.json", json.loads(json.dumps(settings))
        with self._lock(name):
            stored = json.loads(path.read_bytes()) if path.exists() else None
            if stored and self.data and stored["data"] != self._digest(inputs):
                raise MissingError(f"{path} is from other data. Name another folder with --out.")
            if stored and stored["settings"] == settings:
                return stored["figures"]
            if not self.data:
                raise MissingError(f"{name} has not been run with these settings.")
            digest, start = self._digest(inputs), time.perf_counter()
            figures = json.loads(json.dumps(measure(self, **settings)), parse_float=lambda n: round(float(n), 4))
            row = {"settings": settings, "data": digest, "figures": figures}
            _write_whole(path, lambda partial: partial.write_text(json.dumps(row) + "\n", encoding="utf-8"))
            print(f"{name}: {time.perf_counter() - start:.0f} s", file=sys.stderr, flush=True)
            return figures

    def file(self, name: str, write: Callable[[Path], object], inputs: Sequence[str]) -> Path:
        """A file in `work`, written the first time that it is wanted."""
        path = self.work / self._digest(inputs) / name
        with self._lock(name):
            if not path.exists():
                _write_whole(path, write)
        return path

    def find(self, pattern: str) -> list[Path]:
        """The files under `data` that match."""
        found = sorted(self.data.glob(pattern)) if self.data else []
        if not found:
            raise MissingError(f"{self.data} has no {pattern}.")
        return found

    def _digest(self, inputs: Sequence[str]) -> str:
        return _digest(*(path for pattern in inputs for path in self.find(pattern)))

    def _lock(self, name: str) -> FileLock:
        """Two jobs may want the same run. The second waits for the first."""
        return FileLock(self.work / "locks" / name)


def _write_whole(path: Path, write: Callable[[Path], object]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".partial.{path.name}")
    write(partial)
    partial.replace(path)


@cache
def _digest(*paths: Path) -> str:
    digest = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:16]
