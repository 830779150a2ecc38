"""Results as the rows of a spreadsheet, and CSV that Excel opens as it is."""

import csv
import re
from collections.abc import Iterable, Mapping
from typing import IO

from subsumo.records import Analysis, Annotated, Article, DecidedCase, Finding, Prediction, RowId, Suggestion
from subsumo.report.plain import escaped
from subsumo.report.wording import support

Cells = Mapping[str, object]

_SIGN = "[=+\\-@＝＋－＠]"
_FORMULA = re.compile(rf'\t|\s*+"*+{_SIGN}')
# Where Excel parts cells at semicolons it overlooks CSV's quotes, so a cell starts after each `;` and line break too.
_INNER_FORMULA = re.compile(rf'[;\n][^\S\n]*+(?="*+{_SIGN})')
_LEVELS = ("label", "nerc", "lkif", "yago")


class Sheet:
    """CSV in UTF-8 with its mark, in which no cell runs as a formula. The first row that is written names the columns.

    Args:
        stream: Where to write. It must not translate line endings.

    Example:
        >>> import io
        >>> Sheet(stream := io.StringIO()).write({"id": "x;=1+1", "articles": ("264", "67")})
        >>> stream.getvalue().splitlines()[1]
        "x;'=1+1,264; 67"
    """

    def __init__(self, stream: IO[str]) -> None:
        self._stream, self._writer, self._has_header = stream, csv.writer(stream), False

    def write(self, row: Cells) -> None:
        if not self._has_header:
            self._stream.write("\ufeff")
            self._writer.writerow(map(_cell, row))
            self._has_header = True
        self._writer.writerow(map(_cell, row.values()))


def _cell(value: object) -> object:
    if isinstance(value := in_one_cell(value), str):
        text = _INNER_FORMULA.sub(r"\g<0>'", escaped(value))
        return f"'{text}" if _FORMULA.match(value) else text
    return f"{value:.6f}" if isinstance(value, float) else value


def in_one_cell(value: object) -> object:
    """A list as one text, and anything else as it is."""
    return _listed(value) if isinstance(value, list | tuple) else value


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
        "case_type": analysis.case_type,
        "defendants": _listed(f"{d.name}: {charge.name}" for d in analysis.defendants for charge in d.charges[:1]),
        "causes": _listed(cause.name for cause in analysis.causes),
    }


def case_row(case: DecidedCase) -> dict[str, object]:
    """A training case, with a column for each field that any case may have."""
    return {name: getattr(case, name, None) for name in DecidedCase.COLUMNS}


def article_row(article: Article) -> dict[str, object]:
    """An entry of a catalogue. Its examples may hold semicolons, so each has a line."""
    return vars(article) | {"examples": "\n".join(article.examples)}


def mention_rows(document: Annotated) -> list[dict[str, object]]:
    """A row a mention, or one with the id alone if there is none."""
    empty: dict[str, object] = dict.fromkeys(("id", "start", "end", "text", "score", *_LEVELS)) | {"id": document.id}
    mentions = (vars(mention) | mention.labels for mention in document.entities)
    return [{name: values.get(name, blank) for name, blank in empty.items()} for values in mentions] or [empty]


def _articles(chosen: Iterable[Finding | Suggestion]) -> dict[str, str]:
    articles = list(chosen)
    return {
        "articles": _listed(article.id for article in articles),
        "headings": _listed(article.title for article in articles),
        "probabilities": _listed(f"{article.probability:.3f}" for article in articles),
    }


def _listed(values: Iterable[object]) -> str:
    return "; ".join(map(str, values))
