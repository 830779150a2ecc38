"""The catalogue and the real cases of `prc-criminal`."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import subsumo
from bundling.sources import judgments, opening, rows, with_written_law, without_test_cases, written
from subsumo import Article, Case
from subsumo.articles import ArticleModel
from subsumo.articles.prc import charges, defendants, general_part
from subsumo.courts.prc.lists.charges import OfficialCharge, convictions, official_charge, official_charges
from subsumo.courts.prc.narrative.accused import own_clauses
from subsumo.courts.prc.narrative.grounds import GROUNDED_ARTICLES, grounds
from subsumo.records import RowId
from subsumo.text import sentences

STATUTE = "statutes/中华人民共和国刑法（2023）.md"
OFFENCES = {charge.article for charge in official_charges().values()}
# An article that defines no offence is learned if this many cases cite it.
FEWEST_CITATIONS = 15
# The rest of a long judgment lists the evidence. Held-out cases scored the same without it, in half the time.
OPENING = 1500
# CAIL gives an inserted article as its parent. These words tell the two apart, for those inserted by 2015.
INSERTED = {
    "133之一": "^(?!.*(?:死亡|重伤)).*(?:酒|乙醇|超员|竞驶)",
    "175之一": "^(?!.*转贷)",
    "177之一": "信用卡|银行卡",
    "205之一": "^(?!.*(?:专用发票|抵扣))",
    "224之一": "传销|下线",
    "253之一": "个人信息",
    "276之一": "工资|劳动报酬",
    "291之一": "恐怖|炸弹|虚假|谎称",
    "307之一": "虚假诉讼",
}
HEADINGS = {
    "12": "刑法的溯及力",
    "16": "不可抗力和意外事件",
    "17之一": "老年人犯罪",
    "18": "精神病人、醉酒的人的刑事责任",
    "19": "又聋又哑的人或者盲人犯罪",
    "21": "紧急避险",
    "22": "犯罪预备",
    "24": "犯罪中止",
    "28": "胁从犯",
    "29": "教唆犯",
    "30": "单位犯罪",
    "31": "对单位犯罪的处罚",
    "38": "管制的期限与执行",
    "44": "拘役刑期的计算与折抵",
    "48": "死刑、死缓的适用",
    "54": "剥夺政治权利的内容",
    "57": "对死刑、无期徒刑罪犯剥夺政治权利的适用",
    "58": "附加剥夺政治权利的刑期",
    "59": "没收财产的范围",
    "63": "减轻处罚",
    "67": "自首、坦白",
    "70": "发现漏罪的并罚",
    "72": "缓刑的适用条件",
    "73": "缓刑的考验期限",
    "86": "假释的撤销",
    "87": "追诉时效期限",
    "93": "国家工作人员的范围",
    "231": "对单位犯扰乱市场秩序罪的处罚",
    "269": "转化的抢劫罪",
    "346": "对单位犯破坏环境资源保护罪的处罚",
    "357": "毒品的范围与数量",
    "383": "对贪污罪的处罚",
    "386": "对受贿罪的处罚",
    "390": "对行贿罪的处罚",
}


@dataclass(frozen=True, kw_only=True)
class Conviction(Case):
    """A case with its official charges, where its source gives them."""

    charges: tuple[str, ...] = ()


def real_cases(data: Path) -> list[Conviction]:
    """Every criminal training case, once, and no test case."""
    cases = [*_from_judgments(data), *_from_cail(data), *_from_defendants(data), *_from_questions(data)]
    cases = [case for case in without_test_cases(cases, data) if OFFENCES.intersection(case.articles)]
    counts = Counter(article for case in cases for article in case.articles)
    wanted = OFFENCES | GROUNDED_ARTICLES | {id_ for id_, count in counts.items() if count >= FEWEST_CITATIONS}
    general = {id_ for id_ in wanted if int(id_.partition("之")[0]) < min(map(_number, OFFENCES))}
    widened = {"general": general, "all but offences": wanted - OFFENCES}
    return [
        replace(
            case,
            text=_shortened(case.text),
            articles=tuple(id_ for id_ in case.articles if id_ in wanted),
            unknown=tuple(sorted(id_ for name in case.unknown for id_ in widened.get(name, [name]))),
        )
        for case in cases
    ]


def catalogue(data: Path, cases: list[Conviction]) -> list[Article]:
    """The offences and the other articles that `cases` have, with what `law/criminal` says of them."""
    wanted = OFFENCES | GROUNDED_ARTICLES | {article for case in cases for article in case.articles}
    headings = {row["id"]: row["title"] for row in rows(data / "cases/criminal/articles.jsonl")} | HEADINGS

    def titled(article: Article) -> Article:
        names = [name for name, charge in official_charges().items() if charge.article == article.id]
        return replace(article, title="；".join(names) or headings.get(article.id) or article.title)

    statute = subsumo.read_catalogue(data / STATUTE)
    return with_written_law((titled(article) for article in statute if article.id in wanted), "criminal")


def _number(article: str) -> int:
    return int(article.partition("之")[0])


def _shortened(facts: str) -> str:
    """The opening, and the later sentences that first give a ground for an article of the general part."""
    start = opening(facts, OPENING)
    later = {id_: s.text for s in reversed(list(sentences(facts[len(start) :]))) for id_, *_ in grounds(s.text)}
    return start + "".join(sentence for sentence in dict.fromkeys(later.values()) if len(sentence) < 150)


def _convicted(id_: object, text: str, charges: list[OfficialCharge], **labels: tuple[str, ...]) -> Conviction:
    articles = dict.fromkeys([*(charge.article for charge in charges), *labels.get("articles", ())])
    names = tuple(dict.fromkeys(charge.name for charge in charges))
    return Conviction(id=str(id_), text=text, articles=tuple(articles), unknown=labels["unknown"], charges=names)


def _from_judgments(data: Path) -> Iterator[Conviction]:
    """An offence is one of which the ruling convicts. One that it only cites may be a prior offence."""
    for row, judgment in judgments(data, "prc-gold", "prc", "prc-criminal-*"):
        if judgment.case_type == "criminal":
            cited = [article for article in judgment.articles if ":" not in article]
            ruling = "".join(row["text"][s.start : s.end] for s in judgment.sections if s.name == "ruling")
            others = tuple(article for article in cited if article not in OFFENCES)
            unknown = tuple(article for article in cited if article in OFFENCES)
            yield _convicted(row["id"], judgment.facts, convictions(ruling, cited), articles=others, unknown=unknown)
    listed = {row["id"] for row in rows(data / "cases/criminal/articles.jsonl")}
    for row in rows(data / "cases/criminal/train.jsonl.gz"):
        yield _convicted(row["id"], row["text"], [], articles=row["articles"], unknown=tuple(OFFENCES - listed))


def _from_cail(data: Path) -> Iterator[Conviction]:
    for row in rows(data / "cases/cail/train.jsonl.gz"):
        inserted = (
            id_ for id_ in INSERTED if id_[:3] in row["articles"] and re.search(INSERTED[id_], row["text"], re.S)
        )
        told_apart = {id_[:3]: id_ for id_ in inserted}
        articles = tuple(told_apart.get(article, article) for article in row["articles"])
        yield _convicted(row["id"], row["text"], [], articles=articles, unknown=("general",))


def _from_defendants(data: Path) -> Iterator[Conviction]:
    for row in rows(data / "cases/defendants/train.jsonl.gz"):
        charges = (official_charge(name) for defendant in row["defendants"] for name in defendant["charges"])
        yield _convicted(row["id"], row["text"], list(filter(None, charges)), unknown=("all but offences",))


def _from_questions(data: Path) -> Iterator[Conviction]:
    for row in rows(data / "cases/questions/train.jsonl.gz"):
        offences = tuple(article for article in row["articles"] if article in OFFENCES)
        yield _convicted(f"question {row['id']}", row["text"], [], articles=offences, unknown=("all but offences",))


def add_heads(model: ArticleModel, data: Path, cases: list[Conviction]) -> None:
    """Teach a trained model each article's charges, each defendant's, and the grounds of the general part."""
    # Before 2021, attacking a police officer was convicted as obstruction, so those judgments teach no charge.
    charged = [(case.text, case.charges) for case in cases if "277" not in case.articles]
    accused = list(_each_defendant(data, {case.id for case in cases}))
    charged += [(clauses, tuple(charge.name for charge in own)) for clauses, own in accused]
    for entry in (entry for entry in written("criminal") if entry.get("charge")):
        charged += [(text, (entry["charge"],)) for text in (entry["summary"], *entry["examples"], *entry["phrases"])]
    model.heads_[charges.HEAD] = charges.fit_charges(model, *zip(*charged, strict=True))
    model.heads_[general_part.HEAD] = general_part.fit_grounds(model, (c for c in cases if "67" not in c.unknown))
    articles = [{charge.article for charge in own} for _, own in accused]
    model.heads_[defendants.HEAD] = defendants.fit_defendants(model, [clauses for clauses, _ in accused], articles)


def _each_defendant(data: Path, kept: set[RowId]) -> Iterator[tuple[str, list[OfficialCharge]]]:
    """What the facts say of each defendant, and that person's charges, in the `kept` cases."""
    for row in rows(data / "cases/defendants/train.jsonl.gz"):
        if row["id"] in kept:
            clauses = own_clauses(row["text"], [defendant["name"] for defendant in row["defendants"]])
            for own, defendant in zip(clauses, row["defendants"], strict=True):
                yield own, [official_charges()[name] for name in defendant["charges"]]
