"""What Subsumo says to people. A message is a code and its values; its wording is in the catalogues in `locale/`."""

import gettext
import re
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any, Self

LANGUAGES = ("en", "zh")

# In a wording, {count:case|cases} is the first if the count is 1. gettext's own plurals allow one count to a message.
_PLURAL = re.compile(r"\{(\w+):([^{}|]*)\|([^{}|]*)\}")


class Message(str):
    """A message's English text, which also knows its code and can be given in another language.

    Args:
        code: An id in the catalogues. Programs compare this, never the text.
        **values: What the wording's placeholders stand for. A message or an error among them is translated too.

    Example:
        >>> message = Message("at", place="case.txt", message=Message("no_text"))
        >>> print(message, message.translated("zh"))
        case.txt: No text. case.txt：没有文本。
    """

    code: str
    values: dict[str, str | int | float]

    def __new__(cls, code: str, /, **values: object) -> Self:
        plain = {name: value if isinstance(value, int | float) else text_of(value) for name, value in values.items()}
        message = super().__new__(cls, _filled(_wording(code, "en"), plain))
        message.code, message.values = code, plain
        return message

    def translated(self, language: str) -> str:
        """The message in one of `LANGUAGES`."""
        values = {name: v.translated(language) if isinstance(v, Message) else v for name, v in self.values.items()}
        return _filled(_wording(self.code, language), values)

    def __reduce__(self) -> tuple[Any, ...]:
        # Errors and warnings cross to other processes, in a batch and in the web app's uploads.
        return partial(Message, self.code, **self.values), ()


def text_of(value: object) -> str:
    """`str(value)`, except that a message, or an error or a warning that was made from one, stays a `Message`."""
    if isinstance(value, BaseException) and len(value.args) == 1 and isinstance(value.args[0], Message):
        return value.args[0]
    return value if isinstance(value, Message) else str(value)


def translated(value: object, language: str) -> str:
    """A message or an error in one of `LANGUAGES`. Any other text stays as it is."""
    text = text_of(value)
    return text.translated(language) if isinstance(text, Message) else text


def at(place: object, message: object) -> Message:
    """A message about a file, a line or a case, with that in front."""
    return Message("at", place=place, message=message)


def counted(count: int, noun: str) -> str:
    """Such as "1 case" or "1,200 cases", for what a command says in English alone."""
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith('s') else 's'}"


def _filled(wording: str, values: Mapping[str, object]) -> str:
    if "|" in wording:
        wording = _PLURAL.sub(lambda plural: plural[2] if values[plural[1]] in (1, "1") else plural[3], wording)
    return wording.format_map(values)


def _wording(code: str, language: str) -> str:
    if (wording := _catalogue(language).gettext(code)) == code:
        raise LookupError(f"The {language} catalogue has no message {code}.")
    return wording


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("subsumo", Path(__file__).with_name("locale"), [language])
