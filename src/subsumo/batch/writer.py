"""Putting a batch's shards in their places, in order, and counting what they hold."""

import warnings
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import IO

from subsumo.batch.folder import Folder, ShardManifest
from subsumo.batch.shards import Skipped, encoded
from subsumo.batch.tasks import Done
from subsumo.errors import SubsumoWarning
from subsumo.formats.output import json_line
from subsumo.ingestion import SAME_FACTS, SeenFacts


@dataclass
class Writer:
    """Takes the shards in order, since a case is dropped where an earlier one has the same facts."""

    folder: Folder
    seen: SeenFacts
    list_of_skipped: IO[str]
    rows: int = 0
    shards: int = 0
    reused: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    first_skip: str = ""

    def take(self, done: Done, again: Callable[[], Done]) -> None:
        """`again` computes the shard, for when an earlier run's does not serve after all."""
        manifest = None if done.results else self.folder.manifest(done.key)
        repeated = self._repeated(manifest.rows) if manifest else None
        if manifest and repeated == manifest.repeated:
            self.folder.keep(self.shards, done.key)
            self.reused += 1
        else:
            manifest = self._written(done if done.results else again(), repeated)
        self.shards += 1
        self.rows += len(manifest.rows) - len(manifest.repeated)
        for skip in (*manifest.skipped, *(Skipped(manifest.rows[n][0], SAME_FACTS) for n in manifest.repeated)):
            self.skipped[skip.reason] += 1
            self.list_of_skipped.write(json_line(skip._asdict()))
            self.first_skip = self.first_skip or f"{skip.id}: {skip.detail or skip.reason}"

    def _written(self, done: Done, repeated: list[int] | None) -> ShardManifest:
        key, results, waiting = done
        assert results
        for message in results.warnings:
            warnings.warn(message, SubsumoWarning, stacklevel=2)
        rows = [(line.id, line.facts) for line in results.lines]
        dropped = set(self._repeated(rows) if repeated is None else repeated)
        if waiting and not dropped:
            manifest = ShardManifest(rows, [], sum(waiting.sizes), results.skipped)
            self.folder.write(self.shards, key, waiting, manifest)
            return manifest
        lines = self.folder.taken(waiting) if waiting else [encoded(line.text) for line in results.lines]
        content = b"".join(line for n, line in enumerate(lines) if n not in dropped)
        manifest = ShardManifest(rows, sorted(dropped), len(content), results.skipped)
        self.folder.write(self.shards, key, content, manifest)
        return manifest

    def _repeated(self, rows: list[tuple[str, str]]) -> list[int]:
        return [n for n, (_, facts) in enumerate(rows) if facts and not self.seen.add(facts)]
