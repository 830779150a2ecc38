"""One set of checks for every method, of articles and of entities."""

import copy

import numpy as np
import pytest
from support import invented, invented_entities

import subsumo
from subsumo import articles, entities
from subsumo.errors import InputError, ModelError

METHODS = [*articles.METHODS.values(), *entities.METHODS.values()]


@pytest.fixture(params=METHODS, ids=lambda kind: f"{kind.kind} {kind.method}")
def method(request, chinese_encoder, tmp_path):
    """An untrained model that learns in a moment, and what it learns from."""
    kind = request.param
    options = {"epochs": 1, "width": 8, "embedding_width": 8, "filters": 4, "burn_in": 0, "layers": 1, "neighbours": 3}
    if kind.kind == "articles":
        options["encoder"], data = chinese_encoder, invented.cases(30)
    else:
        data = invented_entities.corpus()
        text = " ".join(document.text for document in data)
        options["encoder"] = invented_entities.tiny_encoder(tmp_path, text) if kind.method == "encoder" else "none"
    return kind(**{name: value for name, value in options.items() if name in kind().get_params()}), data


def test_fit_save_load_card_and_fingerprint(method, tmp_path):
    model, data = method
    with pytest.raises(ModelError, match="not trained"):
        model.save(tmp_path / "model")
    options = copy.deepcopy(model.get_params())
    assert (model.fit(data), model.get_params()) == (model, options)

    model.save(tmp_path / "model", notes="Invented data.")
    loaded, card = subsumo.load(tmp_path / "model"), (tmp_path / "model/README.md").read_text(encoding="utf-8")
    assert (type(loaded), loaded.get_params(), loaded.classes_) == (type(model), options, model.classes_)
    assert loaded.fingerprint_ == model.fingerprint_
    np.testing.assert_equal(loaded.predict_proba(data[:2]), model.predict_proba(data[:2]))
    assert f"`{model.method}`" in card
    assert card.endswith("Invented data.\n")

    with pytest.raises(InputError):
        model.fit(["A text with no labels."])
    assert model.fingerprint_ == loaded.fingerprint_
    assert not hasattr(model.clone(), "name_")
