"""Each kernel of prediction gives the same bits as its NumPy reference, and small work never loads Numba."""

import copy

import numpy as np
import pytest
from scipy import sparse
from support import invented

from subsumo._core import references
from subsumo.articles.dpam import encoder, quantised_pooling
from subsumo.articles.features import hash_table
from subsumo.articles.linear import scorers, weights
from subsumo.entities.neural import dilated_cnn, tags
from subsumo.text import word_ids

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
    table = hash_table.HashTable(luck.permutation(2 * TERMS)[:TERMS] << 40)
    return table, luck.integers(3 * TERMS, size=2 * BOUNDS[-1]) << 40, np.array([BOUNDS, BOUNDS + BOUNDS[-1]])


def weighted(luck):
    bounds, terms, _ = parts(matrix(luck, 6, TERMS))
    return bounds, terms, luck.geometric(0.3, len(terms)).astype(np.float32), 1 + np.abs(floats(luck, TERMS))


def product(luck):
    return weights.Linear(matrix(luck, TERMS, ARTICLES), floats(luck, ARTICLES)), matrix(luck, 6, TERMS)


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
    lines, step = np.repeat(np.arange(len(LENGTHS)), LENGTHS), int(luck.choice([1, 2, 16, 1000]))
    rows = luck.integers(WORDS, size=len(lines))
    return floats(luck, WORDS, 3 * 80), rows, floats(luck, 80), lines, step, floats(luck, len(lines), 80)


def states(luck):
    return 3 + floats(luck, 200, 80), np.zeros((200, 80), np.float32)


def tag_scores(luck):
    return floats(luck, BOUNDS[-1], 21) * np.float32(luck.choice([1, 5, 30])), BOUNDS


@pytest.mark.parametrize(
    ("pair", "arguments"),
    [
        (hash_table._counted, counted),
        (scorers._weighted, weighted),
        (weights._product, product),
        (weights._greatest, greatest),
        (encoder._scan, pooled),
        (quantised_pooling._scan, quantised),
        (dilated_cnn._add_layer, layer),
        (dilated_cnn._normalise, states),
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
