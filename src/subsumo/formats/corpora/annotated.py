"""Entity corpora: CoNLL, MIREL and span JSON Lines, from files or folders."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from subsumo.errors import InputError, NoTextError, SubsumoWarning
from subsumo.formats import detection
from subsumo.formats.corpora.conll import conll_lines, read_conll
from subsumo.formats.decoding import check_encoding
from subsumo.formats.extensions import extension
from subsumo.formats.output import json_line, open_output
from subsumo.formats.readers import Paths, files_in
from subsumo.formats.source import open_source
from subsumo.formats.tables import json_rows
from subsumo.formats.tables.rows import Columns, Row, plain_name
from subsumo.messages import Message, at
from subsumo.records import Annotated, Mention

CONLL_ENDINGS = {".conll", ".conllu", ".iob", ".iob2", ".bio", ".bioes", ".bmes", ".tsv", ".txt"}

_ENDINGS = CONLL_ENDINGS | {".jsonl", ".ndjson", ".json", ".train", ".dev", ".test", ".testa", ".testb", ""}
_SPANS = ("entities", "spans", "labels", "label")


def read_corpus(*paths: Paths, encoding: str | None = None) -> Iterator[Annotated]:
    """Read annotated texts. Each file's format, CoNLL or span JSON Lines, is told from its content.

    Args:
        *paths: Files and folders, or lists of them.
        encoding: The encoding of text files, where it cannot be told.

    Returns:
        The texts with their entities, in order, read as they are needed.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("cases.conll").write_text("Judge O\\nRoe B-PER\\n")
        >>> [entity.text for text in subsumo.read_corpus("cases.conll") for entity in text.entities]
        ['Roe']
    """
    empty, has_any = [], False
    for name in files_in(paths, _ENDINGS):
        item = None
        for item in _read(name, check_encoding(encoding)):
            if isinstance(item, InputError):
                raise item
            has_any = True
            yield _annotated(item) if isinstance(item, Row) else item
        empty += [name] if item is None else []
    if not has_any:
        raise NoTextError(at(", ".join(map(str, paths)), Message("no_text")))
    for name in empty:
        warnings.warn(at(name, Message("no_text")), SubsumoWarning, stacklevel=2)


def _read(name: str, encoding: str | None) -> Iterator[Annotated | Row | InputError]:
    with open_source(name, encoding=encoding) as source:
        if (kind := detection.detect_format(source)) not in ("text", "csv", "json", "jsonl"):
            raise InputError(Message("not_a_corpus", kind=kind))
        if kind == "jsonl":
            yield from json_rows.read_json_lines(source, Columns())
        elif detection.looks_like_json(source):
            yield from json_rows.read_json(source, Columns())
        else:
            yield from read_conll(source)


@contextmanager
def corpus_writer(path: Path | None, kind: str | None, inputs: Iterable[str]) -> Iterator[Callable[[Annotated], None]]:
    """What writes a document to `path` or standard output. `kind` is conll or json, or None to go by the ending."""
    is_conll = kind == "conll" if kind else extension(str(path)) in CONLL_ENDINGS
    with open_output(path, inputs) as stream:
        yield lambda document: stream.writelines(conll_lines(document) if is_conll else [json_line(document.to_dict())])


def _annotated(row: Row) -> Annotated:
    document, values = row.document(), {plain_name(name): value for name, value in row.values.items()}
    spans = next((values[name] for name in _SPANS if name in values), None)
    if not isinstance(spans, list):
        raise InputError(Message("no_entity_list", place=row.place, values=", ".join(row.values)))
    try:
        entities = sorted((_mention(span, document.text) for span in spans), key=lambda m: (m.start, -m.end))
    except InputError as error:
        raise InputError(at(row.place, error)) from None
    distant = values.get("distant") is True
    return Annotated(id=document.id, text=document.text, entities=tuple(entities), distant=distant)


def _mention(span: object, text: str) -> Mention:
    """From Subsumo's own form, Prodigy's {"start", "end", "label"} or doccano's [start, end, label]."""
    fields = dict(zip(("start", "end", "label"), span, strict=False)) if isinstance(span, list) else span
    if not isinstance(fields, Mapping):
        raise InputError(Message("not_an_entity", span=repr(span)[:60]))
    fields = {name.lower(): value for name, value in fields.items()}
    start, end = fields.get("start", fields.get("start_offset")), fields.get("end", fields.get("end_offset"))
    if type(start) is not int or type(end) is not int or not 0 <= start < end <= len(text):
        raise InputError(Message("span_outside_text", start=repr(start)[:20], end=repr(end)[:20], count=len(text)))
    if fields.get("text", text[start:end]) != text[start:end]:
        raise InputError(
            Message(
                "span_text_differs",
                start=start,
                end=end,
                text=repr(text[start:end])[:40],
                fields=repr(fields["text"])[:40],
            )
        )
    labels = fields.get("labels") or {"label": fields.get("label", fields.get("type"))}
    if not isinstance(labels, dict) or not all(isinstance(name, str) and name.strip() for name in labels.values()):
        raise InputError(Message("entity_without_label", start=start, end=end))
    return Mention(start=start, end=end, text=text[start:end], labels={k.lower(): v for k, v in labels.items()})
