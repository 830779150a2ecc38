"""Parties, outcomes and sums in PRC civil judgments. Every judgment here is invented."""

import pytest
from support.invented_judgments import appeal

import subsumo

CAPTION = "原告甲某与被告乙某民间借贷纠纷一案，本院受理后进行了审理。"
PAYS = "被告乙某于本判决生效后十日内"


def judgment(ruling="驳回原告的诉讼请求。", head=CAPTION, reasons="事实清楚。", verb="判决", title=""):
    return subsumo.extract(
        f"{title}民事{verb}书\n{head}本案现已审理终结。\n原告诉称：请求被告偿还99999元。\n"
        f"本院认为，{reasons}依照《中华人民共和国民法典》第六百七十五条规定，{verb}如下：\n{ruling}\n如不服，可上诉。"
    )


@pytest.mark.parametrize(
    ("head", "parties", "cause"),
    [
        (CAPTION, "原告甲某 被告乙某", "民间借贷纠纷"),
        (
            "原告：甲某，男。\n委托诉讼代理人：丙某，律师。\n被告：某某（北京）商贸有限公司。\n法定代表人：丁某。\n"
            "第三人：戊某。\n原告甲某与被告某某（北京）商贸有限公司买卖合同纠纷一案，本院受理。",
            "原告甲某 被告某某（北京）商贸有限公司 第三人戊某",
            "买卖合同纠纷",
        ),
        (
            "原告某某银行（以下简称某行）诉被告乙某、丙某金融借款合同纠纷一案，本院受理。",
            "原告某某银行 被告乙某 被告丙某",
            "金融借款合同纠纷",
        ),
        ("原告甲某（甲）诉被告甲某（乙）抚养费纠纷一案，本院受理。", "原告甲某（甲） 被告甲某（乙）", "抚养费纠纷"),
        ("原告甲某与被告乙小明合伙纠纷一案，本院受理。", "原告甲某 被告乙小明", "合伙纠纷"),
        ("原告Ａ与被告Ｂ法定继承纠纷一案，本院受理。", "原告Ａ 被告Ｂ", "法定继承纠纷"),
    ],
)
def test_parties_stand_apart_from_their_agents_and_the_cause(head, parties, cause):
    found = judgment(head=head)
    assert (" ".join(party.role + party.name for party in found.parties), found.cause) == (parties, cause)


def test_a_title_names_the_parties_that_the_text_does_not():
    found = judgment(head="原告与被告合同纠纷一案，本院受理。", title="甲某某与乙某某合同纠纷一审")
    assert [(party.role, party.name) for party in found.parties] == [("原告", "甲某某"), ("被告", "乙某某")]


@pytest.mark.parametrize(
    ("verb", "ruling", "outcome"),
    [
        ("判决", f"{PAYS}偿还借款5000元。", "upheld"),
        ("判决", f"一、{PAYS}偿还借款5000元；\n二、驳回原告的其他诉讼请求。", "partly_upheld"),
        ("判决", f"一、{PAYS}偿还借款5000元；\n二、驳回被告乙某的反诉请求。", "upheld"),
        ("判决", "驳回原告甲某的诉讼请求。\n案件受理费50元，由原告负担。", "dismissed"),
        ("判决", "驳回原告的诉讼请求\n本案诉讼费50元，由原告负担。", "dismissed"),
        ("判决", "一、驳回原告的诉讼请求；\n二、原告支付被告（反诉原告）乙某货款900元。", "dismissed"),
        ("判决", "不准原告甲某与被告乙某离婚。", "dismissed"),
        ("裁定", "准许原告甲某撤诉。", "withdrawn"),
        ("裁定", "本案按原告甲某撤回起诉处理。", "withdrawn"),
        ("裁定", "驳回原告甲某的起诉。", "inadmissible"),
        ("裁定", "本案移送某县人民法院处理。", "procedural"),
    ],
)
def test_the_outcome(verb, ruling, outcome):
    assert judgment(ruling, verb=verb).outcome == outcome


def test_a_claim_that_only_the_reasons_refuse_is_partly_upheld():
    found = judgment(f"{PAYS}偿还借款5000元。", reasons="原告要求支付利息，没有依据，不予支持。")
    assert (found.outcome, found.spans["outcome"].text) == ("partly_upheld", "不予支持")


def test_a_settlement():
    found = subsumo.extract(
        f"某县人民法院\n民事调解书\n（2020）某0101民初7号\n{CAPTION}\n当事人自愿达成如下协议：\n"
        "被告乙某偿还原告甲某借款8000元。\n上述协议，本院予以确认。\n审判员　丙某\n二〇二〇年六月十日"
    )
    assert (found.outcome, [award.amount for award in found.awards]) == ("settled", [8000])


def test_an_appeal_that_affirms_does_not_order_the_first_courts_sum():
    found = subsumo.extract(appeal())
    assert (found.instance, found.outcome, found.awards) == ("second", "affirmed", ())


@pytest.mark.parametrize(
    ("order", "awards"),
    [
        ("偿还原告甲某借款本金5万元及利息1200.50元，合计51200.50元。", [(50000, "借款本金"), (1200.5, "利息")]),
        ("支付货款二万零三百元五角。", [(20300.5, "货款")]),
        ("偿还借款9000元及利息（以9000元为基数，按年利率6%计算）。", [(9000, "借款")]),
        ("偿还借款9000元及利息（利息暂计至2021年8月1日为70元）。", [(9000, "借款"), (70, "利息")]),
        ("赔偿原告损失8000元（其中医疗费5000元、误工费3000元）。", [(8000, "损失")]),
        ("赔偿原告损失8000元，扣除已支付的3000元，还应赔偿5000元。", [(5000, "损失")]),
        ("赔偿原告医疗费800元、误工费900，合计1700元。", [(1700, "赔偿")]),
        ("赔偿原告损失8000元的剩余部分即7000元。", [(7000, "赔偿")]),
        ("每月支付原告抚养费600元。", [(600, "每月抚养费")]),
        ("偿还借款9000元；\n二、被告丙某对上述9000元承担连带责任。", [(9000, "借款")]),
        ("支付租金100元；\n二、被告支付违约金20元。\n三、以上合计120元，一次付清。", [(100, "租金"), (20, "违约金")]),
        ("支付租金100元；\n二、被告支付违约金20元。以上一至二项，合计120元。", [(100, "租金"), (20, "违约金")]),
        ("返还投资款900元；并支付该款900元自起诉之日起，按年利率4%计算的利息。", [(900, "投资款")]),
        ("按每月400元的标准支付抚养费。", [(400, "每月抚养费")]),
        ("退还货款30元；\n二、原告要求赔偿1000元的请求，不予支持。", [(30, "货款")]),
    ],
)
def test_each_sum_counts_once_with_its_head(order, awards):
    assert [(award.amount, award.head) for award in judgment(f"一、{PAYS}{order}").awards] == awards


def test_a_foreign_currency():
    assert [(a.amount, a.currency) for a in judgment(f"{PAYS}支付货款1200美元。").awards] == [(1200, "USD")]


def test_a_name_that_ends_in_a_figure_is_no_part_of_the_sum():
    found = judgment("被告乙某赔偿原告甲某1500元。", head=CAPTION.replace("甲某", "甲某1"))
    assert [award.amount for award in found.awards] == [500]


def test_court_fees_stand_apart():
    found = judgment(
        f"{PAYS}偿还借款5000元。\n案件受理费100元，减半收取50元，保全费70元，合计诉讼费120元，由被告负担。"
    )
    assert ([award.amount for award in found.awards], [fee.amount for fee in found.fees]) == ([5000], [50, 70])
