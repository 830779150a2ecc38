"""Grounds of the general part, and the accused. Every sentence and name here is invented."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from subsumo.courts.prc.narrative.accused import accused_in, own_clauses
from subsumo.courts.prc.narrative.grounds import GROUNDED_ARTICLES, grounds
from subsumo.text import sentences

WRITTEN = [
    entry
    for path in sorted((Path(__file__).parents[2] / "law/criminal").glob("*.jsonl"))
    for entry in map(json.loads, path.read_text(encoding="utf-8").splitlines())
    if entry["id"] in GROUNDED_ARTICLES
]


def supported(text):
    return {article for sentence in sentences(text) for article, *_ in grounds(sentence.text)}


@pytest.mark.parametrize(
    ("sentence", "expected", "why"),
    [
        ("他第二天自己去派出所把事情说了。", {"67"}, "a surrender in lay words"),
        ("他自己去派出所报案。", set(), "reporting a crime is no surrender"),
        ("家里劝了很久，他一直没去自首。", set(), "denied"),
        ("其到案後如實供述。", {"67"}, "traditional script"),
        ("门没撬开，他空手跑了。", {"23"}, "an attempt"),
        ("弟弟17岁，把同学的车骑走卖了。", {"17"}, "a minor offender"),
        ("弟弟17岁，放学路上被人打了。", set(), "a minor victim"),
        ("甲某去年刑满释放。", {"65"}, "a recidivist"),
        ("他来自首都，自卫生间窗户爬入，又去放风筝。", set(), "parts of other words"),
        ("民警在现场等候，他每月领工资。", set(), "someone else waits, and a wage makes no accessory"),
        ("甲某盗窃未遂后自首。", {"23", "67"}, "未遂 denies nothing"),
        ("甲某无前科系从犯。", {"25", "27"}, "nor does 无前科"),
        ("被告人甲某作案时未满十八周岁，明知是赃物仍收购。", {"17"}, "what he knew is not about an age"),
        ("甲某窃取现金三千元。", set(), "no ground at all"),
    ],
)
def test_a_sentence_gives_its_grounds(sentence, expected, why):
    assert supported(sentence) == expected, why


def test_no_written_counterexample_gives_a_ground():
    pairs = [(entry["id"], text) for entry in WRITTEN for text in entry.get("counterexamples", ())]
    assert pairs
    assert [(article, text) for article, text in pairs if article in supported(text)] == []


@pytest.mark.parametrize(
    ("text", "expected", "why"),
    [
        ("被告人赵大勇明知是赃物，被告人钱立在店内收购。", ["赵大勇", "钱立"], "two lengths before a word"),
        ("被告人孙某甲、孙某乙、李某某窃得电缆。", ["孙某甲", "孙某乙", "李某某"], "a masked list"),
        ("被告人周某凯驾车，周某凯后被查获。", ["周某凯"], "masked in the middle"),
        ("被告人吴小海、郑某（另案处理）行窃。", ["吴小海"], "one who is not on trial"),
        ("被告人王建中与被害人冯某争吵。", ["王建中"], "a victim after 与"),
        ("被告人陈国华打人，被告人陈国军望风。", ["陈国华", "陈国军"], "brothers"),
        ("被告人张某的行为恶劣。", ["张某"], "before 的"),
        (
            "被告人曾多次盗窃。被告人全部退赃。被告人马上逃跑。被告人将某手机盗走。",
            [],
            "like surnames",
        ),
        ("被告人供述了经过，二被告人均无异议。", [], "no name"),
        ("被告單位某市青禾貿易有限公司虛開發票。", ["某市青禾貿易有限公司"], "a company, as it is written"),
    ],
)
def test_the_accused_are_found(text, expected, why):
    assert accused_in(text) == expected, why


def test_a_clause_without_a_subject_goes_on_about_the_last():
    thief, receiver = own_clauses("赵大勇撬开仓库，窃得电缆。钱立明知是赵大勇的赃物，仍予收购。", ["赵大勇", "钱立"])
    assert ("窃得" in thief, "收购" in thief, "窃得" in receiver, "收购" in receiver) == (True, False, False, True)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([*"赵某甲大勇、（）在和，。1*·", "被告人", "被告单位", "公司", "另案"]), max_size=20))
def test_every_name_stands_in_the_text(parts):
    text = "".join(parts)
    names = accused_in(text)
    assert all(name and name in text for name in names)
    assert not names or len(own_clauses(text, names)) == len(names)


@pytest.mark.parametrize("name", ["马頔", "陈家暐"])
def test_a_name_with_a_rare_character_is_whole(name):
    assert accused_in(f"被告人{name}，男。被告人{name}于2021年窃取手机，后{name}投案。") == [name]
