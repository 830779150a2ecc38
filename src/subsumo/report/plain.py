"""What every terminal view is made of: users' text, made safe, and tables."""

import re

from rich import box
from rich.table import Column, Table
from rich.text import Text

# Control characters but for tabs and line breaks, and the marks that make text run backwards.
_CONTROL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n)")


def escaped(text: str) -> str:
    """The text with each character that a terminal would obey spelled out, as Python writes it."""
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], text)


def plain(value: object, style: str = "") -> Text:
    """A user's text as text: neither Rich's markup nor the terminal's escape codes act in it."""
    return Text(escaped(str(value)), style)


def table(*headings: str, numbers: tuple[str, ...] = ()) -> Table:
    # Folding, because Rich would otherwise cut a long heading short.
    columns = (Column(heading, overflow="fold", min_width=len(heading)) for heading in headings)
    return Table(*columns, *(Column(heading, justify="right") for heading in numbers), box=box.SIMPLE_HEAD)
