"""What a batch can do. Each job gives the rows of the command of its name."""

import hashlib
import os
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, ClassVar

from subsumo._core.compute import batched, in_threads
from subsumo._core.references import expect_long_work
from subsumo.batch.pointers import pointed_file, pointed_rows, table_rows, whole_file
from subsumo.batch.shards import FILES_AT_ONCE, Item, Line, Skipped
from subsumo.batch.watchdog import paused
from subsumo.entities import Ontology
from subsumo.entities.wikipedia import PageLabeller
from subsumo.errors import InputError, OptionError
from subsumo.formats.output import json_line
from subsumo.formats.readers import Reader
from subsumo.formats.remote import is_url
from subsumo.formats.tables.rows import Columns, Row
from subsumo.ingestion import Ingestion, facts_key, law_names, why_unread
from subsumo.pipeline.analyzer import Analyzer
from subsumo.pipeline.options import AnalysisOptions, takes_options
from subsumo.precedents.index import Index
from subsumo.records import Analysis, Document, RowId
from subsumo.registry import loading
from subsumo.text.language import Language, language_of
from subsumo.version import __version__

Work = Callable[[Item], Iterator[Line | Skipped]]

NOT_ANALYSED = "not analysed"

# Models load and kernels compile on first use. These texts use them before a language's first document does, so that
# no document's time limit pays for it.
_WARM_UP: dict[Language | None, tuple[str, ...]] = {
    "zh": ("被告人甲某撬开门锁，窃取现金3000元。", "原告借给被告10万元，被告到期未还，原告请求判令还款。"),
    "en": ("The applicant was held in an overcrowded cell for two years.",),
}


class Job(ABC):
    """What a batch does with each document. `subsumo.batch.run` takes one.

    The client calls `items` and then `identity`. Each worker is sent a copy, and calls `start` once, and again after a
    document has crashed it or run out of time.

    Attributes:
        name: The command whose rows it gives. A folder of results belongs to jobs of one name.

    Example:
        >>> isinstance(Ingest(), Job), Ingest.name
        (True, 'ingest')
    """

    name: ClassVar[str]

    @abstractmethod
    def items(self, paths: Sequence[str]) -> Iterator[Item]:
        """The inputs, a document at a time and in order.

        Args:
            paths: Files, folders and URLs.

        Example:
            >>> _ = Path("case.txt").write_text("The facts.")
            >>> len(list(Ingest().items(["case.txt"])))
            1
        """

    def _dealt(self, paths: Sequence[str]) -> Iterator[Item]:
        """The `items`, with a pointer in place of each that a worker may be able to read for itself."""
        return self.items(paths)

    @abstractmethod
    def _settings(self) -> object:
        """All that the rows depend on besides the items, as `repr` shows it."""

    @abstractmethod
    def start(self) -> Work:
        """Load what the work needs, and return what turns an item into its rows and skipped documents.

        Example:
            >>> callable(Ingest().start())
            True
        """

    def identity(self) -> str:
        """A hash of the release and the settings. A shard is reused only under the same one.

        Example:
            >>> Ingest().identity() == Ingest(mask=False).identity()
            False
        """
        return hashlib.sha256(ascii((__version__, self.name, self._settings())).encode()).hexdigest()


@dataclass(kw_only=True)
class _OnDocuments(Job):
    columns: Columns = field(default_factory=Columns)
    input_format: str | None = None
    encoding: str | None = None

    @property
    def _reader(self) -> Reader:
        return Reader(self.columns, self.input_format, encoding=self.encoding)

    def identity(self) -> str:
        return super().identity() + (self._reader.encoding or "")

    def items(self, paths: Sequence[str]) -> Iterator[Item]:
        """A document goes as bytes, since parsing it is work. A table, which may be of any size, goes row by row."""
        return self._each(paths, whole_file, table_rows)

    def _dealt(self, paths: Sequence[str]) -> Iterator[Item]:
        has_own_items = type(self).items is not _OnDocuments.items
        return self.items(paths) if has_own_items else self._each(paths, pointed_file, pointed_rows)

    def _each(
        self, paths: Sequence[str], document: Callable[[str], Item], rows: Callable[[str, Reader], Iterator[Item]]
    ) -> Iterator[Item]:
        reader = self._reader

        def whole(name: str) -> Item | None:
            try:
                return document(name) if reader.is_document(name) else None
            except InputError as error:
                return Item(name, error)

        for names in batched(reader.files(*paths), FILES_AT_ONCE, FILES_AT_ONCE, size=lambda _: 1):
            fetched = in_threads(whole, names, FILES_AT_ONCE) if is_url(names[0]) else map(whole, names)
            for name, item in zip(names, fetched, strict=True):
                yield from [item] if item else rows(name, reader)

    def _rows(self, item: Item) -> Iterator[Row | InputError]:
        if isinstance(item.content, bytes):
            return self._reader.outcomes(*item)
        return iter([item.content])


class Analyze(_OnDocuments):
    """The rows of `subsumo analyze`. Every worker must find the models and the index at the same paths.

    Args:
        columns: The fields of tables and JSON, where they lack the usual names.
        input_format: The format of inputs whose names do not tell it.
        encoding: That of text files, where it cannot be told.
        **options: The fields of `subsumo.AnalysisOptions`, with names or paths for the models and the index.

    Example:
        >>> Analyze(model="echr", similar=3).similar
        3
    """

    name: ClassVar[str] = "analyze"

    @takes_options
    def __init__(
        self,
        *,
        columns: Columns | None = None,
        input_format: str | None = None,
        encoding: str | None = None,
        **options: Any,
    ) -> None:
        super().__init__(columns=columns or Columns(), input_format=input_format, encoding=encoding)
        vars(self).update(vars(AnalysisOptions(**options)))
        self._folder = Path.cwd()

    @property
    def _options(self) -> dict[str, Any]:
        """With absolute paths, as a worker has a working folder of its own."""
        options = {option.name: getattr(self, option.name) for option in fields(AnalysisOptions)}
        for name in ("model", "tagger", "precedents"):
            if (path := options[name]) and not is_url(path) and path not in loading.bundled_names():
                options[name] = str(self._folder / path)
        return options

    def _settings(self) -> object:
        options = self._options
        names = filter(None, [options["model"], options["tagger"], *loading.bundled_names()])
        index = options["precedents"] and Index(options["precedents"]).sha256()
        return self.columns, self.input_format, options, list(map(loading.manifest_of, names)), index

    def start(self) -> Work:
        analyzer, model_name = Analyzer(**self._options), vars(self)["model"]
        expect_long_work()

        @cache
        def warm_up(language: Language | None) -> None:
            # A text in another language can be read only by a model that the user names, which may be of either.
            for text in _WARM_UP.get(language) or chain(*_WARM_UP.values()):
                # A precision may be out of reach for a model that no document will need.
                with paused(), suppress(InputError, OptionError), warnings.catch_warnings(action="ignore"):
                    analyzer(Document(id="", text=text))

        def work(item: Item) -> Iterator[Line | Skipped]:
            for row in self._rows(item):
                try:
                    if isinstance(row, InputError):
                        raise row
                    document = row.document()
                except InputError as error:
                    yield Skipped(item.name, why_unread(error), str(error))
                    continue
                warm_up(language_of(document.text))
                try:
                    analysis = analyzer(document)
                    if model_name:  # As the user wrote it, and not as the worker found it.
                        analysis = replace(analysis, model=os.fspath(model_name), models=(os.fspath(model_name),))
                except InputError as error:
                    analysis = Analysis.refused(document, error)
                    yield Skipped(str(document.id), NOT_ANALYSED, str(error))
                yield Line(str(document.id), json_line(analysis.to_dict()))

        return work


# As on a dataclass, the class shows each option's default.
for _option in fields(AnalysisOptions):
    setattr(Analyze, _option.name, _option.default)


@dataclass(kw_only=True)
class Ingest(_OnDocuments):
    """The rows of `subsumo ingest`.

    Args:
        columns: The fields of tables and JSON, where they lack the usual names.
        input_format: The format of inputs whose names do not tell it.
        encoding: That of text files, where it cannot be told.
        laws: Keep only the articles of this law, or of these. By default, those of every law.
        mask: Hide identity, phone and account numbers.
        current_law: Give the Civil Code's articles for those of the laws that it replaced.

    Example:
        >>> Ingest(laws="刑法").laws
        ('刑法',)
    """

    name: ClassVar[str] = "ingest"

    laws: Collection[str] = ()
    mask: bool = True
    current_law: bool = False

    def __post_init__(self) -> None:
        self.laws = law_names(self.laws)

    def _settings(self) -> object:
        return self.columns, self.input_format, sorted(self.laws), self.mask, self.current_law

    def start(self) -> Work:
        def work(item: Item) -> Iterator[Line | Skipped]:
            skipped = list[Skipped]()

            def skip(name: RowId, reason: str, detail: str) -> None:
                skipped.append(Skipped(str(name) or item.name, reason, detail))

            ingestion = Ingestion(
                laws=self.laws, mask=self.mask, current_law=self.current_law, columns=self.columns, on_skip=skip
            )
            for case in ingestion.cases_in(self._rows(item)):
                yield Line(str(case.id), json_line(case.to_dict()), facts_key(case))
            yield from skipped

        return work


@dataclass(kw_only=True)
class Wikipedia(Job):
    """The rows of `subsumo wikipedia`. The client reads the titles first, and the workers get those.

    Args:
        types: A file of YAGO's types, from which to take the pages' classes.
        ontology: The classes. By default, Subsumo's.

    Example:
        >>> Wikipedia(types="yago.tsv").name
        'wikipedia'
    """

    name: ClassVar[str] = "wikipedia"

    types: str | None = None
    ontology: Ontology | None = None

    def items(self, paths: Sequence[str]) -> Iterator[Item]:
        self._labeller = PageLabeller(paths, self.types, self.ontology)
        return (Item(title, page) for title, page in self._labeller.pages())

    def _settings(self) -> object:
        return self._labeller.knowledge()

    def start(self) -> Work:
        return lambda item: (Line(item.name, json_line(a.to_dict())) for a in self._labeller.label(item.content))
