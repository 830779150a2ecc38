"""The pages' words and Subsumo's commonest messages in Chinese. Any other message stays in English."""

import re
import tomllib
from functools import cache
from importlib.resources import files

_LONGEST_MESSAGE = 500


def in_chinese(english: str) -> str:
    phrases, patterns = _translations()
    if english in phrases or len(english) > _LONGEST_MESSAGE:
        return phrases.get(english, english)
    for pattern, chinese in patterns:
        if found := pattern.fullmatch(english):
            return chinese.format(*map(in_chinese, found.groups()))
    return english


@cache
def _translations() -> tuple[dict[str, str], list[tuple[re.Pattern[str], str]]]:
    phrases = tomllib.loads(files(__package__).joinpath("chinese.toml").read_text(encoding="utf-8"))
    patterns = [
        (re.compile("(.+?)".join(map(re.escape, english.split("{}")))), chinese)
        for english, chinese in phrases.items()
        if "{}" in english
    ]
    return phrases, patterns
