"""One case, end to end."""

import os
from collections.abc import Iterable

from subsumo import courts, models
from subsumo.articles import ArticleModel
from subsumo.errors import LanguageError, NoTextError
from subsumo.records import Analysis, Applied, Article, Document, Finding, RowId
from subsumo.text.language import NAMES, language_of

ModelChoice = ArticleModel | str | os.PathLike[str] | None

OTHER_LAW = "The court applied none of the articles that this model knows. It may be another kind of case."


class Analyzer:
    """Analyses many texts with one model, or with the bundled model for each text's language."""

    def __init__(self, model: ModelChoice = None, statute: Iterable[Article] = ()) -> None:
        self._model = model if model is None or isinstance(model, ArticleModel) else models.shared(model)
        self._statute = {article.id: article for article in statute}

    def __call__(self, document: Document) -> Analysis:
        """Raises `NoTextError` or `LanguageError` where any answer would be a guess."""
        text = document.text
        if not text.strip():
            raise NoTextError("No text.")
        model, judgment = self._model or _bundled_for(text), courts.read_judgment(text)
        if judgment and not judgment.facts:
            raise NoTextError("No facts were found in this judgment. Give its facts alone.")
        [prediction] = model.suggest([judgment.facts if judgment else text], all_articles=True)
        if prediction.refusal:
            raise prediction.refusal

        known = {article.id: article for article in prediction.articles}

        def wording(id_: str) -> dict[str, str]:
            article = self._statute.get(id_, Article(id=id_))
            return {"id": id_, "title": (id_ in known and known[id_].title) or article.title, "text": article.text}

        applied = judgment.articles if judgment else ()
        return Analysis(
            id=document.id,
            text=text,
            articles=tuple(
                Finding(**wording(a.id), probability=a.probability) for a in prediction.articles if a.chosen
            ),
            applied=tuple(
                Applied(**wording(a), probability=known[a].probability if a in known else None) for a in applied
            ),
            judgment=judgment,
            citations=tuple(courts.find_citations(text)),
            warnings=prediction.warnings + ((OTHER_LAW,) if applied and known.keys().isdisjoint(applied) else ()),
            model=model.name_,
            statute_version=model.statute_version_,
        )


def analyze(text: str, model: ModelChoice = None, *, statute: Iterable[Article] = (), id: RowId = "") -> Analysis:
    """The articles that apply to a case's facts, or to those of a whole judgment, and the text's citations.

    `model` is a trained model, its folder or a bundled name. By default the text's language picks a bundled one.
    `statute` gives the articles their text.
    """
    return Analyzer(model, statute)(Document(id=id, text=text))


def _bundled_for(text: str) -> ArticleModel:
    if jurisdiction := courts.jurisdiction_of(text):
        return models.shared(jurisdiction.model)
    found = f"is in {NAMES[language]}" if (language := language_of(text)) else "has too few words to tell its language"
    raise LanguageError(f"The text {found}, and no bundled model reads it. Name a model that does.")
