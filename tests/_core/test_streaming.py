import itertools
import time

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from support import invented

import subsumo
from subsumo._core import compute
from subsumo._core.compute import streamed
from subsumo.articles import predictor
from subsumo.articles.features.preparation import all_prepared, prepared
from subsumo.errors import InputError


def test_results_keep_their_order_and_few_are_made_ahead():
    source = itertools.count()
    results = streamed(lambda n: time.sleep(0.01 * (n % 3)) or n, source)
    assert list(itertools.islice(results, 20)) == list(range(20))
    assert next(source) < 30


def test_the_items_before_a_bad_one_get_their_results():
    def items():
        yield from range(9)
        raise InputError("A bad row.")

    found = []
    with pytest.raises(InputError):
        found.extend(streamed(abs, items()))
    assert found == list(range(9))


@given(st.lists(st.text("被告人盗窃手机。 a", max_size=8), max_size=5))
def test_texts_read_together_do_not_run_into_each_other(model, texts):
    for text, reading in zip(texts, model.vectoriser_.read_all(texts), strict=True):
        alone = model.vectoriser_.read(text)
        np.testing.assert_array_equal([reading.terms, reading.counts], [alone.terms, alone.counts])
        assert (np.diff(reading.terms) > 0).all()


PIECES = st.sampled_from([*"没未不有是，a Ａ⼈竊後燚𠀀", "并未", "使用暴力", "抢"])


@given(st.lists(st.lists(PIECES).map("".join), max_size=5))
@example(["他没", "有使用暴力", "沒有使用暴力", "从未殴打", "無暴力", "不明知是偷的"])
def test_texts_prepared_together_are_as_each_alone(texts):
    texts = [*texts, "a" * 50_000]  # Enough for the pass over them all.
    assert all_prepared(texts) == list(map(prepared, texts))


def test_many_cases_get_the_same_answers_on_any_number_of_cores(monkeypatch, model_folder):
    texts = [invented.facts(*articles) * (n % 5) for n, articles in enumerate([("264",), ("264", "25")] * 5)]
    alone = [next(subsumo.load(model_folder).suggest([text], all_articles=True)) for text in texts] * 4
    monkeypatch.setattr(predictor, "BATCH_TEXTS", 7)
    for cores in 1, 4:
        monkeypatch.setattr(compute, "cores", lambda cores=cores: cores)
        assert list(subsumo.load(model_folder).suggest(texts * 4, all_articles=True)) == alone
