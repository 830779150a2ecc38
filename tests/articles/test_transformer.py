"""What is particular to the method on a pretrained encoder, here a tiny one with random weights."""

import numpy as np
import pytest
import torch
from support import invented

import subsumo
from subsumo.articles import Encoded
from subsumo.articles.transformer import encoded
from subsumo.embeddings.cache import cached_vectors
from subsumo.embeddings.passages import PassageEncoder
from subsumo.embeddings.pretrained import PretrainedEncoder
from subsumo.errors import LimitError, ModelError, OutputError

UNSEEN = invented.cases(30, seed=1)
LONG = "".join(case.text for case in UNSEEN)


@pytest.fixture
def encoder(chinese_encoder):
    return PassageEncoder(PretrainedEncoder(chinese_encoder))


def trained(encoder, **options):
    return Encoded(**invented.QUICK, encoder=encoder, **options).fit(invented.cases(), catalogue=invented.catalogue())


def test_a_long_text_is_read_to_its_end(encoder):
    chunks, starts = encoder.chunked(LONG)
    assert sum(map(len, chunks)) == len(LONG)
    assert (starts[0], np.diff([*starts, len(LONG)]).max() <= 16) == (0, True)
    vectors, changed = encoder.vectors(LONG), encoder.vectors(LONG[:-2] + "窃。")
    assert len(vectors) == len(starts)
    assert (vectors[0] == changed[0]).all()
    assert (vectors[-1] != changed[-1]).any()


@pytest.mark.parametrize("text", ["", " ", "\ud83d", "\x00"], ids=ascii)
def test_a_text_without_pieces_has_one_passage(encoder, text):
    assert encoder.vectors(text).shape == (1, 16)


@pytest.mark.parametrize("is_faster", [True, False])
def test_eight_bits_change_little_and_are_used_only_where_they_are_faster(chinese_encoder, monkeypatch, is_faster):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_vnni": is_faster})
    encoder = PassageEncoder(PretrainedEncoder(chinese_encoder))
    exact = encoder.vectors(LONG)
    np.testing.assert_allclose(encoder.frozen_on(torch.device("cpu")).vectors(LONG), exact, atol=0.01)
    assert any(isinstance(part, torch.nn.Linear) for part in encoder.modules()) != is_faster


def test_only_the_lowest_layers_are_loaded(chinese_encoder):
    assert [len(PretrainedEncoder(chinese_encoder, n).model.encoder.layer) for n in (1, 99)] == [1, 2]


def test_the_cache_serves_only_the_encoder_that_filled_it(encoder, chinese_encoder, tmp_path, monkeypatch):
    path, lower = str(tmp_path / "cache"), PassageEncoder(PretrainedEncoder(chinese_encoder, 1))
    for own in (encoder, lower):
        np.testing.assert_array_equal(cached_vectors(own, [LONG], path)[0], own.vectors(LONG))
    read, vectors = [], encoder.vectors
    monkeypatch.setattr(encoder, "vectors", lambda text: read.append(text) or vectors(text))
    cached_vectors(encoder, [LONG], path)
    assert LONG not in read


def test_another_file_is_not_taken_for_a_cache(encoder, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Not a cache. " * 20)
    with pytest.raises(OutputError, match="cache"):
        cached_vectors(encoder, [LONG], str(notes))
    assert notes.read_text() == "Not a cache. " * 20


def test_fine_tuning_changes_each_folds_layers_and_is_saved(chinese_encoder, encoder, tmp_path):
    model = trained(chinese_encoder, tune_epochs=1)
    model.save(tmp_path / "model")
    loaded = subsumo.load(tmp_path / "model")
    np.testing.assert_array_equal(loaded.predict_proba(UNSEEN), model.predict_proba(UNSEEN))
    encoders = [encoder.frozen_on(torch.device("cpu")), *loaded._encoders]
    assert len({own.vectors(LONG).tobytes() for own in encoders}) == 4
    assert loaded.score(UNSEEN) > 0.9


def test_validation_cases_stop_the_heads_too(chinese_encoder):
    model = Encoded(**invented.QUICK, encoder=chinese_encoder)
    assert model.fit(invented.cases(), catalogue=invented.catalogue(), validation=UNSEEN).validation_["micro_f1"] > 0.9


def test_a_missing_encoder_and_too_much_text_are_named(chinese_encoder, tmp_path, monkeypatch):
    with pytest.raises(ModelError, match="Cannot load the encoder"):
        trained(str(tmp_path))
    monkeypatch.setattr(encoded, "MOST_PASSAGES", 10)
    with pytest.raises(LimitError, match="limit is 10"):
        trained(chinese_encoder)
