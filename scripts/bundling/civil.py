"""The catalogue and the real cases of `prc-civil`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import subsumo
from bundling.sources import by_article, judgments, opening, rows, without_test_cases
from subsumo import Article, Case
from subsumo.articles import ArticleModel
from subsumo.articles.prc import causes
from subsumo.courts.prc.lists.causes import cause_in, official_causes
from subsumo.courts.prc.lists.successors import in_current_law

STATUTES = "statutes/中华人民共和国民法典.md", "statutes/中华人民共和国消费者权益保护法.md", "statutes/civil/*.md"
# The claim comes first, and says most of what the matter is.
OPENING = 1000
# The first year in which courts cited each law by today's numbers.
RENUMBERED = {
    "消费者权益保护法": 2015,
    "商标法": 2015,
    "食品安全法": 2016,
    "农村土地承包法": 2019,
    "最高人民法院关于审理民间借贷案件适用法律若干问题的规定": 2021,
    "著作权法": 2022,
}
_YEAR = re.compile(r"(20[012]\d)年\d+月\d+日(?:立案|受理|[^，。]{0,8}(?:起诉|开庭))")


@dataclass(frozen=True, kw_only=True)
class Dispute(Case):
    """A case with its cause of action, where its title gives one."""

    cause: str = ""


def catalogue(data: Path) -> tuple[list[Article], list[str]]:
    """The articles that can decide a matter, and the ids of those that are specific rules and not general clauses."""
    published = {a.id: a for a in subsumo.read_catalogue(*(path for name in STATUTES for path in data.glob(name)))}
    entries = [entry for entry in by_article("civil") if entry["role"] != "none"]
    fields = "title", "summary", "examples", "phrases"
    articles = [replace(published[entry["id"]], **{name: entry[name] for name in fields}) for entry in entries]
    return articles, [entry["id"] for entry in entries if entry["role"] == "rule"]


def real_cases(data: Path, listed: set[str]) -> list[Dispute]:
    """Every civil training case that has one of the `listed` articles, once, and no test case."""
    questions = (
        Dispute(id=f"question {row['id']}", text=row["text"], articles=tuple(row["articles"]))
        for row in rows(data / "cases/questions/train.jsonl.gz")
    )
    return [
        replace(case, text=opening(case.text, OPENING), articles=articles)
        for case in without_test_cases([*_from_judgments(data), *questions], data)
        if (articles := tuple(id_ for id_ in case.articles if id_ in listed))
    ]


def _from_judgments(data: Path) -> Iterator[Dispute]:
    for row, judgment in judgments(data, "prc", "prc-civil-*"):
        if judgment.case_type == "civil":
            is_recent = any(article.startswith("民法典:") for article in judgment.articles)
            year = max([2021 * is_recent, *map(int, _YEAR.findall(row["text"]))])
            numbered_as_today = (a for a in judgment.articles if year >= RENUMBERED.get(a.partition(":")[0], 0))
            articles, unknown = in_current_law(numbered_as_today)
            cause = cause_in(row["text"][:OPENING]) or ""
            yield Dispute(id=row["id"], text=judgment.facts, articles=articles, unknown=unknown, cause=cause)


def add_heads(model: ArticleModel, cases: list[Dispute]) -> None:
    """Teach a trained model the causes of action. A written example has the usual cause of its article."""
    official, labelled = set(official_causes()), [(case.text, case.cause) for case in cases]
    for entry in by_article("civil"):
        labelled += [(text, entry.get("cause")) for text in (*entry.get("examples", ()), *entry.get("phrases", ()))]
    texts, names = zip(*((text, cause) for text, cause in labelled if cause in official), strict=True)
    model.heads_[causes.HEAD] = causes.fit_causes(model, texts, names)
