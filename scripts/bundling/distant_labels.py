"""Distant labels for Chinese: what a judgment says of its own people, bodies and laws, marked wherever it recurs.

A sentence that may hold a name which could not be labelled is left out, so that what remains is labelled in full.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

import rjieba

from subsumo.entities.people import chinese_names as names
from subsumo.entities.people.chinese_roles import give_roles, listed_parties, signatures
from subsumo.entities.people.person import Person, Role, give_role, take

COURT, PROSECUTION, POLICE = "wordnet_court_108329453", "wordnet_agency_108337324", "wordnet_police_108209687"
PUBLIC_BODY, COMPANY, INSTITUTION = "lkif_Public_Body", "wordnet_company_108058098", "wikipedia_Institution"
LAW, INTERPRETATION = "wordnet_law_106532330", "wikipedia_Judicial_interpretation"
ARTICLE, CRIME, DOCUMENT = "wordnet_article_106392935", "wikipedia_Crime", "wordnet_legal_document_106479665"
DOUBTFUL = "?"
_ROLES = frozenset(Role)

_HAN = "[\u4e00-\u9fff]"
_NUMBER = r"[零〇一二三四五六七八九十百千\d]+"
_TITLE = re.compile(r"《((?:[^《》。]|《[^《》。]+》){2,90})》")
_BARE_LAW = re.compile(
    r"(?:中华人民共和国)?(?:刑法(?:修正案[（(].[)）])?|民法[典通总]则?|[刑民]事?诉讼?法|合同法|物权法|担保法|婚姻法"
    r"|公司法|保险法|"
    r"侵权责任法|劳动(?:合同)?法|道路交通安全法|消费者权益保护法|食品安全法|继承法|著作权法|商标法)(?![律院定人规])"
)
_ARTICLE = re.compile(rf"第{_NUMBER}条(?:之[一二三四五](?!款))?(?:第?{_NUMBER}款)?(?:第?[（(]?{_NUMBER}[)）]?项)?")
_CRIME = re.compile(
    r"(?:犯有?|构成|涉嫌犯?)((?:(?![犯构的被其]|涉嫌)[\u4e00-\u9fff、]){2,22}?(?:犯罪所得(?:收益)?)?"
    r"(?<![犯数本该此认定有无])罪)"
)
_DOCUMENT = re.compile(
    rf"(?:(?:(?<=[以出的院据：、，）])(?:(?![以的出据院]){_HAN}){{2,8}}"
    rf"(?<=[诉字刑]))?[（(〔\[［【]\d{{4}}[)）〕\]］】][\u4e00-\u9fff\d]{{0,18}}?\d+号)?"
    r"(?<!本)(?:(?:刑事|民事|行政|附带|执行|仲裁|道路|交通事故|责任|司法|法医学?|人体损伤程度|价格|行政处罚"
    r"|强制隔离戒毒|立案|扣押|认罪认罚|量刑|"
    r"刑满|释放|物证|尸体|检验|鉴定|赔偿|和解|调解|工伤|刑事谅解)*"
    r"(?:起诉|抗诉|判决|裁定|调解|裁决|决定|认定|鉴定|意见|结论|谅解|协议|通知|证明|具结|建议|承诺|报告)书"
    r"|(?:最高额|个人|房屋|商品房|建设工程|物业|融资|车辆)*(?:借款|买卖|租赁|保证|抵押|担保|劳动|施工|购销|服务|承包"
    r"|贷款|保险)合同(?!纠纷|关系|法))"
)
_ENDINGS = {
    COURT: "法院",
    PROSECUTION: "检察院(?:第?.分院)?",
    POLICE: "公安[分]?[局厅处]|分局|派出所|看守所|[大支中总]队|拘留所",
    COMPANY: "公司|[支分]行|银行|信用社|联社|合作社|(?:律师)?事务所|集团|营业部",
    INSTITUTION: "医院|卫生院|[认鉴]定中心|认证中心|鉴定所|[大中小]学|学校|学院|研究[所院]|幼儿园|服务所|协会",
    PUBLIC_BODY: "政府|委员会|[村居]委会|(?<![结格布骗赌饭全大])局|办事处|监狱|海关",
}
_ENDING = re.compile("|".join(f"({ending})" for ending in _ENDINGS.values()))
# An organisation's name starts after the last of these.
_BEFORE_AN_ORGANISATION = re.compile(
    rf".*(?:[^\u4e00-\u9fff（）()×*Xx]|[（(](?![^（()）]{{2,6}}[)）])"
    rf"|(?<![（(].{{2}})(?<![（(].{{3}})(?<![（(].{{4}})[)）]"
    rf"|{names.ROLE_WORD.pattern}|[原被]告单位|机关|简称|下称|羁押于?|关押|移[送交]|送[往至]|上诉于|不服|撤销|维持"
    rf"|[根依]据|证[明实]|"
    r"委托|指派|提交|提供|出具|作出|判令|要求|请求|认为|认定(?!中心)|查明|审理|受理|担任|成立(?=.{4})|支付|赔偿|偿还"
    r"|返还|给付|通过|以及|"
    r"(?<=[\d同当次])[日年月](?!照)|注册|系|(?<![太永中仁共泰人民协])和(?![平县田])"
    r"|[的在被由与及对将把从给到是了该等其为诉至往]|(?<!方)向(?!阳)|(?<![财])经(?![济贸营纪销开])|于(?![洪都田])"
    r"|有(?![限色])|以)"
)
_GENERIC = re.compile(
    r"(?:[一二原两再]审|人民|[上下]级|当地|基层|中级|有限|责任|股份|保险|担保|贷款|物业|公安|交警|刑警|审判|村民"
    r"|居民|业主|仲裁|商业|[本贵我某各总分子母县市区镇乡村省])*"
)
_TRUSTED_START = re.compile("中国|中华|最高|国家")
_SHORT_NAME = re.compile(r"(?:简称|下称)[为：:“\"]*([\u4e00-\u9fff]{3,14})[”\"]?[)）]")
_MASKED = re.compile(
    rf"(?:{names.SURNAME}(?:某{{1,3}}|[×Xx*]{{1,2}}(?![A-Za-z×*]))(?:{names.ORDINAL})?"
    rf"|[{names.PLAIN_SURNAMES}][甲乙丙丁](?![基方]))"
)
_A_THING = re.compile("[某×]|公司|小区|[村镇县市区路街乡厂店号栋室省]|酒|宾馆|网吧|银行|超市|大厦|医院|学校|有限")
_A_WORD_AFTER = re.compile(
    r"[^\u4e00-\u9fff]"
    r"|[的在与和及等系于向对将被把已从到为因以是称犯之所处家给用持又后均即便就不未无也都并让叫说打驾当二两三曾还能自有同共提来见，]"
)
_STATED = re.compile(
    rf"(?:(?:{names.ROLE_WORD.pattern}|伙同|[民]警)[:：]?|[、，])(?P<name>{names.SURNAME}{_HAN}{{1,2}}?)"
    r"(?=[，,](?:[男女]|.{2,20}律师)|[（(](?:均?已判|均?另案|在逃)|的?证言|的陈述|的供述|出庭|到庭|担任|独任|适用)"
)
_NICKNAME = re.compile(
    rf"(?<=“)(?:[阿小老]{_HAN}{{1,2}}|{_HAN}{{1,2}}[哥仔姐子娃])(?=”(?![牌店网酒宾]))"
    rf"|[小老][{names.PLAIN_SURNAMES[:40]}](?![村庄镇])"
)
_QUOTED = re.compile(rf"“{_HAN}{{1,4}}”(?![牌店网酒宾手K歌旅饭超小电摩轿字])")
_PLACE_AFTER = re.compile(r".{0,2}?[村镇县市区路街乡庄屯巷桥湾沟组店厂苑园场牌山河]|.{0,2}(?:宾馆|网吧|大道|超市|大厦)")
_NOT_A_NAME = re.compile("[的了在及其与均未已]")


class Label(NamedTuple):
    start: int
    end: int
    class_: str


def labels_of(
    text: str, common: Collection[str], people: Iterable[Label] = (), known: Iterable[str] = ()
) -> list[Label]:
    """The labels in order. `people` are spans that a corpus marks, and `known` the names that a publisher lists."""
    taken, given = bytearray(len(text)), list(people)
    found = [*given, *_documents(text), *_organisations(text), *([] if given else _people(text, common, known))]
    labels = [label for label in found if label.class_ != DOUBTFUL and take(taken, label.start, label.end)]
    doubts = [label for label in found if label.class_ == DOUBTFUL] + ([] if given else list(_unlabelled(text, common)))
    return sorted(labels + [doubt for doubt in doubts if not taken[doubt.start] or not taken[doubt.end - 1]])


def _everywhere(text: str, classes: dict[str, str]) -> Iterator[Label]:
    taken = bytearray(len(text))
    for name in sorted(classes, key=len, reverse=True):
        start = text.find(name)
        while start >= 0:
            if take(taken, start, start + len(name)):
                yield Label(start, start + len(name), classes[name])
            start = text.find(name, start + len(name))


def _documents(text: str) -> Iterator[Label]:
    for title in _TITLE.finditer(text):
        is_interpretation = re.search("解释|最高人|关于(?:审理|适用|办理|民事|贯彻)", title[1])
        is_law = re.search(r"(?:法|法典|条例|[通总细]则|规定)(?:[（(].{1,6}[)）])?\Z", title[1])
        yield Label(*title.span(1), INTERPRETATION if is_interpretation else LAW if is_law else DOCUMENT)
    for pattern, class_ in (_BARE_LAW, LAW), (_ARTICLE, ARTICLE), (_DOCUMENT, DOCUMENT):
        yield from (Label(*found.span(), class_) for found in pattern.finditer(text))
    crimes = {*_CRIME.findall(text)}
    for first in list(crimes):
        crimes.update(re.findall(rf"(?<={re.escape(first)}[、和])(?!犯)((?:(?!犯罪){_HAN}){{2,12}}?罪)", text))
    yield from _everywhere(
        text, {crime: CRIME for crime in crimes if not re.search("犯罪(?!所得)|^[、罪]|[悔款新漏重轻]罪", crime)}
    )


def _organisations(text: str) -> Iterator[Label]:
    """A name is trusted if it starts with a place, or follows a party's role, or the text defines it."""
    classes, doubts = dict[str, str](), []
    for ending in _ENDING.finditer(text):
        reach = max(ending.start() - 32, 0)
        before = _BEFORE_AN_ORGANISATION.match(text, reach, ending.start())
        start = before.end() if before else reach
        stem, class_ = text[start : ending.start()], list(_ENDINGS)[(ending.lastindex or 1) - 1]
        if _GENERIC.fullmatch(stem) or len(stem) < 2:
            continue
        words = rjieba.tag(stem)
        is_named = words[0][1] == "ns" or _TRUSTED_START.match(stem) or re.match(".{2,3}[省市县]", stem)
        if is_named or text.endswith(
            ("原告", "被告", "原告：", "被告：", "上诉人", "单位", "第三人", "简称"), 0, start
        ):
            inner = next((own for name, own in classes.items() if stem.startswith(name)), None)
            if not (inner and re.search("[指审判民员人]", stem[-3:]) and inner != class_ and inner != POLICE):
                classes[text[start : ending.end()]] = POLICE if inner == POLICE else class_
        elif any(part in ("ns", "nz", "nt", "x") or part.startswith("nr") for _, part in words) or class_ == COMPANY:
            doubts.append(Label(ending.start() - 1, ending.end(), DOUBTFUL))
    for short in _SHORT_NAME.finditer(text):
        if owner := next(
            (name for name in classes if text.endswith(name, 0, text.rfind("（", 0, short.start()))), None
        ):
            classes[short[1]] = classes[owner]
    yield from _everywhere(text, classes)
    yield from doubts


def _people(text: str, common: Collection[str], known: Iterable[str]) -> Iterator[Label]:
    stated = [*listed_parties(text), *signatures(text)]
    found = {*known, *(name for name, *_ in stated)}
    found.update(
        name
        for cue in _STATED.finditer(text)
        if (name := cue["name"]) not in common and not _NOT_A_NAME.search(name) and "某" not in name
    )
    found.update(quoted[1] for quoted in names.NICKNAME.finditer(text))
    for alias in names.ALIAS.finditer(text):
        found.update(one[1] or one[2] for one in names.ONE_ALIAS.finditer(alias["names"]))
    found.update(_NICKNAME.findall(text))
    spans = list(_everywhere(text, {name: "" for name in found if len(name) > 1 and "某" not in name}))
    yield from (label._replace(class_=DOUBTFUL) for label in spans if text[label.start : label.end] in common)
    spans = [label for label in spans if text[label.start : label.end] not in common]
    for masked in _MASKED.finditer(text):
        start, end = masked.span()
        is_plain = masked[0][0] in names.PLAIN_SURNAMES + "甲乙丙丁" or masked[0] in found or len(masked[0]) > 2
        longer = text[start : end + 1]
        if _A_THING.match(text, end) or not is_plain:
            continue
        if (
            len(masked[0]) > 2
            or _A_WORD_AFTER.match(text, end)
            or (text[end : end + 2] in common and longer not in found)
        ):
            spans.append(Label(start, end, ""))
        elif longer in found or text.count(longer) == text.count(masked[0]) > 2:  # Such as 李某梅.
            spans.append(Label(start, end + 1, ""))
    places = sorted((start, end, text[start:end]) for start, end, _ in spans)
    people = {name: Person(name) for name in (*found, *(name for *_, name in places))}
    for name, role, called, *_ in stated:
        give_role(people, name, role, called)
    give_roles(text, places, people)
    yield from (Label(start, end, people[name].role.value) for start, end, name in places)


def _unlabelled(text: str, common: Collection[str]) -> Iterator[Label]:
    """What may be a name: a mask, a rare word that starts with a surname, or a short word in quotation marks."""
    for mask in re.finditer("某", text):
        if not _A_THING.match(text, mask.end()) and not re.match("[日年月天时些种个一]", text[mask.end() :][:1]):
            yield Label(*mask.span(), DOUBTFUL)
    yield from (Label(quoted.start() + 1, quoted.end() - 1, DOUBTFUL) for quoted in _QUOTED.finditer(text))
    end = 0
    for word, part in rjieba.tag(text):
        start, end = end, end + len(word)
        if len(word) == 1:
            is_suspect = word in names.PLAIN_SURNAMES[:70] and word not in "高金程付白余何" and part != "q"
        else:
            is_suspect = word not in common and (
                part.startswith("nr")
                or (word[0] in names.PLAIN_SURNAMES and len(word) < 4 and part in ("x", "n", "ns", "nz"))
            )
        if is_suspect and not _PLACE_AFTER.match(text, end - 1):
            yield Label(start, end, DOUBTFUL)


def is_person(label: Label) -> bool:
    return label.class_ in _ROLES
