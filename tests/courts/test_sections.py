import pytest
from support.invented_judgments import STORY, appeal, criminal, strasbourg

from subsumo import courts


def sections_of(text):
    judgment = courts.read_judgment(text)
    assert "".join(text[section.start : section.end] for section in judgment.sections) == text
    return {section.name: text[section.start : section.end].strip() for section in judgment.sections}


def test_a_criminal_judgment():
    sections = sections_of(criminal(story=f"甲某盗窃。经审理查明，{STORY}"))
    assert {name: (text[:6], text[-6:]) for name, text in sections.items()} == {
        "heading": ("某某省某某县", "1刑初12号"),
        "parties": ("公诉机关某某", "已审理终结。"),
        "claims": ("公诉机关指控", "：甲某盗窃。"),
        "facts": ("经审理查明，", "等证据证实。"),
        "reasoning": ("本院认为，被", "，判决如下："),
        "ruling": ("被告人甲某犯", "徒刑六个月。"),
        "signatures": ("审判员\u3000乙某", "书记员\u3000丙某"),
        "annex": ("附：《中华人", "定罚金数额。"),
    }


def test_an_appeal_keeps_the_first_courts_ruling_out_of_its_own():
    assert sections_of(appeal())["ruling"] == "驳回上诉，维持原判。"


def test_a_strasbourg_judgment():
    sections = sections_of(strasbourg())
    assert "Northtown" in sections["facts"]
    assert sections["ruling"].startswith("FOR THESE REASONS")


@pytest.mark.parametrize(
    ("text", "case_type"),
    [
        (criminal(), "criminal"),
        (criminal().partition("12号")[2], "criminal"),
        (appeal(), "civil"),
        (appeal().replace("民事判决书", "行政判决书"), "administrative"),
        (strasbourg(), "human-rights"),
    ],
    ids=["criminal", "no heading", "civil", "administrative", "Strasbourg"],
)
def test_the_case_type(text, case_type):
    assert courts.read_judgment(text).case_type == case_type
