"""What every terminal view is made of: users' text, made safe, and tables."""

import re

from rich import box
from rich.table import Column, Table
from rich.text import Text

_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")


def plain(value: object, style: str = "") -> Text:
    """A user's text as text: neither Rich's markup nor the terminal's escape codes act in it."""
    return Text(_CONTROL.sub(lambda found: repr(found[0])[1:-1], str(value)), style)


def table(*headings: str, numbers: tuple[str, ...] = ()) -> Table:
    # Folding, because Rich would otherwise cut a long heading short.
    columns = (Column(heading, overflow="fold", min_width=len(heading)) for heading in headings)
    return Table(*columns, *(Column(heading, justify="right") for heading in numbers), box=box.SIMPLE_HEAD)
