"""The sections of a PRC judgment, and the articles on which this court's own ruling rests."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from datetime import date
from typing import Any

from subsumo.courts.jurisdiction import Skip
from subsumo.courts.prc.citations import Mention, mentions
from subsumo.courts.prc.facts import OWN_REASONING, find_facts
from subsumo.courts.prc.normalisation import Squeezed, number
from subsumo.records import Judgment
from subsumo.text.language import language_of

_KIND = re.compile(r"(?:刑事附带民事(?:公益诉讼)?|刑事|民事|行政|执行|国家赔偿)(?P<kind>判决|裁定|调解|决定)书")
_COURT = re.compile(r"[\u4e00-\u9fff]{2,30}法院")
# Not 某法院刑事判决书证实…, which is evidence in a sentence.
_HEADING = re.compile(rf"法院[、,]?{_KIND.pattern}(?=[、,]?(?:案号:?)?\(|公诉|原|上诉|申请|自诉|抗诉)")
_NUMBER = re.compile(
    r"\((?:19|20)\d\d\)[^,。;:()]{1,12}(?:\([^()]{1,4}\)[^,。;:()]{0,8})?\d{1,6}(?:-\d{1,3})?号(?:之[一二三])?"
)
_DIGIT = "[0-9〇○零OoＯ０一二三四五六七八九]"
_DATE = re.compile(rf"({_DIGIT}{{4}})年([0-9元一二三四五六七八九十]{{1,2}})月([0-9一二三四五六七八九十廿]{{1,3}})日")
_SIGNATURE = re.compile(rf"审判[长员][^。,]{{2,120}}?(?:{_DATE.pattern}|书记员)")
_REASONING = re.compile(OWN_REASONING)
_FORMULA = re.compile(
    r"(?P<verb>判决|裁定|判处|裁判|宣判)(?:如下|以下)|作出?(?:如下|以下)(?P<noun>判决|裁定|裁判)"
    r"|(?:[之的]规定|[条款项]),?[^,。;]{0,14}?(?P<short>判决|裁定)(?:[:,]|(?=被告|驳回|准许|一、))"
)
_INVOKES = re.compile(r"依照|依据|根据|按照|参照|适用")
_BASIS_GOES_ON = re.compile(r"(?:[条款项]|规定)[;。,]?\Z")

_WITHDRAWN = re.compile(r"撤回|撤诉")
_NOT_HEARD = re.compile(r"不予受理|不予立案|驳回[^,。;]{0,60}?(?:起诉|自诉|再审申请|申诉|反诉)")
_MERITS = re.compile(
    r"维持原判|维持[^,。;]{0,80}判决|驳回[^,。;]{0,40}(?:上诉|抗诉|诉讼请求)|(?<!不)(?<!不予)核准|减[去为刑]|假释"
)
_UPHOLDS_AN_ORDER = re.compile(r"维持[^,。;]{0,80}裁定")
_REMANDED = re.compile(r"发回")
_OPERATIVE = 300
_FEWEST_CHARACTERS = 15


def read_judgment(original: str) -> Judgment | None:
    if language_of(original) != "zh":
        return None
    document = Squeezed(original)
    text = document.text
    formula, signature = _own_formula(text)
    end = formula.start() if formula else signature.start() if signature else len(text)
    heading = _HEADING.search(text, 0, end)
    # Facts may mention or quote an earlier judgment, so one sign alone is not enough.
    signs = formula, signature, heading, _REASONING.search(text, 0, end)
    if sum(map(bool, signs)) < 2:
        return None

    cited, reasoning = mentions(text), _final_reasoning(text, end)
    start = heading.end() if heading and heading.end() < reasoning else 0
    _, facts, spans = find_facts(document, start, reasoning, [document.offset(mention.start) for mention in cited])
    articles = _basis(text, cited, reasoning, formula.end()) if formula else ()
    if formula is None:
        skip: str = Skip.WITHDRAWN if heading and heading["kind"] == "调解" else Skip.NO_RULING
    else:
        skip = _no_merits(formula) or (Skip.NO_FACTS if len(facts) < _FEWEST_CHARACTERS else "")
    skip = skip or ("" if articles else Skip.NO_ARTICLES)
    details = _details(document, heading, signature)
    return Judgment(facts=facts, fact_spans=spans, articles=articles, skip=skip, **details)


def _own_formula(text: str) -> tuple[re.Match[str] | None, re.Match[str] | None]:
    """The last "rules as follows" before the judges sign, and that signature.

    An appeal quotes the first court's formula earlier, and a saved page may show other cases later.
    """
    first = _FORMULA.search(text)
    signature = _SIGNATURE.search(text, first.end() if first else 0)
    end = signature.start() if signature else len(text)
    formulas = list(_FORMULA.finditer(text, 0, end))
    reasoning = (
        max((found.start() for found in _REASONING.finditer(text, 0, formulas[-1].start())), default=0)
        if formulas
        else 0
    )
    own = [formula for formula in formulas if formula.start() >= reasoning]
    # A short formula is loose enough to match in the operative part, so it counts only alone.
    return next((f for f in reversed(own) if not f["short"]), own[-1] if own else None), signature


def _final_reasoning(text: str, end: int) -> int:
    """Where the reasoning that leads to the ruling begins. Failing any opening words, the ruling's own sentence."""
    starts = [found.start() for found in _REASONING.finditer(text, 0, end)]
    opening = [start for start in starts if text[start - 1 : start] in "。;、"]
    return (opening or starts or [_sentence_start(text, end, 0)])[-1]


def _sentence_start(text: str, end: int, floor: int) -> int:
    """Full stops inside a quotation or brackets do not count: a ruling may quote each article that it applies."""
    depth, floor = 0, max(floor, end - 5_000)
    for position in range(end - 1, floor - 1, -1):
        depth = max(depth + (text[position] in "”)") - (text[position] in "“("), 0)
        if text[position] == "。" and not depth:
            return position + 1
    return max(text.rfind("。", floor, end) + 1, floor)


def _basis(text: str, cited: Sequence[Mention], reasoning: int, end: int) -> tuple[str, ...]:
    """The articles of the closing citation. Where there is none, those that the reasoning cites."""
    starts = [mention.start for mention in cited]

    def between(start: int, end: int) -> Sequence[Mention]:
        return cited[bisect_left(starts, start) : bisect_left(starts, end)]

    start = _sentence_start(text, end - 2, reasoning)
    # Each defendant may get a sentence of citations, and a stray full stop may stand before the formula.
    while start > reasoning and _BASIS_GOES_ON.search(text, max(start - 5, 0), start):
        earlier = _sentence_start(text, start - 1, reasoning)
        if not between(earlier, start) or not _INVOKES.search(text, earlier, start):
            break
        start = earlier
    invoked = _INVOKES.search(text, start, end)
    basis = between(invoked.start() if invoked else start, end) or between(start, end) or between(reasoning, end)
    return tuple(dict.fromkeys(mention.article for mention in basis if mention.law))


def _no_merits(formula: re.Match[str]) -> str:
    """A judgment (判决) always decides the merits. An order (裁定) does when it rejects an appeal against one."""
    if "裁定" not in formula[0]:
        return ""
    operative = formula.string[formula.end() : formula.end() + _OPERATIVE]
    operative = re.split("如不服|本裁定|案件受理费|审判[长员]", operative)[0]
    if _UPHOLDS_AN_ORDER.search(operative):
        return Skip.PROCEDURAL if "管辖" in formula.string[: formula.start()] else Skip.NOT_HEARD
    if _REMANDED.search(operative):
        return Skip.PROCEDURAL
    if _NOT_HEARD.search(operative):
        return Skip.NOT_HEARD
    if _MERITS.search(operative):
        return ""
    return Skip.WITHDRAWN if _WITHDRAWN.search(operative) else Skip.PROCEDURAL


def _details(document: Squeezed, heading: re.Match[str] | None, signature: re.Match[str] | None) -> dict[str, Any]:
    text, details = document.text, {}
    if heading:
        before = document.original[
            max(document.offset(heading.start()) - 200, 0) : document.offset(heading.start() + 1) + 1
        ]
        *earlier, last = before.split() if _COURT.fullmatch(before.split()[-1]) else [*before.splitlines()]
        if court := _COURT.fullmatch(re.split("[书案、]", "".join(last.split()))[-1]):
            details["court"] = court[0]
        if earlier and earlier[-1].endswith(("书", "案")):
            details["title"] = earlier[-1].strip()
    at = heading.end() if heading else 0
    if number_ := _NUMBER.search(text, at, at + 60):
        details["number"] = number_[0]
    if signature and (signed := _DATE.search(text, signature.start(), signature.end() + 40)):
        details["date"] = _iso_date(signed)
    return details


def _iso_date(written: re.Match[str]) -> str:
    year = "".join(
        str(max("〇一二三四五六七八九".find(digit), 0)) if not digit.isdigit() else digit for digit in written[1]
    )
    try:
        return date(int(year), number(written[2].replace("元", "一")) or 0, number(written[3]) or 0).isoformat()
    except ValueError:
        return ""
