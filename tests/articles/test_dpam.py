"""Each term of the objective against a brute-force sum on a catalogue of four articles."""

import math
from itertools import combinations

import numpy as np
import pytest
import torch

from subsumo.articles.dpam import encoder, losses, training
from subsumo.articles.dpam.encoder import Batch
from subsumo.articles.dpam.objective import Objective, enumerate_pairs
from subsumo.articles.dpam.options import NetworkOptions
from subsumo.articles.dpam.quantised_pooling import QuantisedMaxPool
from subsumo.articles.features.vectoriser import Features
from subsumo.articles.labels import Labels
from subsumo.articles.training_set import Examples

NULL = 4
APPLIED = np.array([[1, 1, 1, 0], [0, 0, 1, 0], [0, 0, 0, 0], [1, 0, 0, 1]], bool)
KNOWN = np.array([[1, 1, 1, 1], [0, 1, 1, 1], [1, 1, 1, 1], [1, 1, 0, 1]], bool)
LABELS = Labels(APPLIED, KNOWN)
PAIRS = [(0, 0, 1), (0, 0, 2), (0, 1, 2), (1, 2, NULL), (3, 0, 3)]
FACTS = [np.array(words) for words in ([1, 2, 3, 4], [5, 6], [7], [2, 8, 9])]
DEFINITIONS = [np.array(words) for words in ([1, 2, 10], [2, 3], [5, 11, 6], [9])]


def pairs():
    return losses.Pairs(*torch.tensor(PAIRS).T)


def random_scores(scale=1.0):
    return (scale * torch.randn(4, 5, generator=torch.Generator().manual_seed(0))).requires_grad_()


def objective(**options):
    vectors = np.random.default_rng(0).normal(size=(12, 6)).astype(np.float32)
    model = Objective(vectors, DEFINITIONS, LABELS, NetworkOptions(filters=5, dropout=0, **options), seed=0)
    for parameter in (model.scores, model.threshold_shifts):
        if parameter.requires_grad:
            parameter.data.normal_(generator=model.random)
    return model


def brute_pair_likelihood(scores, case, first, second):
    row = scores[case].tolist()
    labels = [*np.flatnonzero(KNOWN[case]), NULL]
    total = sum(math.exp(row[i] + row[j]) for i, j in combinations(labels, 2))
    return row[first] + row[second] - math.log(total)


def brute_attention(definitions, i, j):
    dot = [[max(float(a @ b), 1e-6) for b in definitions] for a in definitions]
    return dot[i][j] / sum(dot[i][k] for k in range(len(dot)) if k != i)


def brute_threshold_loss(scores, log_thresholds, k):
    total = 0.0
    for case, article in np.argwhere(KNOWN):
        row = scores[case].tolist()[:NULL]
        log_p = row[article] - math.log(sum(map(math.exp, row)))
        margin = k * (log_p - float(log_thresholds[case][article])) * (1 if APPLIED[case, article] else -1)
        total += math.log1p(math.exp(-margin))
    return total


def test_a_lone_article_is_paired_with_the_null_label():
    assert list(map(tuple, enumerate_pairs(APPLIED).tolist())) == PAIRS


@pytest.mark.parametrize("scale", [1, 60], ids=["plain", "one score dominates"])
def test_pair_softmax(scale):
    scores = random_scores(scale)
    found = losses.pair_log_likelihood(scores, pairs(), torch.tensor(KNOWN))
    assert found.tolist() == pytest.approx([brute_pair_likelihood(scores, *pair) for pair in PAIRS], abs=1e-4)
    assert torch.autograd.grad(found.sum(), scores)[0].isfinite().all()


def test_negative_sampling():
    scores = random_scores()
    noise, usable = torch.tensor([[[1, 3], [2, NULL]]] * 5), torch.tensor([[True, n != 3] for n in range(5)])

    def log_sigmoid(case, i, j, sign):
        return -math.log1p(math.exp(-sign * (scores[case, i] + scores[case, j]).item()))

    expected = [
        log_sigmoid(case, i, j, 1) + log_sigmoid(case, 1, 3, -1) + (n != 3) * log_sigmoid(case, 2, NULL, -1)
        for n, (case, i, j) in enumerate(PAIRS)
    ]
    assert losses.sampled_log_likelihood(scores, pairs(), noise, usable).tolist() == pytest.approx(expected, abs=1e-5)


def test_attention_matrix_even_with_an_empty_definition():
    definitions = torch.tensor([[1.0, 2, 0], [0, 1, 1], [3, 0, 1], [0, 0, 0]])
    expected = [[0 if i == j else brute_attention(definitions, i, j) for j in range(4)] for i in range(4)]
    np.testing.assert_allclose(losses.attention_matrix(definitions), expected, atol=1e-6)


@pytest.mark.parametrize("attention", ["none", "weighted", "added"])
@pytest.mark.parametrize("thresholds", ["cutting-point", "article", "case"])
def test_the_whole_objective(attention, thresholds):
    model = objective(attention=attention, thresholds=thresholds)
    with torch.no_grad():
        encoded, definitions = model.encoder(Batch.of(FACTS)), model.encoder(Batch.of(DEFINITIONS))
        scores = encoded @ model.scores + model.score_bias
        expected = 0.0
        for case, i, j in PAIRS:
            weight = 1.0
            if j != NULL and attention != "none":
                weight = 3 * (brute_attention(definitions, i, j) + brute_attention(definitions, j, i)) / 2
            likelihood = brute_pair_likelihood(scores, case, i, j)
            expected -= likelihood + math.log(weight) if attention == "added" else likelihood * weight
        if thresholds != "cutting-point":
            expected += brute_threshold_loss(scores, model.log_thresholds + encoded @ model.threshold_shifts, 2)
        assert model(Batch.of(FACTS), LABELS, attend=True).item() == pytest.approx(expected / 4, rel=1e-4)


@pytest.mark.parametrize("negatives", [0, 20])
def test_an_unknown_article_is_not_taught(negatives):
    model = objective(negatives=negatives)
    model(Batch.of(FACTS[1:2]), LABELS[np.array([1])], attend=True).backward()
    assert model.log_thresholds.grad[0] == 0
    assert model.log_thresholds.grad[1] != 0
    if not negatives:
        assert not model.scores.grad[:, 0].any()
    assert model.scores.grad[:, 1].any()


def test_prediction_without_torch_gives_the_training_margins():
    model = objective()
    encoded = model.encoder(Batch.of(FACTS))
    log_thresholds = model.log_thresholds + encoded @ model.threshold_shifts
    expected = losses.margins(encoded @ model.scores + model.score_bias, log_thresholds, 2)
    np.testing.assert_allclose(model.network().margins(FACTS), expected.detach(), atol=5e-3)


def gradients_by_step(**options):
    model = objective(epochs=6, batch_size=4, **options)
    seen = []
    model.encoder.weights.register_hook(lambda gradient: seen.append(gradient.clone()))
    examples = Examples([Features("", words, words[:0], words[:0]) for words in FACTS], LABELS)
    training.NetworkTraining(model, examples, examples, np.random.default_rng(0)).train(lambda: None)
    return seen, model


@pytest.mark.parametrize("attention", ["weighted", "added"])
def test_attention_changes_the_gradients_after_burn_in_and_not_before(attention):
    attending, plain = (gradients_by_step(attention=name, burn_in=3)[0] for name in (attention, "none"))
    assert [torch.equal(a, b) for a, b in zip(attending, plain, strict=True)] == [True] * 3 + [False] * 3


def test_the_l2_term_alone_pulls_on_a_word_that_no_case_has():
    start = objective().encoder.vectors[0].norm()
    assert gradients_by_step(l2=0)[1].encoder.vectors[0].norm() == start
    assert gradients_by_step(l2=0.1)[1].encoder.vectors[0].norm() < start


@pytest.mark.parametrize("widths", [(1,), (1, 2, 3), (5, 2)])
def test_the_rounded_scan_agrees_with_the_exact_one(widths):
    rng, widths = np.random.default_rng(0), np.array(widths)
    table = rng.normal(size=(30, 7 * widths.sum())).astype(np.float32)
    table[0] = -9  # A window of such words has the least sum that must fit.
    texts = [np.zeros(6, int), *(rng.integers(30, size=size) for size in (0, 1, 2, 40))]
    exact, _ = encoder.pool(table, encoder.Batch.over(texts, 30), widths, 1)
    np.testing.assert_allclose(QuantisedMaxPool(table, widths)(texts), exact, atol=0.005)
