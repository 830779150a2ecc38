"""The people whom a narrative names as accused, and the clauses that say what each of them did."""

import re
from collections.abc import Iterator, Sequence

from subsumo.text import tokens
from subsumo.text.normalisation import normalised
from subsumo.text.surnames import COMPOUND_SURNAMES, OTHER_SURNAMES, PLAIN_SURNAMES
from subsumo.text.tokenizer import HAN

MOST_ACCUSED = 60

_PUNCTUATION = str.maketrans("，；：！？（）", ",;:!?()")
_ROLE = re.compile(r"(?<![各二两三四五六七该列名等数])(?:被告人|嫌疑人|嫌犯|被告单位)(?![们方等]?的)[:\s]?")
_MASKED = re.compile(r"[一-鿿][某X×x*]+(?:[甲乙丙丁戊己庚辛]|\d(?![\d年月日万元多余次]))?")
_COMPANY = re.compile(rf"[{HAN}()×某X*]{{2,30}}?(?:公司|厂|合作社|中心|医院|学校|委员会)")
_TRANSLITERATED = re.compile(rf"[{HAN}]{{2,6}}[·•.][{HAN}]{{2,4}}")
_HAN = re.compile(f"[{HAN}]+")  # Not only the usual block: OpenCC simplifies 暐 and 頔 to characters beyond it.
# Characters that often follow a name, and seldom end one.
_AFTER_A_NAME = frozenset(
    "在于与和及因以为将把被从到向对用持驾又再系是等的并即便就已曾还则均犯经由给让叫说称伙同通提酒无未没不多先负帮使约骑盗偷"
    "携饮至处所供见去拿随遂趁窜受找带收租打购买卖开共借按自主赔退接"
)
_NO_NAME = re.compile(
    r"供述|辩解|身份|归案|到案|家属|亲属|常住|明知|相互|明确|应[当予]|利用|于\d|[向和]被|平时|曾[因经多于在]|马上|全部|当[庭场]|都[已是]"
)
_LIST_GOES_ON = re.compile(r"(?:\([^()]{1,30}\))?(?:、|与|和|及|伙同)(?!被害|被告|嫌疑|其)")
_NOT_ON_TRIAL = re.compile(r"\([^()]{0,12}(?:另案|另处|在逃|已判|已起诉|不起诉|已死亡|未到案|已处理)")
_CLAUSES = re.compile(r"[^,;。:!?\n]+[,;。:!?\n]*")


def accused_in(text: str) -> list[str]:
    """The names that follow a word such as 被告人, in order, and as the text writes them.

    Example:
        >>> accused_in("被告人赵大勇、钱某甲窃得电缆，被告人孙立明知是赃物仍予收购。")
        ['赵大勇', '钱某甲', '孙立']
    """
    plain, spans = _plain(text), dict[str, tuple[int, int]]()
    for role in _ROLE.finditer(plain):
        for start, end in _listed(plain, role.end(), list(spans), is_company="单位" in role[0]):
            spans.setdefault(plain[start:end], (start, end))
        if len(spans) >= MOST_ACCUSED:
            break
    return [text[start:end] for start, end in spans.values()]


def own_clauses(text: str, names: Sequence[str]) -> list[str]:
    """For each of `names`, what the text says of that person, with the names left out.

    A clause is about the first people that it names. One that names nobody goes on about the last, as Chinese drops
    a subject that has not changed.
    """
    plain, order = _plain(text), [*map(_plain, names)]
    any_name = "|".join(map(re.escape, sorted(order, key=len, reverse=True)))
    name = re.compile(any_name)
    subject = re.compile(rf"(?:{any_name})(?:(?:、|与|和|及|伙同|纠集)(?:被告人)?(?:{any_name}))*")
    said, about = {own: list[str]() for own in order}, order
    for clause in _CLAUSES.findall(plain):
        if found := subject.search(clause):
            about = name.findall(found[0])
        elif re.search("[二两三四五六各]名?(?:被告)?人", clause[:6]):
            about = order
        for own in dict.fromkeys(about):
            said[own].append(name.sub(" ", clause))
    return ["".join(said[own]) for own in order]


def _plain(text: str) -> str:
    return normalised(text).translate(_PUNCTUATION)


def _listed(text: str, start: int, known: list[str], *, is_company: bool) -> Iterator[tuple[int, int]]:
    """The name at `start`, and those that are listed with it."""
    is_certain = True
    while end := _name_end(text, start, known, is_company=is_company):
        if is_certain and not _NOT_ON_TRIAL.match(text, end):
            yield start, end
        if not (link := _LIST_GOES_ON.match(text, end)):
            return
        # After "and", a name without a role of its own may be a victim's.
        start, is_certain = link.end(), is_certain and link[0].endswith("、")


def _name_end(text: str, start: int, known: list[str], *, is_company: bool) -> int | None:
    if found := (_COMPANY if is_company else _TRANSLITERATED).match(text, start):
        return found.end()
    if (masked := _MASKED.match(text, start)) and masked[0][0] not in "在到从用持将把对与":
        # A name may be masked in the middle alone, as 方某凯.
        return masked.end() + (len(masked[0]) == 2 and _goes_on(text, start, 2, is_usual=False))
    if earlier := max((name for name in known if text.startswith(name, start)), key=len, default=""):
        return start + len(earlier)
    run = found[0] if (found := _HAN.match(text, start, start + 8)) else ""
    if len(run) < 2 or _NO_NAME.match(text, start):
        return None
    if run[0] not in PLAIN_SURNAMES and not _may_be_a_name(text, run):
        return None
    if len(run) <= 3 and text[start + len(run) : start + len(run) + 1] in ("、", "("):
        return start + len(run)
    length = 3 if re.match(COMPOUND_SURNAMES, run) else 2
    length += _goes_on(text, start, length, is_usual=True)
    # A Tibetan or an Yi name has four characters, which then stand together each time.
    stem = text[start : start + length + 1]
    is_longer = length == 3 and text.count(stem) == text.count(stem[:-1]) > 1
    return start + length + (is_longer and _goes_on(text, start, length, is_usual=False))


def _may_be_a_name(text: str, run: str) -> bool:
    """For characters that do not start with a plain surname, and so more likely say what the accused did."""
    is_word, is_repeated = _first_word(run) == run[:2], text.count(run[:2]) > 1
    if run[0] in OTHER_SURNAMES or run[0] in "阿小老":
        return is_repeated or not is_word or run[2:3] in ("", "等")
    return run[0] not in _AFTER_A_NAME and is_repeated and (not is_word or text.count(run[:3]) > 2)


def _goes_on(text: str, start: int, length: int, *, is_usual: bool) -> bool:
    """Whether the name at `start` has one more character than `length`, which `is_usual` or not where nothing tells."""
    stem, here = text[start : start + length], text[start + length : start + length + 4]
    if not _HAN.match(here) or here.startswith(("明知", "利用", "先后", "得知", "强行", "秘密")):
        return False
    after = [text[found.end() : found.end() + 2] for found in re.finditer(re.escape(stem), text)]
    same = [rest for rest in after if rest[:1] == here[0]]
    # The same character follows nearly every time, whatever comes next.
    if len(set(same)) > 1 and len(same) > 0.7 * len(after):
        return here[0] not in "在于与及因将把被又的等"
    if here[1:2] in ("、", "(") and here[0] not in "处家等":
        return True
    # Brothers and sisters often share a stem, so only an occurrence that plainly ends there counts against.
    stands_alone = any(rest[:1] in _AFTER_A_NAME or not _HAN.match(rest) for rest in after)
    if here[0] in _AFTER_A_NAME or (is_usual and stands_alone):
        return False
    is_in_a_word, rest = len(_first_word(here)) > 1, _first_word(here[1:])
    ends_well = len(rest) > 1 or rest in _AFTER_A_NAME or not _HAN.match(rest)
    return (ends_well or not is_in_a_word) if is_usual else (ends_well and not is_in_a_word)


def _first_word(text: str) -> str:
    return next((token.text for token in tokens(text)), "")
