"""The baselines' formulas against small cases worked by hand."""

import math

import numpy as np
import pytest
import torch
from support import invented

from subsumo.articles import BSVM, CC, DPAM, POP, TextCNNMLL
from subsumo.articles.baselines import base
from subsumo.articles.baselines.ml_knn import posterior_log_odds
from subsumo.articles.baselines.paragraph_vectors import ParagraphVectors
from subsumo.articles.baselines.ranking_loss import bp_mll_loss
from subsumo.articles.labels import Labels
from subsumo.articles.thresholds import predictor
from subsumo.errors import LimitError, OptionError


def labels(rows):
    """From strings with 1 for a true article, 0 for a false one and ? for an unknown one."""
    marks = np.array([list(row) for row in rows])
    return Labels(marks == "1", marks != "?")


def test_ml_knn_on_five_points_of_a_circle():
    angles = np.radians([0, 10, 25, 90, 100])
    vectors = np.column_stack([np.cos(angles), np.sin(angles)])
    # The nearest neighbours are 1, 0, 1, 4 and 3. So both true cases have a true neighbour, and one of three false.
    odds = np.exp(posterior_log_odds(vectors, labels(["1", "1", "0", "0", "0"]), 1))
    prior = (1 + 2) / (1 + 3)
    assert odds[:, 0] == pytest.approx([prior * (1 / 4) / (3 / 5), prior * (3 / 4) / (2 / 5)])


def test_bp_mll_sums_over_pairs_of_a_true_and_a_false_article():
    scores = torch.tensor([[0.5, -0.2, 0.1, 9.0], [0.3, 0.3, 0.3, 0.3]])
    c = [math.tanh(score) for score in (0.5, -0.2, 0.1)]
    first = (math.exp(c[1] - c[0]) + math.exp(c[2] - c[0])) / 2
    assert float(bp_mll_loss(scores, labels(["100?", "1111"]), 1)) == pytest.approx((first + 0) / 2)


def test_a_cases_best_threshold_misplaces_the_fewest():
    scores = np.array([[4.0, 3, 2, 1], [4, 3, 2, 1], [1, 2, 3, 4], [1, 1, -1, -1]])
    assert predictor.best_thresholds(scores, labels(["1100", "1?10", "0011", "0000"])).tolist() == [2.5, 1.5, 2.5, 1.5]


def test_the_linear_predictor_follows_a_case_where_one_point_cannot():
    random = np.random.default_rng(0)
    applied = np.eye(4, dtype=bool)[random.integers(4, size=200)]
    scores, true = applied + random.normal(size=(200, 1)), Labels(applied, np.ones_like(applied))
    assert (predictor.ThresholdPredictor.fit(scores, true, "linear").decision(scores).chosen == applied).all()
    assert (
        predictor.ThresholdPredictor.fit(scores, true, "cutting-point").decision(scores).chosen != applied
    ).mean() > 0.1


def test_the_printed_threshold_loss_chooses_every_article():
    model = DPAM(**invented.QUICK, thresholds="printed").fit(invented.cases())
    assert {len(articles) for articles in model.predict(invented.cases(10, seed=1))} == {5}


def test_pop_gives_the_commonest_articles_to_every_case():
    cases = invented.cases(12)
    model = POP(top=2).fit(cases, [["a", "b"], ["a", "b"], ["a", "c"]] * 4)
    assert model.predict(cases[:2]) == [["a", "b"]] * 2


def test_a_chain_without_links_is_one_svm_an_article():
    def scores(model):
        return model.set_params(embedding_width=8).fit(invented.cases(40)).predict_proba(invented.cases(5, seed=1))

    np.testing.assert_array_equal(scores(CC(link_weight=0)), scores(BSVM()))
    assert not np.allclose(scores(CC(link_weight=1)), scores(BSVM()))


def test_paragraph_vectors_put_texts_of_one_topic_together():
    random = np.random.default_rng(0)
    texts = [random.integers(1, 20, 30) + 20 * (n % 2) for n in range(44)]
    first, second, third, fourth = ParagraphVectors.learn(texts[4:], 41, 8, seed=0).of(texts[:4])
    assert min(first @ third, second @ fourth) > 0.5 > first @ second


def test_too_many_cases_and_foreign_settings_are_refused(monkeypatch):
    monkeypatch.setattr(base, "MOST_CASES", 10)
    with pytest.raises(LimitError, match="limit is 10"):
        BSVM().fit(invented.cases())
    for model in (BSVM(thresholds="case"), TextCNNMLL(thresholds="case"), TextCNNMLL(attention="added"), POP(top=0)):
        with pytest.raises(OptionError):
            model.check_options()
