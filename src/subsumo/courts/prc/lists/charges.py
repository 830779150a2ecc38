"""The official charges of the Criminal Law, and those of which a ruling convicts."""

import re
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from subsumo.courts.prc.normalisation import squeeze
from subsumo.formats.packaged import packaged_rows

_CONVICTS = re.compile(r"犯([^,;。犯]{2,40}?罪|[^,;。]{2,20}犯罪[^,;。]{2,12}罪)(?:\([^()]{1,8}\))?[,、;]")
# Names that were replaced when an offence was amended. A shortened name, such as 贩卖毒品罪, needs no entry.
_FORMER_NAMES = {
    "强制猥亵、侮辱妇女罪": "强制猥亵、侮辱罪",
    "非法获取公民个人信息罪": "侵犯公民个人信息罪",
    "出售、非法提供公民个人信息罪": "侵犯公民个人信息罪",
    "非法猎捕、杀害珍贵、濒危野生动物罪": "危害珍贵、濒危野生动物罪",
    "非法收购、运输、出售珍贵、濒危野生动物、珍贵、濒危野生动物制品罪": "危害珍贵、濒危野生动物罪",
    "非法采伐、毁坏国家重点保护植物罪": "危害国家重点保护植物罪",
    "非法收购、运输、加工、出售国家重点保护植物、国家重点保护植物制品罪": "危害国家重点保护植物罪",
    "伪造、变造居民身份证罪": "伪造、变造、买卖身份证件罪",
    "欺诈发行股票、债券罪": "欺诈发行证券罪",
    "徇私舞弊低价折股、出售国有资产罪": "徇私舞弊低价折股、出售公司、企业资产罪",
}


class OfficialCharge(NamedTuple):
    """A charge's name, and the article and paragraph that define it."""

    name: str
    article: str
    paragraph: int


@cache
def official_charges() -> dict[str, OfficialCharge]:
    """The charges of the law as amended in 2023, by name."""
    rows = packaged_rows(__package__, "charges.tsv")
    return {name: OfficialCharge(name, article, int(paragraph)) for name, article, paragraph in rows}


def official_charge(written: str, cited: Collection[str] = ()) -> OfficialCharge | None:
    """The charge that a court's name stands for, if any.

    A court names only the acts that it found, as 贩卖毒品罪 of 走私、贩卖、运输、制造毒品罪. Where that fits several
    charges, one of the `cited` articles is preferred, and then the shortest name.
    """
    charges = official_charges()
    if written in charges:
        return charges[written]
    parts = re.compile(".*?".join(map(re.escape, written.replace("、", ""))))
    names = {name: name for name in charges} | _FORMER_NAMES
    fitting = [(name, charges[current]) for name, current in names.items() if parts.search(name)]
    return min(fitting, key=lambda pair: (pair[1].article not in cited, len(pair[0])), default=("", None))[1]


def convictions(ruling: str, cited: Collection[str]) -> list[OfficialCharge]:
    """The charges that a ruling names, once each."""
    found = (official_charge(name, cited) for name in dict.fromkeys(_CONVICTS.findall(squeeze(ruling))))
    return list(dict.fromkeys(filter(None, found)))
