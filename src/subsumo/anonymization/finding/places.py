"""Chinese places and addresses, read as a chain of units: 某省, 某县, 某路, 12号, 301室."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_LARGE = "省|自治区|自治州|特别行政区|市"
_SMALL = (
    "自治县|县|社区|小区|开发区|区|旗|镇|乡|街道|村|屯|庄|寨|大道|路|街|巷|弄|胡同|花园|家园|苑|大厦|公寓|广场|新城"
    "|山庄|"
    "宾馆|酒店|旅[馆社]|网吧|超市|商场|市场|饭店|会所|KTV|中学|小学|厂|矿"
)
_NUMBERED = "号楼|号院|号房|号|栋|幢|座|单元|房间|室|房|楼|层|组|队|社|排|门|户|期|段|弄"
_UNIT = re.compile(
    rf"(?P<numbered>(?:[A-Za-z]?[\d×*Xx]{{1,5}}(?:[-－—附][\d]{{1,4}}){{0,3}}|[A-Za-z]|[一二三四五六七八九十]{{1,3}})"
    rf"(?:{_NUMBERED}))"
    rf"|(?P<small>{_SMALL})|(?P<large>{_LARGE})"
)
# A place's name starts after the last of these.
_BEFORE_A_NAME = re.compile(
    r".*(?:[^\u3400-\u9fff×*]|位于|出生于?|户籍所?在?地?|[居暂租现家]?住[址所]?地?|地址|来到|窜至|行驶|驾驶|附近"
    r"|前往|途经|经过|羁押|指控|被告人?|原告|"
    r"机关|[辩供诉]称|[本该][市县区]|[在到至于从往沿与及的了系是为被由对将把该本其某经去回离等]"
    r"|(?<![太永中仁共泰人民协])和(?!平)"
    r"|(?<!方)向(?!阳)|(?<=\d)[年月日时分]许?)"
)
_LONGEST_NAME = 7
_PART_OF_A_NAME = re.compile("[东西南北中新大][路街村区]|工业[园区]+")
_TO_A_ROOM = ("栋", "幢", "单元", "室", "号楼", "房间", "号房", "房")


class Unit(NamedTuple):
    """`size` is "large" for a province or a city, "small" for a place in one, and "numbered" for a door or a room."""

    start: int
    end: int
    size: str


def chains_in(text: str) -> Iterator[list[Unit]]:
    """Each run of units that names a place."""
    chain: list[Unit] = []
    for ending in _UNIT.finditer(text):
        floor = chain[-1].end if chain else 0
        if ending.start() == floor and chain and not ending["numbered"] and not ending["large"]:
            # The name has an ending in it, as 石家庄路 has.
            chain[-1] = chain[-1]._replace(end=ending.end(), size="small")
            continue
        if ending.start() == floor and chain and ending["large"]:
            chain[-1] = chain[-1]._replace(end=ending.end(), size="large")
            continue
        if unit := _unit(text, ending, floor, is_in_a_chain=bool(chain)):
            if chain and unit.start > floor:
                yield chain
                chain = []
            chain.append(unit)
    if chain:
        yield chain


def _unit(text: str, ending: re.Match[str], floor: int, *, is_in_a_chain: bool) -> Unit | None:
    import rjieba

    reach = max(ending.start() - _LONGEST_NAME, floor)
    before = _BEFORE_A_NAME.match(text, reach, ending.start())
    start = before.end() if before else reach
    follows = is_in_a_chain and start == floor
    if ending["numbered"]:  # An estate's name may have no ending: 人民路锦绣华庭3栋.
        is_a_building = ending[0].endswith(("栋", "幢", "号楼")) and start < ending.start()
        return Unit(start, ending.end(), "numbered") if follows or is_a_building else None
    words = rjieba.tag(text[start : ending.end() + 1], False)
    if len(words[-1][0]) > 1 and ending.end() < len(text) and words[-1][1] != "ns" and not follows:
        return None  # The ending starts another word, as 路 does in 路过.
    words = rjieba.tag(text[start : ending.end()], False)
    last, part = words[-1]
    is_everyday = last != ending[0] and part not in ("ns", "nr", "nz", "nt") and not _PART_OF_A_NAME.fullmatch(last)
    while (
        not follows
        and len(words) > 2
        and len(words[0][0]) > 1
        and words[0][1] in ("v", "d", "p", "c", "r", "t", "f", "n")
    ):
        start += len(words.pop(0)[0])
    is_named = ending.start() - start > 1 or (ending.start() > start and (follows or part == "ns"))
    if not is_named or (is_everyday and not (follows and len(words) == 1)):
        return None
    return Unit(start, ending.end(), ending.lastgroup or "")


def reaches_a_room(text: str, chain: list[Unit]) -> bool:
    return len(chain) > 1 and any(unit.size == "numbered" and text.endswith(_TO_A_ROOM, 0, unit.end) for unit in chain)
