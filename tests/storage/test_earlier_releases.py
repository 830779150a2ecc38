"""Files that earlier releases wrote, from invented data, with what those releases made of them."""

import json
from pathlib import Path

import numpy as np
import pytest

import subsumo
from subsumo.errors import ModelError
from subsumo.precedents import database
from subsumo.storage import folders

STORED = Path(__file__).parents[1] / "stored"
FIRST = STORED / "format-1"


def each_model(kind):
    stored = [path.parent for path in sorted(STORED.glob("*/*/manifest.json"))]
    wanted = [folder for folder in stored if folders.read_manifest(folder)["kind"] == kind]
    return pytest.mark.parametrize("folder", wanted, ids=lambda folder: f"{folder.parent.name} {folder.name}")


def expected_in(folder):
    return json.loads((folder / "expected.json").read_bytes())


def loaded_and_saved_again(folder, tmp_path):
    subsumo.load(folder).save(tmp_path / "again")
    return map(subsumo.load, (folder, tmp_path / "again"))


def test_every_format_has_its_fixtures():
    for version in range(1, folders.FORMAT_VERSION + 1):
        for method in "joined", "distilled":
            assert folders.read_manifest(STORED / f"format-{version}" / method)["format_version"] == version
    assert len(list(STORED.glob("*/cases.index"))) == database.FORMAT_VERSION


@each_model("articles")
def test_a_model_gives_what_it_gave(folder, tmp_path):
    texts, expected = (expected_in(folder.parent)[name] for name in ("texts", folder.name))
    for model in loaded_and_saved_again(folder, tmp_path):
        np.testing.assert_allclose(model.predict_proba(texts), expected["probabilities"], atol=1e-4)
        assert (model.predict(texts), model.fingerprint_) == (expected["articles"], expected["fingerprint"])


@each_model("entities")
def test_a_tagger_gives_what_it_gave(folder, tmp_path):
    text, expected = (expected_in(folder.parent)[name] for name in ("sentences", folder.name))
    for tagger in loaded_and_saved_again(folder, tmp_path):
        found = [mention.to_dict() for mention in tagger.predict([text])[0]]
        assert found == [row | {"score": pytest.approx(row["score"], abs=0.002)} for row in expected["entities"]]


@pytest.mark.parametrize("folder", [path.parent for path in sorted(STORED.glob("*/cases.index"))], ids=lambda f: f.name)
def test_an_index_still_fits_its_model(folder):
    analysis = subsumo.analyze(expected_in(folder)["texts"][0], folder / "joined", precedents=folder / "cases.index")
    assert (len(analysis.similar), analysis.warnings) == (5, ())
    assert analysis.articles[0].evidence[0].weight > 0


def test_a_model_without_trade_offs_says_how_to_get_them():
    with pytest.raises(ModelError, match="Train it again"):
        subsumo.load(FIRST / "joined").aiming(precision=0.9)
