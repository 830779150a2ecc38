"""Each kernel of prediction gives the same bits as its NumPy reference, and small work never loads Numba."""

import copy

import numpy as np
import pytest
from scipy import sparse
from scipy.stats import zscore
from support import invented

from subsumo._core import references
from subsumo.articles.dpam import encoder, quantised_pooling, windows
from subsumo.articles.features import hash_table
from subsumo.articles.features.keys import keys_by_kind
from subsumo.articles.linear import columns, scorers, weights
from subsumo.articles.linear.order import Order
from subsumo.entities.neural import dilated_cnn, tags
from subsumo.text import units, word_ids

TERMS, ARTICLES, WORDS, FILTERS = 400, 37, 50, 12
LENGTHS = [40, 0, 1, 2, 300, 5]  # With an empty text, and some that are shorter than a window.
BOUNDS = np.cumsum([0, *LENGTHS])
WIDTHS = np.array([1, 2, 3, 5])


def floats(luck, *shape):
    return luck.normal(size=shape).astype(np.float32)


def matrix(luck, rows, columns):
    """Its rows range from empty to nearly full."""
    is_kept = luck.random((rows, columns)) < np.linspace(0, 1, rows)[:, None] ** 3
    return sparse.csr_array(floats(luck, rows, columns) * is_kept)


def parts(csr):
    return csr.indptr, csr.indices, csr.data


def counted(luck):
    words = luck.integers(WORDS, size=BOUNDS[-1], dtype=np.int32)
    codes = luck.choice(word_ids.code_points("a 。〇㐀被告人甲某窃取现金鿿𠀀"), BOUNDS[-1])
    keys = np.unique(np.concatenate([keys for keys, _ in keys_by_kind(words, codes)]))
    table = hash_table.HashTable(keys[luck.random(len(keys)) < luck.choice([0, 0.1, 0.7, 1])])
    return table, hash_table.Units(words, BOUNDS), hash_table.Units(codes, BOUNDS)


def weighted(luck):
    bounds, terms, _ = parts(matrix(luck, 6, TERMS))
    return bounds, terms, luck.geometric(0.3, len(terms)).astype(np.float32), 1 + np.abs(floats(luck, TERMS))


def product(luck):
    return weights.Linear(matrix(luck, TERMS, ARTICLES), floats(luck, ARTICLES)), matrix(luck, 6, TERMS)


def product_by_term(luck):
    linear, vectors = product(luck)[0], matrix(luck, 40, TERMS)
    order = Order.fastest(vectors)
    assert (np.diff(order.terms) >= 0).all()
    return linear, vectors, order


def greatest(luck):
    return *parts(matrix(luck, 6, TERMS))[:2], *parts(matrix(luck, TERMS, ARTICLES)), ARTICLES


def pooled(luck):
    shape = len(LENGTHS), len(WIDTHS) * FILTERS
    table, rows = floats(luck, WORDS, WIDTHS.sum() * FILTERS), luck.integers(WORDS, size=BOUNDS[-1], dtype=np.int32)
    return table, rows, BOUNDS, WIDTHS, 1, len(LENGTHS), np.zeros(shape, np.float32), np.full(shape, -1, np.int32)


def quantised(luck):
    table = luck.integers(-6000, 6000, (WORDS + 1, WIDTHS.sum(), FILTERS), np.int16)
    table[-1] = 0
    best = np.full((len(LENGTHS), len(WIDTHS), FILTERS), -32_000, np.int16)
    return table, luck.integers(WORDS, size=BOUNDS[-1], dtype=np.int32), BOUNDS, WIDTHS, best


def layer(luck):
    width, step = int(luck.choice([7, 80, 128])), int(luck.choice([1, 2, 16, 1000]))
    filters, state = floats(luck, width, 3 * width), floats(luck, BOUNDS[-1], width)
    if luck.random() < 0.3:  # Inputs that match the weights give the largest sums, which must not overflow.
        filters[:] = state[0, :, None] - state[0].mean()
        state[:] = state[0]
    rounded = np.zeros((len(state) + 1, width), np.int16)
    dilated_cnn._normalise.reference(state, dilated_cnn._LARGEST_INPUT / width**0.5, rounded)
    return dilated_cnn._Layer.of(step, filters, floats(luck, width)), rounded, BOUNDS, state


def first_layer(luck):
    own, rounded, bounds, state = layer(luck)
    return own, rounded[-WORDS - 1 :], luck.integers(WORDS, size=len(state)), bounds, state


def states(luck):
    whole = luck.choice([0.0, 1400.0])
    return 3 + floats(luck, 200, 80), whole, np.zeros((200, 80), np.int16 if whole else np.float32)


def windowed(luck):
    table = luck.integers(-6, 6, (WORDS, WIDTHS.sum(), FILTERS), np.int16) * np.int16(1000)  # With many ties.
    words = luck.integers(WORDS, size=luck.choice([1, 2, 9, 33, 200]), dtype=np.int32)
    return table, words, WIDTHS, int(luck.choice([3, 8, 32])), 4


def selection(luck):
    return matrix(luck, TERMS, ARTICLES), luck.integers(TERMS, size=90), luck.integers(ARTICLES, size=9)


def written(luck):
    characters = [*"aZé3.,．٣²_ \n\t\xa0\u200b\ufeff\u00ad\u0301\u0967\u093f被〇𠀀😀\0\ud800§"]
    return ("".join(characters[n] for n in luck.integers(len(characters), size=luck.choice([0, 1, 2_000]))),)


def tag_scores(luck):
    return floats(luck, BOUNDS[-1], 21) * np.float32(luck.choice([1, 5, 30])), BOUNDS


@pytest.mark.parametrize(
    ("pair", "arguments"),
    [
        (hash_table._counted, counted),
        (scorers._weighted, weighted),
        (weights._product, product),
        (weights._product, product_by_term),
        (weights._greatest, greatest),
        (encoder._scan, pooled),
        (quantised_pooling._scan, quantised),
        (dilated_cnn._add_layer, layer),
        (dilated_cnn._add_first_layer, first_layer),
        (dilated_cnn._normalise, states),
        (windows.strongest, windowed),
        (columns.selected, selection),
        (units._units, written),
        (tags.best_entities, tag_scores),
        (tags.marginals, tag_scores),
    ],
    ids=lambda value: value.__name__,
)
def test_a_kernel_and_its_reference_give_the_same_bits(pair, arguments):
    for seed in range(10):
        own = arguments(np.random.default_rng(seed))
        others = [copy.copy(argument) for argument in own]  # Some kernels write into an argument.
        results = pair.fast(*own), pair.reference(*others)
        returned = [result if isinstance(result, tuple) else (result,) for result in results]
        for first, second in zip((*returned[0], *own), (*returned[1], *others), strict=True):
            if isinstance(first, np.ndarray):
                np.testing.assert_array_equal(first, second, strict=True)


def test_both_ways_of_numbering_give_the_same_words():
    texts = ["被告人甲某窃取现金3,000元。", "", "The court’s ruling: Art. ５ § 1", " \n"]
    fast, reference = word_ids.numbered.fast(texts), word_ids.numbered.reference(texts)
    assert [[fast[0][n] for n in ids] for ids in fast[1]] == [[reference[0][n] for n in ids] for ids in reference[1]]


def test_a_layer_in_integers_is_within_a_thousandth_of_one_in_floats():
    inputs, filters = floats(luck := np.random.default_rng(0), 50, 32), floats(luck, 1, 32, 96) / 10
    encoded = dilated_cnn.DilatedCNN(np.array([2]), filters, np.zeros((1, 32)), *[None] * 4).encode(
        inputs, np.array([0, 50])
    )
    before, own, after = np.split(np.pad(zscore(inputs, 1) @ filters[0], ((2, 2), (0, 0))), 3, axis=1)
    np.testing.assert_allclose(encoded, zscore(inputs + (before[:-4] + own[2:-2] + after[4:]).clip(0), 1), atol=1e-3)


def test_rounded_products_do_not_depend_on_the_batch():
    rows, others = floats(luck := np.random.default_rng(0), 70, 384), floats(luck, 90, 384)
    alone = [encoder.rounded_products(row[None], others)[0] for row in rows]
    np.testing.assert_array_equal(encoder.rounded_products(rows, others), alone)


@pytest.fixture
def path_taken(monkeypatch):
    """A pair in a process that has done nothing yet."""
    monkeypatch.setattr(references, "_long_work", type(references._long_work)())
    return references.with_reference(lambda _: "reference", size=int, allowance=10)(lambda _: "kernel")


def test_small_calls_use_the_reference_until_they_add_up(path_taken):
    assert list(map(path_taken, [4, 6, 1, 0])) == ["reference", "reference", "kernel", "kernel"]


def test_a_large_call_uses_the_kernel(path_taken):
    assert path_taken(11) == "kernel"


def test_long_work_uses_the_kernel_at_once(path_taken):
    references.expect_long_work()
    assert path_taken(1) == "kernel"


def test_the_ensemble_attributes_as_its_networks_do(model):
    words, articles = model.vectoriser_.read(invented.facts("264", "25") * 9).words, np.array([1, 0])
    exact = np.mean([network.attributions(words, articles) for network in model._networks], axis=0)
    np.testing.assert_allclose(model._ensemble.attributions(words, articles).sum(0), exact.sum(0), atol=0.01)
