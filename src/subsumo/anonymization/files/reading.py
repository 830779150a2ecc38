"""Files of any format, a document or a row at a time, as their anonymised copies."""

from collections.abc import Iterator
from dataclasses import dataclass

from subsumo.anonymization.anonymizer import Anonymizer
from subsumo.anonymization.files.rows import AnonymizedRow, anonymized_row
from subsumo.anonymization.files.word import anonymized_word
from subsumo.errors import InputError
from subsumo.formats import archives, detection
from subsumo.formats.extensions import BY_EXTENSION, extension
from subsumo.formats.readers import Reader
from subsumo.formats.source import Source, open_source, reading
from subsumo.formats.tables.rows import Row
from subsumo.messages import Message, at


@dataclass(frozen=True)
class Result:
    """`file` is the input's name, and `word` the new Word file, if it was one and that was wanted."""

    file: str
    content: AnonymizedRow
    is_document: bool
    word: bytes | None = None


def results_of(name: str, reader: Reader, anonymizer: Anonymizer, *, as_word: bool) -> Iterator[Result]:
    """The results for one file, or for each in a zip. What cannot be read goes to the reader's `fail`."""
    if BY_EXTENSION.get(extension(name)) not in ("docx", "doc", "zip"):
        yield from _rows(name, None, reader, anonymizer)
        return
    try:
        with open_source(name, encoding=reader.encoding) as source:
            yield from _packed(source, reader, anonymizer, as_word=as_word)
    except InputError as error:
        reader.fail(error)


def _packed(source: Source, reader: Reader, anonymizer: Anonymizer, *, as_word: bool) -> Iterator[Result]:
    kind = detection.detect_format(source)
    if kind == "zip":
        for member in archives.members(source, BY_EXTENSION):
            try:
                if isinstance(member, InputError):
                    raise member
                with reading(member):
                    yield from _packed(member, reader, anonymizer, as_word=as_word)
            except InputError as error:
                reader.fail(error)
    elif kind == "docx" and as_word:
        word, copy = anonymized_word(source, anonymizer)
        row = copy.record(source.name).to_dict()
        yield Result(source.name, AnonymizedRow(row["id"], copy, row, row), True, word)
    else:
        yield from _rows(source.name, source.whole().read(), reader, anonymizer)


def _rows(name: str, content: bytes | None, reader: Reader, anonymizer: Anonymizer) -> Iterator[Result]:
    for row in reader.outcomes(name, content):
        if isinstance(done := anonymized_outcome(row, anonymizer), InputError):
            reader.fail(done)
        else:
            yield Result(name, done, isinstance(row, Row) and row.is_whole_file)


def anonymized_outcome(row: Row | InputError, anonymizer: Anonymizer) -> AnonymizedRow | InputError:
    """A row's copy, or why it has none. A table's blank cell stays blank, but a blank document is a mistake."""
    if isinstance(row, InputError):
        return row
    try:
        if row.is_whole_file and not row.document().text.strip():
            return InputError(at(row.place, Message("no_text")))
        return anonymized_row(row, anonymizer)
    except InputError as error:
        return error if row.place in str(error) else type(error)(at(row.place, error))
