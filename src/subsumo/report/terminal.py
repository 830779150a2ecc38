"""Analyses, evaluations and the list of models, as a terminal shows them."""

from collections.abc import Iterator, Mapping

from rich import box
from rich.console import Group, RenderableType
from rich.table import Column, Table

from subsumo.articles import Evaluation
from subsumo.records import Analysis
from subsumo.report.plain import plain
from subsumo.store import Manifest
from subsumo.text.language import NAMES

DISCLAIMER = (
    "Suggestions for a person to check. Subsumo does not predict guilt, sentences, admissibility or violations."
)


def analysis_view(analysis: Analysis) -> RenderableType:
    def parts() -> Iterator[RenderableType]:
        yield plain(analysis.id, "bold")
        yield plain(f"Model: {analysis.model}", "dim")
        yield plain(f"Statute version: {analysis.statute_version or 'not stated'}", "dim")
        for warning in analysis.warnings:
            yield plain(f"Warning: {warning}", "yellow")
        table = _table("Article", "Heading", numbers=("Probability",))
        for article in analysis.articles:
            table.add_row(plain(article.id, "bold"), plain(article.title), _percent(article.probability))
        yield table if analysis.articles else plain("\nNo article of this model's catalogue is likely to apply.\n")

    return Group(*parts())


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
    table = _table("Article", "Heading", numbers=("Cases", "Chosen", "Precision", "Recall", "F1"))
    for row in sorted(evaluation.articles, key=lambda row: -row.cases):
        scores = (f"{score:.3f}" for score in (row.precision, row.recall, row.f1))
        table.add_row(plain(row.id), plain(row.title), f"{row.cases:,}", f"{row.predicted:,}", *scores)
    for article, cases in evaluation.not_in_catalogue.items():
        table.add_row(
            plain(article), plain("(not in the model's catalogue)", "yellow"), f"{cases:,}", "0", "-", "0.000"
        )
    return Group(summary, table)


def models_view(manifests: Mapping[str, Manifest]) -> RenderableType:
    table = _table("Name", "Finds", "Language", "Statute version")
    for name, manifest in manifests.items():
        languages = ", ".join(NAMES[language] for language in manifest["scope"]["languages"])
        table.add_row(name, f"{len(manifest['catalogue'])} articles", languages, plain(manifest["statute_version"]))
    return table


def _table(*headings: str, numbers: tuple[str, ...] = ()) -> Table:
    # Folding, because Rich would otherwise cut a long heading short.
    first, *others = headings
    columns = [Column(first, no_wrap=True, overflow="fold"), *(Column(heading, overflow="fold") for heading in others)]
    return Table(*columns, *(Column(heading, justify="right") for heading in numbers), box=box.SIMPLE_HEAD)


def _percent(probability: float) -> str:
    """Never 100%: no model has seen enough cases to be that sure."""
    return ">99%" if probability > 0.99 else f"{probability:.0%}"
