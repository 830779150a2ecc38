"""One case, end to end."""

from collections.abc import Iterable, Sequence

from subsumo import courts, models
from subsumo.articles import ArticleModel
from subsumo.entities import Ontology, Tagger
from subsumo.errors import LanguageError, NoTextError
from subsumo.records import Analysis, Applied, Article, Citation, Document, Finding, Mention, RowId
from subsumo.text.language import NAMES, language_of

ModelChoice = ArticleModel | models.Name | None
TaggerChoice = Tagger | models.Name | None

OTHER_LAW = "The court applied none of the articles that this model knows. It may be another kind of case."
NO_TAGGER = "No learned tagger is bundled for {}, so the entities are the citations alone."

_CITED_ARTICLE = "wordnet_article_106392935"


class Analyzer:
    """Analyses many texts with the given models, or with the bundled ones for each text's language."""

    def __init__(
        self,
        model: ModelChoice = None,
        *,
        statute: Iterable[Article] = (),
        tagger: TaggerChoice = None,
        recall_bias: float = 0.0,
    ) -> None:
        self._model = None if model is None else models.load_article_model(model)
        self._tagger, self._recall_bias = None if tagger is None else models.load_tagger(tagger), recall_bias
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

        applied, citations = judgment.articles if judgment else (), tuple(courts.find_citations(text))
        entities, notes = self._entities(text, citations)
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
            entities=entities,
            citations=citations,
            warnings=prediction.warnings + ((OTHER_LAW,) if applied and known.keys().isdisjoint(applied) else ()),
            notes=notes,
            model=model.name_,
            statute_version=model.statute_version_,
        )

    def _entities(self, text: str, citations: Sequence[Citation]) -> tuple[tuple[Mention, ...], tuple[str, ...]]:
        """The entities, and notes on them."""
        jurisdiction = courts.jurisdiction_of(text)
        if tagger := self._tagger or (jurisdiction and jurisdiction.tagger):
            [annotated] = models.load_tagger(tagger).tag([text], recall_bias=self._recall_bias)
            return annotated.entities, annotated.warnings
        spans: list[tuple[int, int]] = []
        for citation in citations:  # Those of a range overlap.
            start, end = spans.pop() if spans and spans[-1][1] > citation.start else (citation.start, 0)
            spans.append((start, max(end, citation.end)))
        labels = Ontology.load().labels(_CITED_ARTICLE)
        entities = tuple(Mention(start=a, end=b, text=text[a:b], labels=dict(labels)) for a, b in spans)
        return entities, (NO_TAGGER.format(NAMES[language_of(text) or "other"]),)


def analyze(
    text: str,
    model: ModelChoice = None,
    *,
    statute: Iterable[Article] = (),
    tagger: TaggerChoice = None,
    recall_bias: float = 0.0,
    id: RowId = "",
) -> Analysis:
    """The articles that apply to a case's facts, or to those of a whole judgment, with its entities and citations.

    `model` and `tagger` are trained models, their folders or bundled names. By default the text's language picks
    bundled ones. `statute` gives the articles their text, and `recall_bias` above 0 marks more entities.
    """
    return Analyzer(model, statute=statute, tagger=tagger, recall_bias=recall_bias)(Document(id=id, text=text))


def _bundled_for(text: str) -> ArticleModel:
    if jurisdiction := courts.jurisdiction_of(text):
        return models.load_article_model(jurisdiction.model)
    found = f"is in {NAMES[language]}" if (language := language_of(text)) else "has too few words to tell its language"
    raise LanguageError(f"The text {found}, and no bundled model reads it. Name a model that does.")
