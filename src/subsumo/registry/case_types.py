"""What kind of case a text is: criminal, civil, a complaint to Strasbourg, or outside all the law that is bundled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import safetensors.numpy
from scipy import sparse
from scipy.special import softmax

from subsumo._core.compute import Floats, Ints
from subsumo.articles.features.vectoriser import NgramVectoriser
from subsumo.articles.linear.few_shot import profiles
from subsumo.articles.linear.head import Head, head_vectors
from subsumo.articles.linear.scorers import tfidf_vectors
from subsumo.articles.linear.weights import Linear
from subsumo.storage.arrays import nested, unnested

OUTSIDE = "outside"
FOLDER = Path(__file__).parents[1] / "bundled/case-types"

_MIN_CASES = 8
# These two keep a file near 4 MB, which every cold start reads.
_TERMS_A_PROFILE, _SVM_WEIGHTS = 150, 60_000
_COST = 0.1  # The SVM's C. It lies between 0.05 and 0.3, which were tried on validation matters.
_LEAST_COSINE = 0.02  # Added before the logarithm. Not tuned.


class Labelled(NamedTuple):
    """A training text. One that was written for the catalogue has its `article`, and one from outside has any name."""

    text: str
    case_type: str
    article: str = ""


@dataclass(frozen=True)
class CaseTypeClassifier:
    """One for each jurisdiction. It has its own vocabulary, so that choosing a model loads none.

    A linear SVM knows how courts write. But a client's story of a fraud has the words of a civil matter, so each case
    type also scores by its nearest article's profile: the TF-IDF vector of all that was written for that article.
    `owners` gives each profile's case type, as a column of the SVM. `stacker` weighs those signals, and a bias last.
    """

    vectoriser: NgramVectoriser
    svm: Head
    profiles: Linear
    owners: Ints
    stacker: Floats

    @classmethod
    def fit(cls, labelled: Sequence[Labelled], validation: Sequence[Labelled]) -> Self:
        """The dozen weights of the stacker come from `validation`, as written texts are too near their own profiles."""
        from sklearn.linear_model import LogisticRegression
        from sklearn.svm import LinearSVC

        real, written = [row for row in labelled if not row.article], [row for row in labelled if row.article]
        texts, examples = [row.text for row in real], [row.text for row in written]
        vectoriser = NgramVectoriser.learn(texts, [""], (), _MIN_CASES, examples=examples, normalises=True)[0]
        kept = ~vectoriser.is_word_pair & (vectoriser.cases > 1)
        vectoriser = replace(vectoriser, keys=vectoriser.keys[kept], cases=vectoriser.cases[kept])
        counts = vectoriser.counts(vectoriser.read_all(texts + examples))
        names, types = np.unique([row.case_type for row in real + written], return_inverse=True)

        # The written texts of each case type weigh the same in all, however many they are.
        sizes = np.bincount(types[len(real) :])
        weights = np.append(np.ones(len(real)), (sizes.mean() / sizes)[types[len(real) :]] / 2)
        svm = LinearSVC(C=_COST, random_state=0).fit(tfidf_vectors(counts, vectoriser.idf)[1], types, weights)
        signs = np.array([-1, 1] if len(names) == 2 else [1], np.float32)
        slopes = _strongest((svm.coef_.T * signs).ravel(), _SVM_WEIGHTS).reshape(-1, len(names))
        head = Head(names.tolist(), Linear(sparse.csr_array(slopes, dtype="f"), (svm.intercept_ * signs).astype("f")))

        rows = np.array([n for n, row in enumerate(written, len(real)) if row.case_type != OUTSIDE])
        articles = [written[n - len(real)].article for n in rows]
        _, firsts, groups = np.unique(articles, return_index=True, return_inverse=True)
        members = sparse.csr_array((np.ones(len(rows), "f"), (groups, rows)), shape=(len(firsts), len(types)))
        nearest = profiles((members @ counts).tocsr(), vectoriser.idf, _TERMS_A_PROFILE)
        unstacked = cls(vectoriser, head, nearest, types[rows[firsts]], np.zeros(0))
        signals = unstacked._signals([row.text for row in validation])
        regression = LogisticRegression(C=10, fit_intercept=False, max_iter=500)
        stacker = regression.fit(signals, [row.case_type for row in validation]).coef_.T
        return replace(unstacked, stacker=np.ascontiguousarray(stacker * signs / len(signs)))

    def probabilities(self, text: str) -> dict[str, float]:
        """How likely each case type is, `OUTSIDE` among them."""
        return dict(zip(self.svm.names, softmax(self._signals([text])[0] @ self.stacker).tolist(), strict=True))

    def _signals(self, texts: Sequence[str]) -> Floats:
        vectors = head_vectors(self.vectoriser, self.vectoriser.read_all(texts))
        cosines = self.profiles.scores(vectors)
        nearest = [np.log(cosines[:, self.owners == n].max(1) + _LEAST_COSINE) for n in range(self.owners.max() + 1)]
        return np.column_stack([self.svm.linear.scores(vectors), *nearest, np.ones(len(texts))])

    def save(self, path: Path) -> None:
        lexicon, svm, profiles = self.vectoriser.to_arrays(), self.svm.to_arrays(), self.profiles.to_arrays()
        arrays = nested(lexicon=lexicon, svm=svm, profiles=profiles)
        path.write_bytes(safetensors.numpy.save(arrays | {"owners": self.owners, "stacker": self.stacker}))

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays = safetensors.numpy.load_file(path)
        vectoriser = NgramVectoriser.from_arrays(unnested(arrays, "lexicon"))
        svm = Head.from_arrays(unnested(arrays, "svm"), len(vectoriser.keys))
        nearest = Linear.from_arrays(unnested(arrays, "profiles"), len(vectoriser.keys))
        return cls(vectoriser, svm, nearest, arrays["owners"], arrays["stacker"])


@cache
def bundled_classifier(jurisdiction: str) -> CaseTypeClassifier | None:
    """None for a jurisdiction that has none, whose texts are all taken to be of its main case type."""
    path = FOLDER / f"{jurisdiction}.safetensors"
    return CaseTypeClassifier.load(path) if path.exists() else None


def _strongest(weights: Floats, count: int) -> Floats:
    """The weights, with zeros in place of all but the `count` greatest in size."""
    return np.asarray(weights * (np.abs(weights) >= np.sort(np.abs(weights))[-count:][0]))
