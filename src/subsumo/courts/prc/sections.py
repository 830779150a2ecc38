"""The one parse of a PRC judgment: where each section starts, and what kind of case it is."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from subsumo.courts.prc.normalisation import Squeezed
from subsumo.courts.sections import sections_from
from subsumo.records import Section

CONSIDERS = r"(?:据此|遂)?(?:经过?)?(?:再审|[一二]审)?(?:开庭)?(?:审理|审查|复核|评议|合议庭评议)?后?,?认为"
OWN_REASONING = rf"(?:本院|本庭|合议庭|本合议庭){CONSIDERS}(?!,?(?:本案|该案)?(?:符合|具备)[^,。]{{0,8}}条件)"
CASE_NUMBER = re.compile(
    r"(?:[(\[【][12][09Oo〇][\dOol]\d[)\]】]|(?<=[书、])(?=[^,。;:、()]{1,16}?[刑民行商执知][^,。;:、]{0,6}[初终再]))"
    r"[^,。;:()号]{1,16}?(?:\([^()]{1,4}\)[^,。;:()号]{0,8}?)?"
    r"\d{1,6}(?:[-－、]\d{1,6}){0,9}(?:号|(?=公诉|原|上诉))(?:之[一二三])?"
)
_DIGIT = "[0-9〇○零OoＯОΟ０一二三四五六七八九]"
DATE = re.compile(rf"({_DIGIT}{{4}})年([0-9元一二三四五六七八九十]{{1,2}})月([0-9一二三四五六七八九十廿]{{1,3}})日")

_KIND = re.compile(
    r"(?:(?:刑事)?附.?民事(?:公益)?(?:诉讼)?|刑事|民事|行政(?:赔偿)?|执行|国家赔偿)(?P<kind>判决|裁定|调解|决定|裁判)书"
)
# Not 某法院刑事判决书证实…, which is evidence in a sentence.
_HEADING = re.compile(rf"法院[、,]?{_KIND.pattern}(?=[、,]?(?:案号:?)?[(\[]|公诉|原|上诉|申请|自诉|抗诉)")
# A title that a publisher put above the text, where the court's own heading may be missing.
_TITLE = re.compile(r"(?P<kind>判决|裁定|调解)书")
_SIGNATURE = re.compile(rf"(?:审判[长员]|人民陪审员)[^。,]{{2,120}}?(?:{DATE.pattern}|书记员)")
_REASONING = re.compile(OWN_REASONING)
_FORMULA = re.compile(
    r"(?P<verb>判决|裁定|判处|裁判|宣判)(?:如下|以下)|作出?(?:如下|以下)(?P<noun>判决|裁定|裁判)"
    r"|(?:[之的]规定|[条款项]),?[^,。;]{0,14}?(?P<short>判决|裁定)(?:[:,]|(?=被告|驳回|准许|一、))"
)
# Where a court forgets the formula, its closing citation runs straight into the ruling.
_BARE_FORMULA = re.compile(
    r"(?:[之的]规定|[条款项])[,:](?:[^,。;:]{0,10}?如下)?(?=:?(?:一、)?(?:被告人?[^,。;]{1,30}?(?:犯|于本判决)|驳回))"
    r"(?P<short>)"
    r"|判决\(缺席\)如下|(?<=规定)[,:]?(?:现|特)?判令?(?:如下|:)"
)
_OPENS_FACTS = re.compile(
    r"(?:指控|诉称|查明|[原一]审(?:法院|判决)?认定|原判认定|诉讼请求|上诉请求|事实[和与及]理由)(?:称|如下)?"
    r"(?:[:,]|\d{4}年)"
)
_END_OF_HEAD = re.compile(r"审理(?:终结|完毕)。?|终结审理。?")
_FINDINGS = re.compile(
    r"(?<=。)(?:本院|法院)?(?:经(?:过|本院)?(?:再审|二审)?(?:开庭)?(?:审理|审查)|二审|再审)?"
    r"(?:查明|认定(?:如下|以下)?事实)"
)
_ANNEX = re.compile(r"(?<=书记员)[^。]{2,40}?(?=附)")
_CASE_TYPES = {
    "刑事": "criminal",
    "民事": "civil",
    "行政": "administrative",
    "执行": "enforcement",
    "国家": "administrative",
    "附带": "criminal",
    "被告": "criminal",
    "公诉": "criminal",
    "原告": "civil",
    "被上": "civil",
}
_BRANCH = re.compile("刑事|附带|民事|行政|执行|国家赔偿")
_ROLES = re.compile("被告人(?![民寿保])|公诉机关"), re.compile("原告|被上诉人")
# A number is another document's if a sentence leads up to it (本院以…号), or if it assigns the case (…号指定管辖).
_NOT_A_HEADING = re.compile(
    "检|公诉|[原被]告(?![^,。]{2,40}书)|上诉人|[,。]|[本该]院|法院[以于]|作出|[根依]据|[依按遵]照"
)
_ASSIGNS = re.compile("《?指定")
# Room for a label, or the number written twice, after the title.
_LONGEST_NUMBER = 70
# A title stands within the first few lines, even where the court's name is missing.
_LONGEST_TITLE = 300
# The summaries on the saved pages that we have are under 700 characters, and grow with the defendants.
_LONGEST_SUMMARY = 3000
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

    # `ingest` and `index` ask for a judgment's facts and then for its outcome. This keeps that to one parse.
    @staticmethod
    @lru_cache(1)
    def of(original: str) -> "Outline | None":
        """None if the text is not a whole judgment."""
        document = Squeezed(original)
        text = document.text
        formula, signature = _own_formula(text)
        end = formula.start() if formula else signature.start() if signature else len(text)
        heading = _HEADING.search(text, 0, end)
        # Facts may mention or quote an earlier judgment, so one sign alone is not enough.
        titled = heading or _title_line(document)
        if sum(map(bool, (formula, signature, titled, _REASONING.search(text, 0, end)))) < 2:
            return None
        reasoning = _final_reasoning(text, end)
        start = heading.end() if heading and heading.end() < reasoning else 0
        return Outline(document, heading, _narrative_start(text, start, reasoning), reasoning, formula, signature)

    @property
    def case_type(self) -> str:
        """From the title, or else from what the parties are called."""
        sign = self.case_type_sign
        return _CASE_TYPES[sign[0][:2]] if sign else ""

    @cached_property
    def case_type_sign(self) -> re.Match[str] | None:
        """The word that tells `case_type`."""
        text = self.document.text
        signs = (role.search(text, 0, end) for end in (self.reasoning, len(text)) for role in _ROLES)
        branch = self.title and _BRANCH.search(text, *self.title.span())
        return branch or next(filter(None, signs), None)

    @cached_property
    def title(self) -> re.Match[str] | None:
        """The words that say what kind of document this is, such as 民事判决书."""
        if heading := self.heading:
            # A database puts its own summary above the heading, whose court and kind then have a line each.
            court_end = self.document.offset(heading.start() + len("法院") - 1) + 1
            is_set_out = self.document.original[court_end].isspace() and heading.start() < _LONGEST_SUMMARY
            if is_set_out or heading.start() < _LONGEST_TITLE:
                return heading
        first_sentence = self.document.text[:_LONGEST_TITLE].partition("。")[0]
        return _KIND.search(self.document.text, 0, len(first_sentence)) or _title_line(self.document) or self.heading

    @property
    def kind(self) -> str:
        """判决, 裁定, 调解 or 决定, or "" if there is no title."""
        return self.title["kind"] if self.title else ""

    @cached_property
    def number(self) -> re.Match[str] | None:
        """The case's own number, which stands before any party. One later on is an indictment's or another case's."""
        text, start = self.document.text, self.title.end() if self.title else 0
        numbers = CASE_NUMBER.finditer(text, start, start + _LONGEST_NUMBER)
        own = [
            number
            for number in numbers
            if not (_NOT_A_HEADING.search(text, start, number.end() - 1) or _ASSIGNS.match(text, number.end()))
        ]
        # One that is written twice may lack its year or its brackets the first time.
        return min(own, key=lambda number: number[0][0] not in "([【", default=None)

    @property
    def heading_end(self) -> int:
        return last.end() if (last := self.number or self.title) else 0

    @property
    def sections(self) -> tuple[Section, ...]:
        """With offsets into the original. The closing citation belongs to the reasoning."""
        text = self.document.text
        signatures = self.signature.start() if self.signature else len(text)
        findings = _FINDINGS.search(text, self.narrative, self.reasoning)
        annex = _ANNEX.search(text, signatures)
        starts = {
            "heading": 0,
            "parties": self.heading_end,
            "claims": self.narrative,
            "facts": findings.start() if findings else self.narrative,
            "reasoning": self.reasoning,
            "ruling": self.formula.end() + text.startswith(":", self.formula.end()) if self.formula else signatures,
            "signatures": signatures,
            "annex": annex.end() if annex else len(text),
        }
        offsets = {name: start and self.document.offset(start) for name, start in starts.items()}
        return sections_from(offsets, len(self.document.original))


def _title_line(document: Squeezed) -> re.Match[str] | None:
    """A title ends the first line, before any sentence. Facts that mention a judgment go on after its name."""
    title = _TITLE.search(document.text, 0, _LONGEST_TITLE)
    if not title or "。" in document.text[: title.start()]:
        return None
    return title if document.offset(title.end()) - document.offset(title.end() - 1) > 1 else None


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
    if not formulas and (considers := _REASONING.search(text, 0, end)):
        return _BARE_FORMULA.search(text, considers.end(), end), signature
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
