"""The names of PRC laws and of the Convention's protocols, as judgments cite them and as people type them."""

import re
import unicodedata

from subsumo.text.normalisation import normalised

CRIMINAL_LAW = "刑法"

_SHORT_NAMES = {
    "民诉法": "民事诉讼法",
    "刑诉法": "刑事诉讼法",
    "行诉法": "行政诉讼法",
    "消法": "消费者权益保护法",
    "消保法": "消费者权益保护法",
    "道交法": "道路交通安全法",
    "交通安全法": "道路交通安全法",
    "侵权法": "侵权责任法",
    "破产法": "企业破产法",
    "道路安全法": "道路交通安全法",
    "食安法": "食品安全法",
    "刑法典": CRIMINAL_LAW,
    "民诉法解释": "最高人民法院关于适用民事诉讼法的解释",
    "民诉解释": "最高人民法院关于适用民事诉讼法的解释",
    "刑诉法解释": "最高人民法院关于适用刑事诉讼法的解释",
    "刑诉解释": "最高人民法院关于适用刑事诉讼法的解释",
}
# Laws that lawyers name without 《》. Any other needs the brackets, or 中华人民共和国 before it.
_WELL_KNOWN = (
    "刑法 宪法 民法典 民法通则 民法总则 民事诉讼法 刑事诉讼法 行政诉讼法 合同法 劳动合同法 劳动法 物权法 担保法 婚姻法 "
    "继承法 侵权责任法 公司法 保险法 票据法 证券法 海商法 商标法 专利法 著作权法 仲裁法 监察法 企业破产法 产品质量法 "
    "食品安全法 消费者权益保护法 道路交通安全法 治安管理处罚法 行政处罚法 国家赔偿法 反不正当竞争法 "
    "社会保险法 土地管理法"
)
BARE_NAME = "|".join(sorted([*_WELL_KNOWN.split(), *_SHORT_NAMES], key=len, reverse=True))

# With the slips that real judgments have, such as 中华人民共和 and 中国人民共和国.
_STATE = re.compile("中[华国].{1,3}?[共公]和国|中?华?人民共?和国|中华人民共[和国]|^我国|^中华(?=.{2,8}法$)")
_SUPREME_COURT = re.compile("^最高(?:人?法)?院|^最高法(?=关于)")
_NEXT_ISSUER = re.compile("(?<=[院部])[,和]?(?=(?:最高人民检察院|公安部|司法部|国家安全部)(?:.{0,20}关于))")
_EDITION = re.compile(r"\((?:\d{4}年?)?(?:修正本?|修订版?|修改)?\)$")
_LAW_ENDING = re.compile(
    r"(?:法|法典|通则|总则|条例|规定|解释|意见|决定|批复|答复|解答|复函|通知|纪要|细则|规则|标准|规范|修正案|修正|公约|[总分]则)"
    r"(?:\([^()]{1,12}\)|[一二三四五六]){0,2}$"
)

# Word processors leave any white space between words, and zero-width characters too.
SPACE = r"[\s\u200b-\u200d\u2060\ufeff]"

_ORDINALS = (
    "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth"
    "|eleventh|twelfth|thirteenth|fourteenth|fifteenth|sixteenth"
)
PROTOCOL = (
    rf"(?i:Protocol{SPACE}*+\(?(?:(?:No|Nr|N°|Nº|number){SPACE}*+\.?{SPACE}*+)?(?P<protocol>\d{{1,2}}+)(?!\d)\)?"
    rf"|(?P<ordinal>{_ORDINALS}|\d{{1,2}}(?:st|nd|rd|th)|additional){SPACE}++(?:additional{SPACE}++)?Protocol"
    rf"(?!{SPACE}*+(?:No|I\b)))"
)


def law_name(title: str) -> str:
    """A PRC law as ids name it: no 中华人民共和国, inner brackets or year of revision, and never an abbreviation."""
    plain = re.sub(r"[《》〈〉“”\"]|&[lg]t;+", "", unicodedata.normalize("NFKC", normalised(title)))
    name = _EDITION.sub("", _STATE.sub("", plain)).strip("、,")
    name = _NEXT_ISSUER.sub("、", _SUPREME_COURT.sub("最高人民法院", name))
    name = re.sub("(?<=法)[总分]则$", "", name) if name != "民法总则" else name
    return _SHORT_NAMES.get(name, name)


def is_law(name: str) -> bool:
    """Contracts and insurance terms have numbered articles too."""
    return bool(_LAW_ENDING.search(name)) or name.startswith(("最高", "关于"))


def protocol_number(found: re.Match[str]) -> int:
    """The protocol that a match of `PROTOCOL` names. The Additional Protocol is the first."""
    written = (found["protocol"] or found["ordinal"]).lower()
    ordinals = _ORDINALS.split("|")
    return ordinals.index(written) + 1 if written in ordinals else int(re.sub(r"\D", "", written) or 1)
