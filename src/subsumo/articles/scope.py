"""What a model can speak about: its languages, and texts that resemble its training cases."""

from collections import Counter
from dataclasses import dataclass
from typing import Self

import numpy as np

from subsumo.articles.terms import Lexicon, Reading
from subsumo.articles.training_set import TrainingSet
from subsumo.errors import InputError, LanguageError, NoTextError
from subsumo.text.language import NAMES, Language, language_of
from subsumo.text.vocabulary import UNKNOWN

UNFAMILIAR = (
    "This text is unlike the cases that the model learned from. "
    "It may be another kind of case, and the articles may be wrong."
)
UNSURE = "No article fits well. The one that applies may be missing from this model's catalogue."

_LANGUAGE_SHARE = 0.02
# A list of keywords has no telling function words. If the model knows this share of its words, it is read.
_KNOWN_SHARE = 0.8
_UNFAMILIAR_SHARE = 0.03


@dataclass(frozen=True)
class Scope:
    languages: list[Language]
    least_familiarity: float

    @classmethod
    def learn(cls, training: TrainingSet) -> Self:
        found = Counter(language for case in training.cases if (language := language_of(case.text)))
        languages = [language for language, count in found.most_common() if count >= _LANGUAGE_SHARE * found.total()]
        # One more sighting is asked of a training case, because it is one of the sightings itself.
        own = [training.lexicon.familiarity(r, training.min_cases + 1) for r in training.examples.readings]
        return cls(languages or ["other"], float(np.quantile(own, _UNFAMILIAR_SHARE)))

    def refusal(self, text: str, reading: Reading, lexicon: Lexicon) -> InputError | None:
        """Why the model must not answer, if so: any answer would come from the articles' frequencies alone."""
        if not len(reading.words):
            return NoTextError("No text.")
        language, learned = language_of(text), " and ".join(NAMES[name] for name in self.languages)
        fits = language in self.languages if language else self.languages != ["zh"]
        known = reading.words[reading.words != UNKNOWN]
        spellings = lexicon.vocabulary.words
        has_words = any(spellings[word][:1].isalpha() for word in known)
        if not fits and (not has_words or len(known) < _KNOWN_SHARE * len(reading.words)):
            found = f"is in {NAMES[language]}" if language else "has no Chinese"
            return LanguageError(f"The text {found}, and the model was trained on {learned}.")
        if not has_words:
            return LanguageError(f"The model, trained on {learned}, knows none of the words of this text.")
        return None

    def is_familiar(self, reading: Reading, lexicon: Lexicon) -> bool:
        return lexicon.familiarity(reading) >= self.least_familiarity
