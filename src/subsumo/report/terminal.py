"""Analyses, evaluations and the list of models, as a terminal shows them."""

from collections.abc import Iterable, Iterator, Mapping

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from subsumo.articles import Evaluation
from subsumo.messages import counted
from subsumo.records import Analysis, Applied, Citation, Finding, Match, Precedent
from subsumo.report.entities import entities_view
from subsumo.report.plain import plain, table
from subsumo.report.wording import UNTRAINED, cited_by_law, opening, outcome, percent, quoted, support
from subsumo.storage.folders import Manifest
from subsumo.text.language import NAMES

# A later sentence is shown if it weighs this share of the first. JSON and the report have them all.
_WORTH_SHOWING, _MOST_SHOWN = 0.3, 3
_WORTH_NAMING = 0.01  # A near miss below this is left out where there is an answer.


def analysis_view(analysis: Analysis) -> RenderableType:
    def parts() -> Iterator[RenderableType]:
        yield plain(analysis.id, "bold")
        if judgment := analysis.judgment:
            yield plain(" · ".join(filter(None, (judgment.title, judgment.court, judgment.number, judgment.date))))
            yield plain("A whole judgment: the model read its facts alone.", "dim")
        yield plain(f"Model: {', '.join(analysis.models) or analysis.model}", "dim")
        yield plain(f"Statute version: {analysis.statute_version or 'not stated'}", "dim")
        for warning in analysis.warnings:
            yield plain(f"Warning: {warning}", "yellow")
        if not analysis.articles and not analysis.warnings:
            yield plain("\nNo article of this model's catalogue is likely to apply.")
        shown: dict[str, Finding | Applied] = {a.id: a for a in analysis.articles if not a.habitual}
        shown |= {article.id: article for article in analysis.applied if article.id not in shown}
        if shown:
            yield _articles_table(analysis, shown.values())
        yield from _in_brief(analysis)
        for article in shown.values():
            yield from _reasons(article)
        if analysis.untrained:
            yield plain(UNTRAINED, "dim")
            yield _untrained_table(analysis.untrained)
        if analysis.similar:
            yield _similar_table(analysis.similar)
        if analysis.citations:
            yield _citations_table(analysis.citations)
        if analysis.entities and not any(notice.code == "no_tagger" for notice in analysis.notices):
            yield entities_view(analysis.entities)
        yield from (plain(note, "dim") for note in analysis.notes)

    return Group(*parts())


def _in_brief(analysis: Analysis) -> Iterator[RenderableType]:
    """A line each for the near misses, the habitual articles, the cause of action and every defendant."""
    has_answer = any(article.core for article in analysis.articles)
    near = [a for a in analysis.near_misses if a.probability >= _WORTH_NAMING or not has_answer]
    lines = {
        "Near misses": [(f"{a.id} {a.title}", a.probability) for a in near],
        "Cited by habit": [(f"{a.id} {a.title}", a.probability) for a in analysis.articles if a.habitual],
        "Cause of action": [(cause.name, cause.probability) for cause in analysis.causes],
    }
    for accused in analysis.defendants if len(analysis.defendants) > 1 else ():
        lines[f"Defendant {accused.name}"] = [(f"{c.article} {c.name}", c.probability) for c in accused.charges]
    if text := "".join(
        f"{heading}: {'; '.join(f'{name} ({percent(probability)})' for name, probability in items)}\n"
        for heading, items in lines.items()
        if items
    ):
        yield plain(text)


def _articles_table(analysis: Analysis, articles: Iterable[Finding | Applied]) -> Table:
    view = table("Article", "Heading", numbers=("Probability",))
    judgment, suggested = analysis.judgment, {article.id for article in analysis.articles}
    if judgment:
        view.add_column("Suggested")
        view.add_column("The court")
    for article in articles:
        likelihood = "not in model" if article.probability is None else percent(article.probability)
        beside = ("yes" if article.id in suggested else "no", outcome(judgment, article.id) or "-") if judgment else ()
        view.add_row(plain(article.id, "bold"), plain(article.title), likelihood, *beside)
    return view


def _reasons(article: Finding | Applied) -> Iterator[RenderableType]:
    """The article's wording, and its strongest sentences with their key words underlined."""
    strongest, view = support(article)[:_MOST_SHOWN], Table.grid(Column(), Column(overflow="fold"), padding=(0, 1))
    if isinstance(article, Finding):
        if article.summary:
            view.add_row("=", plain(article.summary, "dim"))
        if others := [f"{c.name} ({percent(c.probability)})" for c in article.charges[1:] if c.probability >= 0.05]:
            view.add_row("?", plain(f"Or, under the same article: {'; '.join(others)}"))
    if article.text:
        view.add_row("§", plain(article.text))
    for evidence in (e for e in strongest if e.weight >= _WORTH_SHOWING * strongest[0].weight):
        parts = (plain(part, "underline" if is_keyword else "") for part, is_keyword in quoted(evidence))
        view.add_row("›", Text.assemble(*parts))
    if view.rows:
        yield plain(f"{article.id}  {article.title}", "bold")
        yield Padding(view, (0, 0, 1, 2), expand=False)


def _untrained_table(matches: Iterable[Match]) -> Table:
    view = table("Untrained article", "Heading or opening", "Shared words")
    for match in matches:
        view.add_row(plain(match.id, "bold"), plain(opening(match)), plain(" ".join(match.words)))
    return view


def _similar_table(similar: Iterable[Precedent]) -> Table:
    view = table("Similar case", "Articles", "Shared", "Passage", numbers=("Likeness",))
    for case in similar:
        name = f"{case.id} {case.title}\n{case.outcome}".rstrip("\n")
        cells = name, ", ".join(case.articles), ", ".join(case.shared), case.passage.text
        view.add_row(*map(plain, cells), f"{case.score:.2f}")
    return view


def _citations_table(citations: Iterable[Citation]) -> Table:
    view = table("Cited in the text", "Articles")
    for law, articles in cited_by_law(citations).items():
        view.add_row(plain(law), plain(articles))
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
            view.add_row(name, f"entities of {counted(len(manifest['classes']), 'class')}", languages)
    return view
