"""What Chinese names look like: surnames, masked names, and the words that introduce a role or another name."""

import re

from subsumo.entities.people.person import Role
from subsumo.text.surnames import COMPOUND_SURNAMES, OTHER_SURNAMES, PLAIN_SURNAMES

SURNAME = rf"(?:{COMPOUND_SURNAMES}|[{PLAIN_SURNAMES}{OTHER_SURNAMES}])"
# Words of legal texts that look like names, and that the segmenter's dictionary mostly takes for names.
NOT_NAMES = frozenset(
    [
        "牟利",
        "许可",
        "许可证",
        "从宽",
        "申请书",
        "申请人",
        "通知书",
        "钱财",
        "和正",
        "常人",
        "陈述",
        "查明",
        "司法",
        "麻古",
        "麻果",
        "海洛因",
        "白粉",
        "付清",
        "阿姨",
        "支付宝",
        "高速",
        "黄金",
        "东向西",
        "西向东",
        "南向北",
        "北向南",
        "左前方",
        "右前方",
        "张权利",
        "曾用名",
        "马路",
        "余款",
        "毛重",
        "罗列",
        "范围",
        "宣判",
        "孙子",
        "孙女",
    ]
)
# A Chinese character, or any other letter beyond the Latin and Greek ones. It compiles far faster than a range.
CHARACTER = r"[^\W\d\x00-\u03ff]"
STEMS = "甲乙丙丁戊己庚辛壬癸"
MASK = "某×xX*＊"
# A number after a masked name belongs to it, unless it counts something.
ORDINAL = rf"(?:[{STEMS}](?!基|方)|\d{{1,2}}(?![\d.,．:：%年月日时万千百元克个人次名包台部辆条只张岁周余多]))"
MASKED = re.compile(
    rf"(?:{COMPOUND_SURNAMES}|[^{MASK}])?(?:[{MASK}]+[{STEMS}一二三四五六七八九十A-Z]?\d*|[甲乙丙丁])|[{STEMS}]某"
)

_BENCH = "(?:代理?|助理|见习)?审判[长员]|人民陪审员|陪审员|(?:主审|承办)?法官(?!助理)|执行员"
_CLERKS = "(?:代理?|见习|实习)?书记员|法官助理|速录员"
ROLE_WORDS = {
    Role.DEFENDANT: "(?:原审|一审)?被告人?|犯罪嫌疑人|罪犯|被执行人",
    Role.LITIGANT: "原告人?|第三人|被?上诉人|自诉人|被?申[请诉](?:执行)?人",
    Role.JUDGE: _BENCH,
    Role.CLERK: _CLERKS,
    Role.PROSECUTOR: "(?:代理|助理)?检察[员官长](?:助理)?|公诉人",
    Role.LAWYER: "辩护人|律师",
    Role.WITNESS: "(?<![保见认签公])证人",
    Role.OTHER: "[被受]害人|同案[犯人]|案外人|法定代[表理]人|(?:委托|诉讼)+代理人|担保人|保证人|经营者|负责人",
}
ROLE_WORD = re.compile("|".join(f"(?P<{role.name}>{words})" for role, words in ROLE_WORDS.items()))

# In a signature, the characters of titles and names are spaced out so that the lines align.
_SIGNS = "|".join(
    " {0,4}".join(title)
    for title in (
        *("代理审判长", "代理审判员", "助理审判员", "代审判员", "审判长", "审判员", "人民陪审员", "陪审员", "执行员"),
        *("法官助理", "代理书记员", "见习书记员", "实习书记员", "代书记员", "书记员", "速录员"),
    )
).replace(" ", r"[^\S\n]")
_NAME_CHARACTER = rf"(?:{CHARACTER}|[·{MASK}])"
_AFTER_A_SIGNATURE = rf"{_SIGNS}|[二一][〇○零O0oОΟ九]|\d|本件|附"
SIGNATURE = re.compile(
    rf"(?P<title>(?=[代助审人陪执法见实书速])(?:{_SIGNS}))(?:[(（]兼[)）])?[:：]?\s{{0,8}}(?P<name>"
    rf"(?:(?!{_AFTER_A_SIGNATURE}){_NAME_CHARACTER}){{2,12}}+"
    rf"|{_NAME_CHARACTER}(?:[^\S\n]{{1,6}}(?!{_AFTER_A_SIGNATURE}){_NAME_CHARACTER}{{1,2}}(?=\s|\Z"
    rf"|{_AFTER_A_SIGNATURE})){{1,2}}"
    rf")(?=\s|\Z|[、。(（]|{_AFTER_A_SIGNATURE})"
)

_ALIAS_WORD = (
    "绰号|外号|别名|别号|又名|又叫|曾用名|原名|现名|化名|假名|小名|乳名|花名|诨名|奶名|经名|艺名|笔名|昵称|网名|微信名|"
    "自报名|冒名|冒用名|人称|英文名|中文名|汉名|译名"
)
_QUOTED = r"[“\"‘「＂”]([^“”\"‘’「」＂\n，。]{1,12})[”\"’」＂“]"
ALIAS = re.compile(
    rf"(?:{_ALIAS_WORD})(?:叫做|[为叫是系])?[:：]?(?P<names>(?:{_QUOTED}[、或和]?)+"
    r"|(?![称字的])(?:(?:[^\W\d]|[×·]){1,7}?(?:、|(?=[，,。；;）)（(]|的(?:男|女|人|朋友))))+)"
)
ONE_ALIAS = re.compile(rf"{_QUOTED}|([^、或和“”\"]+)")
# A nickname in quotation marks, which the words after it show to be a person's.
NICKNAME = re.compile(
    rf"{_QUOTED}(?=[（(][^（()）]{{0,8}}(?:另案|在逃|身份|姓名|已判|未到案|未归案|不详|音）)|的?(?:男子|女子|男青年"
    rf"|等人))"
)


def surname_of(name: str) -> str:
    """The surname with which a name starts, or "" for a nickname or a foreign name."""
    found = re.match(SURNAME, name)
    return found[0] if found and "·" not in name and len(name) <= len(found[0]) + 3 else ""
