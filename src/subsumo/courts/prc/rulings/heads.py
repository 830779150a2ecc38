"""What a sum is for, in the ruling's own words: 借款本金, 医疗费, 经济损失."""

import re

from subsumo.courts.found import Found
from subsumo.courts.prc.excerpt import Excerpt

# Stands for each character of a party's name.
PARTY = "□"
PAYS = (
    "支付|给付|偿还|返还|归还|退还|赔偿|赔付|清偿|偿付|付清|还清|付给|退赔|退回|退给|补偿|缴纳|交纳|补缴|补发|发放"
    "|理赔|退付|交付|补足"
)

_NOUN_GOES_ON = "(?![金款费]|责任|限额|损失费)"
_LEAD = re.compile(
    rf".*(?:(?:{PAYS}|承担|负担){_NOUN_GOES_ON}(?!的)给?|{PARTY}|公司(?!的)|[支分]行|委员会|中心|事务所"
    r"|\d年度?的?|[,;:。(]|日止?的?|期间的?|月份?的|[原被]告人?(?!人)|上诉人)"
)
_OPENING = re.compile(
    r"(?:[ 、及和与并的其等)]|以及|所欠的?|[尚拖下]欠的?|继续|单独|退[出缴](?!的)|[在对][^,]{2,30}?的|剩余的?|余[款额]"
    r"|因[^,]{2,30}?(?:造成|产生|所?受到?|支[出付])的|[一二三四五六七八九十]+、|\d+[、.])*+"
)
_CLOSING = re.compile(r"(?:[ ,:为计是等的各即]|[合共总]计|共|暂计|人民币|金额|每[人月年]|[\d.]+[=＝]|中)*+\Z")
_NAMES_SOMEONE = re.compile(
    r"被害|受害|某|^(?!各项|其[他它余])[^、等费]{2,3}(?:经济损失|涉案)|为(?:标准|基数)|给|向|由|于|判决|\d"
)
_COMMON = re.compile(
    r"(?:各项)?(?:经济|物质|财产)?损失|(?:借款|贷款|透支)?本[金息]|(?:逾期)?利息|罚息|复利|违约金|滞纳金|违法所得|赃款"
    r"|工资|租金"
    r"|[货借欠贷价]款|(?:医疗|误工|护理|抚养|赡养|服务|丧葬|生活|物业)费"
)
_A_HEAD = re.compile("[款费金息失资酬额得税偿助贴遇租利益价用险债薪]")
_AFTER = re.compile(
    r"(?:[/／][月年人]){0,2}的?(?:标准)?(?:支付|给付)?([^,;。、 及和并给至于予□元]{0,8}?(?:[款费金息]|损失|工资))"
    r"(?=[,;。、 及和并给]|\Z)"
)
_UP_TO_A_DATE = re.compile(r"(利息|罚息|复利|违约金|滞纳金)已?暂?[计算]+至[^,]{4,12}日止?的?(?:为|共?计)\Z")
_PERIOD = re.compile(r"每个?[月年]|每季度")


def head_of(ruling: Excerpt, floor: int, start: int, end: int) -> Found | None:
    """The head of the sum from `start` to `end`, which is not before `floor`. An instalment's has its period."""
    text, floor = ruling.text, max(floor, start - 150)
    period = _PERIOD.search(text, floor, start)
    last = min(match.start() for match in _CLOSING.finditer(text, floor, start))
    first = lead.end() if (lead := _LEAD.match(text, floor, last)) else floor
    first = opening.end() if (opening := _OPENING.match(text, first, last)) else first
    if _NAMES_SOMEONE.search(text, first, last) or not _A_HEAD.search(text, first, last):
        common = _COMMON.search(text, first, last)
        first = common.start() if common else last
    if accrued := _UP_TO_A_DATE.search(text, floor, start):
        first, last = accrued.span(1)
    if last - first < 2:
        if not (after := _AFTER.match(text, end)):
            return None
        first, last = after.span(1)
    head = text[first:last].replace(" ", "")
    return ruling.found(period[0] + head if period and period[0] not in head else head, first, last)
