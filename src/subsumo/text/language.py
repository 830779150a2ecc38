"""Which of the bundled models' languages a text is in."""

import re
from collections.abc import Iterable
from functools import lru_cache, reduce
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
# No tuning is recorded for the values below.
_ENGLISH_SHARE = 0.04  # English has more of those words than this. Lower would accept a text that only quotes English.
_ENOUGH_WORDS = 12  # A shorter English text may have none of them by chance, so it is not called foreign.
_SAMPLES = 8  # A long text is judged by so many evenly spaced samples, which bounds the time.
_SAMPLE_LENGTH = 400  # In characters.


def named(languages: Iterable[Language]) -> Message:
    """Their names, as in "Chinese and English"."""
    return reduce(lambda first, second: Message("both", first=first, second=second), map(NAMES.__getitem__, languages))


def language_of(text: str) -> Language | None:
    """Tell a text's main language.

    Args:
        text: A text of any length.

    Returns:
        "zh", "en" or "other"; or None if it has too few words to tell.

    Example:
        >>> language_of("被告人窃取现金。"), language_of("The court rose."), language_of("Art. 5")
        ('zh', 'en', None)
    """
    if len(text) > _SAMPLES * _SAMPLE_LENGTH:
        starts = range(0, len(text), len(text) // _SAMPLES)
        text = " ".join(text[start : start + _SAMPLE_LENGTH] for start in starts)
    return _language_of(text)


@lru_cache(1)  # Each reader of a judgment asks in turn.
def _language_of(text: str) -> Language | None:
    characters, spaced = len(_HAN.findall(text)), _SPACED_WORD.findall(text.lower())
    if len(_KANA_OR_HANGUL.findall(text)) > characters / 5:
        return "other"
    if characters > len(spaced):
        return "zh"
    if sum(1 for word in spaced if _ENGLISH.fullmatch(word)) > _ENGLISH_SHARE * len(spaced):
        return "en"
    return "other" if len(spaced) >= _ENOUGH_WORDS else None
