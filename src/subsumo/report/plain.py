"""Text from a user, made safe for a terminal."""

import re

from rich.text import Text

_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")


def plain(value: object, style: str = "") -> Text:
    """A user's text as text: neither Rich's markup nor the terminal's escape codes act in it."""
    return Text(_CONTROL.sub(lambda found: repr(found[0])[1:-1], str(value)), style)
