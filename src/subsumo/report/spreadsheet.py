"""Results as CSV that Excel opens as it is: a row a case, UTF-8 with its mark, and no cell that runs as a formula."""

import csv
from collections.abc import Iterable, Mapping
from typing import IO

from subsumo.records import Analysis, Finding, Prediction, RowId, Suggestion
from subsumo.report.wording import support

_STARTS_A_FORMULA = tuple("=+-@＝＋－＠")
_LONGEST_CELL, _CUT = 32_000, " [cut: too long for a cell]"


class Sheet:
    """The first row that is written names the columns."""

    def __init__(self, stream: IO[str]) -> None:
        self._stream, self._writer, self._has_header = stream, csv.writer(stream), False

    def write(self, row: Mapping[str, object]) -> None:
        if not self._has_header:
            self._stream.write("\ufeff")
            self._writer.writerow(map(_cell, row))
            self._has_header = True
        self._writer.writerow(map(_cell, row.values()))


def prediction_row(id_: RowId, prediction: Prediction, every_article: Iterable[str] = ()) -> dict[str, object]:
    """`every_article` each get a column of probabilities."""
    probabilities = {article.id: article.probability for article in prediction.articles}
    return {
        "id": id_,
        **_articles([article for article in prediction.articles if article.chosen]),
        "warnings": " ".join(prediction.warnings),
        **{f"p({article})": probabilities.get(article, "") for article in every_article},
    }


def analysis_row(analysis: Analysis) -> dict[str, object]:
    strongest = (f"{a.id}: {evidence.text}" for a in analysis.articles for evidence in support(a)[:1])
    return {
        "id": analysis.id,
        **_articles(analysis.articles),
        "evidence": "\n".join(strongest),
        "near_misses": _listed(article.id for article in analysis.near_misses),
        "applied": _listed(article.id for article in analysis.applied),
        "citations": _listed(dict.fromkeys(citation.article for citation in analysis.citations)),
        "similar": _listed(precedent.id for precedent in analysis.similar),
        "warnings": " ".join(analysis.warnings),
        "model": analysis.model,
        "statute_version": analysis.statute_version,
        "untrained": _listed(article.id for article in analysis.untrained),
    }


def _articles(chosen: Iterable[Finding | Suggestion]) -> dict[str, str]:
    articles = list(chosen)
    return {
        "articles": _listed(article.id for article in articles),
        "headings": _listed(article.title for article in articles),
        "probabilities": _listed(f"{article.probability:.3f}" for article in articles),
    }


def _listed(values: Iterable[object]) -> str:
    # Where Excel parts cells at semicolons, what follows one starts a cell too.
    return "; ".join(_as_text(str(value)) for value in values)


def _cell(value: object) -> object:
    if isinstance(value, str):
        return _as_text(value if len(value) <= _LONGEST_CELL else value[:_LONGEST_CELL] + _CUT)
    return f"{value:.6f}" if isinstance(value, float) else value


def _as_text(text: str) -> str:
    return f"'{text}" if text.startswith(("\t", "\r")) or text.lstrip().startswith(_STARTS_A_FORMULA) else text
