"""CoNLL in its usual dialects, and the MIREL project's files."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from subsumo.errors import InputError, SubsumoWarning
from subsumo.formats.source import Source
from subsumo.messages import Message
from subsumo.records import Annotated, Mention
from subsumo.text.splitter import LINE
from subsumo.text.tokenizer import HAN, UNIT

_DOCUMENT_START = re.compile(r"\W*+doc[\W_]?start\W*+", re.IGNORECASE)
_COMMENT = re.compile(r"#\s*+[\w.: -]{1,40}=|#\s*+(?:id|sent_id|begin document|end document)\b\s*+\S+\s+\S")
_TAG = re.compile(r"(?P<place>[BIESLUM])[-_](?P<label>.+)|(?P<class_first>.+)-(?P<place_last>[BIES])")
_OUTSIDE = ("O", "o", "0", "_", "-")
_HEADER = re.compile(r"(?i:token|word|form)s?\s.*(?i:tag|label|ner|entity)s?\s*+")
_MIREL_WORD, _MIREL_COLUMNS = 5, 9
_HAN = re.compile(f"[{HAN}\u3000-\u303f\uff00-\uffef]")
_UNIT = re.compile(UNIT)
_LINES_TO_TELL = 2_000


class _Token(NamedTuple):
    """`place` is B, I, E or S, and `label` is empty outside an entity."""

    word: str
    place: str = ""
    label: str = ""


def read_conll(source: Source) -> Iterator[Annotated]:
    """A document for each -DOCSTART-, or one for the file. Its text has a sentence a line."""
    lines = ((source.line, line.rstrip("\r\n")) for line in source.lines())
    top = list(islice(lines, _LINES_TO_TELL))
    layout = _Layout([line for _, line in top if line.strip() and not _is_not_a_token(line)])
    document, count = _Document(), 0
    for number, line in chain(top, lines):
        if _DOCUMENT_START.fullmatch(line.strip().split(maxsplit=1)[0] if line.strip() else ""):
            if document.spans:
                count += 1
                yield document.annotated(f"{source.name}, document {count}")
            document = _Document()
        elif not line.strip():
            document.end_sentence()
        elif not (_is_comment(line) or (not document.spans and not count and _HEADER.fullmatch(line))):
            try:
                document.add(layout.token(line))
            except InputError:
                source.line = number
                raise
    if document.spans:
        yield document.annotated(f"{source.name}, document {count + 1}" if count else source.name)


def _is_comment(line: str) -> bool:
    """A comment names a setting. A row whose token is # does not."""
    return bool(_COMMENT.match(line)) and not _has_tag(line.split()[-1])


def _is_not_a_token(line: str) -> bool:
    return _is_comment(line) or bool(_DOCUMENT_START.fullmatch(line.split()[0]) or _HEADER.fullmatch(line))


def _has_tag(cell: str) -> bool:
    return cell == "O" or bool(_TAG.fullmatch(cell))


class _Layout:
    """Which columns hold the word and the tag, as the first rows show."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.has_tabs = sum("\t" in line.strip() for line in lines) > len(lines) / 2
        rows = [self._cells(line) for line in lines]
        widths = sorted(map(len, rows))
        self.width = max(widths[len(widths) // 2], 2) if rows else 2
        whole = [row for row in rows if len(row) == self.width]
        self.is_mirel = self.width == _MIREL_COLUMNS and all(row[0] == "O" or "##" in row[0] for row in whole)
        is_numbered = self.width > 2 and all(row[0].isdigit() for row in whole)
        self.word = _MIREL_WORD if self.is_mirel else int(is_numbered)
        tags = [sum(_has_tag(row[n].strip()) for row in whole) for n in range(self.width)]
        # The last column, unless it holds no tags and another does. In CoNLL-2003 the chunks come before it.
        likeliest = max(range(self.width), key=lambda n: (tags[n], n))
        self.tag = 0 if self.is_mirel else likeliest if tags[-1] < tags[likeliest] / 10 else self.width - 1
        if self.tag == self.word:
            self.word = self.width - 1
        self.has_prefixes = any(_TAG.fullmatch(row[self.tag].strip()) for row in whole)

    def _cells(self, line: str) -> list[str]:
        return line.rstrip().split("\t") if self.has_tabs and "\t" in line.rstrip() else re.findall(r"[^ \t]+", line)

    def token(self, line: str) -> _Token:
        cells = self._cells(line)
        extra = len(cells) - self.width
        if extra == -1 and line[0] in " \t" and self.word == 0:
            cells.insert(0, " ")
        elif extra > 0 and self.word < self.tag:  # The token is or holds the separator.
            cells[self.word : self.word + extra + 1] = [" ".join(cells[self.word : self.word + extra + 1])]
        elif extra < 0 and len(cells) > 1 and _has_tag(cells[-1]) and self.tag == self.width - 1:
            cells[1:1] = [""] * -extra
        if len(cells) < self.width:
            raise InputError(Message("row_without_tag", line=repr(line)[:60]))
        word, tag = cells[self.word] or " ", cells[self.tag].strip()
        if tag in _OUTSIDE or (self.is_mirel and tag.endswith("##")):
            return _Token(word)
        if found := _TAG.fullmatch(tag):
            place = (found["place"] or found["place_last"]).translate(str.maketrans("LUM", "ESI"))
            return _Token(word, place, (found["label"] or found["class_first"]).rpartition("##")[2])
        if not tag or self.has_prefixes:
            raise InputError(Message("row_without_known_tag", line=repr(line)[:60]))
        return _Token(word, "I", tag)


class _Document:
    def __init__(self) -> None:
        self.spans: list[tuple[int, int]] = []
        self._pieces: list[str] = []
        self._mentions: list[tuple[int, int, str]] = []
        self._last: _Token | None = None

    def add(self, token: _Token) -> None:
        last, start = self._last, self.spans[-1][1] if self.spans else 0
        if self.spans:
            gap = "\n" if last is None else "" if _HAN.match(last.word[-1]) and _HAN.match(token.word) else " "
            self._pieces.append(gap)
            start += len(gap)
        self._pieces.append(token.word)
        self.spans.append((start, start + len(token.word)))
        if token.label:
            goes_on = last and last.label == token.label and last.place in "BI" and token.place in "IE"
            self._mentions.append((self._mentions.pop()[0] if goes_on else start, start + len(token.word), token.label))
        self._last = token

    def end_sentence(self) -> None:
        self._last = None

    def annotated(self, name: str) -> Annotated:
        text = "".join(self._pieces)
        entities = (Mention(start=a, end=b, text=text[a:b], labels={"label": label}) for a, b, label in self._mentions)
        return Annotated(id=name, text=text, entities=tuple(entities), tokens=tuple(self.spans))


def conll_lines(document: Annotated) -> Iterator[str]:
    """The document as tab-separated BIO, with the finest label of each entity."""
    kept: list[Mention] = []
    for mention in sorted(document.entities, key=lambda mention: (mention.start, -mention.end)):
        if not kept or kept[-1].end <= mention.start:
            kept.append(mention)
    if lost := len(document.entities) - len(kept):
        warnings.warn(Message("nested_entities_lost", id=document.id, lost=lost), SubsumoWarning, 2)
    yield "-DOCSTART-\tO\n\n"
    text, entities = document.text, iter(kept)
    entity, is_first = next(entities, None), True
    edges = sorted({edge for entity in kept for edge in (entity.start, entity.end)}, reverse=True)
    for line in LINE.finditer(text):
        spans = list(_cut_at((unit.span() for unit in _UNIT.finditer(text, *line.span())), edges))
        for start, end in spans:
            while entity and entity.end <= start:
                entity, is_first = next(entities, None), True
            tag = "O"
            if entity and entity.start <= start:
                tag, is_first = f"{'B' if is_first else 'I'}-{' '.join([*entity.labels.values()][-1].split())}", False
            yield f"{text[start:end]}\t{tag}\n"
        yield "\n" if spans else ""


def _cut_at(spans: Iterable[tuple[int, int]], edges: list[int]) -> Iterator[tuple[int, int]]:
    """`edges` is in falling order, and is used up."""
    for start, end in spans:
        while edges and edges[-1] < end:
            if (edge := edges.pop()) > start:
                yield start, edge
                start = edge
        yield start, end
