"""Entities, their classes and their scores, as a terminal shows them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rich.console import Group, RenderableType

from subsumo.entities import EntityEvaluation
from subsumo.entities.ontology.classes import LEVELS, Lineage, chinese_name
from subsumo.messages import counted
from subsumo.records import Mention
from subsumo.report.plain import plain, table

_MENTIONS_A_CLASS = 6


def entities_view(entities: Iterable[Mention]) -> RenderableType:
    """The commonest mentions of each class, at the middle level."""
    by_class: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for mention in entities:
        by_class[tuple(mention.labels.values())[:2]][" ".join(mention.text.split())] += 1
    view = table("Entities", "Mentions")
    for lineage, counts in sorted(by_class.items()):
        shown = [f"{text} ({n}×)" if n > 1 else text for text, n in counts.most_common(_MENTIONS_A_CLASS)]
        others = [f"and {len(counts) - len(shown):,} more"] if len(counts) > len(shown) else []
        view.add_row(plain(": ".join(lineage).replace("_", " ")), plain("; ".join(shown + others)))
    return view


def classes_view(lineages: Sequence[Lineage]) -> RenderableType:
    view = table(*(level.upper() for level in LEVELS[: len(lineages[0])]), "中文")
    for lineage in lineages:
        view.add_row(*map(plain, lineage), plain(chinese_name(lineage[-1])))
    return view


def entity_evaluation_view(evaluation: EntityEvaluation) -> RenderableType:
    def parts() -> Iterator[RenderableType]:
        means = f" The figures are means over {len(evaluation.folds)} folds." if evaluation.folds else ""
        yield plain(f"{counted(evaluation.documents, 'document')}, {counted(evaluation.tokens, 'token')}.{means}")
        summary = table("Level", numbers=("Accuracy", "Macro P", "Macro R", "Macro-F1", "Exact-span F1", "Kappa"))
        for row in evaluation.levels:
            figures = row.accuracy, row.macro_p, row.macro_r, row.macro_f1, row.span_f1, row.kappa
            summary.add_row(row.level, *(f"{figure:.3f}" for figure in figures))
        yield summary
        for level in evaluation.levels:
            view = table(f"Class ({level.level})", numbers=("Tokens", "Entities", "P", "R", "F1", "Exact-span F1"))
            for c in level.classes:
                scores = (f"{figure:.3f}" for figure in (c.precision, c.recall, c.f1, c.span_f1))
                view.add_row(plain(c.name), f"{c.tokens:,}", f"{c.entities:,}", *scores)
            yield view

    return Group(*parts())
