"""Learning from unlabelled judgments by their own citations. All the cases and judgments are invented."""

from dataclasses import replace

import pytest
from support import invented
from support.invented_judgments import EVENTS, appeal, criminal, strasbourg

import subsumo
from subsumo import Article, Case
from subsumo.articles.distant.citations import PLENTY, cited_cases
from subsumo.articles.ensemble.out_of_fold import folds_of
from subsumo.articles.training_set import TrainingSet

CASES, IDS = invented.cases(30), [*invented.CHINESE, "153"]
SMUGGLED = [
    "被告人甲某从境外携带五十块手表入境，未向海关申报，偷逃关税二十万元。",
    "甲某受人指使，在货车夹层藏匿进口化妆品，通关时被海关查获，偷逃关税。",
    "某贸易公司低报进口红酒的价格，向海关虚假申报，三年间偷逃关税百万元。",
    "船主甲某深夜绕开设关地，自公海运回成品油，逃避海关监管并偷逃关税。",
    "甲某组织多名旅客分批夹带手机过境，躲过海关检查，偷逃关税数额较大。",
    "某工厂把保税进口的布料擅自内销，没有向海关补缴税款，偷逃关税。",
]
JUDGMENTS = [criminal(story, "《中华人民共和国刑法》第一百五十三条") for story in SMUGGLED]


def test_a_judgment_gives_its_facts_and_the_articles_that_it_applies():
    [(place, case)] = cited_cases(["今天天气晴朗。", criminal()], CASES, [], IDS).items()
    assert (place, case.articles) == (1, ("264", "67"))
    assert "撬开门锁" in case.text
    assert "第二百六十" not in case.text


def test_the_judgment_of_a_training_or_validation_case_is_left_out():
    stories = [SMUGGLED[n] + SMUGGLED[n + 1] for n in (0, 2, 4, 4)]
    own = [Case(id=n, text=f"经审理查明，{story}", articles=["264"]) for n, story in enumerate(stories[:2])]
    assert list(cited_cases(list(map(criminal, stories)), [*CASES, own[0]], own[1:], IDS)) == [2]


def test_only_an_article_with_few_cases_gains():
    common = [replace(CASES[0], id=n, articles=["264", "67"]) for n in range(PLENTY)]
    assert list(cited_cases([criminal(), JUDGMENTS[0]], common, [], IDS)) == [1]


@pytest.mark.parametrize("listed", ["合同法:107", "民法典:577"])
def test_a_repealed_article_is_numbered_as_in_the_catalogue(listed):
    [case] = cited_cases([appeal(law="《中华人民共和国合同法》第一百零七条")], CASES, [], [listed]).values()
    assert case.articles == (listed,)


def test_strasbourg_does_not_label_another_laws_article_3():
    cases, judgments = invented.cases(9, "en"), [strasbourg(EVENTS)]
    assert cited_cases(judgments, cases, [], ["1", "2", "3"]) == {}
    assert cited_cases(judgments, cases, [], list(invented.ENGLISH))[0].articles == ("3", "P1-1")


def test_a_few_own_cases_among_many_judgments_are_still_held_out():
    training = replace(TrainingSet.of(invented.cases(60), invented.catalogue(), [], [], None), cited=54)
    for seed in range(30):
        (_, held_out), rows = training.split(seed)
        assert len(held_out) == len(rows) == (rows < 6).sum() > 0
        assert set(folds_of(training, seed)[:6].tolist()) == {0, 1, 2}


def test_the_command_learns_an_article_from_judgments_and_scores_on_the_users_cases(cli, tmp_path):
    pytest.importorskip("torch", reason="needs the train extra")
    own = [Case(id="s", text="被告人带货过海关，偷逃关税。", articles=["153"])]
    cases = invented.write_rows(tmp_path / "cases.jsonl", [*CASES, *own])
    catalogue = invented.write_rows(tmp_path / "articles.jsonl", [*invented.catalogue(), Article(id="153")])
    texts = invented.write_rows(tmp_path / "texts.jsonl", [{"text": text} for text in JUDGMENTS])
    options = "--unlabelled", texts, "--epochs", 2, "--embedding-width", 16, "--filters", 16, "-o", tmp_path / "model"
    outcome = cli("articles", "train", cases, "--catalogue", catalogue, *options)
    assert "6 unlabelled judgments" in outcome.err
    assert "On 31 held-out training cases" in outcome.err
    assert subsumo.load(tmp_path / "model").predict(["甲某夹带手表入境，未向海关申报。"])[0][0] == "153"
