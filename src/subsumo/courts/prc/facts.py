"""The facts of a PRC judgment: what was alleged and found, less whatever gives the answer away."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from subsumo.courts.facts import Facts, joined_facts
from subsumo.courts.prc.normalisation import squeeze
from subsumo.courts.prc.sections import CONSIDERS, OWN_REASONING, Outline
from subsumo.text import Span, sentences

_LOWER_COURT = r"(?:原[一二]?审|[一二]审|原判)(?:人民)?(?:法院|判决)?|[^,。:;]{2,20}人民法院|该院"
_NUMBERING = r"[、\[【]?(?:\(?[一二三四五六七八九十\d]{1,2}[)、.])?"

_OPENS_REASONING = re.compile(
    rf"{_NUMBERING}(?:(?:综上|据此|对此|基于[^,。]{{2,12}}|根据[^,。]{{2,20}}),)?(?:{OWN_REASONING}|(?:{_LOWER_COURT}){CONSIDERS})"
    r"|.{0,80}(?:评判|评析|评述)如下"
)
_OPENS_FINDINGS = re.compile(
    rf"{_NUMBERING}(?:{_LOWER_COURT}|本院|现)?[^,。:;]{{0,12}}(?:查明|认定(?:的|如下|以下)?(?:案件)?事实|确认(?:如下|以下)事实)"
    r"|.{0,60}(?:事实|认定|确认)如下"
)
_OPENS_APPEAL = re.compile(
    r"[^。]{0,60}?(?:宣判后|判决后|不服|上诉称|上诉请求|上诉提出|提出上诉|上诉理由|抗诉|答?辩称|再审称)"
)
_RULED = re.compile(r"(?:判决|裁定|判处)(?:如下|:)")
_ASKS_FOR_A_RULING = re.compile(r"[请要诉][求请][^。,:]{0,12}(?:判决|裁定)")
_ASSESSES = re.compile(rf"{OWN_REASONING}|[原一]审(?:法院)?认为|本院(?:依法|均)?(?:不予|予以)(?:采纳|支持)")

# 罪 ends a charge's name, except in words such as 犯罪, 认罪 and 罪行.
_CHARGE_END = r"(?<![犯认悔无有此该本数一漏新余重轻定治畏赔得服涉原前后之的两二同种])罪(?![行犯证责过名])"
_ANY_CHARGE = re.compile(
    rf"(?:(?<=犯)|(?<=因)|(?<=以)|(?<=罪[、和及]))[^,。;:犯因]{{2,40}}?(?={_CHARGE_END})|(?<=犯)[^,。;:犯罪]{{2,20}}(?=犯罪)"
)
_NAMES_A_CHARGE = re.compile(rf"{_CHARGE_END}|涉嫌[^,。;]{{2,20}}(?:犯罪|一?案)|构成[^,。;]{{2,12}}犯罪|触犯")
_PRIOR_CONVICTION = re.compile(r"(?:曾[因被于经犯]|前科|因犯).{0,120}(?:被.{0,40}判|判处)|刑满释放")
_NARRATES = re.compile(r"\d月|\d日|\d时|[0-9余万]元")
_CLAUSE = re.compile(r"[^，,；;]+[，,；;]?")


def find_facts(outline: Outline, cited: Sequence[int]) -> Facts:
    """The claims and the facts, as a model may read them. `cited` has the citations' offsets in the original."""
    document = outline.document
    offset = document.offset(outline.narrative)
    body = document.original[offset : document.offset(outline.reasoning)]
    kept = (Span(offset + s.start, offset + s.end, _without_giveaways(s, offset, cited)) for s in _narrative(body))
    return joined_facts(document.original, kept, "")


def _narrative(body: str) -> Iterator[Span]:
    """The sentences outside any court's reasoning. An appeal quotes the first court's, and then goes on."""
    in_reasoning = False
    for sentence in sentences(body):
        text = squeeze(sentence.text)
        opening = text[:200]
        if _OPENS_REASONING.match(opening) or (_RULED.search(text) and not _ASKS_FOR_A_RULING.search(text)):
            in_reasoning = True
        elif _OPENS_FINDINGS.match(opening) or _OPENS_APPEAL.match(opening):
            in_reasoning = False
        if not in_reasoning:
            yield sentence


def _without_giveaways(sentence: Span, offset: int, cited: Sequence[int]) -> str:
    def cites(start: int, end: int) -> bool:
        at = offset + sentence.start
        return bisect_left(cited, at + start) < bisect_left(cited, at + end)

    def gives_away(start: int, end: int) -> bool:
        text = squeeze(sentence.text[start:end])
        return cites(start, end) or bool(_NAMES_A_CHARGE.search(text) or _ASSESSES.search(text))

    text = sentence.text
    if not gives_away(0, len(text)):
        return text.removeprefix("、")
    if _PRIOR_CONVICTION.search(text[:300]) and not cites(0, len(text)):
        # A record matters to the sentence, but may name the present charge. So all its charges are masked.
        return _ANY_CHARGE.sub(lambda name: "×" * len(name[0]), text)
    if "认为" in text or not _NARRATES.search(text):
        return ""
    # Some courts tell the whole story and name the charge in one sentence. The story stays.
    story = "".join(clause[0] for clause in _CLAUSE.finditer(text) if not gives_away(*clause.span()))
    return story.rstrip("，,；;。") + "。" if _NARRATES.search(story) else ""
