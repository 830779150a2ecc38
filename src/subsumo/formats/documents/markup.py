"""What HTML and Word files share: a stream of tags and text, gathered into paragraphs."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any

from subsumo.formats import limits
from subsumo.formats.documents.paragraphs import join_broken


class Gatherer(ABC):
    """A target for lxml's parsers. No tree is built, so memory follows the text and not the markup."""

    def __init__(self) -> None:
        self._paragraphs: list[str] = []
        self._lines: list[list[str]] = [[]]
        self._characters = 0
        self._interrupted: list[tuple[int, list[list[str]], list[str]]] = []
        self._asides: list[str] = []
        self.open: list[str] = []
        self._hidden_from: int | None = None

    @abstractmethod
    def is_hidden(self, tag: str, attributes: Mapping[str, str]) -> bool: ...

    @abstractmethod
    def enter(self, tag: str, attributes: Mapping[str, str]) -> None: ...

    @abstractmethod
    def leave(self, tag: str) -> None: ...

    @abstractmethod
    def text(self, text: str) -> None: ...

    def read(self, parser: Any, chunks: Iterable[str | bytes]) -> str:
        """Feeding `parser` in chunks lets a limit stop it early."""
        for chunk in chunks:
            parser.feed(chunk)
        parser.close()
        self.end_paragraph()
        return "\n".join(self._paragraphs)

    def add(self, text: str) -> None:
        self._characters += len(text)
        limits.check("unit.characters", self._characters, limits.CHARACTERS)
        self._lines[-1].append(text)

    def end_line(self) -> None:
        self._lines.append([])

    def end_paragraph(self, number: str = "") -> None:
        """`number` goes in front."""
        if number:
            self._characters += len(number)
            limits.check("unit.characters", self._characters, limits.CHARACTERS)
            self._lines[0].insert(0, number)
        if self._lines != [[]] and (paragraph := join_broken(self.tidy("".join(line)) for line in self._lines)):
            self._paragraphs.append(paragraph)
        self._paragraphs += self._asides
        self._lines, self._asides = [[]], []

    def begin_aside(self) -> None:
        """What comes until `end_aside`, such as a text box, is put after the paragraph that it interrupts."""
        self._interrupted.append((len(self._paragraphs), self._lines, self._asides))
        self._lines, self._asides = [[]], []

    def end_aside(self) -> None:
        self.end_paragraph()
        start, self._lines, self._asides = self._interrupted.pop()
        self._asides += self._paragraphs[start:]
        del self._paragraphs[start:]

    def tidy(self, line: str) -> str:
        return line

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.open.append(tag := tag.rpartition("}")[2])
        if len(self.open) > limits.NESTING:
            limits.check("unit.nested_elements", len(self.open), limits.NESTING, "advice.plain_text")
        if self._hidden_from is None:
            if self.is_hidden(tag, attributes):
                self._hidden_from = len(self.open)
            else:
                self.enter(tag, attributes)

    def end(self, _: str) -> None:
        if self._hidden_from is None:
            self.leave(self.open[-1])
        elif self._hidden_from == len(self.open):
            self._hidden_from = None
        self.open.pop()

    def data(self, text: str) -> None:
        if self._hidden_from is None:
            self.text(text)

    def close(self) -> None:  # noqa: B027 - lxml calls it, and there is nothing to do.
        pass
