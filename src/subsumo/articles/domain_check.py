"""What a model can speak about: its languages, and texts that resemble its training cases."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

import numpy as np

from subsumo._core.compute import Floats
from subsumo.articles.features.vectoriser import Features, NgramVectoriser
from subsumo.articles.training_set import TrainingSet
from subsumo.errors import InputError, LanguageError, NoTextError
from subsumo.messages import Message
from subsumo.text.language import NAMES, Language, language_of, named
from subsumo.text.vocabulary import UNKNOWN

UNFAMILIAR, UNSURE = Message("unfamiliar_text"), Message("no_article_fits")

_STORED_NAMES = {"frequent_terms": "staples", "frequent_term_weight": "staple_weight"}
_LANGUAGE_SHARE = 0.02
# A list of keywords has no telling function words. If the model knows this share of its words, it is read.
_KNOWN_SHARE = 0.8
_UNFAMILIAR_SHARE = 0.02
_LENGTH_BANDS, _CASES_A_BAND, _FREQUENT_TERM_WEIGHT = 8, 50, 2
_LEAST_SPREAD, _LEAST_PROBABILITY = 0.01, 0.15


@dataclass(frozen=True)
class FrequentTerms:
    """Terms that most training cases have. Another kind of case lacks them, though its own words may be known.

    `usual` and `spread` describe how many of them a text of each of the `lengths` has.
    """

    min_cases: int
    lengths: list[float]
    usual: list[float]
    spread: list[float]

    @classmethod
    def learn(cls, batch: Sequence[Features], vectoriser: NgramVectoriser) -> Self:
        min_cases = len(batch) // 2 + 1
        rows = np.array(sorted(zip(_lengths(batch), vectoriser.frequent_terms(batch, min_cases).tolist(), strict=True)))
        bands = np.array_split(rows, min(len(rows) // _CASES_A_BAND + 1, _LENGTH_BANDS))
        lengths, usual = np.array([(0, 0), *(band.mean(0) for band in bands)]).T.tolist()
        spread = [float(band[:, 1].std()) + 1 for band in (bands[0], *bands)]
        return cls(min_cases, lengths, usual, spread)

    def surplus(self, batch: Sequence[Features], vectoriser: NgramVectoriser) -> Floats:
        """In standard deviations."""
        usual, spread = (np.interp(_lengths(batch), self.lengths, values) for values in (self.usual, self.spread))
        return np.asarray((vectoriser.frequent_terms(batch, self.min_cases) - usual) / spread)


@dataclass(frozen=True)
class DomainCheck:
    """A model of format 1 has the first two fields."""

    languages: list[Language]
    least_familiarity: float
    least_probability: float = 0.5
    frequent_terms: FrequentTerms | None = None
    frequent_term_weight: float = 0.0

    @classmethod
    def learn(cls, training: TrainingSet) -> Self:
        found = Counter(language for case in training.cases if (language := language_of(case.text)))
        languages = [language for language, count in found.most_common() if count >= _LANGUAGE_SHARE * found.total()]
        batch, vectoriser = training.examples.features, training.vectoriser
        # One more sighting is asked of a training case, because it is one of the sightings itself.
        own = vectoriser.familiarity(batch, training.min_cases + 1)
        if training.written:  # Court texts and lay stories share no set phrases whose absence would tell.
            return cls(languages or ["other"], float(np.quantile(own, _UNFAMILIAR_SHARE)), _LEAST_PROBABILITY)
        frequent_terms, weight = (
            FrequentTerms.learn(batch, vectoriser),
            _FREQUENT_TERM_WEIGHT * max(float(own.std()), _LEAST_SPREAD),
        )
        least = float(np.quantile(own + weight * frequent_terms.surplus(batch, vectoriser), _UNFAMILIAR_SHARE))
        return cls(languages or ["other"], least, _LEAST_PROBABILITY, frequent_terms, weight)

    def to_manifest(self) -> dict[str, Any]:
        return {_STORED_NAMES.get(name, name): value for name, value in asdict(self).items()}

    @classmethod
    def from_manifest(cls, stored: dict[str, Any]) -> Self:
        names = {stored_name: name for name, stored_name in _STORED_NAMES.items()}
        check = cls(**{names.get(name, name): value for name, value in stored.items()})
        return replace(check, frequent_terms=FrequentTerms(**stored["staples"])) if check.frequent_terms else check

    def refusal(self, features: Features, vectoriser: NgramVectoriser) -> InputError | None:
        """Why the model must not answer, if so: any answer would come from the articles' frequencies alone."""
        if not len(features.words):
            return NoTextError(Message("no_text"))
        known, spellings = features.words[features.words != UNKNOWN], vectoriser.vocabulary.words
        has_words = any(spellings[word][:1].isalpha() for word in known)
        if has_words and len(known) >= _KNOWN_SHARE * len(features.words):
            return None
        language, learned = language_of(features.text), named(self.languages)
        fits = language in self.languages if language else self.languages != ["zh"]
        if not fits:
            found = Message("text_is_in", language=NAMES[language]) if language else Message("text_has_no_chinese")
            return LanguageError(Message("model_language", found=found, learned=learned))
        if not has_words:
            return LanguageError(Message("no_known_words", learned=learned))
        return None

    def warnings(
        self, batch: Sequence[Features], vectoriser: NgramVectoriser, likeliest: Floats
    ) -> list[tuple[str, ...]]:
        """`likeliest` is each text's greatest probability of a core article."""
        surplus = self.frequent_terms.surplus(batch, vectoriser) if self.frequent_terms else 0
        unfamiliar = vectoriser.familiarity(batch) + self.frequent_term_weight * surplus < self.least_familiarity
        warned = zip(unfamiliar.tolist(), (likeliest < self.least_probability).tolist(), strict=True)
        return [
            (UNFAMILIAR,) if is_unfamiliar else (UNSURE,) if is_unsure else () for is_unfamiliar, is_unsure in warned
        ]


def _lengths(batch: Sequence[Features]) -> list[int]:
    return [len(features.words) for features in batch]
