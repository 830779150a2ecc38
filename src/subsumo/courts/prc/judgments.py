"""A PRC judgment as a case: its facts, and the articles on which this court's own ruling rests."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from subsumo.courts.found import values_of
from subsumo.courts.jurisdiction import Skip
from subsumo.courts.prc.citations import Mention, mentions
from subsumo.courts.prc.facts import find_facts
from subsumo.courts.prc.metadata import read_metadata
from subsumo.courts.prc.sections import Outline, sentence_start
from subsumo.records import Judgment
from subsumo.text.language import language_of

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
    """The facts and the articles of a judgment, or None for any other text."""
    if language_of(original) != "zh" or not (outline := Outline.of(original)):
        return None
    document, formula = outline.document, outline.formula
    cited = mentions(document.text)
    _, facts, spans = find_facts(outline, [document.offset(mention.start) for mention in cited])
    articles = tuple(mention.article for mention in legal_basis(outline, cited))
    if formula is None:
        skip: str = Skip.WITHDRAWN if outline.kind == "调解" else Skip.NO_RULING
    else:
        skip = _no_merits(formula) or (Skip.NO_FACTS if len(facts) < _FEWEST_CHARACTERS else "")
    skip = skip or ("" if articles else Skip.NO_ARTICLES)
    return Judgment(
        facts=facts,
        fact_spans=spans,
        articles=articles,
        skip=skip,
        case_type=outline.case_type,
        sections=outline.sections,
        **values_of(read_metadata(outline)),
    )


def legal_basis(outline: Outline, cited: Sequence[Mention]) -> list[Mention]:
    """The articles of the closing citation, once each. Where there is none, those that the reasoning cites."""
    if not outline.formula:
        return []
    text, reasoning, end = outline.document.text, outline.reasoning, outline.formula.end()
    starts = [mention.start for mention in cited]

    def between(start: int, end: int) -> Sequence[Mention]:
        return cited[bisect_left(starts, start) : bisect_left(starts, end)]

    start = sentence_start(text, end - 2, reasoning)
    # Each defendant may get a sentence of citations, and a stray full stop may stand before the formula.
    while start > reasoning and _BASIS_GOES_ON.search(text, max(start - 5, 0), start):
        earlier = sentence_start(text, start - 1, reasoning)
        if not between(earlier, start) or not _INVOKES.search(text, earlier, start):
            break
        start = earlier
    invoked = _INVOKES.search(text, start, end)
    basis = between(invoked.start() if invoked else start, end) or between(start, end) or between(reasoning, end)
    first = {mention.article: mention for mention in reversed(basis) if mention.law}
    return [first[article] for article in dict.fromkeys(mention.article for mention in basis if mention.law)]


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
