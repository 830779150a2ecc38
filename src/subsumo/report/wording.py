"""What every view of an analysis says in the same way."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from rich.cells import cell_len, set_cell_size

from subsumo.messages import Message
from subsumo.records import Analysis, Applied, Article, Citation, Evidence, Finding, Judgment

DISCLAIMER, UNTRAINED = Message("disclaimer"), Message("untrained_articles")

_OPENING_COLUMNS = 60


def opening(article: Article) -> str:
    """Its heading, or where the statute has none, its first words."""
    text = " ".join(article.text.split())
    return article.title or (
        text if cell_len(text) <= _OPENING_COLUMNS else f"{set_cell_size(text, _OPENING_COLUMNS)}…"
    )


def percent(probability: float) -> str:
    """Never 0% or 100%: no model has seen enough cases to be that sure."""
    return ">99%" if probability > 0.99 else "<1%" if probability < 0.01 else f"{probability:.0%}"


def outcome(judgment: Judgment | None, article: str) -> str:
    """What the court made of an article, or ""."""
    if judgment is None:
        return ""
    violated, upheld = (article in (articles or ()) for articles in (judgment.violated, judgment.not_violated))
    if violated or upheld:
        return Message("outcome.no_violation" if not violated else "outcome.both" if upheld else "outcome.violation")
    return Message("outcome.applied") if article in judgment.articles else ""


def only_applied(analysis: Analysis) -> list[Applied]:
    """The court's articles that are neither suggested nor near misses."""
    listed = {article.id for article in (*analysis.articles, *analysis.near_misses)}
    return [article for article in analysis.applied if article.id not in listed]


def support(article: Finding | Applied) -> list[Evidence]:
    """The evidence that speaks for it. A short text's third sentence may not."""
    return [evidence for evidence in article.evidence if evidence.weight > 0]


def quoted(evidence: Evidence) -> Iterator[tuple[str, bool]]:
    """The sentence in parts, each with whether it is a key word."""
    at = 0
    for word in evidence.keywords:
        yield evidence.text[at : word.start - evidence.start], False
        yield word.text, True
        at = word.end - evidence.start
    yield evidence.text[at:], False


def cited_by_law(citations: Iterable[Citation]) -> dict[str, str]:
    """Each law's cited articles, as in "5 (2×), 13"."""
    by_law: dict[str, Counter[str]] = defaultdict(Counter)
    for citation in citations:
        by_law[citation.law or Message("law_not_given")][citation.article.rpartition(":")[2]] += 1
    return {
        law: ", ".join(f"{article} ({count}×)" if count > 1 else article for article, count in counts.items())
        for law, counts in by_law.items()
    }
