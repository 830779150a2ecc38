"""The sums that a PRC ruling orders one party to pay another, and the court's fees."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from subsumo.courts.found import Fields
from subsumo.courts.prc.excerpt import Excerpt
from subsumo.courts.prc.rulings import quantities
from subsumo.courts.prc.rulings.heads import PARTY, PAYS, head_of
from subsumo.courts.prc.rulings.operative import items

_FEE = r"(?:案件)?受理费用?|诉讼费用?|(?:财产|诉讼|诉前)?保全(?:申请)?费|公告(?:送达)?费|申请费|反诉费|上诉费|鉴定费|评估费|邮寄费"
_FEES_START = re.compile(
    r"(?:\A|(?<=[。;,、)]))[^。;,元]{0,14}?(?:受理费|诉讼费|诉讼收费)|(?<=[。;])(?:本案)?(?:财产)?(?:保全|公告|鉴定)费(?=[^。]{0,80}[负承]担)|(?:本案|案件)+受理费"
)
_FEE_SUM = re.compile(
    rf"(?P<fee>{_FEE})(?:[^。;,\d元]{{0,12}}?|,(?=[^。;,\d元]{{0,12}}减半)[^。;,\d元]{{2,18}}?)(?=(?:人民币)?[\d一二三四五六七八九十])"
)
_HALVED = re.compile(r"[^。;元]{0,24}?(?:减半|实[际收])[^。;\d元]{0,10}?(?=(?:人民币)?[\d一二三四五六七八九十])")
_LATE_PAYMENT = re.compile(r"(?:如|若|逾期|义务人|负有)[^。;]{0,60}?[未不][^。]{0,200}?加倍[^。]*")
_SENTENCE = re.compile(r"[^。;]+")
_ORDERS = re.compile(rf"{PAYS}|承担|负担|给(?=[原被{PARTY}])|分得|付|退出|履行")
_ORDERS_NOTHING_NEW = re.compile(
    r"驳回|优先受偿|优先清偿|追偿|没收|上缴|追缴|退缴的|扣押|罚金|[无不][须需予用应](?:再|向[^,]{1,30})?(?:支付|给付|赔偿|承担)"
    r"|^[^,]{0,4}(?:如|若)"
)
_FORFEITS = re.compile("优先受偿|上[缴交]国库|追缴|没收|抵扣罚金")
_GUARANTEES = re.compile(r"(?:对|就).{0,200}?承担[^,]{0,4}?(?:连带|共同|补充|保证)")
_BEFORE_A_RATE = re.compile(
    r"(?:(?<![予所])以(?![及上下后])|按照?|依照?|每[日天]|每平方米|单价|基数[为是]?|不超过|最高额?(?![^,]*内)|限额(?![^,]*内)|[\d元][×*＊÷+＋/](?!×))[^,、;()元付还偿]{0,14}\Z"
)
_AFTER_A_RATE = re.compile(
    r"[ )]*(?:作?为(?:计算|计息)?(?:基|本|限|标准)|[×*＊÷+＋/／=＝]|[xX]\d|的?(?:范围|限额|额度)|的?标准|计[算息付]|中的|每[日天]"
    r"|的[^,、;()]{0,14}(?:利息|违约金|损失|滞纳金|罚息|费|%|％)|[自从按][^,;]{0,60}?(?:利率|计[算息付]))"
)
_ALREADY_PAID = re.compile(r"(?:扣[除减]|抵[扣减除]|[冲折]抵|减去|除去|已经?|先行|先期|含|包括)[^,;元]{0,30}\Z")
_STILL_OWED = re.compile(
    r"(?:[尚还仍][应需须]|实际|[尚下][欠余]|余[款额下]|剩余|[再实][支给赔]?付|后,?应|[%％],?(?:即|计|为))[^,;元]{0,60}\Z"
)
_TOTAL = re.compile(r"(?:[合共总小]计|共|总额|计)[^,;元]{0,10}\Z")
_BREAKDOWN = re.compile(r"其中|包[括含]|,(?:分别)?发还")
_ACCRUED = re.compile(r"(?:利息|罚息|复利|违约金|滞纳金|费用?|损失)(?:[为计是:]|共计|合计|暂计为?)*\Z")
# Courts round each head, so that a total may be off by some fen.
_ROUNDING = 0.051


class _Sum(NamedTuple):
    written: re.Match[str]
    amount: float | None
    before: str  # Since the last sum, or the start of the sentence.
    gross: "_Sum | None" = None  # The one sum of which this is what remains.


def read_awards(ruling: Excerpt, names: Iterable[str]) -> tuple[list[Fields], list[Fields]]:
    """The awards and the court's fees. `names` are the parties', which may end in a figure, as 王某1 does."""
    known = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True))) or "(?!)"
    stretches = items(ruling)
    ruling = ruling.less(re.compile(known), PARTY).less(_LATE_PAYMENT)
    main = ruling.without(ruling.brackets())
    awards, fees = list[Fields](), list[Fields]()
    for start, end in stretches:
        if first_fee := _FEES_START.search(main.text, start, end):
            fees += _fees(ruling, main, first_fee.start(), end)
            end = first_fee.start()
        awards += _awards(ruling, main, start, end, bool(awards))
    return awards, fees


def _awards(ruling: Excerpt, main: Excerpt, start: int, end: int, has_awarded: bool) -> Iterator[Fields]:
    """One item's. Who guarantees a sum that was already awarded is ordered no new one."""
    ordered = list[_Sum]()
    has_ordered = False
    for sentence in _SENTENCE.finditer(main.text, start, end):
        verb = _ORDERS.search(sentence[0])
        has_ordered = has_ordered or bool(verb)
        if (
            not has_ordered
            or _ORDERS_NOTHING_NEW.search(sentence[0].partition("元")[0])
            or _FORFEITS.search(sentence[0])
            or ((has_awarded or ordered) and _GUARANTEES.search(sentence[0]))
        ):
            continue
        sums = list(_sums(main.text, *sentence.span()))
        # "The loss is 5,000, of which the defendant pays 3,000" orders only the second.
        after = [own for own in sums if verb and own.written.start() > sentence.start() + verb.start()]
        _keep_due(after or sums, ordered)
        if not any(_ACCRUED.search(own.before) and "息" in own.before for own in sums):
            ordered += _accrued(ruling, main, *sentence.span())
    for own in sorted(ordered, key=lambda own: own.written.start()):
        named = own.gross or own
        start, end = named.written.span()
        head = head_of(main if main.text[start] != " " else ruling, start - len(named.before), start, end)
        yield _award(ruling, own.written) | {"head": head}


def _sums(text: str, start: int, end: int) -> Iterator[_Sum]:
    """Those that are neither a rate, a ceiling nor what interest runs on."""
    for written in quantities.SUM.finditer(text, start, end):
        before, start = text[start : written.start()], written.end()
        if not (
            _BEFORE_A_RATE.search(before[-20:]) and not before.endswith(("=", "＝", "即"))
        ) and not _AFTER_A_RATE.match(text, start, end):
            yield _Sum(written, quantities.amount(written), before)


def _keep_due(sums: list[_Sum], due: list[_Sum]) -> None:
    """Add `sums` to `due`, so that each yuan is in it once: not also as a total, a part, or before a deduction."""
    has_deduction = False
    for own in sums:
        before = own.before[-70:]
        if due and _STILL_OWED.search(before) and (has_deduction or re.search("扣|抵|[%％]", before)):
            due[:] = [own._replace(gross=due[0] if len(due) == 1 else None)]
        elif _ALREADY_PAID.search(before) and not re.search(rf"(?:{PAYS}).*已|后", before.rpartition(",")[2]):
            has_deduction = True
        elif due and _BREAKDOWN.search(before):
            return
        elif not _restates(own, due):
            due.append(own)


def _restates(own: _Sum, earlier: list[_Sum]) -> bool:
    if not (earlier and own.amount):
        return False
    totals = list(accumulate(other.amount or 0 for other in reversed(earlier[-40:])))
    is_total = bool(_TOTAL.search(own.before[-16:]))
    is_bare = bool(
        re.fullmatch(
            r"[ ,、。;]*(?:以上|上述|前述|[两二三四五六]项|本息|款项|费用|各项|损失)*,?(?:[合共总]计|共)[为:]?",
            own.before,
        )
    )
    return is_bare or any(abs(total - own.amount) < _ROUNDING for total in totals[1:] if is_total)


def _accrued(ruling: Excerpt, main: Excerpt, start: int, end: int) -> Iterator[_Sum]:
    """Interest that is ordered without a figure, and that a bracket then puts at so much up to a date."""
    for bracket in re.compile(r"(?<=[息金利失费用等]) {8,}").finditer(main.text, start, end):
        for own in _sums(ruling.text, *bracket.span()):
            if _ACCRUED.search(own.before[-20:]) and not _ALREADY_PAID.search(own.before[-40:]):
                yield own


def _fees(ruling: Excerpt, main: Excerpt, start: int, end: int) -> Iterator[Fields]:
    """Each fee as it is finally charged. How the parties share it, and repay each other, adds none."""
    seen = set[tuple[str, float | None]]()
    for fee in _FEE_SUM.finditer(main.text, start, end):
        if not (written := quantities.SUM.match(main.text, fee.end())) or re.search(
            "[负承]担|[支给]付|退", main.text[max(fee.start() - 8, start) : fee.end()].rpartition(",")[2]
        ):
            continue
        halved = _HALVED.match(ruling.text, written.end(), end)
        written = (halved and quantities.SUM.match(ruling.text, halved.end())) or written
        if (key := (main.text[max(fee.start() - 4, 0) : fee.end("fee")], quantities.amount(written))) not in seen:
            seen.add(key)
            yield _award(ruling, written) | {"head": ruling.found(fee["fee"], *fee.span("fee"))}


def _award(ruling: Excerpt, written: re.Match[str]) -> Fields:
    amount = ruling.found(quantities.amount(written), *written.span())
    return {"amount": amount, "currency": amount._replace(value=quantities.currency(written))}
