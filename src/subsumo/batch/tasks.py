"""What a worker does with one shard. It reads the inputs and writes the rows itself, wherever it can reach them."""

from collections.abc import Callable, Container
from dataclasses import dataclass, replace
from typing import NamedTuple

from subsumo.batch.folder import Inbox, Waiting
from subsumo.batch.shards import Item, Results, Shard, encoded
from subsumo.errors import SubsumoError


class Done(NamedTuple):
    """`results` is None if an earlier run did this shard. Its lines have no text if that is `waiting` in the folder."""

    key: str
    results: Results | None
    waiting: Waiting | None = None


@dataclass
class Task:
    """`reusable` are the keys of an earlier run's shards. `inbox` becomes None on a worker that cannot write there."""

    work: Callable[[Item], Results]
    reusable: Container[str] = ()
    inbox: Inbox | None = None

    def __call__(self, shard: Shard) -> Done | None:
        """None if the shard points to inputs that this machine cannot read as the client does."""
        if shard.has_pointers:
            try:
                shard = shard.read()
            except (OSError, SubsumoError):
                return None
            if shard.key in self.reusable:
                return Done(shard.key, None)
        results = Results()
        for item in shard.items:
            results.add(self.work(item))
        if not (shard.key and self.inbox):
            return Done(shard.key, results)
        if not (waiting := self.inbox.put([encoded(line.text) for line in results.lines])):
            self.inbox = None
            return Done(shard.key, results)
        return Done(shard.key, replace(results, lines=[line._replace(text="") for line in results.lines]), waiting)
