"""A catalogue with examples, and a model that learns from corrections. All the cases are invented."""

import numpy as np
import pytest
from support import invented

import subsumo
from subsumo import Article, Case
from subsumo.articles import POP, Joined
from subsumo.articles.thresholds.tuning import choose_or_abstain
from subsumo.errors import InputError, ModelError

OFFENCES = "133之一", "234", "264", "153"
ARSON = ["被告人泼汽油点燃邻居的柴房。", "被告人夜里点燃仓库，火势蔓延。", "被告人用汽油点燃他人的店铺。"]


@pytest.fixture(scope="module")
def written():
    pytest.importorskip("torch", reason="needs the train extra")
    model = Joined(**invented.QUICK, core_articles=OFFENCES)
    return model.fit(invented.cases(), catalogue=invented.written_catalogue())


def test_an_article_without_cases_is_learned_from_its_examples(written):
    [first, *_] = subsumo.analyze("她替人代购手表，入境时没向海关申报。", written).articles
    assert (first.id, first.core, first.summary) == ("153", True, "带货物进出境，偷逃关税。")
    assert written.score(invented.cases(30, seed=3)) > 0.9


def test_core_articles_come_first_and_near_misses_fill_the_list(written):
    analysis = subsumo.analyze(invented.facts("67", "25", "264"), written)
    assert [article.core for article in analysis.articles] == [True, False, False]
    assert len(analysis.articles + analysis.near_misses) == 5


def test_it_is_the_same_after_saving_and_counts_only_real_cases(written, tmp_path):
    written.save(tmp_path / "model")
    again, texts = subsumo.load(tmp_path / "model"), [case.text for case in invented.cases(5, seed=4)]
    np.testing.assert_array_equal(again.predict_proba(texts), written.predict_proba(texts))
    assert (again.fingerprint_, again.abstains_, again.validation_["cases"]) == (written.fingerprint_, True, 90)


@pytest.mark.parametrize(
    ("probabilities", "expected", "why"),
    [
        ([0.2, 0.1, 0.1], [], "nothing is likely"),
        ([0.3, 0.28, 0.1], [0], "the first needs less than a second"),
        ([0.5, 0.45, 0.42], [0, 1, 2], "none outranks a chosen one"),
    ],
)
def test_choosing_or_abstaining(probabilities, expected, why):
    chosen = choose_or_abstain(np.array([probabilities]), np.array([0.55, 0.55, 0.4]), np.ones(3, bool))
    assert np.flatnonzero(chosen).tolist() == expected, why


def test_corrections_are_learned_and_the_rest_is_kept(model, tmp_path):
    text, others = "被告人趁无人之机盗走手机，又挥拳打伤被害人。", invented.cases(30, seed=5)
    before = model.predict([text])
    model.adapted([Case(id=1, text=text, articles=["25", "264"])]).save(tmp_path / "adapted")
    adapted = subsumo.load(tmp_path / "adapted")
    assert set(adapted.predict([text])[0]) == {"25", "264"} != set(before[0])
    assert model.predict([text]) == before
    assert adapted.score(others) >= model.score(others) - 0.05


def test_an_article_is_added_and_survives_a_second_adaptation(written):
    cases = [Case(id=n, text=f"{text}{invented.FILLER['zh'][n]}", articles=["114"]) for n, text in enumerate(ARSON)]
    adapted = written.adapted(cases, catalogue=[Article(id="114", title="放火罪")]).adapted(invented.cases(6, seed=6))
    first = subsumo.analyze(cases[0].text, adapted).articles[0]
    assert (first.id, first.title, first.core, bool(first.evidence)) == ("114", "放火罪", True, True)
    assert adapted.training_["corrections"] == 9


def test_what_cannot_be_adapted(model):
    with pytest.raises(InputError, match="no cases"):
        model.adapted([])
    with pytest.raises(ModelError, match="pop"):
        POP().fit(invented.cases()).adapted(invented.cases())


def test_the_command_adapts_without_a_catalogue(cli, model_folder, tmp_path):
    cases = invented.write_rows(tmp_path / "cases.jsonl", [{"id": 1, "text": invented.facts("264"), "articles": ["9"]}])
    train = "articles", "train", cases, "-o", tmp_path / "adapted"
    assert "New articles: 9" in cli(*train, "--from", model_folder).err
    assert "9" in subsumo.load(tmp_path / "adapted").classes_
    assert "--epochs" in cli(*train, "--from", model_folder, "--epochs", 3).err
    assert "--from" in cli(*train).err
