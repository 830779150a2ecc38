"""Lines that a page or a word processor broke, joined again into paragraphs."""

import re
from collections.abc import Iterable

from subsumo.text.tokenizer import HAN

_CHINESE = re.compile(f"[{HAN}\u3000-\u303f\uff00-\uffef]")
_FINISHED = re.compile(r"[.!?:;。！？：；…][\"'”’»)）\]]*\Z")
_NUMBERED = re.compile(
    r"(?:\d{1,3}|[IVX]{1,5}|[A-Z])\s?\.\s|\((?:[a-z]|[ivx]{1,4}|\d{1,2})\)\s|[一二三四五六七八九十]{1,3}、"
    r"|[（(][一二三四五六七八九十]{1,3}[）)]|第[零〇一二三四五六七八九十百千]{1,8}[编章节条]"
)
_PAGE_NUMBER = re.compile(r"[-–—\s]*+(?:page\s*+|第\s*+)?\d{1,4}\s*+(?:(?:/|of)\s*+\d++|页.{0,8})?[-–—\s]*+", re.I)


def is_page_number(line: str) -> bool:
    """Whether a line has nothing but a page's number, such as "- 3 -" or "第3页", or is empty."""
    return not line.strip() or bool(_PAGE_NUMBER.fullmatch(line))


def is_chinese(character: str) -> bool:
    """Whether it is a Chinese character or punctuation mark."""
    return bool(_CHINESE.match(character))


def is_finished(line: str) -> bool:
    """Whether a line ends as a sentence does."""
    return bool(_FINISHED.search(line[-8:]))


def is_numbered(line: str) -> bool:
    """Whether a line starts with the number of a paragraph or an article."""
    return bool(_NUMBERED.match(line))


def glue(before: str, after: str) -> str:
    """What stood between two lines of one paragraph. Chinese has no spaces."""
    return "" if is_chinese(before[-1]) or is_chinese(after[:1]) or before.endswith("-") else " "


def join_broken(lines: Iterable[str]) -> str:
    """Join lines parted by <br> or Shift+Enter. Some end a paragraph that way, and some a line in mid-sentence.

    Args:
        lines: The lines of one paragraph.

    Returns:
        The text, with only the breaks that end a sentence or a heading.

    Example:
        >>> join_broken(["He was taken to", "prison.", "He appealed."]).splitlines()
        ['He was taken to prison.', 'He appealed.']
    """
    pieces: list[str] = []
    before = ""
    for line in map(str.strip, lines):
        if line and pieces:
            pieces.append(glue(before, line) if before and _runs_on(before, line) else "\n")
        pieces += [line] if line else []
        before = line
    return "".join(pieces)


def _runs_on(before: str, after: str) -> bool:
    if before[-1] in ",，、" or (after[0].islower() and not is_chinese(before[-1])):
        return True
    return not (is_finished(before) or is_numbered(after) or before.isupper() or is_chinese(before[-1]))
