"""The bundled models as a lawyer meets them. Every matter and name here is invented."""

import subprocess
import sys

import pytest

import subsumo


def codes(analysis):
    return {notice.code for notice in analysis.notices}


@pytest.mark.parametrize(
    ("facts", "article", "charge"),
    [
        ("被告人甲某酒后驾驶轿车被民警查获，血液中乙醇含量为180mg/100ml。", "133之一", "危险驾驶罪"),
        ("被告人甲某驾驶货车超速，撞倒行人致其死亡，负事故的全部责任。", "133", "交通肇事罪"),
        ("我把银行卡借给别人跑分，知道他们是搞网络诈骗的，流水上百万。", "287之二", "帮助信息网络犯罪活动罪"),
        ("他喝多了，把来处警的民警踢倒，还咬了民警的手。", "277", "袭警罪"),
        ("被告人甲某從高層住宅陽台向樓下扔酒瓶和花盆。", "291之二", "高空抛物罪"),
        ("他骑摩托从后面一把拽走路人的挎包就跑，没有使用暴力，也没有威胁。", "267", "抢夺罪"),
    ],
)
def test_the_offence_comes_first_with_its_charge(facts, article, charge):
    analysis = subsumo.analyze(facts)
    first = analysis.articles[0]
    assert (analysis.case_type, first.id, first.core, first.charges[0].name) == ("criminal", article, True, charge)
    assert first.summary
    assert all(found.probability > found.threshold for found in analysis.articles)


def test_the_general_part_needs_a_ground():
    theft = "被告人甲某撬开门锁，窃取现金3000元。"
    assert "67" not in [article.id for article in subsumo.analyze(theft).articles]
    articles = subsumo.analyze(f"{theft}次日，甲某主动投案。").articles
    [surrender] = (article for article in articles if article.id == "67")
    assert (surrender.core, [evidence.text for evidence in surrender.evidence]) == (False, ["次日，甲某主动投案。"])
    kinds = [(not article.core, article.habitual) for article in articles]
    assert kinds == sorted(kinds)


def test_each_defendant_has_their_own_charge():
    facts = "被告人赵大勇夜间翻墙进入仓库，窃得电缆五卷。被告人钱立明知是盗窃所得的赃物，仍以低价予以收购。"
    found = {accused.name: accused.charges[0].article for accused in subsumo.analyze(facts).defendants}
    assert found == {"赵大勇": "264", "钱立": "312"}


@pytest.mark.parametrize(
    ("facts", "article", "cause"),
    [
        ("我和丈夫感情破裂，分居两年多了，他不同意离婚，我想起诉离婚。", "民法典:1079", "离婚纠纷"),
        ("朋友向我借了五万元，写了借条，到期后一直不还。", "民法典:675", "民间借贷纠纷"),
        ("入职八个月公司一直不和我签书面劳动合同，能要双倍工资吗？", "劳动合同法:82", "劳动合同纠纷"),
    ],
)
def test_a_civil_matter_gets_its_specific_rule(facts, article, cause):
    analysis = subsumo.analyze(facts)
    assert (analysis.model, analysis.articles[0].id) == ("prc-civil", article)
    assert cause in [found.name for found in analysis.causes]


def test_a_matter_may_be_both():
    analysis = subsumo.analyze("我爸被酒驾的司机撞死了，司机全责。他会判刑吗？我们能要哪些赔偿？")
    assert set(analysis.models) == {"prc-criminal", "prc-civil"}
    assert "criminal_and_civil" in codes(analysis)


def test_an_applicants_own_account():
    account = "The police banned our peaceful march to the town hall, and I was fined for joining it."
    assert subsumo.analyze(account).articles[0].id == "11"


@pytest.mark.parametrize(
    "text",
    [
        "五花肉切块焯水，加冰糖炒出糖色，再放生抽和八角，小火炖一个小时。",
        "税务局要求我公司补缴增值税和滞纳金，我们不服，想申请行政复议。",
        "Whisk the eggs with the sugar, fold in the flour, and bake the cake for forty minutes.",
    ],
)
def test_outside_the_law_nothing_is_chosen(text):
    analysis = subsumo.analyze(text)
    assert (analysis.articles, analysis.case_type, len(analysis.near_misses)) == ((), "outside", 5)
    assert "outside_the_law" in codes(analysis)


def test_a_named_model_overrules_the_router_and_warns():
    analysis = subsumo.analyze("原告与被告签订房屋租赁合同，被告拖欠租金，原告请求解除合同。", "prc-criminal")
    assert (analysis.model, bool(analysis.warnings)) == ("prc-criminal", True)


def test_it_says_when_it_does_not_know():
    analysis = subsumo.analyze("被告人甲某于某日在某地实施了上述行为。", "prc-criminal")
    assert (analysis.articles, len(analysis.near_misses)) == ((), 5)
    assert "nothing_chosen" in codes(analysis)


def test_a_case_loads_only_the_model_that_answers_it():
    program = (
        "import subsumo; from subsumo.registry import loading; load = loading._bundled\n"
        "loading._bundled = lambda name: print(name) or load(name)\n"
        "subsumo.analyze('朋友向我借了五万元，写了借条，到期后一直不还。')"
    )
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True, text=True).stdout.split()
    assert {name for name in loaded if name.startswith(("prc", "echr"))} == {"prc-civil"}


def test_a_second_offence_is_not_lost():
    analysis = subsumo.analyze("被告人张某撬开门锁，窃取现金3000元。同年5月，张某又醉酒驾驶机动车，血液酒精含量超标。")
    assert {"264", "133之一"} <= {a.id for a in analysis.articles + analysis.near_misses if a.probability >= 0.2}


def test_nobody_is_charged_with_a_walk():
    assert [d.charges for d in subsumo.analyze("被告人张某吃了早饭。", "prc-criminal").defendants] == [()]


def test_a_correction_of_the_general_part_overrules_the_patterns():
    told, untold = "甲某窃得手机一部，次日向村主任吐露此事。", "乙某骗得货款八万元，同伙丙某后来投案。"
    cases = [subsumo.Case(id=1, text=told, articles=["264", "67"]), subsumo.Case(id=2, text=untold, articles=["266"])]
    adapted = subsumo.load("prc-criminal").adapted(cases)
    assert ["67" in [a.id for a in subsumo.analyze(text, adapted).articles] for text in (told, untold)] == [True, False]
