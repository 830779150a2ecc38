"""The people of an English text, by their titles, their given names and the words around them."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress, pairwise
from typing import NamedTuple

from subsumo.courts.echr.parties import STATE
from subsumo.entities.people.english_names import (
    IS_TITLE,
    PARTICLE,
    RUN,
    Run,
    is_given_name,
    is_initial,
    is_ordinary,
    run_at,
    runs_in,
)
from subsumo.entities.people.english_roles import INTRODUCED, LONGEST_INTRODUCTION, REACH, RELATION, role_of
from subsumo.entities.people.person import NameSearch, Person, Role, folded, give_role, spelling, take, without_overlaps
from subsumo.records import Mention, PersonMention

_ACTS = re.compile(
    rf"\s(?:said|says|told|asked|replied|testified|texted|phoned|shouted|hit|punched|died|was born|owes)\b"
    rf"|,\s(?:aged|born|(?:my|his|her)\s(?:{RELATION})\b)"
)
_BEFORE_A_PLACE = re.compile(r"(?:\b(?i:in|at|of|near|from|the|to|into)\s+|\()\Z")
_ALIAS = re.compile(
    r",?\s\(?(?:also\s)?(?:known\sas|alias|a\.?k\.?a\.?|nicknamed|née|formerly|hereinafter)\s[“\"‘']?(?=[A-Z])"
    r"|\s\([“\"‘](?=[A-Z][a-z]+[”\"’]\))"
)
# Capitalised words that follow a name and are no part of it.
_NOT_IN_A_NAME = re.compile(
    "(?i:the|on|in|at|he|she|it|they|his|her|and|or|of|by|as|an|this|that|after|when|i|we|qc|kc|president"
    "|vice-president|"
    "registrar|section|deputy|agent|counsel|adviser|judges?|done|having|joined|ltd|limited|others|another|v|is|was)"
)
_BENCH = re.compile(
    r"composed\s+of.{0,2500}?(?=[Hh]aving\s+deliberated)|Done\s+in\s+(?:English|French).{0,400}?President", re.DOTALL
)
_OWN_CASE = re.compile(r"(?i:case\s+of)\s+(.{2,120}?)\s+(?i:v\.?|against)\s", re.DOTALL)
_VERSUS = re.compile(r"(?:,?\s(?:and|&)\s(?:\w+\s)?[^\s.]+)?(?:\s\(no\.\s\d\))?\sv\.?\s")
_ANY_VERSUS = re.compile(r"v(?<=\sv)\.?\s")
_TITLE_AND_PARTICLES = re.compile(rf"\b(Mrs?|Ms|Miss)\.?\s+((?:{PARTICLE}\s){{0,2}})\Z")
_A_THING = re.compile(
    "Court|Street|Road|Avenue|Lane|Square|Hospital|University|School|College|Prison|Bank|Act|Convention|Company"
    "|District|Region|"
    "Council|Church|Station|Centre|Center|Hotel|Airport|Foundation|Association|Party|Office|Tribunal|County|City"
    "|Group|Inc"
    r"|\w+(?:ity|ism)"
)
_REPORTED = re.compile(r".{0,80}?(?:[\[(]\d{4}[\])]|nos?\.\s\d+/\d\d|\d\s[A-Z][\w. ]{1,10}\s\d)")
_CAPTION = 150  # "Doe v. Roe" within so many characters of the start is the paper's own case, and not a cited one.
_HEAD = 3_000  # A judgment names its own case within so many characters.
_VERSUS_REACH = 100  # A party's name ends within so many characters before the "v.".
_MOST_WORDS = 4  # In a name that has no title.


class _Name(NamedTuple):
    start: int
    end: int
    words: list[str]
    sex: str  # As its title shows: "Mr", "Ms" or "".


def with_roles(text: str, mentions: Sequence[Mention]) -> list[Mention]:
    """A tagger's mentions, with each named person marked in the role that the text gives them."""
    return without_overlaps([*people_in(text), *mentions])


def people_in(text: str) -> list[PersonMention]:
    """Every place where a person's name stands, in full or in part. The parties of cited cases are left out."""
    written = list(RUN.finditer(text))
    benches = [bench.span() for bench in _BENCH.finditer(text)] if "composed" in text or "Done" in text else []
    title = _OWN_CASE.search(text, 0, _HEAD)
    own_case = title.span(1) if title and (title[0].isupper() or title[0][:7] == "CASE OF" or benches) else (0, 0)
    # Most runs, such as "The Regional Court", can name nobody, unless by the place where they stand.
    wanted, places = [_may_name(run[0]) for run in written], [*benches, own_case]
    places += [(found.start() - _VERSUS_REACH, found.end() + 1) for found in _ANY_VERSUS.finditer(text)]
    starts = list(map(re.Match.start, written))
    for start, end in places:
        for n in range(max(bisect_right(starts, start) - 1, 0), bisect_right(starts, end)):
            wanted[n] = True
    runs = [run for found in compress(written, wanted) if (run := run_at(text, *found.span())).tokens]
    found, cited = list[tuple[_Name, Role | None, str]](), set[str]()
    for run in runs:
        is_on_the_bench = any(start <= run.start < end for start, end in benches)
        is_in_the_title = own_case[0] < run.end and run.start < own_case[1]
        if is_in_the_title:
            run = Run([token for token in run.tokens if own_case[0] <= token.start() < own_case[1]] or run.tokens)
        elif is_cited(text, run) and (benches or (run.start > _CAPTION and _REPORTED.match(text, run.end))):
            cited.add(text[run.start : run.end])
            continue
        for name in _names_in(text, run, is_expected=is_on_the_bench or is_in_the_title):
            role, called = (Role.APPLICANT, "applicant") if is_in_the_title else role_of(text, name.start, name.end)
            is_judge = is_on_the_bench and role is not Role.CLERK
            found.append((name, Role.JUDGE, "judge") if is_judge else (name, role, called))
    # A cited case is later called by its applicant's name alone.
    found = [
        (name, role, called)
        for name, role, called in found
        if role or name.sex or text[name.start : name.end] not in cited
    ]
    people, spans = _linked(text, found)
    taken = bytearray(len(text))
    spans = [span for span in spans if take(taken, span[0], span[1])]
    for start, end, form in NameSearch(people, ignore_case=True).find(text):
        tokens = run_at(text, *written[bisect_right(starts, start) - 1].span()).tokens if written else []
        is_in_a_run = any(token.start() == start for token in tokens)
        # Brown is a person in "Brown said", and not in "Brown Street" or in "brown hair".
        is_last = is_in_a_run and tokens[-1].start() == start
        if is_in_a_run and (is_last or " " in form or not is_ordinary(form)) and take(taken, start, end):
            spans.append((start, end, people[form]))
    return [person.mention(text, start, end) for start, end, person in sorted(spans, key=lambda span: span[0])]


def is_cited(text: str, run: Run) -> bool:
    """Whether the run names a party of a case, as in "Doe v. Ruritania"."""
    return bool(_VERSUS.match(text, run.end)) or text.endswith((" v. ", " v "), 0, run.start)


@lru_cache(1 << 15)
def _may_name(run: str) -> bool:
    """Whether `_names_in` could find a name in these words, where none is expected."""
    words = tuple(token[0] for token in run_at(run, 0, len(run)).tokens)
    return any(
        (is_titled and not skipped) or _rare_words(words[first:last])
        for first, last, is_titled, skipped in _candidates(words)
    )


def _names_in(text: str, run: Run, *, is_expected: bool) -> Iterator[_Name]:
    """A run may have several names, as "Mr A. Doe Ms B. Roe" has, and words that are of none."""
    for first, last, is_titled, skipped in _candidates(tuple(token[0] for token in run.tokens)):
        tokens = run.tokens[first:last]
        if is_expected or (is_titled and not skipped) or _is_a_name(text, tokens):
            last = next(
                (
                    n
                    for n in range(2, len(tokens))
                    if is_ordinary(tokens[n][0]) and not _may_start(tokens[n - 1][0], True)
                ),
                len(tokens),
            )
            words = [token[0] for token in tokens[:last]]
            if is_titled or not (all(map(is_initial, words)) or (STATE.match(words[0]) and len(words) == 1)):
                start = tokens[0].start()
                before = _TITLE_AND_PARTICLES.search(text, max(start - 20, 0), start)
                sex = "" if not before else "Mr" if before[1] == "Mr" else "Ms"
                yield _Name(before.start(2) if before else start, tokens[last - 1].end(), words, sex)


@lru_cache(1 << 14)
def _candidates(words: tuple[str, ...]) -> list[tuple[int, int, bool, bool]]:
    """The slices of a run that may be names. Each says if a title precedes it, and if other words intervene."""
    found, dividers = [], [n for n, word in enumerate(words) if _is_title(word) or _ends_a_name(word)]
    for before, end in pairwise([-1, *dividers, len(words)]):
        is_titled = before >= 0 and _is_title(words[before])
        is_surely_titled = is_titled and words[before][0] in "MD"
        if starts := [n for n in range(before + 1, end) if is_surely_titled or _may_start(words[n])]:
            found.append((starts[0], end, is_titled, starts[0] > before + 1))
    return found


def _is_title(word: str) -> bool:
    return bool(IS_TITLE.fullmatch(word))


def _ends_a_name(word: str) -> bool:
    return bool(_NOT_IN_A_NAME.fullmatch(word))


@lru_cache(1 << 14)
def _may_start(word: str, surely: bool = False) -> bool:
    """Whether a name may start with the word. `surely` asks for an initial or a known given name."""
    return word.endswith(".") or is_given_name(word) or not (surely or is_ordinary(word) or len(word) == 1)


@lru_cache(1 << 14)
def _rare_words(words: tuple[str, ...]) -> list[bool]:
    """Whether each is rare, or nothing if they are no name, whatever stands around them."""
    if len(words) > _MOST_WORDS or _A_THING.fullmatch(words[-1]) or (words[-1].isupper() and len(words) == 1):
        return []
    rare = [not is_initial(word) and not is_ordinary(word) and not STATE.match(word) for word in words]
    return rare if any(rare) or is_given_name(words[0]) else []


def _is_a_name(text: str, tokens: list[re.Match[str]]) -> bool:
    words, start, end = tuple(token[0] for token in tokens), tokens[0].start(), tokens[-1].end()
    before = text[max(start - REACH, 0) : start]
    if not (rare := _rare_words(words)):
        return False
    if INTRODUCED.search(before, max(len(before.rstrip()) - LONGEST_INTRODUCTION, 0)) or _ACTS.match(text, end):
        return True
    if is_initial(words[0]):  # At the start of a line, "B. Dublin" is a heading.
        return rare[-1] and bool(before.rpartition("\n")[2].strip() or text[end : end + 1] == ",")
    if is_given_name(words[0]) and len(words) > 1:
        return True
    if is_given_name(words[0]):
        return rare[0] and not re.search(r"\b(?:[Ii]n|the|St\.?|Saint)\s\Z", before)
    return len(words) > 1 and all(rare) and not words[0].isupper() and not _BEFORE_A_PLACE.search(before)


def _linked(
    text: str, found: Sequence[tuple[_Name, Role | None, str]]
) -> tuple[dict[str, Person], list[tuple[int, int, Person]]]:
    """Each spelling's person, and each name's. A shorter name belongs to the first longer one that it fits."""
    people, spans, holders = dict[str, Person](), [], dict[str, list[tuple[list[str], Person]]]()
    sexes = dict[str, str]()
    aliases = {alias.end(): name for name, *_ in found if (alias := _ALIAS.match(text, name.end))}
    for name, role, called in sorted(
        found, key=lambda item: (-sum(not is_initial(w) for w in item[0].words), item[0].words[-1].isupper())
    ):
        written, words = spelling(text[name.start : name.end]), [without_accents(folded(word)) for word in name.words]
        whole = [word for word in words if not is_initial(word)]
        fitting = (person for longer, person in holders.get(whole[-1], ()) if _fits(words, longer)) if whole else ()
        same = [people[written]] if written in people and not whole else fitting
        # Mr Doe and Ms Doe are two people.
        person = next((one for one in same if name.sex in ("", sexes.get(one.name) or name.sex)), None)
        if person is None:
            person = Person(f"{name.sex} {written}" if written in people else written)
            for word in whole:
                holders.setdefault(word, []).append((words, person))
        sexes[person.name] = sexes.get(person.name) or name.sex
        for form in (written, *(word for word in name.words if len(word) > 2 and not is_initial(word))):
            people.setdefault(form, person)
        if role:
            give_role({written: person}, written, role, called)
        spans.append((name.start, name.end, person))
    owners = {start: person for start, _, person in spans}
    for start, name in aliases.items():
        if other := next(runs_in(text[start : start + REACH]), None):
            people[spelling(text[start : start + other.end])] = owners[name.start]
            spans = [(start, start + other.end, owners[name.start]), *spans]
    return {form: person for form, person in people.items() if not all(map(is_initial, form.split()))}, spans


def without_accents(word: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))


def _fits(shorter: list[str], longer: list[str]) -> bool:
    initials = {word[0] for word in longer}
    return all(
        word in longer or ((is_initial(word) or any(map(is_initial, longer))) and word[0] in initials)
        for word in shorter
    )
