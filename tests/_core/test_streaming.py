import itertools
import time

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from subsumo._core.compute import streamed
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
