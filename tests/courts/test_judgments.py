import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.invented_judgments import EVENTS, STORY, appeal, criminal, strasbourg

from subsumo.courts import mask_numbers, read_judgment
from subsumo.courts.jurisdiction import Skip


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r", " ", ""])
def test_a_criminal_judgment(line_break):
    judgment = read_judgment(criminal().replace("\n", line_break))
    assert judgment.articles == ("264", "67")
    assert judgment.facts.count("\n") == (line_break not in " ")
    assert "".join(judgment.facts.split()) == f"公诉机关指控：{STORY}上述事实，有被害人陈述等证据证实。"
    assert (judgment.court, judgment.number, judgment.date) == (
        "某某省某某县人民法院",
        "(2020)某0101刑初12号",
        "2020-06-10",
    )


@pytest.mark.parametrize(
    ("sentence", "left"),
    [
        ("被告人曾某对构成盗窃罪无异议。", ""),
        ("2020年1月2日，甲某窃得手机一部，其行为已构成盗窃罪。", "2020年1月2日，甲某窃得手机一部。"),
        ("甲某曾因犯盗窃罪被判处拘役。", "甲某曾因犯××罪被判处拘役。"),
        ("甲某自愿认罪，如实供述犯罪事实。", "甲某自愿认罪，如实供述犯罪事实。"),
        ("被害人请求判决：赔偿损失。次日甲某离开。", "被害人请求判决：赔偿损失。次日甲某离开。"),
    ],
)
def test_what_gives_the_charge_away_is_left_out(sentence, left):
    assert read_judgment(criminal(STORY + sentence)).facts.splitlines()[0] == f"公诉机关指控：{STORY}{left}"


def test_an_appeal_has_its_own_articles_and_no_reasoning():
    judgment = read_judgment(appeal())
    assert (judgment.articles, judgment.skip, judgment.date) == (("民事诉讼法:170",), "", "2021-01-20")
    assert judgment.facts.splitlines() == [
        "一审法院认定事实：2019年5月，甲公司向乙公司购买钢材十吨，至今未付货款。",
        "甲公司不服，上诉称：钢材质量不合格。",
    ]


@pytest.mark.parametrize(
    ("ruling", "skip"),
    [
        ("判决如下：驳回原告的诉讼请求。", ""),
        ("裁定如下：驳回上诉，维持原判。", ""),
        ("裁定如下：准许甲公司撤回上诉。", Skip.WITHDRAWN),
        ("裁定如下：本案按撤诉处理。", Skip.WITHDRAWN),
        ("裁定如下：对甲公司的起诉，本院不予受理。", Skip.NOT_HEARD),
        ("裁定如下：驳回甲公司的起诉。", Skip.NOT_HEARD),
        ("裁定如下：驳回上诉，维持原裁定。", Skip.NOT_HEARD),
        ("裁定如下：撤销原判，发回重审。", Skip.PROCEDURAL),
        ("裁定如下：本案中止诉讼。", Skip.PROCEDURAL),
    ],
)
def test_only_rulings_on_no_merits_are_skipped(ruling, skip):
    assert read_judgment(appeal(ruling=ruling)).skip == skip


@pytest.mark.parametrize("facts", [STORY, f"{STORY}某某县人民法院刑事判决书证实其前科。", f"THE FACTS\n{EVENTS}"])
def test_facts_alone_are_no_judgment(facts):
    assert read_judgment(facts) is None


@pytest.mark.parametrize("line_break", ["\n", "\r\n", " \xa0 ", ""])
def test_a_strasbourg_judgment(line_break):
    judgment = read_judgment(strasbourg().replace("\n", line_break))
    assert (judgment.violated, judgment.not_violated, judgment.articles) == (("3",), ("P1-1",), ("3", "P1-1"))
    assert judgment.facts.split() == f"{EVENTS} 6. He was charged under Article 5 of the Criminal Code.".split()
    assert (judgment.title, judgment.number, judgment.date) == ("A v. NORTHLAND", "12345/99", "2005-05-03")


@pytest.mark.parametrize(
    ("holding", "violated", "not_violated"),
    [
        ("by five votes to two that there has not been a breach of Article 6 para. 1 (art. 6-1)", "", "6"),
        ("that there have been violations of Articles 2 and 3 and of Article 2 of Protocol No. 4", "2 3 P4-2", ""),
        ("that there has been a violation of Article 14 taken in conjunction with Article 8", "14", ""),
        ("that there has been a violation of Article 8 read in conjunction with Article 14", "8 14", ""),
        ("that there has been a violation of Article 13 as regards the complaint under Article 3", "13", ""),
        ("that Article 6 § 1 is applicable and has been violated", "6", ""),
        ("that Article 6 applies;\n2. Holds that there has been a violation of that provision", "6", ""),
        ("that there has been a violation of Article 5 as regards A and no violation as regards B", "5", "5"),
        ("that his removal would violate Article 3", "3", ""),
        ("that the State has not failed to comply with its obligations under Article 34", "", "34"),
        ("that it is unnecessary to examine whether there has been a violation of Article 13", "", ""),
        ("that the finding of a violation of Article 41 is sufficient just satisfaction", "", ""),
    ],
)
def test_findings(holding, violated, not_violated):
    judgment = read_judgment(strasbourg(holdings=f"1. Holds {holding}."))
    assert (list(judgment.violated), list(judgment.not_violated)) == (violated.split(), not_violated.split())


@pytest.mark.parametrize(
    ("holdings", "skip"),
    [
        ("Decides to strike the case out of the list.", Skip.WITHDRAWN),
        ("Declares the application inadmissible.", Skip.NOT_HEARD),
        ("Holds that the State is to pay EUR 100.", Skip.AWARD),
    ],
)
def test_strasbourg_rulings_without_a_finding(holdings, skip):
    assert read_judgment(strasbourg(holdings=holdings)).skip == skip


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("身份证号11010119900101123X，", "身份证号××××××××××××××××××，"),
        ("手机138 0000 0000", "手机××× ×××× ××××"),
        ("电话：010-12345678", "电话：×××-××××××××"),
        ("账号6222 0000 0000 0000 123", "账号×××× ×××× ×××× ×××× ×××"),
        ("tel. +44 20 7946 0000", "tel. +×× ×× ×××× ××××"),
        ("2020年3月5日支付12345678901元，（2020）某0101刑初12号", None),
        ("application no. 12345/99, EUR 1,000,000, from 1999 to 2004", None),
    ],
)
def test_masking(text, masked):
    assert mask_numbers(text) == (masked or text)


LINES = (criminal() + appeal()).splitlines(), strasbourg().splitlines()


@given(st.sampled_from(LINES).flatmap(lambda lines: st.lists(st.sampled_from(lines), max_size=30)), st.booleans())
def test_any_jumble_is_a_whole_case_or_says_why_not(lines, has_breaks):
    judgment = read_judgment(("\n" * has_breaks).join(lines))
    assert judgment is None or judgment.skip or (judgment.facts and judgment.articles)


def test_the_real_judgments_that_have_labels(shared):
    def read(name):
        with gzip.open(shared / f"data/judgments/{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
            return [(row, read_judgment(row["text"])) for row in map(json.loads, lines)]

    same = [{a.partition("之")[0] for a in j.articles if ":" not in a} == {*r["articles"]} for r, j in read("prc-gold")]
    assert sum(same) / len(same) > 0.96
    pairs = [({*row["violated"], *row["not_violated"]}, set(found.articles)) for row, found in read("echr-gold")]
    assert 2 * sum(len(a & b) for a, b in pairs) / sum(len(a) + len(b) for a, b in pairs) > 0.92
