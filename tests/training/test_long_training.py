"""Checkpoints, and training in two processes."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import invented, invented_entities

import subsumo
from subsumo.articles import DPAM, Encoded, Joined
from subsumo.articles.ensemble import stacker
from subsumo.articles.features import vectoriser
from subsumo.articles.labels import Labels
from subsumo.entities import Distilled
from subsumo.errors import SubsumoWarning
from subsumo.training.checkpoints import Checkpoints
from subsumo.training.process_group import ProcessGroup
from subsumo.training.trainer import Trainer

SHORT = invented.QUICK | {"epochs": 6}
TEXTS = invented.cases(12, seed=3)


@pytest.fixture
def steps(monkeypatch):
    """Counts the steps that are taken, and interrupts once `limit` is reached."""

    class Steps:
        taken, limit = 0, None

    def step(*arguments, real=Trainer.step):
        if Steps.limit is not None and Steps.taken >= Steps.limit:
            raise KeyboardInterrupt
        Steps.taken += 1
        real(*arguments)

    monkeypatch.setattr(Trainer, "step", step)
    return Steps


@pytest.fixture(params=["joined", "fine-tuned", "taught tagger"])
def fit(request, chinese_encoder, tmp_path):
    def weights(checkpoints=None):
        if request.param == "taught tagger":
            corpus = invented_entities.corpus(invented_entities.CHINESE)
            model = Distilled(
                encoder=invented_entities.tiny_encoder(tmp_path / "bert", corpus[0].text.replace("\n", "")),
                width=8,
                epochs=2,
            )
            model.fit(corpus, unlabelled=corpus, checkpoints=checkpoints)
        else:
            tuned = Encoded(encoder=chinese_encoder, tune_epochs=1, **SHORT | {"epochs": 2})
            model = Joined(**SHORT) if request.param == "joined" else tuned
            model.fit(invented.cases(30), catalogue=invented.catalogue(), checkpoints=checkpoints)
        model.save(tmp_path / "model")
        return (tmp_path / "model/weights.safetensors").read_bytes()

    return weights


def test_a_resumed_training_gives_the_very_same_model(fit, steps, tmp_path):
    unbroken, whole, checkpoints = fit(), steps.taken, Checkpoints(tmp_path / "kept", seconds=0)
    for share in 0.1, 0.7:
        steps.taken, steps.limit = 0, int(share * whole) + 1
        with pytest.raises(KeyboardInterrupt):
            fit(checkpoints)
    steps.taken, steps.limit = 0, None
    assert fit(checkpoints) == unbroken
    assert steps.taken < whole / 2


def test_other_cases_or_options_start_anew_and_a_damaged_checkpoint_is_passed_over(steps, tmp_path):
    def taken(cases=30, **options):
        steps.taken = 0
        DPAM(**SHORT | options).fit(invented.cases(cases), checkpoints=Checkpoints(tmp_path, seconds=0))
        return steps.taken

    whole = taken()
    assert (taken(), taken(cases=31), taken(dropout=0.2)) == (0, whole, whole)
    for path in tmp_path.glob("network*"):
        path.write_bytes(path.read_bytes()[:-9])
    with pytest.warns(SubsumoWarning, match="damaged"):
        assert taken() == whole


def test_a_short_training_writes_no_checkpoint(tmp_path):
    DPAM(**SHORT).fit(invented.cases(30), checkpoints=Checkpoints(tmp_path / "kept", seconds=3600))
    assert not (tmp_path / "kept").exists()


def torchrun(*arguments):
    command = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--local-addr", "127.0.0.1"]
    command += ["--nproc-per-node", "2", "-m", "subsumo", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("Saved") == 1


def test_two_processes_learn_the_articles_as_one_does(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    options = SHORT | {"dropout": 0, "batch_size": 7}
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    invented.write_rows(Path("cases.jsonl"), invented.cases())
    invented.write_rows(Path("articles.jsonl"), invented.catalogue())
    torchrun("articles", "train", "cases.jsonl", "--catalogue", "articles.jsonl", "-o", "two", *flags)
    one = Joined(**options).fit(invented.cases(), catalogue=invented.catalogue())
    np.testing.assert_allclose(subsumo.load("two").predict_proba(TEXTS), one.predict_proba(TEXTS), atol=0.02)


def test_two_processes_train_a_tagger(tmp_path):
    corpus = invented.write_rows(tmp_path / "corpus.jsonl", invented_entities.corpus())
    flags = "--encoder=none", "--width=16", "--epochs=12", "--learning-rate=0.02"
    torchrun("entities", "train", corpus, "-o", tmp_path / "two", *flags)
    assert subsumo.load(tmp_path / "two").score(invented_entities.corpus(seed=1)) > 0.9


@given(st.lists(st.floats(0, 9), min_size=1, max_size=9), st.integers(1, 5))
def test_the_processes_mean_loss_is_the_batchs(losses, count):
    batch, losses = np.arange(len(losses)), np.array(losses)
    shares = [(ranks, ranks.own(batch)) for ranks in (ProcessGroup(number, count) for number in range(count))]
    weighted = [losses[own].mean() * ranks.weight(batch, len(own) / len(batch)) for ranks, own in shares]
    assert np.mean(weighted) == pytest.approx(losses.mean())


def test_terms_counted_in_parts_are_the_same(monkeypatch):
    texts = [case.text for case in invented.cases()]
    whole = vectoriser.NgramVectoriser.learn(texts, ["盗窃"], (), 2)[0]
    monkeypatch.setattr(vectoriser, "_KEYS_AT_ONCE", 300)
    in_parts = vectoriser.NgramVectoriser.learn(texts, ["盗窃"], (), 2)[0]
    np.testing.assert_array_equal([whole.keys, whole.cases], [in_parts.keys, in_parts.cases])


def test_a_join_from_a_sample_is_close_to_that_from_all(monkeypatch):
    random = np.random.default_rng(0)
    applied = random.random((6_000, 5)) < [0.5, 0.3, 0.2, 0.1, 0.05]
    scores, labels = [2 * applied + random.normal(size=applied.shape)], Labels(applied, np.ones_like(applied))
    whole = stacker.Stacker.fit(scores, labels).probabilities(scores)
    monkeypatch.setattr(stacker, "_MOST_PAIRS", 10_000)
    assert 0 < np.abs(stacker.Stacker.fit(scores, labels).probabilities(scores) - whole).mean() < 0.01
