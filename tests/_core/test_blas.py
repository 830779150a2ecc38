"""A result must not depend on how many cores made it."""

from pathlib import Path

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import subsumo
from subsumo._core import blas
from subsumo.articles.dpam.network import NetworkEnsemble
from subsumo.entities.neural.dilated_cnn import DilatedCNN

CASE = (Path(__file__).parents[2] / "examples/detention.txt").read_text(encoding="utf-8")


def fewest_threads():
    return min(library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas")


@pytest.fixture(autouse=True)
def two_threads():
    with threadpool_limits(2, "blas"):
        if not any(library["user_api"] == "blas" for library in threadpool_info()):
            pytest.skip("this BLAS has no thread setting")
        yield


def test_the_limit_lasts_until_the_last_caller_leaves():
    with blas.on_one_thread:
        with pytest.raises(KeyError), blas.on_one_thread:
            raise KeyError
        assert fewest_threads() == 1
    assert fewest_threads() == 2


@pytest.mark.parametrize(
    ("owner", "product", "call"),
    [
        (NetworkEnsemble, "attributions", lambda: subsumo.load("echr").explain(CASE, ["5"])),
        (DilatedCNN, "encode", lambda: subsumo.load("legal-en").predict([CASE * 30])),
    ],
)
def test_evidence_and_entities_are_multiplied_on_one_thread(monkeypatch, owner, product, call):
    seen, original = set(), getattr(owner, product)
    monkeypatch.setattr(owner, product, lambda *arguments: seen.add(fewest_threads()) or original(*arguments))
    call()
    assert (seen, fewest_threads()) == ({1}, 2)
