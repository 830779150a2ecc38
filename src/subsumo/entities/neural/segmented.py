"""A tagger for Chinese: a small dilated CNN over characters, each with its place in a dictionary's word."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, repeat
from operator import itemgetter
from typing import ClassVar

import numpy as np

from subsumo._core.compute import Arrays, Floats, Ints
from subsumo.entities.examples import Examples
from subsumo.entities.neural.base import NetworkTagger
from subsumo.entities.neural.dilated_cnn import DilatedCNN
from subsumo.entities.neural.options import AUTOMATIC, NO_ENCODER
from subsumo.entities.neural.orthography import OrthographicFeatures
from subsumo.entities.tagger import Found
from subsumo.entities.tokens import Tokens
from subsumo.records import Mention
from subsumo.storage.arrays import nested, packed_words, unnested, unpacked_words
from subsumo.text.normalisation import normalised
from subsumo.text.tokenizer import HAN_RANGES

_FOR_CHINESE = "google-bert/bert-base-chinese"
_PRETRAINED_WIDTH = 192  # The encoder's vectors are cut to so many principal components, to train faster. Not tuned.
_TOKENS_TO_SEE = 10_000_000  # The epochs are chosen to see about so many tokens, which takes a core five minutes.
_MOST_EPOCHS = 40
# The base class favours entities, for corpora that mark only some. This takes most of that back. Chosen on validation.
_ENTITY_PENALTY = 1.0
_POSITIONS = "0", "1", "last"  # In a word: its first character, any inner one, and its last.


@dataclass(kw_only=True, eq=False)
class Segmented(NetworkTagger):
    """The method of `legal-zh`: a dilated CNN over characters, which predicts in the base install.

    A character's input is its own vector, which starts from a pretrained encoder's, plus one for its place in the word
    that the segmenter cuts there and that word's part of speech. So it stores single characters and no words. With
    Subsumo's classes, each person then gets the role that the document gives them.

    Args:
        width: The size of the network's layers.
        dropout: The dropout rate.

    Example:
        >>> Segmented(encoder="none").method
        'segmented'
    """

    method: ClassVar[str] = "segmented"

    width: int = 80
    dropout: float = 0.1

    def _fit(self, examples: Examples) -> Arrays:
        from subsumo.entities.neural.training import Targets, train_network

        tokens, gold = examples.tokens, Targets.of(examples)
        places, ids = _places(tokens)
        symbols = [_symbol(word) for word in tokens.words]
        pairs, pair_ids = np.unique(tokens.ids * len(places) + ids, return_inverse=True)
        words = [f"{symbols[pair // len(places)]} {places[pair % len(places)]}" for pair in pairs.tolist()]
        held = np.unique(examples.texts[tokens.lines] * len(symbols) + tokens.ids) % len(symbols)
        texts = Counter(map(symbols.__getitem__, held.tolist()))
        features = _Features(sorted({*places, *(symbol for symbol, n in texts.items() if n >= self.min_texts)}))
        characters, pretrained = self._pretrained()
        rows = {character: row for row, character in enumerate(characters, 1)}
        own, projection, cnn = train_network(
            Targets(Tokens(words, pair_ids, tokens.bounds), gold.texts, gold.repeats, gold.tags, gold.classes),
            self._tags,
            features,
            pretrained[[rows.get(word.partition(" ")[0], 0) for word in words]],
            self,
            epochs=self.epochs or min(max(round(_TOKENS_TO_SEE / len(tokens)), 1), _MOST_EPOCHS),
            seed=self.seed,
            in_context=False,
            checkpoints=examples.checkpoints,
        )
        # Row 0 is for an unknown symbol. Every other symbol gets one vector: its own plus its pretrained one.
        names = ["", *sorted({*features.features, *characters})]
        vectors = own[features.numbers(names)] + (pretrained @ projection)[[rows.get(name, 0) for name in names]]
        inputs: Arrays = {"names": packed_words(names), "vectors": vectors.astype(np.float16)}
        return self._learned_names(examples) | nested(inputs=inputs, body=cnn.to_arrays())

    def _pretrained(self) -> tuple[list[str], Floats]:
        """The encoder's Chinese characters, and their vectors after a row of zeros."""
        if self.encoder == NO_ENCODER or (self.encoder == AUTOMATIC and "zh" not in self.languages_):
            return [], np.zeros((1, 0), np.float32)
        from subsumo.embeddings.pretrained import PretrainedEncoder

        encoder = PretrainedEncoder(_FOR_CHINESE if self.encoder == AUTOMATIC else self.encoder, layers=1)
        self.training_["encoder"] = encoder.name
        rows = dict(sorted((p, row) for p, row in encoder.tokenizer.get_vocab().items() if len(p) == 1 and _is_han(p)))
        table = encoder.model.get_input_embeddings().weight.detach().numpy()[list(rows.values())]
        table = table - table.sum(0) / max(len(table), 1)
        components = np.linalg.eigh(table.T @ table)[1][:, -_PRETRAINED_WIDTH:]
        return list(rows), np.pad(table @ components, ((1, 0), (0, 0)))

    def _restore(self, arrays: Arrays) -> None:
        inputs = unnested(arrays, "inputs")
        self._rows = {name: row for row, name in enumerate(unpacked_words(inputs["names"]))}
        self._vectors, self._cnn = inputs["vectors"], DilatedCNN.from_arrays(unnested(arrays, "body"))

    def _scores(self, tokens: Tokens) -> tuple[Floats, Floats]:
        places, ids = _places(tokens)
        of_symbols, of_places = (
            self._vectors[[self._rows.get(name, 0) for name in names]].astype(np.float32)
            for names in (map(_symbol, tokens.words), places)
        )
        # The first layer then multiplies each distinct pair once.
        pairs, rows = np.unique(tokens.ids * len(places) + ids, return_inverse=True)
        inputs = of_symbols[pairs // len(places)] + of_places[pairs % len(places)]
        encoded = self._cnn.encode(inputs, tokens.bounds, rows)
        return self._cnn.tag_scores(encoded), encoded

    def _class_scores(self, states: Floats) -> Floats:
        return self._cnn.class_scores(states)

    def _find(self, tokens: Tokens, recall_bias: float) -> Iterator[Found]:
        return super()._find(tokens, recall_bias - _ENTITY_PENALTY)

    def _completed(self, text: str, found: list[Mention], recall_bias: float) -> list[Mention]:
        from subsumo.entities.people import chinese, person

        knows_people = any(lineage[-1] == person.Role.OTHER for lineage in self.lineages_)
        return chinese.with_roles(text, found) if knows_people and "zh" in self.languages_ else found


class _Features(OrthographicFeatures):
    """For training, where a word is a symbol, a space and a place."""

    def numbers(self, names: Sequence[str]) -> Ints:
        return np.fromiter(map(self._rows.get, names, repeat(0)), np.int64)

    def rows(self, words: Sequence[str]) -> Ints:
        return self.numbers([part for word in words for part in word.split(" ")]).reshape(-1, 2)


@lru_cache(1 << 14)
def _is_han(word: str) -> bool:
    return any(first <= ord(word[0]) <= last for first, last in HAN_RANGES)


@lru_cache(1 << 14)
def _symbol(token: str) -> str:
    """A character in its usual form. A number or a word of letters is only its shape, such as 0000 or Aa."""
    token = unicodedata.normalize("NFKC", normalised(token)).replace(" ", "") or "?"
    if token[0].isdigit():
        return "0" * min(len(token), 5) if token.isdigit() else "0.0"
    if set(token) <= set("xX"):
        return "×" * min(len(token), 2)
    if len(token) > 1 or (token.isalpha() and not _is_han(token)):
        return ("A" if token[0].isupper() else "a") + ("" if len(token) == 1 else "A" if token[-1].isupper() else "a")
    return token


def _places(tokens: Tokens) -> tuple[list[str], Ints]:
    """The distinct places in words, such as "nr:3:0" for the start of a name of three characters, and each token's."""
    import rjieba

    # One character stands for each token. NUL ends a line, and no word reaches across it.
    symbols = list(map(_symbol, tokens.words))
    codes = np.array([ord(symbol[0]) for symbol in symbols], np.uint32)
    codes[(codes >= 0xD800) & (codes < 0xE000) | (codes == 0)] = ord("?")
    ended = np.insert(codes[tokens.ids], tokens.bounds[1:], 0)
    tagged = rjieba.tag(ended.astype("<u4").tobytes().decode("utf-32-le"))
    parts: dict[str, int] = defaultdict(count(1).__next__, x=0)
    sizes = np.fromiter(map(len, map(itemgetter(0), tagged)), np.int64, len(tagged))
    of_words = np.fromiter(map(parts.__getitem__, map(itemgetter(1), tagged)), np.int64, len(tagged))
    firsts = sizes.cumsum() - sizes
    is_han = np.insert(np.array(list(map(_is_han, symbols)), bool)[tokens.ids], tokens.bounds[1:], False)
    # A place as one number: the word's part of speech, its length up to 4, and an index into `_POSITIONS`.
    shape = len(parts), 5, len(_POSITIONS)
    positions = np.ones(len(ended), np.int64)
    positions[firsts + sizes - 1], positions[firsts] = 2, 0
    of_tokens = (of_words * is_han[firsts]).repeat(sizes), sizes.clip(max=4).repeat(sizes), positions
    distinct, ids = np.unique(np.ravel_multi_index(of_tokens, shape)[ended != 0], return_inverse=True)
    names, columns = list(parts), (column.tolist() for column in np.unravel_index(distinct, shape))
    return [f"{names[part]}:{size}:{_POSITIONS[at]}" for part, size, at in zip(*columns, strict=True)], ids
