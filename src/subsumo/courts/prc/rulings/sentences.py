"""Each defendant's charges and sentence in a criminal ruling."""

import re
from collections.abc import Iterator, Sequence

from subsumo.courts.found import Fields, Found, plain
from subsumo.courts.prc.excerpt import Excerpt
from subsumo.courts.prc.normalisation import squeeze
from subsumo.courts.prc.rulings import quantities
from subsumo.courts.prc.rulings.counts import Accused, Count

_ROLE = r"(?:(?:原审|一审|附带民事诉讼)?(?:被告人?+|上诉人?+|申诉人|罪犯)(?:单位)?+(?:\([^()]{2,24}\))?:?)"
_NAME = r"(?:[^,。;:()犯 “”\"]|\([^(),。;]{1,10}\)){1,50}?"
_ALIAS = r"(?:\([^()]{1,40}\))?"
_KNOWN_NAME = re.compile("◆◇*")
_MENTION = re.compile(rf"(?:{_ROLE}){{0,3}}◆◇*(?:{_ALIAS}[、和](?:{_ROLE}){{0,3}}◆◇*)*|{_ROLE}")
# 罪 ends a charge, except inside one such as 掩饰、隐瞒犯罪所得罪.
_CHARGE = r"[^,。;:“”\"]{1,45}?(?:罪(?!所得|活动|方法|分子|犯|收益)|(?= *,?判处))"
_SUBJECT = re.compile(
    rf"{_ROLE}{{1,3}}+(?![因曾系均]犯)(?:人民币)?(?P<names>{_NAME}){_ALIAS},?"
    r"(?=[均系因]?犯(?!罪(?:所得|工具|[的时]))|无罪|不负刑事责任)"
)
_CHARGES = re.compile(rf" *(?:罪(?!所得))?(?P<charge>{_CHARGE}) *")
_NEXT_CHARGE = re.compile(rf"[、和及](?![^,。;]{{0,20}}?(?:判|前|原|被告|上诉))犯?(?P<charge>{_CHARGE}) *")
_TOKEN = re.compile(
    r"(?P<earlier>(?:[与和同及加]|连同|合并)其?(?:前|原|之前|此前|先前|所犯"
    r"|犯(?=[^,。;]{2,30}罪(?:,?被?所?判|的?(?:剩余|余刑|尚?未执行))))|前罪|前犯|原犯|原判(?!决)|[原曾]因"
    r"|(?<![罪下])因犯(?=[^。;]{2,40}被)"
    r"|[与和同][^,。;]{0,60}?(?:判决|法院))"
    r"|(?P<combined>决定[^,。;罪]{0,16}?(?:执行|判处)"
    r"|(?:合并|并罚[后,]?|实际|应当?|判决(?=执行(?:有期|拘役|无期)))(?:决定)?执行|决定(?=有期|拘役|无期)"
    r"|并罚,?(?=判处))"
    r"|(?P<convicts>(?<![侵罪主从累再初共案人])犯(?!罪)有?|(?<=[人 ])犯(?!罪(?![^,。;]{2,12}罪,判))"
    r"|以(?=[^,。;犯]{2,30}罪,?[判改]))"
    r"|(?P<死缓>死刑[, ]*缓[期刑][二两2]年(?:执行)?|死刑[, ]*缓期执行|死缓)|(?P<死刑>死刑(?!缓))|(?P<无期徒刑>无期徒刑)"
    r"|(?P<有期徒刑>有期?徒?刑期?(?:年(?=.年))?|有期徒|徒刑|(?<=判处)有期)|(?P<拘役>拘役)"
    r"|(?P<管制>(?<!被)管制(?![刀器期]))"
    r"|(?P<免予刑事处罚>免[予于除以]?(?:刑事)?(?:处罚|处分|刑罚))|(?P<无罪>无罪|不负刑事责任)"
    r"|(?P<probation>缓[刑期行](?:考验期限?|执行)?)|(?P<fine>罚[金某]|(?<=并处)(?:罚款)?人民币)"
)
_BEFORE_A_VALUE = re.compile(r"(?:[为计各:,元]|合?共?计|总计|有期徒刑|刑期?|人民?币?|罚金| )*+")
_NOT_A_SENTENCE = re.compile(
    r"(?:刑期|考验期限?)(?:均)?[,]?[从自][^。;]*|(?:已|预)[缴交]纳?的?罚金|指控[^,。;]{0,40}?犯[^,。;]*"
    r"|羁押[一二1]日[^,。;]*"
)


def read_sentences(ruling: Excerpt, accused: Sequence[Found], *, is_review: bool) -> list[Fields]:
    """The defendants whom `ruling` sentences, in its order. `accused` are the names in the list of parties."""
    people, latest = list[Accused](), dict[str, Accused]()
    subjects = list(_subjects(ruling, accused))
    # Brackets say when a term starts and what has been paid, with numbers that are no sentence.
    terms = ruling.without(ruling.brackets()).less(_NOT_A_SENTENCE)
    terms = terms.without([(start, end) for _, start, end in subjects])
    for (names, _, start), end in zip(subjects, [*(at for _, at, _ in subjects[1:]), len(ruling.text)], strict=False):
        for name in names:
            person = latest.get(name.value)
            if not person or (not is_review and _is_namesake(terms, start, end, person)):
                people.append(person := Accused(name))
                latest[name.value] = person
            _read(terms, start, end, person)
    return [person.fields() for person in people if person.charges or person.counts or person.combined]


def _is_namesake(terms: Excerpt, start: int, end: int, earlier: Accused) -> bool:
    """Whether the stretch sentences afresh one who is fully sentenced. Anonymising gives two people one name."""
    _read(terms, start, end, later := Accused(earlier.name))
    if not (later.charges and later.fields()["penalty"] and earlier.fields()["penalty"]):
        return False
    return bool(earlier.combined) or (not later.combined and bool(later.charges.keys() & earlier.charges.keys()))


def _subjects(ruling: Excerpt, accused: Sequence[Found]) -> Iterator[tuple[list[Found], int, int]]:
    """Each mention of one or more defendants, with its stretch. What follows is theirs until the next."""
    text, masked = ruling.text, ruling.masked((squeeze(name.value) for name in accused), "◆", "◇").text
    at = 0
    while match := _MENTION.search(masked, at):
        at = match.end()
        spans = [found.span() for found in _KNOWN_NAME.finditer(masked, *match.span())]
        subject = _SUBJECT.match(text, match.start())
        # The ruling may spell a name otherwise than the list of parties, or the list may be missing.
        if subject and (
            not spans
            or (
                0 < subject.end("names") - at <= 2
                and re.fullmatch(r"[某甲乙丙丁\dxX×]+", text[at : subject.end("names")])
            )
        ):
            spans = [part.span() for part in re.compile("[^、]+").finditer(text, *subject.span("names"))]
            at = subject.end("names")
        # In 与前罪甲某犯某罪 the name belongs to the earlier conviction.
        if spans and not text.endswith("前罪", 0, match.start()):
            yield [ruling.written(*span) for span in spans], match.start(), at


def _read(terms: Excerpt, start: int, end: int, person: Accused) -> None:
    """Add to `person` what the stretch says: counts one by one, an earlier offence's remainder, the combined whole."""
    text, count, is_earlier = terms.text, None, False
    at = start
    if bare := re.compile(r" *(?![^,。;]*[犯的])(?P<charge>[^,。;:“”\" ]{2,30}罪)(?= *,?判处)").match(text, start, end):
        count, at = _convict(terms, bare, end, person)
    while token := _TOKEN.search(text, at, end):
        kind, at = token.lastgroup or "", token.end()
        if kind == "earlier":
            is_earlier, count = True, person.counts.setdefault(f"earlier {at}", Count())
        elif kind == "combined":
            is_earlier, count = False, Count()
            person.combined = count
        elif kind == "convicts":
            is_earlier = is_earlier and not re.search(
                r"[;。,](?:现|又|今)?\Z", text[max(token.start() - 2, 0) : token.start()]
            )
            if not is_earlier and (charge := _CHARGES.match(text, at, end)):
                count, at = _convict(terms, charge, end, person)
        else:
            count = count or Count()
            _note(terms, token, count)
            # A sentence that names no charge is for those that were upheld, and replaces any quoted with them.
            if count.penalty and not any(count is own for own in (person.combined, *person.counts.values())):
                person.counts = {"": count} if count.penalty.value != "无罪" else person.counts | {"": count}


def _convict(terms: Excerpt, first: re.Match[str], end: int, person: Accused) -> tuple[Count, int]:
    charge: re.Match[str] | None = first
    at = first.end()
    while charge:
        at, (first_character, last) = charge.end(), charge.span("charge")
        # Brackets that were blanked out may be part of the name, as in 偷越国(边)境罪.
        written = terms.document.text[terms.start + first_character : terms.start + last]
        name = re.sub(r"\((?!边)[^()]*\)|犯(?=罪$)", "", written)
        name += "" if name.endswith("罪") else "罪"
        person.charges.setdefault(name, terms.found(name, *charge.span("charge")))
        charge = _NEXT_CHARGE.match(terms.text, at, end)
    count = Count()
    if re.compile(r"[,、;]? *(?:[^,。;]{0,12}?(?:[判处免]|刑|拘役|罚金))").match(
        terms.text, at, end
    ) and not re.compile("[^,。;]{0,8}(?:定罪|量刑)").match(terms.text, at):
        # An appeal may uphold the fine and replace the term, in two items.
        count.upheld_fine = earlier.fine if (earlier := person.counts.get(name)) and not earlier.penalty else None
        person.counts[name] = count
    return count, at


def _note(terms: Excerpt, token: re.Match[str], count: Count) -> None:
    """Keep the first of each kind: a later one repeats it, or says how much of it has been served or paid."""
    kind, text = token.lastgroup, terms.text
    at = gap.end() if (gap := _BEFORE_A_VALUE.match(text, token.end())) else token.end()
    if kind == "fine":
        count.fine = count.fine or _fine(terms, token, at)
        return
    term = quantities.TERM.match(text, at)
    length = terms.found(quantities.months(term), *term.span()) if term and term[0] else None
    if kind == "probation":
        count.probation_months = count.probation_months or length
    elif kind in ("有期徒刑", "拘役", "管制"):
        if not count.penalty and (length or text.endswith(("判处", "执行"), 0, token.start())):
            count.penalty, count.months = terms.found(kind, *token.span()), length or terms.found(None, *token.span())
    else:
        count.penalty = count.penalty or terms.found(kind, *token.span())


def _fine(terms: Excerpt, token: re.Match[str], at: int) -> Found | None:
    if written := quantities.SUM.match(terms.text, at):
        return terms.found(quantities.amount(written), *written.span())
    if (bare := quantities.NUMBER.match(terms.text, at)) and terms.text[bare.end() : bare.end() + 1] in ",。; ":
        value = quantities.value_of(bare[0])
        return terms.found(value and plain(value), *bare.span())
    is_imposed = terms.text.endswith(("并处", "单处", "判处"), 0, token.start())
    return terms.found(None, *token.span()) if is_imposed else None
