import numpy as np
import pytest
from scipy import sparse
from sklearn.svm import LinearSVC

from subsumo import Article, Case
from subsumo._core.calibration import calibration_bins, calibration_error
from subsumo.articles.ensemble.stacker import Stacker
from subsumo.articles.labels import Labels
from subsumo.articles.linear.svm import fit_svm
from subsumo.articles.linear.weights import Linear, TopKLinear
from subsumo.articles.metrics import evaluate
from subsumo.articles.thresholds.tuning import balanced_thresholds, choose, cutting_point


def test_metrics_worked_by_hand():
    cases = [
        Case(id=1, text="", articles=("a", "b")),
        Case(id=2, text="", articles=("a", "elsewhere")),
        Case(id=3, text="", articles=(), unknown=("c",)),
    ]
    chosen = np.array([[1, 0, 0], [1, 1, 0], [0, 0, 1]], bool)
    scores = evaluate(cases, [Article(id=id_) for id_ in "abc"], chosen, np.full((3, 3), 0.5))
    assert (scores.macro_p, scores.macro_r, scores.macro_f1) == pytest.approx((1 / 3, 1 / 3, 1 / 3))
    assert scores.micro_f1 == pytest.approx(2 * 2 / (3 + 4))
    assert scores.jaccard == pytest.approx((1 / 2 + 1 / 3 + 1) / 3)
    assert scores.not_in_catalogue == {"elsewhere": 1}


def test_calibration_error():
    right = np.tile([True, True, True, False], 10)
    assert calibration_error(calibration_bins(np.full(40, 0.75), right)) == 0
    assert calibration_error(calibration_bins(np.full(40, 0.95), right)) == pytest.approx(0.2)


def test_the_svm_agrees_with_liblinear_on_the_scaled_terms():
    rng = np.random.default_rng(0)
    dense = (rng.random((200, 30)) * (rng.random((200, 30)) < 0.3)).astype(np.float32)
    signs, scales = np.sign(dense[:, 0] - dense[:, 1] + rng.normal(0, 0.2, 200)), rng.uniform(0.5, 2, 30)
    rows, costs, x = np.arange(0, 200, 2), rng.uniform(0.5, 2, 100), sparse.csr_array(dense)
    weights, bias = fit_svm(x.indptr, x.indices, x.data, rows, signs[rows], costs, (scales**2).astype(np.float32))
    theirs = LinearSVC(tol=1e-8).fit(dense[rows] * scales, signs[rows], sample_weight=costs)
    np.testing.assert_allclose(dense @ weights + bias, theirs.decision_function(dense * scales), atol=0.15)


def test_the_join_is_calibrated_though_each_article_has_a_scale_of_its_own():
    rng = np.random.default_rng(0)
    applied = rng.random((6000, 3)) < 0.3
    scores = list((3 * applied + rng.normal(size=(2, 6000, 3))) * [1, 20, 0.1] + [0, -50, 4])
    probabilities = Stacker.fit(scores, Labels(applied, np.ones_like(applied))).probabilities(scores)
    assert calibration_error(calibration_bins(probabilities.ravel(), applied.ravel())) < 0.02
    assert ((probabilities > 0.5) == applied).mean(0).min() > 0.97


def test_a_case_gets_its_likeliest_core_article_unless_that_is_far_fetched():
    probabilities = np.array([[0.9, 0.3, 0.2], [0.9, 0.02, 0.01]])
    chosen = choose(probabilities, np.full(3, 0.5), core=np.array([False, True, True]))
    assert chosen.tolist() == [[True, True, False], [True, False, False]]


def test_a_rare_article_that_is_hard_to_find_gets_the_lowest_threshold():
    rng = np.random.default_rng(0)
    rare = rng.random(3000) < 0.02
    probabilities = np.column_stack([rng.random(3000), rare * 0.9, rare * 0.25])
    applied = rng.random(probabilities.shape) < probabilities
    common, easy, hard = balanced_thresholds(probabilities, Labels(applied, np.ones_like(applied)), np.ones(3, bool))
    assert hard < 0.25 < easy < common


def test_sparse_scores_are_the_plain_sums_and_their_attributions_add_up():
    rng = np.random.default_rng(0)
    texts, weights = (sparse.random_array(shape, density=0.6, rng=rng, format="csr") for shape in ((4, 40), (40, 3)))
    linear, strongest = Linear(weights, np.zeros(3)), TopKLinear(weights, np.zeros(3))
    np.testing.assert_allclose(linear.scores(texts), (texts @ weights).toarray(), rtol=1e-5)
    present = (texts.toarray() > 0)[:, :, None] * weights.toarray()
    np.testing.assert_allclose(strongest.scores(texts), np.sort(present, 1)[:, -8:].mean(1), rtol=1e-5)
    for part in (linear, strongest):
        np.testing.assert_allclose(part.attributions(texts[[1]], np.arange(3)).sum(0), part.scores(texts)[1], rtol=1e-5)


def test_the_cutting_point_parts_the_true_from_the_false():
    scores = np.array([[5.0, 1, 0], [2, 4, 6]])
    assert cutting_point(scores, Labels(scores > 3, np.ones((2, 3), bool))) == 3


def test_folds_share_out_a_rare_article():
    applied = np.column_stack([np.ones(60, bool), np.arange(60) % 20 == 0])
    folds = Labels(applied, np.ones_like(applied)).folds(3, seed=0)
    assert sorted(folds[applied[:, 1]]) == [0, 1, 2]
    assert np.bincount(folds).tolist() == [20, 20, 20]
