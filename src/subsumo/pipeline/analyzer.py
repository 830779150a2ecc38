"""One case, end to end."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from os import PathLike
from typing import Any

from subsumo import courts
from subsumo._core import blas
from subsumo.articles import ArticleModel, Index, ZeroShotRanker
from subsumo.courts.facts import Facts
from subsumo.entities import Ontology, Tagger
from subsumo.errors import NoTextError
from subsumo.precedents.index import OTHER_MODEL
from subsumo.records import Analysis, Applied, Article, Citation, Document, Finding, Mention, RowId, Suggestion
from subsumo.registry import loading
from subsumo.text.language import NAMES, language_of
from subsumo.text.tokenizer import Tokenised

ModelChoice = ArticleModel | loading.Name | None
TaggerChoice = Tagger | loading.Name | None
IndexChoice = Index | str | PathLike[str] | None

OTHER_LAW = "The court applied none of the articles that this model knows. It may be another kind of case."
OTHER_LANGUAGE = "The cases of the index are in another language."
NO_TAGGER = "No learned tagger is bundled for {}, so the entities are the citations alone."

_CITED_ARTICLE = "wordnet_article_106392935"
_MOST_NEAR_MISSES, _NEAR = 3, 0.4


class Analyzer:
    """Analyses many texts with the given models, or with the bundled ones for each text's language."""

    def __init__(
        self,
        model: ModelChoice = None,
        *,
        statute: Iterable[Article] = (),
        tagger: TaggerChoice = None,
        recall_bias: float = 0.0,
        precedents: IndexChoice = None,
        similar: int = 5,
        precision: float | None = None,
        recall: float | None = None,
    ) -> None:
        self._model = None if model is None else loading.load_article_model(model)
        self._tagger, self._recall_bias = None if tagger is None else loading.load_tagger(tagger), recall_bias
        self._statute = {article.id: article for article in statute}
        self._index = precedents if precedents is None or isinstance(precedents, Index) else Index(precedents)
        self._similar, self._aim = similar, {"precision": precision, "recall": recall}
        if self._model:
            self._model.aiming(**self._aim)  # An aim that it cannot reach is refused before any case is read.
        if self._index is not None:
            self._index.check()

    @blas.on_one_thread
    def __call__(self, document: Document) -> Analysis:
        """Raises `NoTextError` or `LanguageError` where any answer would be a guess."""
        text = document.text
        if not text.strip():
            raise NoTextError("No text.")
        model, judgment = self._model or loading.bundled_for(text), courts.read_judgment(text)
        if judgment and not judgment.facts:
            raise NoTextError("No facts were found in this judgment. Give its facts alone.")
        facts = Facts(text, judgment.facts, judgment.fact_spans) if judgment else Facts.whole(text)
        facts = facts._replace(text=Tokenised(facts.text))
        [prediction] = model.aiming(**self._aim).suggest([facts.text], all_articles=True)
        if prediction.refusal:
            raise prediction.refusal

        known, applied = {article.id: article for article in prediction.articles}, judgment.articles if judgment else ()
        chosen, near = [a.id for a in prediction.articles if a.chosen], _near_misses(prediction.articles)
        evidence = model.explain(facts, [id_ for id_ in dict.fromkeys([*chosen, *near, *applied]) if id_ in known])

        def described(id_: str) -> dict[str, Any]:
            published, learned = self._statute.get(id_, Article(id=id_)), known.get(id_)
            return {
                "id": id_,
                "title": (learned and learned.title) or published.title,
                "probability": learned and learned.probability,
                "evidence": evidence.get(id_, ()),
                "text": published.text,
            }

        warnings, index = list(prediction.warnings), self._index
        if applied and known.keys().isdisjoint(applied):
            warnings.append(OTHER_LAW)
        similar = () if index is None else index.closest(facts.text, model, prediction, self._similar)
        if index is not None and not index.fits(model):
            warnings.append(OTHER_MODEL if similar else OTHER_LANGUAGE)
        matcher = _matcher(model, model.fingerprint_, tuple(self._statute.values())) if self._statute else None
        citations = tuple(courts.find_citations(text))
        entities, notes = self._entities(text, citations)
        return Analysis(
            id=document.id,
            text=text,
            articles=tuple(Finding(**described(id_), threshold=known[id_].threshold) for id_ in chosen),
            near_misses=tuple(Finding(**described(id_), threshold=known[id_].threshold) for id_ in near),
            untrained=matcher.closest(facts.text, prediction) if matcher else (),
            applied=tuple(Applied(**described(id_)) for id_ in applied),
            judgment=judgment,
            entities=entities,
            citations=citations,
            similar=similar,
            warnings=tuple(warnings),
            notes=notes,
            model=model.name_,
            statute_version=model.statute_version_,
        )

    def _entities(self, text: str, citations: Sequence[Citation]) -> tuple[tuple[Mention, ...], tuple[str, ...]]:
        """The entities, and notes on them."""
        jurisdiction = courts.jurisdiction_of(text)
        if tagger := self._tagger or (jurisdiction and jurisdiction.tagger):
            [annotated] = loading.load_tagger(tagger).tag([text], recall_bias=self._recall_bias)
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
    precedents: IndexChoice = None,
    similar: int = 5,
    precision: float | None = None,
    recall: float | None = None,
    id: RowId = "",
) -> Analysis:
    """The articles that apply to a case's facts, or to those of a whole judgment, with its entities and citations.

    `model` and `tagger` are trained models, their folders or bundled names. By default the text's language picks
    bundled ones. `statute` gives the articles their text, and suggests some that the model never learned.
    `precision` or `recall` sets the articles' thresholds, and `recall_bias` above 0 marks more entities.
    `precedents` is an index or its file, from which the `similar` closest cases are given.
    """
    analyzer = Analyzer(
        model,
        statute=statute,
        tagger=tagger,
        recall_bias=recall_bias,
        precedents=precedents,
        similar=similar,
        precision=precision,
        recall=recall,
    )
    return analyzer(Document(id=id, text=text))


@lru_cache(maxsize=8)
def _matcher(model: ArticleModel, _fingerprint: str, statute: tuple[Article, ...]) -> ZeroShotRanker:
    """Reading a statute takes longer than a case. The fingerprint tells a model that was trained again."""
    return ZeroShotRanker(model, statute)


def _near_misses(articles: Iterable[Suggestion]) -> list[str]:
    near = [a.id for a in articles if not a.chosen and a.probability >= _NEAR * a.threshold]
    return near[:_MOST_NEAR_MISSES]
