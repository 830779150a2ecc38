"""How like a new case each decided one is: by its articles, by the model's view of it, and by its words."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy import sparse

from subsumo._core.compute import Floats, Ints
from subsumo.courts import JURISDICTIONS, is_boilerplate
from subsumo.precedents.term_vectors import BUCKETS, Entries, stacked, term_vector
from subsumo.records import Passage
from subsumo.text import sentences

# More for the articles finds cases with the same ones, and less with the same story. Chosen on training cases.
_BY_ARTICLES, _BY_PROBABILITIES, _BY_WORDS = 0.45, 0.1, 0.45
# Lawyers look at the charge first, so an article that is not core, such as a surrender or a fine, counts this share of
# one that is. Less finds the same charge more often, and the same circumstances less. Chosen on training judgments.
_OUTSIDE_THE_CORE = 0.3
_VOTERS = 10
_BOILERPLATE_DISCOUNT = 0.2


class _Weighed(NamedTuple):
    """The weights that go with one model's `core`, and each case's totals under them."""

    core: tuple[tuple[str, ...], tuple[str, ...]]
    of_articles: Floats
    sizes: Floats
    of_columns: Floats
    lengths: Floats


class Ranking:
    """The vectors of an index, in memory. Each matrix has a row a case."""

    def __init__(self, vectors: Iterable[tuple[int, str, bytes, bytes]], article_count: int) -> None:
        self.numbers, listed, term_vectors, probability_vectors = zip(*vectors, strict=True)
        columns: dict[str, int] = defaultdict(count().__next__)
        applied = [[columns[article] for article in articles.splitlines()] for articles in listed]
        layout = [column for row in applied for column in row], np.cumsum([0, *map(len, applied)])
        self._articles, self._distinct_lists = list(columns), set(listed)
        ones = np.ones(len(layout[0]), np.float32)
        self._applied = sparse.csr_array((ones, *layout), shape=(len(applied), len(columns)))
        self._probability_vectors = stacked(probability_vectors, article_count)
        self._weighed: _Weighed | None = None
        # By column it is an inverted index, so a search touches only the cases that have the query's words.
        self._words = stacked(term_vectors, BUCKETS).tocsc()
        del term_vectors
        self._words.data *= self._words.data
        held = np.flatnonzero(np.diff(self._words.indptr))
        squared_idf = np.zeros(BUCKETS, np.float32)
        squared_idf[held] = self._idf(held) ** 2
        self._lengths = np.sqrt(self._words @ squared_idf).clip(1e-6)
        np.sqrt(self._words.data, out=self._words.data)

    def closest(
        self,
        terms: Entries,
        probabilities: Mapping[str, float],
        probability_vector: Entries | None,
        most: int,
        *,
        core: Sequence[str] = (),
        columns: Sequence[str] = (),
    ) -> list[tuple[int, float]]:
        """The numbers and scores of the `most` closest. Another model than the index's has no probability vector.

        `core` are the model's core articles, if it names any, and `columns` the articles of the probability vectors.
        """
        weighed = self._weighed_for(tuple(core), tuple(columns))
        by_words = self._words[:, terms["column"]] @ (self._weights(terms) * self._idf(terms["column"])) / self._lengths
        scores = _BY_WORDS * by_words + _BY_ARTICLES * self._expected_jaccard(probabilities, by_words, weighed)
        if probability_vector is None:
            scores /= 1 - _BY_PROBABILITIES
        else:
            scores += _BY_PROBABILITIES * self._cosines(probability_vector, weighed)
        return [(self.numbers[row], min(float(scores[row]), 1)) for row in _greatest(scores, most).tolist()]

    def is_of_other_case_type(self, articles: Sequence[str]) -> bool:
        """Whether the articles tell one type of case, and those of the cases tell only others."""
        own = _case_type_of(articles)
        return bool(own and self._case_types) and own not in self._case_types

    @cached_property
    def _case_types(self) -> set[str]:
        return {_case_type_of(articles.splitlines()) for articles in self._distinct_lists} - {""}

    def passage(self, terms: Entries, text: str) -> Passage:
        """The sentence of `text` that has most of the query's weight, allowing for its length."""
        query = dict(zip(terms["column"].tolist(), self._weights(terms).tolist(), strict=True))

        def match(sentence: str) -> float:
            own = term_vector(sentence)["column"]
            idf = self._idf(own)
            overlap = np.array([query.get(word, 0) for word in own.tolist()]) @ idf
            return float(overlap / (idf @ idf + 1) ** 0.25) * (_BOILERPLATE_DISCOUNT if is_boilerplate(sentence) else 1)

        return Passage(**max(sentences(text), key=lambda sentence: match(sentence.text))._asdict())

    def _idf(self, buckets: Ints) -> Floats:
        cases = self._words.indptr[buckets + 1] - self._words.indptr[buckets]
        return np.asarray(np.log((len(self.numbers) + 2) / (cases + 1)), np.float32)

    def _weights(self, terms: Entries) -> Floats:
        weights = terms["value"] * self._idf(terms["column"])
        return np.asarray(weights / max(float(np.linalg.norm(weights)), 1e-6))

    def _weighed_for(self, core: tuple[str, ...], columns: tuple[str, ...]) -> _Weighed:
        """The last is kept, as an index is nearly always searched with one model."""
        if (weighed := self._weighed) is None or weighed.core != (core, columns):
            of_articles = _article_weights(self._articles, core)
            vectors = self._probability_vectors
            of_columns = _article_weights(columns, core) if columns else np.ones(vectors.shape[1], np.float32)
            lengths = np.sqrt(vectors.power(2) @ of_columns**2).clip(1e-6)
            sizes = self._applied @ of_articles
            weighed = self._weighed = _Weighed((core, columns), of_articles, sizes, of_columns, lengths)
        return weighed

    def _cosines(self, probability_vector: Entries, weighed: _Weighed) -> Floats:
        query = np.zeros_like(weighed.of_columns)
        query[probability_vector["column"]] = probability_vector["value"]
        query *= weighed.of_columns
        query /= max(float(np.linalg.norm(query)), 1e-6)
        return np.asarray(self._probability_vectors @ (query * weighed.of_columns) / weighed.lengths)

    def _expected_jaccard(self, probabilities: Mapping[str, float], by_words: Floats, weighed: _Weighed) -> Floats:
        """On an article that the model lacks, the cases that are closest in words vote."""
        voters = _greatest(by_words, _VOTERS)
        votes = by_words[voters] @ self._applied[voters] / max(by_words[voters].sum(), 1e-6)
        likely = [probabilities.get(article, vote) for article, vote in zip(self._articles, votes, strict=True)]
        expected = np.array(likely, np.float32) * weighed.of_articles
        shared = self._applied @ expected
        return np.asarray(shared / (weighed.sizes + expected.sum() - shared).clip(1e-6))


def _case_type_of(articles: Sequence[str]) -> str:
    return next((found for jurisdiction in JURISDICTIONS if (found := jurisdiction.case_type_of(articles))), "")


def _article_weights(articles: Sequence[str], core: Sequence[str]) -> Floats:
    named = set(core or articles)
    return np.array([1 if article in named else _OUTSIDE_THE_CORE for article in articles], np.float32)


def _greatest(values: Floats, most: int) -> Ints:
    """Their places, greatest first, and of equal ones the earlier."""
    least = np.partition(values, -min(most, len(values)))[-min(most, len(values))]
    places = np.flatnonzero(values >= least)
    return places[np.argsort(-values[places], kind="stable")[:most]]
