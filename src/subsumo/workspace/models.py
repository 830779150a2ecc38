"""The models that were learned from the reviews, and which of them stands in for the one that it began as."""

import json
import shutil
import threading
from pathlib import Path
from typing import NamedTuple

from subsumo.articles import ArticleModel
from subsumo.errors import ModelError, OutputError
from subsumo.messages import Message
from subsumo.registry.loading import load_article_model
from subsumo.workspace.cases import now
from subsumo.workspace.database import Database, as_json
from subsumo.workspace.errors import GoneError, NotSavedError, WorkspaceError
from subsumo.workspace.scores import Scores


class Version(NamedTuple):
    """`base` names the model that it began as, and `digest` is a hash of that and of the cases that it learned."""

    number: int
    base: str
    learned_at: str
    digest: str
    before: Scores
    after: Scores
    is_chosen: bool


class Models:
    """Each is an ordinary model in `folder`, under its number."""

    def __init__(self, database: Database, folder: Path) -> None:
        self._database, self._folder, self._lock = database, folder, threading.Lock()
        self._loaded: dict[int, ArticleModel] = {}

    def folder_of(self, number: int) -> Path:
        return self._folder / str(number)

    def versions(self) -> list[Version]:
        """The newest first."""
        rows = self._database.rows("SELECT * FROM models ORDER BY number DESC")
        return [
            Version(number, base, learned_at, digest, Scores(**before), Scores(**after), bool(is_chosen))
            for number, base, learned_at, digest, scores, is_chosen in rows
            for before, after in [json.loads(scores)]
        ]

    def add(self, base: str, model: ArticleModel, digest: str, before: Scores, after: Scores) -> None:
        """Keep a model and choose it. Its row is committed only once its folder is whole."""
        with self._database.transaction(writing=True) as connection:
            connection.execute("UPDATE models SET is_chosen = 0 WHERE base = ?", [base])
            values = base, now(), digest, as_json([before, after])
            number = connection.execute("INSERT INTO models VALUES (NULL, ?, ?, ?, ?, 1)", values).lastrowid or 0
            try:
                model.save(self.folder_of(number))
            except OutputError as error:
                raise NotSavedError(Message("workspace_full")) from error

    def choose(self, base: str, number: int | None) -> None:
        """With None, the base model itself answers again."""
        with self._database.transaction(writing=True) as connection:
            query = "SELECT 1 FROM models WHERE base = ? AND number = ?"
            if number is not None and not connection.execute(query, [base, number]).fetchone():
                raise GoneError(Message("model_gone"))
            connection.execute("UPDATE models SET is_chosen = (number IS ?) WHERE base = ?", [number, base])

    def delete(self, number: int) -> None:
        with self._database.transaction(writing=True) as connection:
            connection.execute("DELETE FROM models WHERE number = ?", [number])
        with self._lock:
            self._loaded.pop(number, None)
            shutil.rmtree(self.folder_of(number), ignore_errors=True)

    def chosen(self) -> dict[str, int]:
        """The number of the version in use, by the name of its base model."""
        return dict(self._database.rows("SELECT base, number FROM models WHERE is_chosen"))

    def load(self, number: int) -> ArticleModel:
        """Only the versions in use stay in memory."""
        with self._lock:
            if number not in self._loaded:
                in_use = self.chosen().values()
                self._loaded = {own: model for own, model in self._loaded.items() if own in in_use}
                try:
                    self._loaded[number] = load_article_model(self.folder_of(number))
                except ModelError as error:
                    raise WorkspaceError(Message("learned_model_damaged", number=number)) from error
            return self._loaded[number]
