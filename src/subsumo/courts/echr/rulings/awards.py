"""The sums that the operative part of a Strasbourg judgment awards, each with its currency and its head."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import accumulate

from subsumo.courts.echr.rulings.currencies import UNIT, code_of
from subsumo.courts.echr.spacing import SingleSpaced
from subsumo.courts.found import Fields, Found, plain

_FIGURE = r"(?:\d{1,3}(?:(?:, ?|[. ])\d{3}(?!\d)){1,4}|\d{1,12})(?:[.,]\d{1,5})?"
_IN_WORDS = r" ?\([^()]{3,250}\)"
_SUM = re.compile(
    rf"(?:(?<![A-Z])(?P<before>[A-Z]{{3}}|FF|DM|BF|(?:IR ?|US)?[£€$]) ?)?(?<![\d/])(?P<figure>{_FIGURE})"
    r"(?P<million> million)?\)?"
    rf"(?:(?:{_IN_WORDS})? ?(?P<after>{UNIT})(?!\w)| ?\([^()]{{3,250}}? (?P<inside>{UNIT})\b[^()]{{0,60}}\))?"
)
_ORDERS = re.compile(r"\b(?:to|must|shall|should) (?:pay|reimburse)|\b[Aa]wards\b|to be paid|to award")
_NEXT_HOLDING = re.compile(r"(?:Holds|Dismisses|Rejects|Decides|Declares|Reserves)\b")
_ITEM = re.compile(r"(?:(?!\((?:[a-h]|[ivx]{1,5}|[α-ω])\)).)+")
_CLAUSE = re.compile("[^;]+")
_NOT_AWARDED = re.compile(
    r"(?:\bless|\bminus|deduct\w+|of which|including|inclusive of|equivalent (?:of|to)|namely|remainder,|interest on)"
    r"(?![a-z])[^,;()]{0,45}\(?\Z"
)
_A_PART = re.compile(r"(?: ?\([^()]{1,250}\))?(?: of which| each,? (?:that is|i\.e\.|making),? a total)")
_SMALL_CHANGE = re.compile(
    r" and (\d\d?) (?:\([^()]{3,20}\) )?(?:groschen|centimes|cents|pence|pfennigs|pennis|[øö]re)"
)
_HEAD = re.compile(
    r"(?P<non_pecuniary>non\W{0,3}pecuniary|moral)|(?P<pecuniary>pecuniary|material|loss of (?:earnings|income))"
    r"|(?P<costs>costs|expenses|\bfees)|(?P<damage>damages?\b)"
)
_HEAD_NAMES = {
    "pecuniary": "pecuniary damage",
    "non_pecuniary": "non-pecuniary damage",
    "damage": "damage",
    "costs": "costs and expenses",
}
# No head is shared by more sums than this. The bound keeps the time linear.
_MOST_SHARING = 200
_IN_A_TABLE = re.compile(r"(?:amounts?|sums?)[^;]{0,80}?(?:[Aa]ppend|[Aa]nnex|table)\w*")


def read_awards(ruling: SingleSpaced) -> tuple[list[Fields], bool]:
    """The awards, and whether they are all: the ruling may refer to an appended table for them."""
    text, awards, is_whole, at = ruling.text, list[Fields](), True, 0
    named: list[str] = []
    while order := _ORDERS.search(text, at):
        at = following.start() if (following := _NEXT_HOLDING.search(text, order.end())) else len(text)
        awards += _without_parts(list(_awards(ruling, order.end(), at, named)), ruling)
        is_whole = is_whole and not _IN_A_TABLE.search(text, order.end(), at)
    return awards, is_whole


def _without_parts(awards: list[Fields], ruling: SingleSpaced) -> Iterator[Fields]:
    """A sum that is "to be paid as follows" is followed by its own parts."""
    is_split, at = "as follows" in ruling.text, 0
    while at < len(awards):
        yield (whole := awards[at])
        at += 1
        following = awards[at : at + _MOST_SHARING] if is_split else []
        totals = [round(total, 2) for total in accumulate(part["amount"].value or 0 for part in following)]
        if whole["amount"].value in totals[1:]:
            size = totals.index(whole["amount"].value, 1) + 1
            heads = {own["head"] and own["head"].value for own in (whole, *following[:size])}
            at += size * (len(heads - {None}) == 1)


def _awards(ruling: SingleSpaced, start: int, end: int, named: list[str]) -> Iterator[Fields]:
    text, above = ruling.text, None
    for item in _ITEM.finditer(text, start, end):
        awards = list[Fields]()
        for clause in _CLAUSE.finditer(text, *item.span()):
            if own := list(_in_clause(ruling, *clause.span(), named)):
                awards += own
            elif clause[0].rstrip(" ,").endswith(":"):
                # "In respect of costs and expenses:" heads the items below it.
                above = head_in(ruling, *clause.span())
        # "EUR 100 to A; and EUR 200 to B, for costs" names the head once, at the end of the list.
        shared = None
        for award in reversed(awards):
            shared = award["head"] or shared
            award["head"] = award["head"] or above or shared
        yield from awards


def _in_clause(ruling: SingleSpaced, start: int, end: int, named: list[str]) -> Iterator[Fields]:
    text = ruling.text
    sums = [
        (own, code)
        for own in _SUM.finditer(text, start, end)
        if (code := code_of(own["before"] or own["after"] or own["inside"] or "", named))
        and not _NOT_AWARDED.search(text, max(own.start() - 60, start), own.start())
        and not _A_PART.match(text, own.end())
    ]
    bounds = [start, *(own.start() for own, _ in sums), end]
    heads = [head_in(ruling, *bounds[n : n + 2]) for n in range(len(sums) + 1)] if sums else []
    for n, (own, code) in enumerate(sums):
        # A clause names its heads before its sums, or else after them. Several sums may share one.
        before, after = heads[max(n - _MOST_SHARING, 0) : n + 1][::-1], heads[n + 1 : n + _MOST_SHARING]
        amount, last = _amount(own), own.end("after") if own["after"] else own.end("figure")
        if isinstance(amount, int) and (change := _SMALL_CHANGE.match(text, own.end())):
            amount, last = round(amount + int(change[1]) / 100, 2), change.end()
        yield {
            "amount": ruling.found(amount, own.start(), last),
            "currency": ruling.found(code, *own.span("before" if own["before"] else own.lastgroup or 0)),
            "head": next(filter(None, before if heads[0] else after + before), None),
        }


def _amount(written: re.Match[str]) -> float | None:
    """A point or a comma before the last one or two digits marks the decimals, and any other the thousands."""
    if not (parts := re.fullmatch(r"(\d+(?:[,. ]+\d{3})*)(?:[.,](\d\d?))?", written["figure"])):
        return None
    return plain(Decimal(f"{re.sub('[,. ]', '', parts[1])}.{parts[2] or 0}") * (10**6 if written["million"] else 1))


def head_in(ruling: SingleSpaced, start: int, end: int) -> Found | None:
    """One sum may be for several heads together."""
    if not (words := list(_HEAD.finditer(ruling.text, start, end))):
        return None
    kinds = {word.lastgroup for word in words}
    if kinds & {"pecuniary", "non_pecuniary"}:
        kinds.discard("damage")
    head = "; ".join(name for kind, name in _HEAD_NAMES.items() if kind in kinds)
    return ruling.found(head, words[0].start(), words[-1].end())
