"""Of the sums in one item of a ruling, those that are due: each yuan once, and no rate or ceiling."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from subsumo.courts.prc.rulings import quantities
from subsumo.courts.prc.rulings.heads import PAYS

_BEFORE_A_RATE = re.compile(
    r"(?:(?<![予所])以(?![及上下后])|按照?(?!比例)|依照|每[日天]|每平方米|单价|基数[为是]?|不超过|最高额?(?![^,]*内)"
    r"|限额(?![^,]*内)|[\d元][×*＊÷+＋/](?!×))[^,、;()元付还偿缴]{0,14}\Z"
)
_AFTER_A_RATE = re.compile(
    r"[ )]*(?:作?为(?:计算|计息)?(?:基|本|限|标准)|[×*＊÷+＋/／=＝]|[xX]\d|的?(?:范围|限额|额度)|的?标准|计[算息付]"
    r"|中的|每[日天]|的(?:剩余|不足|差额)|[付还]清[时为]?止"
    r"|的[^,、;()]{0,14}(?:利息|违约金|损失|滞纳金|罚息|费|%|％)|[自从按][^,;]{0,60}?(?:利率|计[算息付]))"
)
# Maintenance is ordered as a rate, and has no other figure.
_MAINTENANCE = re.compile(r"(?:[/／][月年人]){0,2}的?标准[^,;元]{0,20}?(?:[抚赡扶]养|生活)费")
_NOT_A_DEBT = re.compile(r"(?:罚金|价值|[该此]款)(?:人民币)?\Z")
_DEDUCTS = r"扣[除减]|抵[扣减除]|[冲折]抵|[核扣]?减[去除]|核减|除去"
_ALREADY_PAID = re.compile(rf"(?:{_DEDUCTS}|已经?|先行|先期|含|包括)[^,;元]{{0,30}}\Z")
_STILL_OWED = re.compile(
    r"(?:[尚还仍][应需须要]|实际|[尚下][欠余]|余[款额下]|剩余|[再实][支给赔]?付|后,[^,]{0,40}?应|后应"
    r"|[%％],?(?:即|计|为))[^,;元]{0,60}\Z"
)
_TOTAL = re.compile(r"(?:[合共总小]计|共|总额|计)[^,;元]{0,10}\Z")
_TOTAL_ALONE = r"(?:以上|上述|前述|[两二三四五六]项|本息|款项|费用|各项|损失|,)*(?:[合共总]计|共)[为:]?\Z"
_BREAKDOWN = re.compile(r"其中|包[括含]|,[^,]{0,6}?(?:发还|返还被害)[^,]*\Z|分别[返退]还|\A[^,]{0,3}发还")
# Courts round each head, so that a total may be off by some fen.
_ROUNDING = 0.051
# A total has fewer parts than this. The bound keeps the time linear.
MOST_PARTS = 40


class Sum(NamedTuple):
    written: re.Match[str]
    amount: float | None
    before: str  # Since the last sum, or the start of the sentence.
    gross: "Sum | None" = None  # The one sum of which this is what remains.


def sums_in(text: str, start: int, end: int) -> Iterator[Sum]:
    """Those that are neither a rate, a ceiling, what interest runs on, a fine nor a thing's value."""
    for written in quantities.SUM.finditer(text, start, end):
        before, start = text[start : written.start()], written.end()
        is_rate = _BEFORE_A_RATE.search(before[-20:]) and not before.endswith(("=", "＝", "即"))
        is_rate = (is_rate or _AFTER_A_RATE.match(text, start, end)) and not _MAINTENANCE.match(text, start, end)
        if not (is_rate or _NOT_A_DEBT.search(before[-5:])):
            yield Sum(written, quantities.amount(written), before)


def keep_due(sums: Sequence[Sum], due: list[Sum], *, counts_paid: bool = False) -> None:
    """Add one sentence's `sums` to `due`, but not also as a total, as a part, or before a deduction."""
    deductions, first = list[Sum](), len(due)
    for own in sums:
        before = own.before[-70:]
        if due and _STILL_OWED.search(before) and (deductions or re.search(r"扣|抵|[%％]|\A即", before)):
            # What remains may be of the last sum alone, when another payer's stands before it.
            is_of_the_last = abs(_total(due[-1:]) - _total(deductions) - (own.amount or 0)) < _ROUNDING
            kept = len(due) - 1 if is_of_the_last else 0
            due[kept:] = [own._replace(gross=due[-1] if kept == len(due) - 1 else None)]
        elif not counts_paid and _is_paid(before):
            deductions.append(own)
        elif len(due) > first and _BREAKDOWN.search(before):
            return
        elif not (due and own.amount):
            due.append(own)
        elif _TOTAL.search(before[-16:]) and _adds_up(own.amount, due):
            continue
        elif len(due) > first and re.search(f",{_TOTAL_ALONE}", before[-20:]) and own.amount > _total(due) + 1:
            # Some part has no figure or no unit, so only the total says what is due.
            due[first:] = [own._replace(before="")]
        elif not re.fullmatch(f"[ ,、。;]*{_TOTAL_ALONE}", before):
            due.append(own)


def restates(own: Sum, earlier: Sequence[Sum]) -> bool:
    """Whether it is the total of the last few sums, which may stand in earlier items."""
    return bool(own.amount and _TOTAL.search(own.before[-16:]) and _adds_up(own.amount, earlier))


def _is_paid(before: str) -> bool:
    return bool(_ALREADY_PAID.search(before)) and not re.search(rf"(?:{PAYS}).*已|后", before.rpartition(",")[2])


def _adds_up(amount: float, parts: Sequence[Sum]) -> bool:
    totals = list(accumulate(part.amount or 0 for part in reversed(parts[-MOST_PARTS:])))
    return any(abs(total - amount) < _ROUNDING for total in totals[1:])


def _total(parts: Sequence[Sum]) -> float:
    return sum(part.amount or 0 for part in parts[-MOST_PARTS:])
