"""Elements of an offence that a Chinese text denies, such as the violence in 没有使用暴力.

Negation alone is no guide, since an omission is often the offence itself, as in 没有许可证 or 未支付工资. So only the
elements listed here count: those by which lawyers tell an offence from its neighbour.
"""

import re
from collections.abc import Iterable
from itertools import repeat

_DENIALS = "没有|没|并未|从未|未曾|未|不曾|不存在|不具有|并非|不是|并无|无(?=[暴非主故证任])|不(?=明?知[道情])"
# 有没有 and 是不是 are questions. That is checked after the first character, so that the search can skip to those.
_DENIAL = "|".join(f"{denial[0]}(?<![有是].){denial[1:]}" for denial in _DENIALS.split("|"))
DENIAL_STARTS = frozenset(denial[0] for denial in _DENIALS.split("|"))
_NEGATIVES = "没未不非无"  # Each denial has one of these, and they are far quicker to look for.
_ELEMENTS = "|".join(
    (
        "暴力|威胁|胁迫|恐吓|强迫|强行|逼迫|要挟|殴打|打[人他她过伤]|动[过]?手|还手|伤[人害]|受伤|杀[人害]|捆绑|拘禁|扣押",
        "[持带拿动][刀枪械]|凶器|[轻重]伤|死亡|伤亡|死人|撞[人到伤死]|事故(?![责认现])|逃逸|逃跑|潜逃|卷[走款]|挥霍",
        "抢|偷|盗窃|骗|虚构|冒充|伪造|勒索|索要|[收拿][过]?(?:钱|好处)|好处费|[牟营获盈]利|抽[头成水]|非法占有|据为己有",
        "[喝饮][过]?酒|吸毒|贩卖|转卖|出售|性关系|入户|故意(?=[,，。；]|的)",
    )
)
# The element follows closely: 没有对被害人使用暴力. What is joined to it is denied too: 没有殴打或者威胁.
_DENIED = re.compile(
    rf"(?:{_DENIAL})(?![经遂果成满能想料等多几办还付给退到])(?:(?![就便却而但即遂后被]|就是)[\u4e00-\u9fff]|被害人){{0,6}}?"
    rf"(?:{_ELEMENTS})(?:(?:[、或和及]|或者|手段|行为|以及)*(?:{_ELEMENTS}))*"
)


def denies(text: str, places: Iterable[int]) -> bool:
    """Whether the denial of an element starts at one of `places`. Trying a few is quicker than a search."""
    return any(map(_DENIED.match, repeat(text), places))


def without_denials(text: str) -> str:
    """The text with spaces in place of each denied element, so that offsets stay.

    Example:
        >>> without_denials("他没有使用暴力，也没有许可证")
        '他      ，也没有许可证'
    """
    if not any(negative in text for negative in _NEGATIVES):
        return text
    return _DENIED.sub(lambda denied: " " * len(denied[0]), text)
