"""The operative part of a PRC ruling: its numbered items, and what of them is only quoted to be set aside."""

import re
from collections.abc import Iterator
from itertools import pairwise

from subsumo.courts.prc.excerpt import Excerpt
from subsumo.courts.prc.normalisation import number
from subsumo.courts.prc.sections import Outline

_NOTICE = re.compile(
    r"(?:如|若|当事人如?)果?(?:当事人|[原被]告人?)?不服(?:本|判决|裁定|,)|如对本(?:判决|裁定)"
    r"|本(?:判决|裁定)书?[为系是即]终审"
    r"|(?<![后详见(])附[:录件]|附(?:相关|本案|法律)"
)
_NUMBERED = re.compile(
    r"(?<![第一二三四五六七八九十至和及(])(?<![一二三四五六七八九十项条]、)([一二三四五六七八九十]{1,3})[、.．]"
    r"(?![一二三四五六七八九十]{1,3}[、项])"
)
_ITEMS_NAMED = re.compile(r"第[第一二三四五六七八九十、和及至()项]+项")
_OPENS_AN_ITEM = re.compile(r"维持|撤销|变更|改判|驳回|发回|(?:被?上诉|原审)")
_OPENS_A_QUOTATION = re.compile(r"(?:即|[项文为])[:,]?[“\"]?\Z|[“\"]\Z")
_EARLIER_DECISION = (
    r"[^。;]{0,150}?(?:判决|裁定|裁决|原判|[一原]审|第\(?[一二三四五六七八九十]+\)?[、项]|[量处]刑|部分)"
)
_SETS_ASIDE = re.compile(
    rf"(?:撤销|撤消|(?P<varies>(?:变更|改判)(?=[^,。;]{{0,80}}?(?:判决|原判|[一原]审))))(?={_EARLIER_DECISION})"
)
_RULES_ANEW = re.compile(r"(?<!撤销)维持|(?<!予以)改判|发回|(?<!即)(?<!即[,:])(?<=[。;,”])(?:上诉人|原审被告|宣告)")
_NEW_WORDING = re.compile(r"(?<=[项”\"决分文书])[,。;]?(?:内容)?(?:变更|改)?为|[,;]?(?:变更|改判?)为|为[:“\"]")
# A first court revokes an earlier probation or parole, and may quote that sentence.
_REVOKES = re.compile(r"撤[销消][^。]{0,200}?(?:缓刑|假释)[^,;。]{0,60}(?:[,:;。]?即[^。]{0,150}?缓刑[^,;。]{0,40})?")


def operative_part(outline: Outline) -> Excerpt | None:
    """From "rules as follows" to the notice of appeal, or None if the judgment has no ruling."""
    if not outline.formula:
        return None
    text, start = outline.document.text, outline.formula.end()
    end = outline.signature.start() if outline.signature else len(text)
    notice = _NOTICE.search(text, start, end)
    return Excerpt.of(outline.document, start, notice.start() if notice else end)


def items(ruling: Excerpt) -> list[tuple[int, int]]:
    """The stretches that 一、二、三 start. A list that one of them quotes from the first court stays inside it."""
    text, starts, last, last_quoted = ruling.text, [0], 0, 0
    for mark in _NUMBERED.finditer(text):
        at, value = mark.start(), number(mark[1]) or 0
        if last and _OPENS_A_QUOTATION.search(text, max(at - 3, 0), at):
            last_quoted = value
        elif at and text[at - 1] not in '。;,:、)”"n' and not ruling.follows_a_gap(at):
            continue
        elif (
            last_quoted and value > last_quoted and not (value == last + 1 and _leaves_the_quotation(mark, starts[-1]))
        ):
            last_quoted = value
        else:
            starts.append(at)
            last, last_quoted = value, 0
    return [(start, end) for start, end in pairwise([*starts, len(text)]) if start < end]


def _leaves_the_quotation(mark: re.Match[str], start: int) -> bool:
    named = _ITEMS_NAMED.search(mark.string, start, min(mark.start(), start + 200))
    if named and "至" not in named[0] and mark[1] not in named[0]:
        return True
    return (
        bool(_OPENS_AN_ITEM.match(mark.string, mark.end()))
        or "”" in mark.string[max(mark.start() - 3, start) : mark.start()]
    )


def in_force(ruling: Excerpt, *, is_review: bool) -> Excerpt:
    """The ruling less the earlier decisions that it quashes, varies or revokes."""
    if is_review:
        return ruling.without([span for item in items(ruling) for span in _set_aside(ruling.text, *item)])
    return ruling.less(_REVOKES)


def _set_aside(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while opening := _SETS_ASIDE.search(text, start, end):
        revoked = _REVOKES.match(text, opening.start(), end)
        # "Quashes the judgment, namely: …, with probation" is no revocation. That has no quotation before it.
        if revoked and not re.search("[即“]", revoked[0]) and re.search("并罚|决定执行", text[start:end]):
            start = revoked.end()
        elif opening["varies"]:
            wording = _NEW_WORDING.search(text, opening.end(), end)
            start = wording.end() if wording else opening.end()
        else:
            anew = _RULES_ANEW.search(text, opening.end(), end)
            start = anew.start() if anew else end
        yield opening.start(), start
