"""The default tagger: a small network that starts from a pretrained encoder's word pieces, and is taught by it."""

import warnings
from dataclasses import dataclass
from itertools import filterfalse
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from subsumo._core.compute import Arrays, Floats
from subsumo.embeddings.pieces import Pieces
from subsumo.embeddings.pretrained import PretrainedEncoder
from subsumo.entities.examples import Examples
from subsumo.entities.neural.base import NetworkTagger
from subsumo.entities.neural.dilated_cnn import DilatedCNN
from subsumo.entities.neural.encoder import MOST_TOKENS, Heads
from subsumo.entities.neural.options import AUTOMATIC, NO_ENCODER
from subsumo.entities.neural.orthography import OrthographicFeatures
from subsumo.entities.neural.tags import Tags
from subsumo.entities.tokens import Tokens
from subsumo.errors import MissingExtraError, ModelError, SubsumoWarning
from subsumo.messages import Message
from subsumo.storage.arrays import nested, unnested

if TYPE_CHECKING:
    from subsumo.entities.neural.training import Targets

# No tuning is recorded for these. The first four trade training time against fit.
_TOKENS_TO_SEE = 5_000_000  # The epochs are chosen to see about so many tokens, within the next two limits.
_FEWEST_EPOCHS = 10
_MOST_EPOCHS = 40
_MOST_TOKENS_TO_SEE = 40_000_000  # A very large corpus gets still fewer epochs, to stay within this.
_GOLD_SHARE = 0.2  # Gold lines are repeated to about this ratio to the teacher's, so that they are not swamped.
_MOST_UNKNOWN = 0.2  # An encoder that has no pieces for more of the words than this does not suit the language.
_RECENT_WORDS = 50_000  # The size of the cache of word vectors, which trades memory against speed.


@dataclass(kw_only=True, eq=False)
class Distilled(NetworkTagger):
    """The default tagger: a small dilated CNN, which predicts in the base install.

    It starts from a pretrained encoder's word-piece vectors. If `fit` is given unlabelled texts, an `EncoderTagger` is
    trained as a teacher, and the network also learns from the teacher's probabilities on those texts.

    Args:
        taught_tokens: How many tokens of the unlabelled texts the teacher labels.

    Example:
        >>> Distilled(encoder="none", min_texts=5).method
        'distilled'
    """

    method: ClassVar[str] = "distilled"
    takes: ClassVar[tuple[str, ...]] = ("unlabelled", "embeddings")

    taught_tokens: int = 200_000

    def check_options(self) -> None:
        super().check_options()
        self._require("taught_tokens", self.taught_tokens >= 1, Message("rule.at_least_1"))

    def _fit(self, examples: Examples) -> Arrays:
        from subsumo.entities.neural.training import Targets, train_network

        encoder, targets = self._suitable_encoder(examples), Targets.of(examples)
        if encoder and examples.unlabelled:
            targets = self._with_teacher(targets, examples, encoder)
        words = targets.tokens.words
        if examples.embeddings:
            pieces, table = Pieces(examples.embeddings.words, is_cased=True), examples.embeddings.vectors
        elif encoder:
            pieces, table = encoder.piece_vectors(set("".join(words)))
        else:
            pieces, table = Pieces([], is_cased=True), np.zeros((0, 0), np.float32)
        orthography = OrthographicFeatures.learn(targets.tokens, targets.texts, self.min_texts)
        epochs = self.epochs or _epochs(len(targets.tokens), is_taught="unlabelled_tokens" in self.training_)
        given, tags = pieces.of(words) @ table, Tags(examples.classes)
        kept = examples.checkpoints.of(words, targets.tokens.ids, targets.texts, encoder and encoder.name)
        features, projection, cnn = train_network(
            targets, tags, orthography, given, self, epochs=epochs, seed=self.seed, in_context=False, checkpoints=kept
        )
        return self._learned_names(examples) | nested(
            spelling=orthography.to_arrays() | _quantised(features),
            pieces=pieces.to_arrays() | _quantised(table @ projection),
            body=cnn.to_arrays(),
        )

    def _suitable_encoder(self, examples: Examples) -> PretrainedEncoder | None:
        """The encoder, if any. One that the user named must load, but a failure of the automatic one only warns."""
        try:
            if self.encoder == NO_ENCODER:
                raise ModelError(Message("no_encoder_wanted"))
            encoder, tokens = PretrainedEncoder(self._encoder_name()), examples.tokens
            sample = [tokens.words[id_] for id_ in tokens.ids[:: len(tokens) // 2_000 + 1]]
            if encoder.unknown_share(sample) > _MOST_UNKNOWN:
                raise ModelError(Message("encoder_language", name=encoder.name))
        except (MissingExtraError, ModelError) as error:
            if self.encoder not in (AUTOMATIC, NO_ENCODER):
                raise
            if self.encoder == AUTOMATIC or examples.unlabelled:
                code = "without_encoder_or_unlabelled" if examples.unlabelled else "without_encoder"
                message = Message(code, reason=error)
                warnings.warn(message, SubsumoWarning, stacklevel=5)
            return None
        self.training_["encoder"] = encoder.name
        return encoder

    def _with_teacher(self, gold: "Targets", examples: Examples, encoder: PretrainedEncoder) -> "Targets":
        from subsumo._core.devices import torch_device
        from subsumo.entities.neural.distillation import sample_lines, soft_targets

        if len(gold.tokens) > MOST_TOKENS:
            warnings.warn(Message("teacher_unneeded"), SubsumoWarning, 5)
            return gold
        lines = sample_lines(examples.unlabelled, self.taught_tokens, self.seed, placeholders=examples.placeholders)
        if not lines:
            warnings.warn(Message("unlabelled_empty"), SubsumoWarning, stacklevel=5)
            return gold
        heads, kept = Heads.learn(examples, encoder, self), examples.checkpoints
        taught = soft_targets(heads, encoder, lines, str(torch_device(self.device)), kept)
        self.training_["unlabelled_tokens"] = len(taught.tokens)
        return gold.joined_with(taught, max(round(_GOLD_SHARE * len(taught.tokens) / len(gold.tokens)), 1))

    def _restore(self, arrays: Arrays) -> None:
        orthography, pieces = unnested(arrays, "spelling"), unnested(arrays, "pieces")
        self._orthography, self._feature_vectors = (
            OrthographicFeatures.from_arrays(orthography),
            _dequantised(orthography),
        )
        self._pieces, self._piece_vectors = Pieces.from_arrays(pieces), _dequantised(pieces)
        self._cnn = DilatedCNN.from_arrays(unnested(arrays, "body"))
        self._recent: dict[str, bytes] = {}

    def _scores(self, tokens: Tokens) -> tuple[Floats, Floats]:
        encoded = self._cnn.encode(self._vectors_of(tokens.words), tokens.bounds, tokens.ids)
        return self._cnn.tag_scores(encoded), encoded

    def _class_scores(self, states: Floats) -> Floats:
        return self._cnn.class_scores(states)

    def _vectors_of(self, words: list[str]) -> Floats:
        """Each word's input vector. Computing one costs more than the network's pass over it, so they are cached."""
        if len(self._recent) > _RECENT_WORDS:
            self._recent = {}  # Not cleared, as another thread may be reading it.
        recent = self._recent
        if new := list(filterfalse(recent.__contains__, words)):
            vectors = (
                self._feature_vectors[self._orthography.rows(new)].sum(1) + self._pieces.of(new) @ self._piece_vectors
            )
            recent.update(zip(new, map(np.ndarray.tobytes, vectors.astype(np.float32)), strict=True))
        # Joining bytes is several times as quick as stacking arrays.
        return np.frombuffer(b"".join(map(recent.__getitem__, words)), np.float32).reshape(len(words), -1)


def _epochs(tokens: int, *, is_taught: bool) -> int:
    """Many epochs for a small corpus, and few for one that is large or that a teacher has enlarged."""
    wanted = _FEWEST_EPOCHS if is_taught else min(max(_TOKENS_TO_SEE // tokens, _FEWEST_EPOCHS), _MOST_EPOCHS)
    return max(min(wanted, _MOST_TOKENS_TO_SEE // tokens), 1)


def _quantised(vectors: Floats) -> Arrays:
    """Quantise to int8, with a scale for each row."""
    scales = np.abs(vectors).max(1, keepdims=True).clip(1e-9) / 127
    return {"vectors": np.rint(vectors / scales).astype(np.int8), "scales": scales.astype(np.float32)}


def _dequantised(arrays: Arrays) -> Floats:
    return np.asarray(arrays["vectors"] * arrays["scales"])
