"""The paper's conditional random field. CRFsuite trains it, and its weights are stored as plain arrays."""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import ClassVar

import numpy as np
from scipy import sparse

from subsumo import progress
from subsumo._core.compute import Arrays, Floats, Ints, kernel
from subsumo.entities.baselines.features import Features
from subsumo.entities.examples import OUTSIDE, Examples
from subsumo.entities.tagger import Found, Tagger
from subsumo.entities.tokens import Tokens
from subsumo.errors import require_extra
from subsumo.messages import Message
from subsumo.storage.arrays import nested, unnested

# No tuning is recorded for these three, which trade training time against fit.
# A pass costs the square of the number of tags, and L-BFGS needs many. Past this, passive-aggressive training is used.
_MOST_TAGS_FOR_LBFGS = 80
_LBFGS_STEPS = 100
_ONLINE_EPOCHS = 12
# Passive-aggressive margins are about 1. This factor makes them roughly log-odds, which the mentions' scores and the
# recall bias need. No tuning is recorded.
_ONLINE_SCALE = 8.0


@dataclass(kw_only=True, eq=False)
class CRF(Tagger):
    """Teruel and Cardellino's conditional random field, on handcrafted features and BIO tags.

    Args:
        l1: The L1 penalty. Like `l2`, it applies only up to 80 tags, past which training is passive-aggressive.
        l2: The L2 penalty.
        epochs: Passes over the corpus. By default 100, and 12 if training is passive-aggressive.

    Example:
        >>> CRF(level="nerc", l2=0.1).method
        'crf'
    """

    method: ClassVar[str] = "crf"

    l1: float = 0.02
    l2: float = 0.05
    epochs: int | None = None

    def check_options(self) -> None:
        super().check_options()
        require_extra("train", Message("task.train_tagger"), "pycrfsuite", "textblob")
        for name in ("l1", "l2"):
            self._require(name, 0 <= getattr(self, name) < float("inf"), Message("rule.not_negative"))
        self._require("epochs", self.epochs is None or self.epochs >= 1, Message("rule.at_least_1"))

    def _fit(self, examples: Examples) -> Arrays:
        import pycrfsuite

        everything, count = np.ones(len(examples.tokens), bool), 1 + 2 * len(examples.classes)
        is_english = self.languages_[0] == "en"
        features, matrix = Features.learn(examples, everything, is_english=is_english, full=False, least_variance=0)
        tags = np.where(examples.labels == OUTSIDE, 0, 2 * examples.labels - examples.begins)
        settings: dict[str, float] = {"max_iterations": self.epochs or _ONLINE_EPOCHS}
        if is_small := count <= _MOST_TAGS_FOR_LBFGS:
            settings = {"c1": self.l1, "c2": self.l2, "max_iterations": self.epochs or _LBFGS_STEPS}
        advance = progress.task("Training the CRF", int(settings["max_iterations"]))

        class Trainer(pycrfsuite.BaseTrainer):  # type: ignore[misc]
            def message(self, text: str) -> None:
                if text.startswith("***** Iteration"):
                    advance()

        trainer, tagger = Trainer("lbfgs" if is_small else "pa", settings), pycrfsuite.Tagger()
        names = np.array([str(column) for column in range(matrix.shape[1])], object)
        for start, end in pairwise(examples.tokens.bounds.tolist()):
            rows = [["bias", *names[matrix.indices[a:b]]] for a, b in pairwise(matrix.indptr[start : end + 1].tolist())]
            trainer.append(rows, [str(tag) for tag in tags[start:end]])
        with tempfile.TemporaryDirectory() as folder:
            trainer.train(str(Path(folder, "model")))
            with tagger.open(str(Path(folder, "model"))):
                learned = tagger.info()
        scale = 1.0 if is_small else _ONLINE_SCALE
        transitions, bias = np.zeros((count, count), np.float32), np.full(count, -1e4, np.float32)
        bias[tags] = 0
        for (before, after), weight in learned.transitions.items():
            transitions[int(before), int(after)] = scale * weight
        entries = []
        for (name, tag), weight in learned.state_features.items():
            if name == "bias":
                bias[int(tag)] = scale * weight
            else:
                entries.append((int(name), int(tag), scale * weight))
        columns, entry_tags, weights = np.array(entries).reshape(-1, 3).T
        used, places = np.unique(columns.astype(np.int64), return_inverse=True)
        kept = Features([features.names[column] for column in used], features.lexicon, None)
        places_and_tags = np.array([places, entry_tags], np.int32)
        own = {
            "places": places_and_tags,
            "weights": weights.astype(np.float32),
            "transitions": transitions,
            "bias": bias,
        }
        return own | nested(features=kept.to_arrays())

    def _restore(self, arrays: Arrays) -> None:
        self._features = Features.from_arrays(unnested(arrays, "features"))
        self._bias, shape = arrays["bias"], (len(self._features.names), len(arrays["bias"]))
        self._transitions = arrays["transitions"].reshape(len(self._bias), len(self._bias))
        self._weights = sparse.csr_array((arrays["weights"], tuple(arrays["places"])), shape=shape)

    def _scores(self, tokens: Tokens) -> Floats:
        return np.asarray((self._features.matrix(tokens) @ self._weights).toarray() + self._bias, np.float64)

    def _by_class(self, scores: Floats, tokens: Tokens) -> Floats:
        marginals = _marginals(scores, np.exp(self._transitions, dtype=np.float64), tokens.bounds)
        return np.column_stack([marginals[:, 0], marginals[:, 1::2] + marginals[:, 2::2]])

    def _probabilities(self, tokens: Tokens) -> Floats:
        return self._by_class(self._scores(tokens), tokens)

    def _find(self, tokens: Tokens, recall_bias: float) -> Iterator[Found]:
        scores = self._scores(tokens)
        probabilities = self._by_class(scores, tokens)
        scores[:, 0] -= recall_bias
        tags = _viterbi(scores, np.ascontiguousarray(self._transitions.T), tokens.bounds)
        return self._runs((tags + 1) // 2, tokens.firsts | (tags % 2 == 1), probabilities)


@kernel
def _viterbi(scores: Floats, arriving: Floats, bounds: Ints) -> Ints:
    """`arriving[a, b]` is the weight of tag a after tag b."""
    best, tags = scores.copy(), np.zeros(len(scores), np.int64)
    for line in range(len(bounds) - 1):
        for token in range(bounds[line] + 1, bounds[line + 1]):
            for tag in range(len(arriving)):
                most = -1e30
                for before in range(len(arriving)):
                    most = max(most, best[token - 1, before] + arriving[tag, before])
                best[token, tag] += most
        tags[bounds[line + 1] - 1] = best[bounds[line + 1] - 1].argmax()
        for token in range(bounds[line + 1] - 2, bounds[line] - 1, -1):
            tags[token] = (best[token] + arriving[tags[token + 1]]).argmax()
    return tags


@kernel
def _marginals(scores: Floats, transitions: Floats, bounds: Ints) -> Floats:
    """Forward-backward. `transitions` are exponentiated, and each step is rescaled to sum to 1."""
    local, forward = np.empty_like(scores), np.empty_like(scores)
    for line in range(len(bounds) - 1):
        for token in range(bounds[line], bounds[line + 1]):
            local[token] = np.exp(scores[token] - scores[token].max())
            forward[token] = local[token] * (forward[token - 1] @ transitions) if token > bounds[line] else local[token]
            forward[token] /= forward[token].sum()
        backward = np.ones(len(transitions))
        for token in range(bounds[line + 1] - 1, bounds[line] - 1, -1):
            forward[token] *= backward / (forward[token] @ backward)
            backward = transitions @ (backward * local[token])
            backward /= backward.sum()
    return forward
