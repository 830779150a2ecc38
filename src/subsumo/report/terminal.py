"""Analyses, evaluations and the list of models, as a terminal shows them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Column, Table

from subsumo.articles import Evaluation
from subsumo.records import Analysis, Applied, Citation, Finding, Judgment
from subsumo.report.entities import entities_view
from subsumo.report.plain import plain, table
from subsumo.store import Manifest
from subsumo.text.language import NAMES

DISCLAIMER = (
    "Suggestions for a person to check. Subsumo does not predict guilt, sentences, admissibility or violations."
)


def analysis_view(analysis: Analysis) -> RenderableType:
    def parts() -> Iterator[RenderableType]:
        yield plain(analysis.id, "bold")
        if judgment := analysis.judgment:
            yield plain(" · ".join(filter(None, (judgment.title, judgment.court, judgment.number, judgment.date))))
            yield plain("A whole judgment: the model read its facts alone.", "dim")
        yield plain(f"Model: {analysis.model}", "dim")
        yield plain(f"Statute version: {analysis.statute_version or 'not stated'}", "dim")
        for warning in analysis.warnings:
            yield plain(f"Warning: {warning}", "yellow")
        if not analysis.articles:
            yield plain("\nNo article of this model's catalogue is likely to apply.")
        shown: dict[str, Finding | Applied] = {article.id: article for article in analysis.articles}
        shown |= {article.id: article for article in analysis.applied}
        if shown:
            yield _articles_table(analysis, shown.values())
        for article in shown.values():
            if article.text:
                yield plain(f"{article.id}  {article.title}", "bold")
                yield Padding(plain(article.text), (0, 0, 1, 2), expand=False)
        if analysis.citations:
            yield _citations_table(analysis.citations)
        if analysis.entities and not analysis.notes:
            yield entities_view(analysis.entities)
        yield from (plain(note, "dim") for note in analysis.notes)

    return Group(*parts())


def _articles_table(analysis: Analysis, articles: Iterable[Finding | Applied]) -> Table:
    view = table("Article", "Heading", numbers=("Probability",))
    judgment, suggested = analysis.judgment, {article.id for article in analysis.articles}
    if judgment:
        view.add_column("Suggested")
        view.add_column("The court")
    for article in articles:
        percent = "not in model" if article.probability is None else _percent(article.probability)
        beside = ("yes" if article.id in suggested else "no", _outcome(judgment, article.id)) if judgment else ()
        view.add_row(plain(article.id, "bold"), plain(article.title), percent, *beside)
    return view


def _outcome(judgment: Judgment, article: str) -> str:
    findings = {"violation": judgment.violated, "no violation": judgment.not_violated}
    found = [finding for finding, articles in findings.items() if article in (articles or ())]
    return " and ".join(found) or ("applied" if article in judgment.articles else "-")


def _citations_table(citations: Iterable[Citation]) -> Table:
    by_law: dict[str, Counter[str]] = defaultdict(Counter)
    for citation in citations:
        by_law[citation.law or "(law not named)"][citation.article.rpartition(":")[2]] += 1
    view = table("Cited in the text", "Articles")
    for law, counts in by_law.items():
        listed = (f"{article} ({count}×)" if count > 1 else article for article, count in counts.items())
        view.add_row(plain(law), plain(", ".join(listed)))
    return view


def evaluation_view(evaluation: Evaluation) -> RenderableType:
    summary = Table.grid(Column(), Column(justify="right"), padding=(0, 2))
    summary.add_row("Cases", f"{evaluation.cases:,}")
    for name, figure in (
        ("Macro precision", evaluation.macro_p),
        ("Macro recall", evaluation.macro_r),
        ("Macro-F1", evaluation.macro_f1),
        ("Micro-F1", evaluation.micro_f1),
        ("Jaccard", evaluation.jaccard),
        ("Calibration error", evaluation.calibration_error),
    ):
        summary.add_row(name, f"{figure:.3f}")
    view = table("Article", "Heading", numbers=("Cases", "Chosen", "Precision", "Recall", "F1"))
    for row in sorted(evaluation.articles, key=lambda row: -row.cases):
        scores = (f"{score:.3f}" for score in (row.precision, row.recall, row.f1))
        view.add_row(plain(row.id), plain(row.title), f"{row.cases:,}", f"{row.predicted:,}", *scores)
    for article, cases in evaluation.not_in_catalogue.items():
        view.add_row(plain(article), plain("(not in the model's catalogue)", "yellow"), f"{cases:,}", "0", "-", "0.000")
    return Group(summary, view)


def models_view(manifests: Mapping[str, Manifest]) -> RenderableType:
    view = table("Name", "Finds", "Language", "Statute version")
    for name, manifest in manifests.items():
        languages = ", ".join(NAMES[language] for language in manifest["scope"]["languages"])
        if manifest["kind"] == "articles":
            view.add_row(name, f"{len(manifest['catalogue'])} articles", languages, plain(manifest["statute_version"]))
        else:
            view.add_row(name, f"entities of {len(manifest['classes'])} classes", languages)
    return view


def _percent(probability: float) -> str:
    """Never 0% or 100%: no model has seen enough cases to be that sure."""
    return ">99%" if probability > 0.99 else "<1%" if probability < 0.01 else f"{probability:.0%}"
