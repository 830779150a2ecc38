"""A judgment's outcome in one line, in its own language, to show beside a similar case."""

from subsumo.courts.echr import fields as echr
from subsumo.courts.found import extraction_from
from subsumo.courts.prc import fields as prc
from subsumo.messages import Message, translated
from subsumo.records.extractions import Defendant, Extraction, Outcome

OUTCOME_NAMES = {
    Outcome.CONVICTED: "result.convicted",
    Outcome.ACQUITTED: "result.acquitted",
    Outcome.UPHELD: "result.upheld",
    Outcome.PARTLY_UPHELD: "result.partly_upheld",
    Outcome.DISMISSED: "result.dismissed",
    Outcome.INADMISSIBLE: "result.inadmissible",
    Outcome.WITHDRAWN: "result.withdrawn",
    Outcome.SETTLED: "result.settled",
    Outcome.PROCEDURAL: "result.procedural",
    Outcome.AFFIRMED: "result.affirmed",
    Outcome.VARIED: "result.varied",
    Outcome.REMITTED: "result.remitted",
    Outcome.VIOLATION: "result.violation",
    Outcome.NO_VIOLATION: "result.no_violation",
    Outcome.STRUCK_OUT: "result.struck_out",
    Outcome.JUST_SATISFACTION: "result.just_satisfaction",
}
# More sentences or sums than these would not fit on a line.
_MOST_SHOWN = 3


def outcome_of(text: str) -> str:
    """Such as "盗窃罪，有期徒刑6个月，罚金2,000元" or "Violation: Article 3; EUR 5,000". It is "" if none is found."""
    fields = prc.read_decision(text) or echr.read_fields(text)
    return _described(extraction_from(fields, text)) if fields else ""


def _described(extraction: Extraction) -> str:
    if not extraction.outcome:
        return ""
    name = Message(OUTCOME_NAMES[Outcome(extraction.outcome)])
    sums = [award for award in extraction.awards if award.amount]
    if extraction.case_type == "human-rights":
        english, articles = translated(name, "en"), ", ".join(extraction.violated or extraction.not_violated)
        awards = [f"{award.currency} {award.amount:,}" for award in sums]
        return "; ".join([f"{english}: Article {articles}" if articles else english, *_few(awards)])
    details = [sentence_of(defendant) for defendant in extraction.defendants if defendant.penalty]
    if extraction.outcome in (Outcome.CONVICTED, Outcome.ACQUITTED) and details:
        return "；".join(_few(details))
    details = details or [
        f"{own.head or ''}{own.amount:,}{'元' if own.currency == 'CNY' else own.currency}" for own in sums
    ]
    return "；".join([translated(name, "zh"), *_few(details)])


def sentence_of(defendant: Defendant) -> str:
    """The charges and the sentence, without the name."""
    parts = [
        "、".join(defendant.charges),
        f"{defendant.penalty}{defendant.months}个月" if defendant.months else defendant.penalty,
        defendant.probation_months and f"缓刑{defendant.probation_months}个月",
        defendant.fine and f"罚金{defendant.fine:,}元",
    ]
    return "，".join(map(str, filter(None, parts)))


def _few(details: list[str]) -> list[str]:
    return details if len(details) <= _MOST_SHOWN else [*details[:_MOST_SHOWN], "…"]
