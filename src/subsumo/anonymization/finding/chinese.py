"""The identifiers in a Chinese text, other than its numbers."""

import re
from collections.abc import Iterator, Sequence

from subsumo.anonymization.finding.places import chains_in, reaches_a_room
from subsumo.anonymization.identifiers import Identifier, Kind, matches
from subsumo.entities.people import chinese_names as names
from subsumo.entities.people.person import spelling
from subsumo.entities.values.figures import IN_FIGURES
from subsumo.records import Mention, PersonMention
from subsumo.registry.loading import load_tagger
from subsumo.text.language import language_of
from subsumo.text.surnames import PLAIN_SURNAMES

# A missed name costs more than a word that is hidden for nothing. Chosen on development judgments.
_RECALL_BIAS = 1.0
_NUMERAL = r"[\d〇○零O一二三四五六七八九十廿元正腊初×Xx*某]"
_YEAR, _DAY = rf"{_NUMERAL}{{2,4}}\s?年", rf"\s?{_NUMERAL}{{1,3}}\s?月(?:\s?{_NUMERAL}{{1,3}}\s?[日号])?"
_BORN = rf"(?![×Xx*某年月日]{{6}})(?:{_YEAR}(?:(?:农历)?{_DAY})?|\d{{4}}[-./]\d\d?(?:[-./]\d\d?)?)"
_BIRTH = re.compile(
    rf"({_BORN})(?=[，,]?\s?(?:出生|生(?![效产活意病气成长物态猪命的])))|(?:(?<![发产])生于"
    rf"|出生(?:日期|时间|年月日?)?|生日)[为是:：]?\s?({_BORN})"
    rf"|[，,][男女][，,]\s?(?:.{{1,4}}族[，,])?((?={_YEAR}{_DAY}[，,]){_BORN})"
)
_HOME = re.compile(
    r"(?:(?<![抓拉按捂抱拦挡记不掐勒堵拽揪扶卡压夹捆绑封围扯搂摁稳保入])住(?:[址所]地?|在|于)?|居住地"
    r"|户籍(?:所在)?地?址?|户口所在地|"
    r"(?:家庭|联系|通讯|送达|收货)?地址|我家在)[为是在于]?[:：]?\s?([^，。；,;：:\s（(]{3,70})"
)
_AT_HOME = re.compile(r".{0,6}?(?:家|住[处所宅]|租[住房屋]|宿舍|暂住)")
_OF_AN_ORGANISATION = re.compile(
    r"(?:公司|行|社|厂|局|院|中心|委员会|政府|所)(?:[（(][^（()）]{1,30}[)）])?[，,。]\s?\Z"
)
_OPEN_TO_ALL = re.compile("宾馆|酒店|旅[馆社]|网吧|KTV|会所|市场")
_A_COUNTY = re.compile(r"(?:[县旗]|(?<![小社])区)\Z")
_DOOR = re.compile(r"[A-Za-z]?\d{1,4}(?:[-－—]\d{1,4}){0,3}(?![\d年月日时元.])")
_CASE_NUMBER = re.compile(
    r"(?:(?<=[以出的院据：、，）])(?:(?![以的出据院])[\u4e00-\u9fff]){2,8}(?<=[诉字刑]))?"
    r"[（(〔\[［【﹝]\s?\d{4}\s?[)）〕\]］】﹞][\u4e00-\u9fff\dA-Za-z（()）\s-]{0,22}?\d+(?:[-－、]\d+)*\s?号"
    r"(?:之[一二三四五])?"
)
_DATE = re.compile(
    rf"(?![×Xx*某])(?:(?:{_YEAR})?(?<![\d个]){_DAY}|(?<=[同当次本]月){_NUMERAL}{{1,3}}日)(?<![×Xx*某].)"
    r"(?:(?:凌晨|[上中下]午|晚上?)?\d\d?[时点](?:\d\d?分)?)?"
)
_A_TERM = re.compile(r"(?:徒刑|拘役|管制|缓刑|权利)\Z")
_AGE = re.compile(r"\d\d?(?=周?岁)")
_BY_SURNAME = re.compile(
    rf"({names.SURNAME})(?=先生|女士|小姐|老师|医生|律师|法官|经理|老板|师傅|阿姨|大[爷妈姐哥]|警官|主任|[局科处]长"
    rf"|总(?![计共额价])|姓)"
)
_EMPLOYER = re.compile(
    r"(?:就职于|任职于|供职于|工作单位[为是:：]?)([\u4e00-\u9fff（）]{3,30})|在([\u4e00-\u9fff]{3,16}(?:公司|厂|店"
    r"|医院|学校|银行))(?=上班|工作|打工|任|当|做)"
)
_FOREIGN = re.compile(
    rf"(?:{names.ROLE_WORD.pattern})[:：]?\s?(?P<name>[A-Z][A-Za-z'-]+(?:[ ·.][A-Z][A-Za-z'-]*){{0,4}})"
    rf"(?![A-Za-z]*[\u4e00-\u9fff]{{0,8}}公司)"
)
# Courts and prosecuting offices are named after their places, and only that part is hidden.
_PUBLIC = ("wordnet_court_108329453", "wordnet_agency_108337324")


def mentions_in(text: str) -> Sequence[Mention]:
    """What `legal-zh` marks. Where another language prevails it would refuse the text, so that language is blanked."""
    readable = text if language_of(text) == "zh" else re.sub(r"[^\W\d_\u3400-\u9fff]", " ", text)
    return load_tagger("legal-zh").predict([readable], recall_bias=_RECALL_BIAS)[0]


def direct(text: str) -> Iterator[Identifier]:
    """Birth dates, home addresses, and parties' names in Latin letters."""
    yield from matches(_BIRTH, text, Kind.BIRTH_DATE)
    yield from (Identifier(*found.span("name"), Kind.PERSON, found["name"]) for found in _FOREIGN.finditer(text))
    for home in _HOME.finditer(text):
        if not _OF_AN_ORGANISATION.search(text, max(home.start() - 40, 0), home.start()):
            chains = [chain for chain in chains_in(home[1]) if chain[0].start < 8]
            # Courts publish the county or the district in which a party lives, and nothing below it.
            if chains and chains[-1][-1].size != "large" and not _A_COUNTY.search(home[1], 0, chains[-1][-1].end):
                yield _address(text, home.start(1) + chains[0][0].start, home.start(1) + chains[-1][-1].end)
    for chain in chains_in(text):
        is_exact = len(chain) > 1 and chain[-1].size == "numbered"
        is_private = reaches_a_room(text, chain) and not _OPEN_TO_ALL.search(text, chain[0].start, chain[-1].end)
        if is_private or (is_exact and _AT_HOME.match(text, chain[-1].end)):
            yield _address(text, chain[0].start, chain[-1].end)


def _address(text: str, start: int, end: int) -> Identifier:
    end = door.end() if (door := _DOOR.match(text, end)) else end
    return Identifier(start, end, Kind.ADDRESS, spelling(text[start:end]))


def indirect(text: str, mentions: Sequence[Mention]) -> Iterator[Identifier]:
    """Case numbers, dates, ages, organisations, places below a city, and people who are called by a surname."""
    yield from matches(_CASE_NUMBER, text, Kind.CASE_NUMBER)
    for date in matches(_DATE, text, Kind.DATE):
        if not _A_TERM.search(text, max(date.start - 2, 0), date.start):
            yield date._replace(start=date.start + text[date.start].isspace())
    yield from (Identifier(*found.span(), Kind.DATE, found[0]) for found in IN_FIGURES.finditer(text))
    yield from matches(_AGE, text, Kind.DETAIL)
    yield from matches(_EMPLOYER, text, Kind.ORGANIZATION)
    people = {mention.name for mention in mentions if isinstance(mention, PersonMention)}
    for called in _BY_SURNAME.finditer(text):
        if (owners := [name for name in people if name.startswith(called[1])]) or called[1] in PLAIN_SURNAMES[:80]:
            yield Identifier(*called.span(), Kind.PERSON, owners[0] if len(owners) == 1 else called[1])
    for mention in mentions:
        if mention.labels["nerc"] == "Organization" and mention.labels["yago"] not in _PUBLIC:
            yield Identifier(mention.start, mention.end, Kind.ORGANIZATION, spelling(text[mention.start : mention.end]))
    for chain in chains_in(text):
        if small := [unit for unit in chain if unit.size != "large"]:
            yield Identifier(small[0].start, small[-1].end, Kind.PLACE, text[small[0].start : small[-1].end])
