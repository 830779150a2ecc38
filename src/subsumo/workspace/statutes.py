"""The statutes that the user has given, whose wording is shown beside the articles."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from subsumo.records import Article
from subsumo.workspace.database import Database, as_json


class Statute(NamedTuple):
    """`name` is that of its file, and `size` is how many articles it has."""

    number: int
    name: str
    size: int


class Statutes:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._held: tuple[list[Statute], list[Article]] = [], []

    def add(self, name: str, articles: Sequence[Article]) -> None:
        """Where two statutes have the same article, the later one's wording is shown."""
        stored = as_json([article.to_dict() for article in articles])
        with self._database.transaction(writing=True) as connection:
            connection.execute("DELETE FROM statutes WHERE articles = ?", [stored])
            connection.execute("INSERT INTO statutes VALUES (NULL, ?, ?, ?)", [name, len(articles), stored])

    def delete(self, number: int) -> None:
        with self._database.transaction(writing=True) as connection:
            connection.execute("DELETE FROM statutes WHERE number = ?", [number])

    def listed(self) -> list[Statute]:
        return [Statute(*row) for row in self._database.rows("SELECT number, name, size FROM statutes ORDER BY number")]

    def each(self) -> Iterator[tuple[int, list[Article]]]:
        for number, stored in self._database.scan("SELECT number, articles FROM statutes"):
            yield number, [Article(**row) for row in json.loads(stored)]

    def articles(self) -> list[Article]:
        """Those of every statute. They are read again only when the list has changed."""
        if (listed := self.listed()) != self._held[0]:
            self._held = listed, [article for _, articles in self.each() for article in articles]
        return self._held[1]
