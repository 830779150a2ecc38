"""One case, end to end."""

import os

from subsumo import models
from subsumo.articles import ArticleModel
from subsumo.errors import LanguageError, NoTextError
from subsumo.records import Analysis, Document, RowId
from subsumo.text.language import NAMES, language_of

ModelChoice = ArticleModel | str | os.PathLike[str] | None

_BUNDLED_FOR = {"zh": "prc-criminal"}


class Analyzer:
    """Analyses many texts with one model, or with the bundled model for each text's language."""

    def __init__(self, model: ModelChoice = None) -> None:
        self._model = model if model is None or isinstance(model, ArticleModel) else models.shared(model)

    def __call__(self, document: Document) -> Analysis:
        """Raises `NoTextError` or `LanguageError` where any answer would be a guess."""
        if not document.text.strip():
            raise NoTextError("No text.")
        model = self._model or _bundled_for(document.text)
        [prediction] = model.suggest([document.text])
        if prediction.refusal:
            raise prediction.refusal
        return Analysis(
            id=document.id,
            text=document.text,
            articles=prediction.articles,
            warnings=prediction.warnings,
            model=model.name_,
            statute_version=model.statute_version_,
        )


def analyze(text: str, model: ModelChoice = None, *, id: RowId = "") -> Analysis:
    """The articles that apply to the facts in `text`.

    `model` is a trained model, its folder or a bundled name. By default the text's language picks a bundled one.
    """
    return Analyzer(model)(Document(id=id, text=text))


def _bundled_for(text: str) -> ArticleModel:
    language = language_of(text)
    if language not in _BUNDLED_FOR:
        found = f"is in {NAMES[language]}" if language else "has too few words to tell its language"
        raise LanguageError(f"The text {found}, and no bundled model reads it. Name a model that does.")
    return models.shared(_BUNDLED_FOR[language])
