"""The sums that a PRC ruling orders paid, returned or forfeited, and the court's fees."""

import re
from collections.abc import Iterable, Iterator

from subsumo.courts.found import Fields, Found
from subsumo.courts.prc.excerpt import Excerpt
from subsumo.courts.prc.rulings import quantities
from subsumo.courts.prc.rulings.heads import PARTY, PAYS, head_of
from subsumo.courts.prc.rulings.operative import items
from subsumo.courts.prc.rulings.sums import MOST_PARTS, Sum, keep_due, restates, sums_in

_FEE = (
    r"(?:案件)?受理费用?|案件受理(?=\d)|诉讼费用?|(?:财产|诉讼|诉前)?保全(?:申请)?费|公告(?:送达)?费|申请费|反诉费"
    r"|上诉费|鉴定费"
    r"|评估费|邮寄费"
)
_FEES_START = re.compile(
    r"(?:\A|(?<=[。;,、)]))[^。;,元]{0,14}?(?:受理费|诉讼费|诉讼收费)"
    r"|(?<=[。;])(?:本案)?(?:财产)?(?:保全|公告|鉴定)费(?=[^。]{0,80}[负承]担)|(?:本案|案件)+受理[费\d]"
)
_FEE_SUM = re.compile(
    rf"(?P<fee>{_FEE})(?:[^。;,\d元]{{0,12}}?|,(?=[^。;,\d元]{{0,12}}减半)[^。;,\d元]{{2,18}}?)"
    r"(?=(?:人民币)?[\d一二三四五六七八九十])"
)
_HALVED = re.compile(r"[^。;元]{0,24}?(?:减半|实[际收])[^。;\d元]{0,10}?(?=(?:人民币)?[\d一二三四五六七八九十])")
_LATE_PAYMENT = re.compile(r"(?:如|若|逾期|义务人|负有)[^。;]{0,60}?[未不][^。]{0,200}?加倍[^。]*")
_SENTENCE = re.compile(r"[^。;]+")
_ORDERS = re.compile(rf"{PAYS}|承担|负担|给(?=[原被{PARTY}])|分得|付|退出|履行")
_OPENS_NO_ORDER = re.compile(
    r"驳回|优先清偿|追偿|[无不][须需予用应](?:再|向[^,]{1,30})?(?:支付|给付|赔偿|承担)|^[^,]{0,4}(?:如|若)"
)
_NO_ORDER = re.compile(r"优先受偿|(?:抵[扣作缴]|[折冲充]抵)[^,]{0,12}罚金|不予支持|争议标的")
_GUARANTEES = re.compile(r"(?:对|就).{0,200}?承担[^,]{0,4}?(?:连带|共同|补充|保证)")
_ACCRUED = re.compile(
    r"(?:(?:利息|罚息|复利|违约金|滞纳金|费用?|损失)(?:[为计是:]|共计|合计|暂计为?)*"
    r"|暂?[计算]+至[^,]{4,12}日止?的?(?:为|共?计))\Z"
)
_SENTENCES = re.compile("判处|决定[^,。;]{0,4}执行|合并执行|并处")
_COMBINES = re.compile(".{0,600}(?:决定|合并)[^,。;]{0,4}执行")
_CONFISCATES = re.compile("没收其?(?:个人)?(?:部分)?财产计?")
# What becomes of the proceeds of a crime. The first that matches is the head, since recovered money may be returned.
_SEIZES = re.compile("没收|[追收退]缴|上缴|上交国库|发还|(?:扣押|冻结|在案|退出)[^。;]{0,120}?[返退]还")
_FATES = re.compile("退赔"), re.compile("[发返退]还"), re.compile("没收"), re.compile("[追收退上]缴(?!单位)|上交")


def read_awards(ruling: Excerpt, names: Iterable[str]) -> tuple[list[Fields], list[Fields]]:
    """The awards and the court's fees. `names` are the parties', which may end in a figure, as 王某1 does."""
    stretches = items(ruling)
    ruling = ruling.masked(names, PARTY, PARTY).less(_LATE_PAYMENT)
    main = ruling.without(ruling.brackets())
    due, awards, fees = list[Sum](), list[Fields](), list[Fields]()
    for start, end in stretches:
        if first_fee := _FEES_START.search(main.text, start, end):
            fees += _fees(ruling, main, first_fee.start(), end)
            end = first_fee.start()
        awards += _confiscated(main, start, end)
        ordered, fates = _ordered(ruling, main, start, end, due)
        due += ordered
        for own in ordered:
            head = fates.get(own.written.start()) or _head(ruling, main, own.gross or own, start)
            awards.append(_award(ruling, own.written) | {"head": head})
    return awards, fees


def _ordered(
    ruling: Excerpt, main: Excerpt, start: int, end: int, earlier: list[Sum]
) -> tuple[list[Sum], dict[int, Found]]:
    """One item's sums, and by their offsets what becomes of those that are proceeds of a crime."""
    ordered, fates, has_ordered = list[Sum](), dict[int, Found](), False
    for sentence in _SENTENCE.finditer(main.text, start, end):
        words, verb = sentence[0], _ORDERS.search(sentence[0])
        fate = _fate(main, *sentence.span())
        has_ordered = has_ordered or bool(verb)
        if ordered and words.startswith("其中"):
            break
        # Who guarantees a sum that was already awarded is ordered no new one.
        if not (has_ordered or fate) or _orders_nothing(words) or ((earlier or ordered) and _GUARANTEES.search(words)):
            continue
        sums = list(sums_in(main.text, *sentence.span()))
        if sums and restates(sums[0], [*earlier[-MOST_PARTS:], *ordered[-MOST_PARTS:]]):
            del sums[0]
        if fate:
            fates |= {own.written.start(): fate for own in sums}
            keep_due(sums, ordered, counts_paid="扣除" not in words)
            continue
        # "The loss is 5,000, of which the defendant pays 3,000" orders only the second.
        after = [own for own in sums if verb and own.written.start() > sentence.start() + verb.start()]
        keep_due(after or sums, ordered)
        if not any("息" in own.before and _ACCRUED.search(own.before[-30:]) for own in sums):
            ordered += _accrued(ruling, main, *sentence.span())
    return sorted(ordered, key=lambda own: own.written.start()), fates


def _orders_nothing(sentence: str) -> bool:
    return bool(
        _OPENS_NO_ORDER.search(sentence.partition("元")[0]) or _NO_ORDER.search(sentence) or _SENTENCES.search(sentence)
    )


def _fate(main: Excerpt, start: int, end: int) -> Found | None:
    if not _SEIZES.search(main.text, start, end):
        return None
    word = next(filter(None, (fate.search(main.text, start, end) for fate in _FATES)))
    return main.found(word[0], *word.span())


def _confiscated(main: Excerpt, start: int, end: int) -> Iterator[Fields]:
    """The penalty of confiscating property, where it has a figure. A combined sentence restates each count's."""
    if not _CONFISCATES.search(main.text, start, end):
        return
    for sentence in re.compile("[^。]+").finditer(main.text, start, end):
        combined = _COMBINES.match(main.text, sentence.start(), end)
        for penalty in _CONFISCATES.finditer(
            main.text, combined.end() if combined else sentence.start(), sentence.end()
        ):
            if _SENTENCES.search(sentence[0]) and (written := quantities.SUM.match(main.text, penalty.end())):
                yield _award(main, written) | {"head": main.found("没收财产", *penalty.span())}
        if combined and combined.end() <= sentence.end():
            return


def _head(ruling: Excerpt, main: Excerpt, own: Sum, floor: int) -> Found | None:
    """Its own words, or else the verb that says it is compensation."""
    start, end = own.written.span()
    named = head_of(main if main.text[start] != " " else ruling, start - len(own.before), start, end)
    verb = re.compile("(?s:.*)(退赔|赔偿|补偿)").match(main.text, max(floor, start - 300), start)
    return named or (verb and main.found(verb[1], *verb.span(1)))


def _accrued(ruling: Excerpt, main: Excerpt, start: int, end: int) -> Iterator[Sum]:
    """Interest that is ordered without a figure, and that a bracket then puts at so much up to a date."""
    for bracket in re.compile(r"(?<=[息金利失费用等]) {8,}").finditer(main.text, start, end):
        for own in sums_in(ruling.text, *bracket.span()):
            if _ACCRUED.search(own.before[-30:]) and not re.search("已|扣|含|包括", own.before[-40:]):
                yield own


def _fees(ruling: Excerpt, main: Excerpt, start: int, end: int) -> Iterator[Fields]:
    """Each fee as it is finally charged. Their total, how the parties share it, and repay each other, add none."""
    seen = set[tuple[str, float | None]]()
    for fee in _FEE_SUM.finditer(main.text, start, end):
        clause = main.text[max(fee.start() - 8, start) : fee.end()].rpartition(",")[2]
        is_no_fee = re.search("[负承]担|[支给]付|退", clause) or (seen and re.search("[合共]计.*费", clause))
        if is_no_fee or not (written := quantities.SUM.match(main.text, fee.end())):
            continue
        halved = _HALVED.match(ruling.text, written.end(), end)
        written = (halved and quantities.SUM.match(ruling.text, halved.end())) or written
        if (key := (main.text[max(fee.start() - 4, 0) : fee.end("fee")], quantities.amount(written))) not in seen:
            seen.add(key)
            yield _award(ruling, written) | {"head": ruling.found(fee["fee"], *fee.span("fee"))}


def _award(ruling: Excerpt, written: re.Match[str]) -> Fields:
    amount = ruling.found(quantities.amount(written), *written.span())
    return {"amount": amount, "currency": amount._replace(value=quantities.currency(written))}
