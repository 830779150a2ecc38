"""How both `evaluate` commands write their scores."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from subsumo.articles import Evaluation
from subsumo.cli.console import show
from subsumo.cli.options import ScoresFormat, format_for
from subsumo.cli.rows import open_sheet
from subsumo.entities import EntityEvaluation
from subsumo.formats.output import json_line, open_output
from subsumo.report.entities import entity_evaluation_view
from subsumo.report.html import evaluation_report
from subsumo.report.spreadsheet import Cells
from subsumo.report.terminal import evaluation_view

Scores = Evaluation | EntityEvaluation


@contextmanager
def scores_writer(
    output: Path | None, format_: ScoresFormat | None, inputs: Iterable[str]
) -> Iterator[Callable[[Scores, str], None]]:
    """What writes scores under a title. The output is opened first, so that a fault in it costs no work."""
    chosen = format_ or format_for(output, ScoresFormat)
    if chosen not in (ScoresFormat.CSV, ScoresFormat.XLSX):
        with open_output(output, inputs) as stream:
            yield lambda scores, title: write_scores(scores, chosen, stream, title)
        return
    with open_sheet(output, chosen, inputs) as write_row:

        def write(scores: Scores, _: str) -> None:
            for row in _rows(scores):
                write_row(row)

        yield write


def _rows(scores: Scores) -> list[Cells]:
    """One for each article, or for each class of each level."""
    if isinstance(scores, EntityEvaluation):
        return [{"level": level.level, **vars(row)} for level in scores.levels for row in level.classes]
    never_chosen = {"predicted": 0, "precision": None, "recall": 0.0, "f1": 0.0}
    outside = ({"id": id_, "title": "", "cases": n, **never_chosen} for id_, n in scores.not_in_catalogue.items())
    return [*map(vars, scores.articles), *outside]


def write_scores(scores: Scores, format_: ScoresFormat, stream: IO[str], title: str) -> None:
    if format_ is ScoresFormat.JSON:
        stream.write(json_line(scores.to_dict()))
    elif format_ is ScoresFormat.HTML:
        stream.write(evaluation_report(scores, title))
    else:
        show(evaluation_view(scores) if isinstance(scores, Evaluation) else entity_evaluation_view(scores), stream)
