"""What kind of case a text is: criminal, civil, a complaint to Strasbourg, or outside all the law that is bundled."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import safetensors.numpy
from scipy.special import softmax

from subsumo.articles.features.vectoriser import NgramVectoriser
from subsumo.articles.linear.head import Head
from subsumo.storage.arrays import nested, unnested

OUTSIDE = "outside"
FOLDER = Path(__file__).parents[1] / "bundled/case-types"

_MOST_WEIGHTS = 150_000  # Keeps a file near 2 MB, which every cold start reads.


@dataclass(frozen=True)
class CaseTypeClassifier:
    """One for each jurisdiction. It has its own vocabulary, so that choosing a model loads none."""

    vectoriser: NgramVectoriser
    head: Head

    @classmethod
    def fit(cls, texts: Sequence[str], case_types: Sequence[Collection[str]], min_cases: int) -> Self:
        """A text may have two case types. A term is kept if `min_cases` texts have it."""
        vectoriser, batch, _ = NgramVectoriser.learn(texts, [""], (), min_cases, normalises=True)
        names = sorted({name for own in case_types for name in own})
        return cls(
            vectoriser, Head.fit(vectoriser, batch, case_types, names, most_weights=_MOST_WEIGHTS, balanced=False)
        )

    def probabilities(self, text: str) -> dict[str, float]:
        [scores] = self.head.scores(self.vectoriser, [self.vectoriser.read(text)])
        return dict(zip(self.head.names, softmax(scores).tolist(), strict=True))

    def save(self, path: Path) -> None:
        safetensors.numpy.save_file(nested(lexicon=self.vectoriser.to_arrays(), head=self.head.to_arrays()), path)

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays = safetensors.numpy.load_file(path)
        vectoriser = NgramVectoriser.from_arrays(unnested(arrays, "lexicon"))
        return cls(vectoriser, Head.from_arrays(unnested(arrays, "head"), len(vectoriser.keys)))


@cache
def bundled_classifier(jurisdiction: str) -> CaseTypeClassifier | None:
    """None for a jurisdiction that has none, whose texts are all taken to be of its main case type."""
    path = FOLDER / f"{jurisdiction}.safetensors"
    return CaseTypeClassifier.load(path) if path.exists() else None
