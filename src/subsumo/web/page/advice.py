"""Messages as the page gives them. One that advises a flag or a command advises what can be done on the page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from subsumo.formats.source import printable
from subsumo.messages import Message, at, text_of, translated

# Each wording on the right uses no value that the one on the left lacks.
_ON_THE_PAGE = {
    "advice.docx": "page.advice_docx",
    "advice.unpack": "page.advice_unpack",
    "advice.xlsx": "page.advice_xlsx",
    "bytes_not_text": "page.bytes_not_text",
    "column_ambiguous": "page.which_column",
    "column_missing": "page.which_column",
    "encoding_guessed": "page.encoding_guessed",
    "index_of_other_model": "page.index_of_other_model",
    "json_invalid": "page.json_invalid",
    "law_not_named": "page.law_not_named",
    "model_language": "page.model_language",
    "no_bundled_model": "page.no_bundled_model",
    "no_known_words": "page.no_known_words",
    "no_text": "page.no_text",
    "outside_the_law": "page.outside_the_law",
    "text_too_long": "page.text_too_long",
    "upload_too_many": "page.upload_too_many",
}
_PLACES = {"line": "page.at_line", "row": "page.at_row", "item": "page.at_item"}
_PLACE = re.compile(r"(.+), (line|row|item) (\d+)", re.DOTALL)
_ENCODINGS = ["utf-8", "gb18030", "big5", "utf-16", "windows-1252"]


@dataclass(frozen=True)
class Question:
    """What the user can answer to have a file read again. With no `choices`, the answer is typed."""

    option: Literal["column", "encoding", "law"]
    choices: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Problem:
    """Why something was skipped, or else a remark on something that was read."""

    en: str
    zh: str
    is_skipped: bool = True
    question: Question | None = None


def problem(name: str, reason: object, *, is_skipped: bool = True) -> Problem:
    """It always names the file."""
    message = text_of(reason)
    worded = for_the_page(message if name in message else at(name, message))
    questions = (found for part in _parts(message) if (found := _question(part)))
    question = next(questions, None) if is_skipped else None
    return Problem(printable(worded), printable(translated(worded, "zh")), is_skipped, question)


def for_the_page(reason: object) -> str:
    """A message or an error, reworded at every depth. Places such as "line 3" are translated too."""
    if not isinstance(message := text_of(reason), Message):
        return message
    values = {
        name: for_the_page(value) if isinstance(value, Message) else _place(value) if name == "place" else value
        for name, value in message.values.items()
    }
    is_of_another_column = message.code.startswith("column_") and not _is_about_the_text(message)
    return Message(message.code if is_of_another_column else _ON_THE_PAGE.get(message.code, message.code), **values)


def _place(place: object) -> object:
    if isinstance(place, str) and (found := _PLACE.fullmatch(place)):
        return Message(_PLACES[found[2]], place=_place(found[1]), where=found[3])
    return place


def _parts(message: object) -> Iterator[Message]:
    if isinstance(message, Message):
        yield message
        for value in message.values.values():
            yield from _parts(value)


def _is_about_the_text(message: Message) -> bool:
    advice = message.values.get("advice")
    return isinstance(advice, Message) and advice.values.get("option") == "--text-column"


def _question(message: Message) -> Question | None:
    if message.code in ("column_missing", "column_ambiguous") and _is_about_the_text(message):
        return Question("column", printable(str(message.values["names"])).split(", "))
    if message.code == "bytes_not_text":
        return Question("encoding", _ENCODINGS)
    return Question("law") if message.code == "law_not_named" else None
