"""Sentences in PRC criminal rulings. Every judgment here is invented."""

import pytest
from support.invented_judgments import criminal

import subsumo

THEFT = "被告人甲某犯盗窃罪，"
QUASHES = "撤销某县人民法院（2020）某0101刑初12号刑事判决"


def trial(ruling, accused="被告人甲某，男。"):
    return subsumo.extract(
        f"某县人民法院\n刑事判决书\n（2020）某0101刑初12号\n公诉机关某县人民检察院。\n{accused}\n"
        "某县人民检察院以起诉书指控被告人犯抢劫罪。现已审理终结。\n"
        "被告人甲某曾因犯诈骗罪被判处有期徒刑九年。公诉机关建议判处有期徒刑八年，并处罚金9999元。\n"
        f"本院认为，事实清楚。判决如下：\n{ruling}\n如不服本判决，可提出上诉。\n审判员　乙某\n二〇二〇年六月十日"
    )


def review(ruling):
    return subsumo.extract(
        "某市中级人民法院\n刑事判决书\n（2021）某01刑终5号\n上诉人（原审被告人）甲某，男。\n"
        "甲某不服，提出上诉。现已审理终结。\n原判认定：甲某窃取财物。判决如下：被告人甲某犯盗窃罪，判处有期徒刑七年。\n"
        f"本院认为，事实清楚。判决如下：\n{ruling}\n本判决为终审判决。\n审判长　丁某\n二〇二一年一月五日"
    )


def sentence(defendant):
    return defendant.penalty, defendant.months, defendant.probation_months, defendant.fine


@pytest.mark.parametrize(
    ("ruling", "expected"),
    [
        ("判处有期徒刑一年零六个月，缓刑二年，并处罚金人民币二千元。", ("有期徒刑", 18, 24, 2000)),
        ("判处有期徒刑壹年，并处罚金叁万伍仟元。", ("有期徒刑", 12, None, 35000)),
        ("判处拘役一个月十五日，罚金1.5万元。", ("拘役", 1.5, None, 15000)),
        ("判处拘役二个月，并处人民币二千元。", ("拘役", 2, None, 2000)),
        ("判处管制半年。", ("管制", 6, None, None)),
        ("判处有期徒三年，宣告缓刑，缓行考验期限为四年。", ("有期徒刑", 36, 48, None)),
        ("判处无期徒刑，剥夺政治权利终身。", ("无期徒刑", None, None, None)),
        ("判处死刑，缓期二年执行。", ("死缓", None, None, None)),
        ("判处死刑，剥夺政治权利终身。", ("死刑", None, None, None)),
        ("单处罚金3,000元。", ("单处罚金", None, None, 3000)),
        ("免予刑事处罚。", ("免予刑事处罚", None, None, None)),
        ("判处有期徒刑十年，剥夺政治权利二年。", ("有期徒刑", 120, None, None)),
        ("判处拘役四个月（羁押一日折抵刑期一日），并处罚金2000元（已缴纳500元）。", ("拘役", 4, None, 2000)),
    ],
)
def test_a_sentence_is_the_rulings_own(ruling, expected):
    found = trial(THEFT + ruling)
    assert [(one.name, one.charges, sentence(one)) for one in found.defendants] == [("甲某", ("盗窃罪",), expected)]
    assert (found.outcome, found.cause, found.unread, found.awards) == ("convicted", "盗窃罪", (), ())


@pytest.mark.parametrize(
    ("rest", "charges", "expected"),
    [
        ("犯诈骗罪，判处有期徒刑二年，罚金2000元；决定执行有期徒刑二年六个月，罚金3000元。", 2, (30, None, 3000)),
        ("犯诈骗罪，判处有期徒刑二年，罚金2000元；判决执行有期徒刑二年半，缓刑三年。", 2, (30, 36, 3000)),
        ("撤销前罪判处有期徒刑二年，缓刑三年的缓刑部分，决定执行有期徒刑二年八个月。", 1, (32, None, 1000)),
        ("与前犯抢劫罪判处的有期徒刑三年并罚，决定执行有期徒刑三年六个月。", 1, (42, None, 1000)),
        ("与前罪甲某犯抢劫罪，判处有期徒刑三年并罚，决定执行有期徒刑三年六个月。", 1, (42, None, 1000)),
        ("指控被告人甲某犯诈骗罪的证据不足，宣告无罪。", 1, (12, None, 1000)),
        ("与犯抢劫罪剩余未执行的刑期并罚，决定执行有期徒刑三年六个月。", 1, (42, None, 1000)),
        ("被告人甲某犯诈骗罪，判处有期徒刑二年；决定执行有期徒刑二年四个月。", 2, (28, None, 1000)),
    ],
)
def test_the_combined_sentence_is_the_final_one(rest, charges, expected):
    [one] = trial(f"{THEFT}判处有期徒刑一年，并处罚金1000元；{rest}").defendants
    assert (one.charges, sentence(one)) == (("盗窃罪", "诈骗罪")[:charges], ("有期徒刑", *expected))


def test_each_defendant_has_a_sentence_of_their_own():
    found = trial(
        "一、被告单位某某商贸有限公司犯单位行贿罪，判处罚金十万元。\n"
        "二、被告人王某1犯掩饰、隐瞒犯罪所得罪，判处拘役三个月。\n三、被告人王某无罪。",
        "被告单位某某商贸有限公司。\n被告人王某1，男。\n辩护人戊某。\n被告人王某，女。",
    )
    assert [(one.name, one.charges, *sentence(one)) for one in found.defendants] == [
        ("某某商贸有限公司", ("单位行贿罪",), "单处罚金", None, None, 100000),
        ("王某1", ("掩饰、隐瞒犯罪所得罪",), "拘役", 3, None, None),
        ("王某", (), "无罪", None, None, None),
    ]


def test_two_people_whom_anonymising_gave_one_name_stay_two():
    found = trial(f"一、{THEFT}判处有期徒刑二年。\n二、{THEFT}判处拘役五个月。")
    assert [one.months for one in found.defendants] == [24, 5]


def test_an_acquittal():
    assert trial("被告人甲某无罪。").outcome == "acquitted"


@pytest.mark.parametrize(
    ("ruling", "outcome", "months"),
    [
        ("驳回上诉，维持原判。", "affirmed", None),
        (f"一、{QUASHES}；\n二、发回某县人民法院重新审判。", "remitted", None),
        ("准许上诉人甲某撤回上诉。", "withdrawn", None),
        (f"一、{QUASHES}，即{THEFT}判处有期徒刑七年；\n二、上诉人甲某犯盗窃罪，判处有期徒刑五年。", "varied", 60),
        (f"一、维持其余部分。二、{QUASHES}第一项，即：一、{THEFT}判处拘役。三、{THEFT}判处管制一年。", "varied", 12),
        (f"一、维持原判第一项，即{THEFT}判处有期徒刑七年；\n二、{QUASHES}第二项。", "varied", 84),
    ],
)
def test_an_appeal_gives_only_a_sentence_that_its_ruling_states(ruling, outcome, months):
    found = review(ruling)
    assert (found.instance, found.outcome) == ("second", outcome)
    assert [(one.name, one.months) for one in found.defendants] == [("甲某", months)]


@pytest.mark.parametrize(
    ("order", "awards"),
    [
        ("责令被告人甲某退赔被害人丙某经济损失800元，退赔被害人丁某600元。", [(800, "经济损失"), (600, "退赔")]),
        ("追缴违法所得3000元，上缴国库。", [(3000, "追缴")]),
        ("扣押的赃款900元，其中500元发还丙某，400元发还丁某。", [(900, "发还")]),
        ("追缴犯罪所得900元，返还被害人丙某500元、丁某400元。", [(900, "返还")]),
        ("扣押的现金900元折抵罚金。", []),
        ("作案工具撬棍一根，予以没收。", []),
    ],
)
def test_restitution_and_forfeiture_are_awards_and_a_fine_is_none(order, awards):
    found = trial(f"一、{THEFT}判处拘役三个月，并处罚金1000元。\n二、{order}")
    assert [(award.amount, award.head) for award in found.awards] == awards


def test_confiscated_property_counts_once_and_is_no_fine():
    found = trial(
        f"{THEFT}判处有期徒刑十年，并处没收个人财产五万元；犯诈骗罪，判处有期徒刑二年。"
        "决定执行有期徒刑十一年，并处没收个人财产五万元。"
    )
    assert (found.defendants[0].fine, [(a.amount, a.head) for a in found.awards]) == (None, [(50000, "没收财产")])


def test_a_value_that_cannot_be_read_says_so_and_is_not_guessed():
    found = trial(f"{THEFT}判处有期徒刑××年，并处罚金五五千元。")
    assert (sentence(found.defendants[0]), found.unread) == (
        ("有期徒刑", None, None, None),
        ("defendants.0.months", "defendants.0.fine"),
    )
    assert found.spans["defendants.0.fine"].text == "五五千元"


def test_a_masked_date_is_unread():
    found = subsumo.extract(criminal().replace("六月十日", "六月××日"))
    assert (found.date, found.unread) == (None, ("date",))


def test_the_heading_gives_the_details():
    found = subsumo.extract(criminal())
    assert (found.case_type, found.court, found.number, found.date, found.instance, found.articles) == (
        "criminal",
        "某某省某某县人民法院",
        "（2020）某0101刑初12号",
        "2020-06-10",
        "first",
        ("264", "67"),
    )


def test_an_indictments_number_is_no_case_number():
    text = criminal().split("\n", 3)[3].replace("指控被告人", "以某检刑诉（2020）31号起诉书指控被告人")
    assert (subsumo.extract(text).number, subsumo.courts.read_judgment(text).number) == (None, "")


def test_a_databases_summary_above_the_heading_is_not_the_judgment():
    summary = "甲某盗窃一审刑事判决书\n关键词：" + "自首 " * 200 + "\n刑罚：被告人丙某犯抢劫罪，判处有期徒刑九年。\n"
    found, plain = subsumo.extract(summary + criminal()), subsumo.extract(criminal())
    assert (found.court, found.number, found.parties) == (plain.court, plain.number, plain.parties)
