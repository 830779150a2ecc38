"""The one parse of a PRC judgment: where each section starts, and what kind of case it is."""

import re
from dataclasses import dataclass
from typing import Self

from subsumo.courts.prc.normalisation import Squeezed
from subsumo.courts.sections import sections_from
from subsumo.records import Section

CONSIDERS = r"(?:据此|遂)?(?:经过?)?(?:再审|[一二]审)?(?:开庭)?(?:审理|审查|复核|评议|合议庭评议)?后?,?认为"
OWN_REASONING = rf"(?:本院|本庭|合议庭|本合议庭){CONSIDERS}(?!,?(?:本案|该案)?(?:符合|具备)[^,。]{{0,8}}条件)"
CASE_NUMBER = re.compile(
    r"\((?:19|20)\d\d\)[^,。;:()]{1,12}(?:\([^()]{1,4}\)[^,。;:()]{0,8})?\d{1,6}(?:-\d{1,3})?号(?:之[一二三])?"
)
_DIGIT = "[0-9〇○零OoＯ０一二三四五六七八九]"
DATE = re.compile(rf"({_DIGIT}{{4}})年([0-9元一二三四五六七八九十]{{1,2}})月([0-9一二三四五六七八九十廿]{{1,3}})日")

_KIND = re.compile(r"(?:刑事附带民事(?:公益诉讼)?|刑事|民事|行政|执行|国家赔偿)(?P<kind>判决|裁定|调解|决定)书")
# Not 某法院刑事判决书证实…, which is evidence in a sentence.
_HEADING = re.compile(rf"法院[、,]?{_KIND.pattern}(?=[、,]?(?:案号:?)?\(|公诉|原|上诉|申请|自诉|抗诉)")
_SIGNATURE = re.compile(rf"审判[长员][^。,]{{2,120}}?(?:{DATE.pattern}|书记员)")
_REASONING = re.compile(OWN_REASONING)
_FORMULA = re.compile(
    r"(?P<verb>判决|裁定|判处|裁判|宣判)(?:如下|以下)|作出?(?:如下|以下)(?P<noun>判决|裁定|裁判)"
    r"|(?:[之的]规定|[条款项]),?[^,。;]{0,14}?(?P<short>判决|裁定)(?:[:,]|(?=被告|驳回|准许|一、))"
)
_OPENS_FACTS = re.compile(
    r"(?:指控|诉称|查明|[原一]审(?:法院|判决)?认定|原判认定|诉讼请求|上诉请求|事实[和与及]理由)(?:称|如下)?(?:[:,]|\d{4}年)"
)
_END_OF_HEAD = re.compile(r"审理(?:终结|完毕)。?|终结审理。?")
_FINDINGS = re.compile(
    r"(?<=。)(?:本院|法院)?(?:经(?:过|本院)?(?:再审|二审)?(?:开庭)?(?:审理|审查)|二审|再审)?(?:查明|认定(?:如下|以下)?事实)"
)
_ANNEX = re.compile(r"(?<=书记员)[^。]{2,40}?(?=附)")
_CASE_TYPES = {
    "刑事": "criminal",
    "民事": "civil",
    "行政": "administrative",
    "执行": "enforcement",
    "国家": "administrative",
}
_ROLES = {"criminal": re.compile("被告人|公诉机关"), "civil": re.compile("原告|被上诉人")}
# A title stands within the first few lines, even where the court's name is missing.
_LONGEST_TITLE = 300
# A head may mention the claim. If it ends long after that, it is a quoted judgment's head.
_LONGEST_HEAD = 500


@dataclass(frozen=True)
class Outline:
    """The landmarks of a judgment. Offsets are into `document.text`, which has no white space.

    `formula` is this court's own "rules as follows". `narrative` is where the claims start, after the parties and
    the course of the trial, and `reasoning` is where the reasoning that leads to the ruling starts.
    """

    document: Squeezed
    heading: re.Match[str] | None
    narrative: int
    reasoning: int
    formula: re.Match[str] | None
    signature: re.Match[str] | None

    @classmethod
    def of(cls, original: str) -> Self | None:
        """None if the text is not a whole judgment."""
        document = Squeezed(original)
        text = document.text
        formula, signature = _own_formula(text)
        end = formula.start() if formula else signature.start() if signature else len(text)
        heading = _HEADING.search(text, 0, end)
        # Facts may mention or quote an earlier judgment, so one sign alone is not enough.
        if sum(map(bool, (formula, signature, heading, _REASONING.search(text, 0, end)))) < 2:
            return None
        reasoning = _final_reasoning(text, end)
        start = heading.end() if heading and heading.end() < reasoning else 0
        return cls(document, heading, _narrative_start(text, start, reasoning), reasoning, formula, signature)

    @property
    def case_type(self) -> str:
        """From the title, or else from what the parties are called."""
        if title := self._title:
            return _CASE_TYPES[title[0].removeprefix("法院").lstrip("、,")[:2]]
        return next((kind for kind, roles in _ROLES.items() if roles.search(self.document.text, 0, self.reasoning)), "")

    @property
    def sections(self) -> tuple[Section, ...]:
        """With offsets into the original. The closing citation belongs to the reasoning."""
        text = self.document.text
        signatures = self.signature.start() if self.signature else len(text)
        findings = _FINDINGS.search(text, self.narrative, self.reasoning)
        annex = _ANNEX.search(text, signatures)
        starts = {
            "heading": 0,
            "parties": self._heading_end,
            "claims": self.narrative,
            "facts": findings.start() if findings else self.narrative,
            "reasoning": self.reasoning,
            "ruling": self.formula.end() + text.startswith(":", self.formula.end()) if self.formula else signatures,
            "signatures": signatures,
            "annex": annex.end() if annex else len(text),
        }
        offsets = {name: start and self.document.offset(start) for name, start in starts.items()}
        return sections_from(offsets, len(self.document.original))

    @property
    def _title(self) -> re.Match[str] | None:
        return self.heading or _KIND.search(self.document.text, 0, _LONGEST_TITLE)

    @property
    def _heading_end(self) -> int:
        end = title.end() if (title := self._title) else 0
        number = CASE_NUMBER.search(self.document.text, end, end + 60)
        return number.end() if number and number.start() - end < len("案号:(") else end


def _narrative_start(text: str, start: int, end: int) -> int:
    head, opening = _END_OF_HEAD.search(text, start, end), _OPENS_FACTS.search(text, start, end)
    if head and not (opening and opening.end() < head.start() - _LONGEST_HEAD):
        return head.end()
    return max(text.rfind("。", start, opening.start()) + 1, start) if opening else start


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
    return (opening or starts or [sentence_start(text, end, 0)])[-1]


def sentence_start(text: str, end: int, floor: int) -> int:
    """Full stops inside a quotation or brackets do not count: a ruling may quote each article that it applies."""
    depth, floor = 0, max(floor, end - 5_000)
    for position in range(end - 1, floor - 1, -1):
        depth = max(depth + (text[position] in "”)") - (text[position] in "“("), 0)
        if text[position] == "。" and not depth:
            return position + 1
    return max(text.rfind("。", floor, end) + 1, floor)
