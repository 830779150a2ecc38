"""The articles here are invented."""

import pytest
from support import invented

import subsumo
from subsumo import Article
from subsumo.articles import Joined

OTHERS = [
    Article(id="114", text="放火焚烧房屋危害公共安全"),
    Article(id="263", title="抢劫罪", text="以暴力抢劫财物 <b>"),
    Article(id="303", text="被告人开设赌场聚众赌博"),
    Article(id="6", text="Everyone is entitled to a fair hearing."),
]
STATUTE = [*invented.catalogue(), *OTHERS]
FACTS = "某日下午天气晴朗。被告人在某村开设赌场，召集多人赌博。"


def test_the_fitting_article_comes_first_and_stays_apart(model):
    analysis = subsumo.analyze(FACTS, model, statute=STATUTE)
    assert analysis.untrained[0].id == "303"
    assert "赌场" in analysis.untrained[0].words
    assert {match.id for match in analysis.untrained}.isdisjoint([*model.classes_, "6"])
    assert analysis.articles == subsumo.analyze(FACTS, model, statute=invented.catalogue()).articles


@pytest.mark.parametrize("statute", [[], invented.catalogue(), OTHERS[3:], [Article(id="1")]])
def test_there_are_none_without_a_readable_untrained_article(model, statute):
    assert subsumo.analyze(FACTS, model, statute=statute).untrained == ()


def test_a_lone_article_is_suggested_only_if_it_shares_a_term(model):
    assert [match.id for match in subsumo.analyze(FACTS, model, statute=OTHERS[2:3]).untrained] == ["303"]
    assert subsumo.analyze("地点在某县某镇某村", model, statute=OTHERS[2:3]).untrained == ()


def test_english_words_that_no_training_case_had_are_matched():
    model = Joined(**invented.QUICK).fit(invented.cases(language="en"), catalogue=invented.catalogue("en"))
    statute = [Article(id="4", text="No one is held in slavery."), Article(id="12", text="She has the right to marry.")]
    analysis = subsumo.analyze("The applicant was born in the north. She was held in slavery.", model, statute=statute)
    assert (analysis.untrained[0].id, "slavery" in analysis.untrained[0].words) == ("4", True)


@pytest.mark.parametrize(("format_", "mark"), [("text", "Untrained"), ("html", "Untrained"), ("csv", "untrained")])
def test_every_format_marks_them(cli, model_folder, tmp_path, format_, mark):
    statute = invented.write_rows(tmp_path / "statute.jsonl", STATUTE)
    cases = invented.write_rows(tmp_path / "cases.jsonl", [{"id": 1, "text": FACTS + "被告人抢劫财物。"}])
    out = cli("analyze", cases, "--model", model_folder, "--statute", statute, "--format", format_).out
    assert mark in out
    assert "303" in out
    assert "财物 <b>" not in out
