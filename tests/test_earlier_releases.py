"""Files that earlier releases wrote, from invented cases, with what those releases made of them."""

import json
from pathlib import Path

import numpy as np
import pytest

import subsumo
from subsumo.errors import ModelError

STORED = Path(__file__).parent / "stored/format-1"
EXPECTED = json.loads((STORED / "expected.json").read_bytes())
TEXTS = EXPECTED["texts"]


@pytest.mark.parametrize("method", ["joined", "dpam"])
def test_a_model_gives_what_it_gave_also_when_saved_again(method, tmp_path):
    subsumo.load(STORED / method).save(tmp_path / "again")
    for model in map(subsumo.load, (STORED / method, tmp_path / "again")):
        np.testing.assert_allclose(model.predict_proba(TEXTS), EXPECTED[method]["probabilities"], atol=1e-4)
        assert model.predict(TEXTS) == EXPECTED[method]["articles"]
        assert model.fingerprint_ == EXPECTED[method]["fingerprint"]


def test_an_index_still_fits_its_model():
    analysis = subsumo.analyze(TEXTS[0], STORED / "joined", precedents=STORED / "cases.index")
    assert (len(analysis.similar), analysis.warnings) == (5, ())
    assert analysis.articles[0].evidence[0].weight > 0


def test_a_model_without_trade_offs_says_how_to_get_them():
    with pytest.raises(ModelError, match="Train it again"):
        subsumo.load(STORED / "joined").aiming(precision=0.9)
