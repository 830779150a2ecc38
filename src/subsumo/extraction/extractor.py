"""The fields of one judgment, and of all those in files and folders."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from subsumo import progress
from subsumo.courts import jurisdiction_of
from subsumo.courts.fields import read_fields
from subsumo.errors import InputError, LimitError, NoTextError, UnreadFormatError
from subsumo.extraction.copies import fingerprint, flagged
from subsumo.formats.readers import PathName, Reader
from subsumo.formats.tables.rows import Columns, Row
from subsumo.messages import Message, at
from subsumo.records import Document, RowId
from subsumo.records.extractions import Extraction

NOT_A_JUDGMENT = "not a whole judgment"


def extract(text: str, *, id: RowId = "") -> Extraction:
    """Read what a court decided in a PRC or Strasbourg judgment. It reports the text, and predicts nothing.

    Args:
        text: A whole judgment, in Chinese or English.
        id: The result's id.

    Returns:
        Its fields. `to_dict` gives the row of `subsumo extract`.

    Raises:
        InputError: The text is empty, or is not a whole judgment.

    Example:
        >>> found = subsumo.extract("本院认为，罪名成立。判决如下：被告人甲某犯盗窃罪，判处有期徒刑一年二个月。")
        >>> found.outcome, found.defendants[0].charges, found.defendants[0].months
        ('convicted', ('盗窃罪',), 14)
        >>> found.spans["defendants.0.months"]
        Passage(start=31, end=36, text='一年二个月')
    """
    if not Document(id=id, text=text).text.strip():
        raise NoTextError(Message("no_text"))
    if (extraction := read_fields(text)) is None:
        raise InputError(Message("not_a_judgment"))
    return replace(extraction, id=id, fingerprint=fingerprint(extraction, text))


@dataclass(kw_only=True)
class Extractor:
    """Reads the judgments in files and folders, and counts what it skips.

    Args:
        columns: The fields of tables and JSON, where they lack the usual names.
        input_format: The format of inputs whose names do not tell it.
        encoding: That of text files, where it cannot be told.
        on_skip: Hears each skipped document's name, the reason and any detail.

    Attributes:
        skipped: How many documents it has skipped, by reason.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("a.txt").write_text("本院认为，证据不足。判决如下：被告人甲某无罪。", encoding="utf-8")
        >>> [(found.id, found.outcome) for found in Extractor().run("a.txt")]
        [('a.txt', 'acquitted')]
    """

    columns: Columns = field(default_factory=Columns)
    input_format: str | None = None
    encoding: str | None = None
    on_skip: Callable[[RowId, str, str], None] | None = None
    skipped: Counter[str] = field(default_factory=Counter, init=False)

    def run(self, *paths: PathName) -> Iterator[Extraction]:
        """Read the judgments in order, as they are needed.

        Args:
            *paths: Files and folders.

        Yields:
            Each judgment's fields. A later copy of one has `duplicate_of`, and a repeated id gets a number.

        Example:
            >>> from pathlib import Path
            >>> for name in "ab":
            ...     _ = Path(f"{name}.txt").write_text("本院认为，判决如下：驳回诉讼请求。", encoding="utf-8")
            >>> [found.duplicate_of for found in Extractor().run("a.txt", "b.txt")]
            [None, 'a.txt']
        """
        reader = Reader(self.columns, self.input_format, encoding=self.encoding)
        rows = ((name, row) for name in reader.files(*paths) for row in reader.outcomes(name))
        return flagged(extractions_in(progress.tracked("Reading judgments", rows), self._skip))

    def _skip(self, name: RowId, reason: str, detail: str) -> None:
        self.skipped[reason] += 1
        if self.on_skip:
            self.on_skip(name, reason, detail)


def extractions_in(
    rows: Iterable[tuple[str, Row | InputError]], skip: Callable[[RowId, str, str], None]
) -> Iterator[Extraction]:
    """The part of `Extractor.run` that takes each row alone. Each comes with the name of its file."""
    for name, row in rows:
        try:
            if isinstance(row, InputError):
                raise row
            document = row.document()
        except InputError as error:
            skip(name, "format not read" if isinstance(error, UnreadFormatError) else "unreadable", str(error))
            continue
        try:
            yield extract(document.text, id=document.id)
        except LimitError as error:
            skip(document.id, "unreadable", at(row.place, error))
        except NoTextError:
            skip(document.id, "no text", "")
        except InputError:
            skip(document.id, NOT_A_JUDGMENT if jurisdiction_of(document.text) else "not in Chinese or English", "")
