"""Which of the bundled models' languages a text is in."""

import re
from collections.abc import Iterable
from functools import reduce
from typing import Literal

from subsumo.messages import Message
from subsumo.text.tokenizer import HAN

Language = Literal["zh", "en", "other"]
NAMES: dict[Language, Message] = {
    "zh": Message("language.zh"),
    "en": Message("language.en"),
    "other": Message("language.other"),
}

_HAN = re.compile(f"[{HAN}]")
_KANA_OR_HANGUL = re.compile("[\u3041-\u30fa\uac00-\ud7a3]")
_SPACED_WORD = re.compile(rf"[^\W\d_{HAN}]+")
# Common in any English prose, and not words of its neighbours (as "a", "in", "on", "was" and "to" are).
_ENGLISH = re.compile(r"the|and|that|with|his|she|they|their|were|which|from|been|have|had|not|this|who|it|by|after")
_ENGLISH_SHARE = 0.04
_ENOUGH_WORDS = 12
_SAMPLES, _SAMPLE_LENGTH = 8, 400


def named(languages: Iterable[Language]) -> Message:
    """Their names, as in "Chinese and English"."""
    return reduce(lambda first, second: Message("both", first=first, second=second), map(NAMES.__getitem__, languages))


def language_of(text: str) -> Language | None:
    """The main language of `text`, or None if it has too few words to tell."""
    if len(text) > _SAMPLES * _SAMPLE_LENGTH:
        starts = range(0, len(text), len(text) // _SAMPLES)
        text = " ".join(text[start : start + _SAMPLE_LENGTH] for start in starts)
    characters, spaced = len(_HAN.findall(text)), _SPACED_WORD.findall(text.lower())
    if len(_KANA_OR_HANGUL.findall(text)) > characters / 5:
        return "other"
    if characters > len(spaced):
        return "zh"
    if sum(1 for word in spaced if _ENGLISH.fullmatch(word)) > _ENGLISH_SHARE * len(spaced):
        return "en"
    return "other" if len(spaced) >= _ENOUGH_WORDS else None
