"""The identifiers in an English text, other than its people and its numbers."""

import re
from collections import Counter
from collections.abc import Iterator

from subsumo.anonymization.identifiers import Identifier, Kind, matches, settled
from subsumo.courts.echr.parties import STATE
from subsumo.entities.people.english import is_cited
from subsumo.entities.people.english_names import IS_TITLE, Run, is_initial, is_ordinary, runs_in
from subsumo.entities.people.person import spelling
from subsumo.entities.values import english as values
from subsumo.entities.values.figures import YEAR

_DAY = rf"[0-3]?\d{values.DAY}"
_DATE = (
    rf"(?:(?<![\d,.])(?:{_DAY}(?:,\s|\s(?:and|to|or)\s|[-–])){{0,8}}{_DAY}\s{{0,2}}(?:of\s)?{values.MONTH}"
    rf"(?:,?\s{{0,2}}{YEAR})?"
    rf"|{values.MONTH}\s{{1,2}}(?:{_DAY}(?!\d)(?:,?\s{YEAR})?|{YEAR})"
    rf"|(?<![\d./])(?:\d\d?[-/.]\d\d?[-/.](?:\d\d){{1,2}}|{YEAR}-\d\d-\d\d))(?!\d)"
)
_BIRTH = re.compile(
    rf"\b(?i:born|date\sof\sbirth|birth\s?da(?:te|y)|d\.?o\.?b\.?)(?:\sin\s[^\W\d][^\d.;]{{1,40}}?)?(?:\s(?:on|in|is"
    rf"|was|respectively))*:?\s"
    rf"((?:{_DATE}|{YEAR})(?:(?:,|,?\sand)\s(?:[io]n\s)?(?:{_DATE}|{YEAR})(?=[,.)]|\s(?:and|respectively)))*)"
)
_NAME = r"[^\W\d_a-z][\w’'-]*"
_POSTCODE = r"[A-Z]{1,2}\d[A-Z\d]?\s\d[A-Z]{2}\b"
_STREET = (
    "(?:Street|Road|Avenue|Lane|Drive|Close|Way|Place|Square|Crescent|Terrace|Gardens|Grove|Boulevard|Row|Hill|Walk"
    "|Mews"
    r"|(?:St|Rd|Ave|Blvd)\b)"
)
_ADDRESS = re.compile(
    rf"(?:(?:(?i:flat|apartment|apt\.?|unit)\s\w{{1,4}},?\s(?:{_NAME}\s(?:House|Court),\s)?)?"
    rf"(?:(?<![\d,.])\d{{1,4}}[A-Za-z]?,?\s(?:(?:{_NAME}\s){{1,3}}{_STREET}|rue\s(?:[a-z]{{2,3}}\s){{0,2}}{_NAME})"
    rf"|(?:ul\.\s{_NAME}|{_NAME}(?:stra(?:ss|ß)e|straat|gatan|gasse))\s\d{{1,4}}\w?)"
    rf"(?:,\s(?i:flat|apartment|apt\.?|unit)\s\w{{1,4}})?(?:,\s(?!I\b|Mr|Ms"
    rf"|{_POSTCODE}){_NAME}(?:\s[A-Z][a-z]+)?){{0,3}}(?:,?\s(?:{_POSTCODE}|\d{{5}}\b))?|\b{_POSTCODE})"
)
# An address of any form, where the text says that it is one.
_STATED_ADDRESS = re.compile(rf"\b(?i:address)(?: is|:) ((?:\d\w*|{_NAME})(?:,? (?!I\b)(?:\d\w*|{_NAME})){{1,12}})")

_COUNT = (
    r"(?:\d{1,3}|(?i:(?:twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)(?:-\w+)?|one|two|three|four|five|six"
    r"|seven|eight|nine|ten"
    r"|eleven|twelve|\w{3,5}teen))"
)
_LENGTH = rf"{_COUNT}(?:\sand\sa\shalf)?[\s-](?:year|month|week|day)s?"
_PHRASE = r"((?:[\w-]+\s){0,3}?[\w-]+)(?=[,.;]|\s(?:in|at|for|and|with|on|from|until|when|which|since|that|as)\b)"
_OCCUPATIONS = (
    "teacher|journalist|nurse|physician|engineer|professor|lecturer|farmer|conscript|dancer|musician|electrician"
    "|plumber|accountant|architect|dentist|pharmacist|businessman|watchman|miner|priest|imam|editor|writer|pensioner"
    r"|mechanic|shopkeeper|researcher|publisher|sergeant|lieutenant|colonel|captain|(?:taxi|lorry|bus)\sdriver"
)
_CONDITIONS = (
    r"schizophreni[ac]|cancer|diabetes|epilepsy|asthma|depression|[a-z]{3,}itis|[a-z]*(?:arthr|tubercul|scler"
    r"|psych)osis"
    "|HIV|AIDS|homosexual|transsexual|Muslim|Christian|Jew(?:ish)?|Catholic|Orthodox"
)
_INDIRECT = {
    Kind.CASE_NUMBER: r"(?<![\w/])(?:[A-Z]{1,4}[ -]?)?\d{1,6}(?:[/:][\dA-Z][\dA-Z.]{0,5}(?<!\.)){1,4}(?![\w/])"
    r"|\b(?i:plots?|parcels?|file|case|claim|reference)\s(?i:nos?\.|number)\s?([A-Z\d][\w/-]*(?:(?:,"
    r"|\sand)\s\d[\d/]*)*)",
    Kind.DATE: (
        rf"{_DATE}|(?<![\d/,.])(?<!Act\s)(?<!no\.\s){YEAR}(?![\d/]|[,.]\d|\s(?:Act|Convention))"
        rf"|\b\d\d?(?:[.:]\d\d)?\s[ap]\.m\."
    ),
    Kind.AMOUNT: (
        r"(?<![\d.,])\d[\d.]*\s?(?:%|per\scent)|(?<![\d.,])\d[\d,.]*\s(?:square\smet(?:re|er)s|sq\.\s?m\b|hectares)"
    ),
    Kind.DETAIL: (
        rf"\b{_COUNT}(?:\sand\sa\shalf)?[\s-](?:year|month)s?(?:(?:,|\sand)\s{_LENGTH})*(?:[\s-]old|\sof\sage)?"
        rf"|\b{_LENGTH}(?=[’']\s)|\b(?:aged|age\sof)\s({_COUNT})\b|\blife\simprisonment"
        rf"|\b(?:work(?:s|ed|ing)?|employed|serv(?:ed|ing))\sas\san?\s{_PHRASE}"
        rf"|\b(?:suffer(?:s|ed|ing)\sfrom|diagnosed\s(?:with|as\shaving))\s(?:an?\s)?{_PHRASE}"
        rf"|\b(?:(?:retired|assistant|university|school)\s)*(?:{_OCCUPATIONS}|{_CONDITIONS})s?\b"
        r"|\b([A-Z][a-z]+(?:\s[A-Z][a-z]+)?)(?<!The)\s(?:nationals?|citizens?)\b"
    ),
}
_COMPILED = {kind: re.compile(pattern) for kind, pattern in _INDIRECT.items()}
_BODY = re.compile(
    r"Courts?|Tribunal|Office|Prosecutor|Police|Prison|Council|Municipality|Directorate|Board|Authority|Committee"
    r"|Department|Chamber"
)
_EMPLOYER = re.compile(
    r"Ltd|Limited|Inc|LLC|LLP|[Pp]lc|GmbH|Company|Corporation|Bank|Hospital|Clinic|University|School|College|Academy"
    r"|Institute|Association|"
    r"Party|Factory|Railways|Foundation|Club|Hotel|Logistics|Services|Group|Insurance"
)
_HEADS = ("Magistrate", "District", "Province", "Governor", "Mayor", "Faculty", "Ministry", "Section", "Division")
_A_LAW = re.compile("Act|Code|Law|Convention|Protocol|Constitution|Rules?|Regulations?|Articles?")
_OF = re.compile(r"(?:[’']s?)?\s(?:(?:of|for|in)\s(?:the\s)?)?")
_JOINS = re.compile(r"\s(?:and|to|until)\s|\s?[-–]\s?")
_TAIL = re.compile(
    r"\s(?:village|district|province|region|prison|hospital|police\sstation|(?:public\s)?prosecutor)s?\b"
)
_WHOLE_STATE = re.compile(rf"{STATE.pattern}(?=[,.;)])")
_GLOSSED = re.compile(rf"(?:{_BODY.pattern}|{_A_LAW.pattern}|Appeal|Ministry|Panel)\s\(\Z")


def direct(text: str) -> Iterator[Identifier]:
    """Birth dates and street addresses."""
    yield from matches(_BIRTH, text, Kind.BIRTH_DATE)
    yield from matches(_ADDRESS, text, Kind.ADDRESS)
    yield from matches(_STATED_ADDRESS, text, Kind.ADDRESS)


def indirect(text: str) -> Iterator[Identifier]:
    """What may identify a person indirectly. A range of dates or a list of places is one identifier."""
    held: Identifier | None = None
    for one in settled(_indirect(text)):
        if held and held.kind is one.kind and _JOINS.fullmatch(text, held.end, one.start):
            held = held._replace(end=one.end, identity=spelling(text[held.start : one.end]))
        else:
            yield from [held] if held else []
            held = one
    yield from [held] if held else []


def _indirect(text: str) -> Iterator[Identifier]:
    """Case numbers, dates, sums, personal details, and every proper name but the State's, a law's or a case's."""
    for kind, pattern in _COMPILED.items():
        yield from matches(pattern, text, kind)
    sums = list(values.sums(text))
    yield from (Identifier(one.start, one.end, Kind.AMOUNT, f"{one.currency} {one.value}") for one in sums)
    states = Counter(state.lastindex for state in STATE.finditer(text))
    own_state, currencies = max(states, key=states.__getitem__, default=None), {one.currency for one in sums}
    hidden_to = -1
    for run in _joined(text, list(runs_in(text))):
        words = [token[0] for token in run.tokens]
        if is_cited(text, run) or _A_LAW.fullmatch(words[-1]) or any(map(IS_TITLE.fullmatch, words)):
            continue
        is_rare = [
            not (is_ordinary(word) or is_initial(word) or word in currencies or _is_state(word, own_state))
            for word in words
        ]
        is_employer = len(words) > 1 and any(map(_EMPLOYER.fullmatch, words[1:]))
        # A bracket after a name that stays only translates it: "the Supreme Court (Oberster Gerichtshof)".
        is_a_gloss = (
            hidden_to < run.start - 2
            and not words[0].isupper()
            and _GLOSSED.search(text, max(run.start - 30, 0), run.start)
        )
        if (any(is_rare) or is_employer) and not is_a_gloss:
            hidden_to = run.end
            # A sentence's first word has a capital without being of the name.
            start = (
                run.tokens[1].start()
                if not is_rare[0] and _opens_a_sentence(text, run) and len(words) > 2 - any(is_rare)
                else run.start
            )
            is_a_body = is_employer or words[0].isupper() or any(map(_BODY.fullmatch, words))
            kind = Kind.ORGANIZATION if is_a_body else Kind.DETAIL if _is_a_people(text, run) else Kind.PLACE
            end = tail.end() if (tail := _TAIL.match(text, run.end)) else run.end
            end = state.end() if text.startswith(", ", end) and (state := _WHOLE_STATE.match(text, end + 2)) else end
            yield Identifier(start, end, kind, spelling(text[start:end]))


def _joined(text: str, runs: list[Run]) -> Iterator[Run]:
    """ "Leeds Court" and "Appeal" as the one name that "of" makes of them."""
    held: Run | None = None
    for run in runs:
        last = held.tokens[-1][0] if held else ""
        is_open = _BODY.fullmatch(last) or _EMPLOYER.fullmatch(last) or last in _HEADS
        if held and is_open and _OF.fullmatch(text, held.end, run.start):
            held = Run(held.tokens + run.tokens)
        else:
            yield from [held] if held else []
            held = run
    yield from [held] if held else []


def _is_state(word: str, own: int | None) -> bool:
    return bool((state := STATE.match(word)) and state.lastindex == own)


def _opens_a_sentence(text: str, run: Run) -> bool:
    return text[max(run.start - 4, 0) : run.start].rstrip(' \xa0“"(')[-1:] in ("", ".", "\n", "?", "!", ":")


def _is_a_people(text: str, run: Run) -> bool:
    """Whether it is a nationality or an ethnic group, as in "a Ruritanian national"."""
    return text.startswith((" national", " citizen", " origin"), run.end) or text.endswith(
        ("ish", "ian", "ese"), 0, run.end
    )
