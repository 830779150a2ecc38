"""The paper's multilayer perceptron, on handcrafted features or on a window of word vectors."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy import sparse
from scipy.special import softmax

from subsumo._core.compute import Arrays, Floats
from subsumo.embeddings.vectors import WordVectors
from subsumo.entities.baselines.features import Features
from subsumo.entities.examples import Examples
from subsumo.entities.tagger import Tagger
from subsumo.entities.tokens import Tokens
from subsumo.errors import require_extra
from subsumo.messages import Message
from subsumo.storage.arrays import nested, packed_words, unnested, unpacked_words

# All of these are the paper's.
_WINDOW = range(-3, 4)  # The offsets of the words whose vectors are the input.
_LEAST_VARIANCE = 2e-4  # A handcrafted feature that varies less is dropped.
_HIDDEN_FOR_JUDGMENTS = 5_000
_HIDDEN_FOR_WIKIPEDIA = 8_000
_HIDDEN_FOR_VECTORS = 2_000


@dataclass(kw_only=True, eq=False)
class MLP(Tagger):
    """Teruel and Cardellino's multilayer perceptron, on handcrafted features, or on word vectors if `fit` is given any.

    A tenth of the lines are held out for early stopping.

    Args:
        hidden: Each hidden layer's size. By default the paper's: 5,000; 8,000 for Wikipedia; 2,000 on word vectors.
        distant_first: Learn from the distantly labelled texts, such as Wikipedia's, and then from the others.
        epochs: The most passes over the corpus. By default 20.
        dropout: The dropout rate on the hidden layers.
        learning_rate: Adam's rate.
        device: A PyTorch device. "auto" is CUDA where there is one, and else the CPU.

    Example:
        >>> MLP(hidden=(500, 100), distant_first=True).method
        'mlp'
    """

    method: ClassVar[str] = "mlp"
    takes: ClassVar[tuple[str, ...]] = ("embeddings",)

    hidden: tuple[int, ...] | None = None
    distant_first: bool = False
    epochs: int | None = None
    dropout: float = 0.2
    learning_rate: float = 0.001
    device: str = "auto"

    def check_options(self) -> None:
        super().check_options()
        require_extra("train", Message("task.train_tagger"), "torch", "textblob")
        self._require(
            "hidden", self.hidden is None or min(self.hidden, default=0) >= 1, Message("rule.positive_numbers")
        )
        self._require("epochs", self.epochs is None or self.epochs >= 1, Message("rule.at_least_1"))
        self._require("dropout", 0 <= self.dropout < 1, Message("rule.fraction"))
        self._require("learning_rate", 0 < self.learning_rate < float("inf"), Message("rule.above_0"))

    def _fit(self, examples: Examples) -> Arrays:
        from subsumo.entities.baselines.perceptron import Perceptron

        held_out = examples.held_out(self.seed)
        if vectors := examples.embeddings:
            table, windows = _windows(examples.tokens, vectors)
            hidden = self.hidden or (_HIDDEN_FOR_VECTORS,)
            perceptron = Perceptron(lambda rows: table[windows[rows]].reshape(len(rows), -1), examples, hidden, self)
            inputs: Arrays = {
                "words": packed_words(vectors.words),
                "vectors": vectors.vectors.astype(np.float16),
            }
        else:
            features, matrix = Features.learn(
                examples,
                examples.counted & ~held_out,
                is_english=self.languages_[0] == "en",
                full=True,
                least_variance=_LEAST_VARIANCE,
            )
            hidden = self.hidden or (_HIDDEN_FOR_JUDGMENTS if examples.counted.all() else _HIDDEN_FOR_WIKIPEDIA,)
            perceptron, inputs = Perceptron(lambda rows: matrix[rows], examples, hidden, self), features.to_arrays()
        for stage in (examples.distant, ~examples.distant) if self.distant_first else (True,):
            wanted = examples.counted & stage
            if (wanted & ~held_out).any():
                perceptron.train(np.flatnonzero(wanted & ~held_out), np.flatnonzero(wanted & held_out))
        weights = {str(n): array.astype(np.float16) for n, array in enumerate(perceptron.layers)}
        return nested(inputs=inputs, layers=weights)

    def _restore(self, arrays: Arrays) -> None:
        inputs, layers = unnested(arrays, "inputs"), unnested(arrays, "layers")
        self._inputs: Features | WordVectors = (
            WordVectors(unpacked_words(inputs["words"]), inputs["vectors"])
            if "vectors" in inputs
            else Features.from_arrays(inputs)
        )
        self._layers = [layers[str(n)].astype(np.float32) for n in range(len(layers))]

    def _probabilities(self, tokens: Tokens) -> Floats:
        state: Floats | sparse.csr_array
        if isinstance(self._inputs, Features):
            state = self._inputs.matrix(tokens)
        else:
            table, windows = _windows(tokens, self._inputs)
            state = table[windows].reshape(len(tokens), -1)
        for number, (weights, bias) in enumerate(zip(self._layers[::2], self._layers[1::2], strict=True)):
            state = (np.maximum(state, 0) if number else state) @ weights + bias
        return np.asarray(softmax(state, 1))


def _windows(tokens: Tokens, vectors: WordVectors) -> tuple[Floats, np.ndarray]:
    """The distinct words' vectors, and each token's rows among them. The last row, of zeros, fills the gaps."""
    table = np.pad(vectors.of(tokens.words).astype(np.float32), ((0, 1), (0, 0)))
    return table, np.column_stack([tokens.neighbours(tokens.ids, offset, len(tokens.words)) for offset in _WINDOW])
