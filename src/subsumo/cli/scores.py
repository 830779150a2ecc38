"""How both `evaluate` commands write their scores."""

from typing import IO

from subsumo.articles import Evaluation
from subsumo.cli.console import show
from subsumo.cli.options import ScoresFormat
from subsumo.entities import EntityEvaluation
from subsumo.formats.output import json_line
from subsumo.report.entities import entity_evaluation_view
from subsumo.report.html import evaluation_report
from subsumo.report.terminal import evaluation_view


def write_scores(scores: Evaluation | EntityEvaluation, format_: ScoresFormat, stream: IO[str], title: str) -> None:
    if format_ is ScoresFormat.JSON:
        stream.write(json_line(scores.to_dict()))
    elif format_ is ScoresFormat.HTML:
        stream.write(evaluation_report(scores, title))
    else:
        show(evaluation_view(scores) if isinstance(scores, Evaluation) else entity_evaluation_view(scores), stream)
