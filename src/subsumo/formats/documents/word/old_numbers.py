"""The automatic numbers of a Word 97 file. office-oxide gives its paragraphs as they show, but not their numbers."""

import struct
from collections import deque
from contextlib import suppress
from itertools import islice

from subsumo.formats.documents.word.binary import Binary
from subsumo.formats.documents.word.lists import Lists
from subsumo.formats.documents.word.styles import Styles

# How many paragraphs in a row may be hidden or deleted, and the next still be found. It was not tuned.
_LOOK_AHEAD = 100


class OldNumbers:
    """Finds each paragraph that shows among those that are stored, and counts the numbered ones.

    Args:
        content: The file's bytes. If its lists are damaged, no paragraph gets a number.

    Attributes:
        given: How many numbers it has given.
    """

    def __init__(self, content: bytes) -> None:
        self.given = 0
        self._stored = deque[tuple[str, dict[str, str]]]()
        with suppress(OSError, struct.error, LookupError, ValueError, OverflowError):
            if (file := Binary(content)).has_lists:
                self._lists = Lists(file.numbering(), Styles(file.styles()))
                self._stored = deque((_letters(text), settings) for text, settings in file.paragraphs())

    def before(self, text: str) -> str:
        """The number of the next paragraph that shows, whose words are `text`. It is empty if there is none."""
        if not self._stored or not (shown := _letters(text)):
            return ""
        ahead = (n for n, (stored, _) in enumerate(islice(self._stored, _LOOK_AHEAD)) if _could_show(stored, shown))
        if (place := next(ahead, None)) is None:
            return ""
        for stored, settings in (self._stored.popleft() for _ in range(place)):
            if not stored:  # Word counts an empty paragraph, and not a hidden or deleted one.
                self._lists.next_number(settings)
        number = self._lists.next_number(self._stored.popleft()[1])
        self.given += bool(number)
        return number


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _could_show(stored: str, shown: str) -> bool:
    """Whether `shown` is what is left when hidden words and the instructions of fields are taken out."""
    rest = iter(stored)
    return stored == shown or all(letter in rest for letter in shown)
