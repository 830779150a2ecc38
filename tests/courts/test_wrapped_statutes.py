"""A line of a statute may start with a reference to an article. The statutes are invented."""

import pytest

from subsumo.courts import echr, prc
from subsumo.errors import InputError


def articles(second, space="　"):
    lines = [
        "第一条 为管理码头制定本条例。",
        f"第二条 {second}",
        "第三条 雨天可以暂停。",
        "第四条 本条例即日施行。",
    ]
    text = "\n".join(["某市码头管理条例", *(line.replace(" ", space, 1) for line in lines)])
    return {article.id.rpartition(":")[2]: article.text for article in prc.JURISDICTION.statute(text, "")}


@pytest.mark.parametrize("space", ["　", ""])
@pytest.mark.parametrize(
    ("second", "why"),
    [
        ("码头每日清扫，但本条例\n第三条规定的情形除外。", "the next article"),
        ("码头每日清扫，暂停的依照\n第三条办理。", "no word marks it as a reference"),
        ("码头每日清扫，但本条例\n第一条 另有规定的除外。", "an earlier one, with a space"),
        ("码头每日清扫，并适用港口法\n第九十条\n的规定。", "a later one, alone on its line"),
        ("码头每日清扫，但本条例\n第三章规定的码头以及\n附件一所列的码头除外。", "a chapter and an annex"),
    ],
)
def test_a_wrapped_reference_stays_in_its_article(second, why, space):
    found = articles(second, space)
    assert (list(found), found["2"], found["3"]) == (["1", "2", "3", "4"], second, "雨天可以暂停。"), why


def test_an_article_that_lacks_its_full_stop():
    assert list(articles("删去")) == ["1", "2", "3", "4"]


def test_two_laws_in_one_file_are_still_refused():
    with pytest.raises(InputError, match="第一条 comes after article 2"):
        articles("码头每日清扫。\n某市渡口管理条例\n第一条　渡口每日开放。")


@pytest.mark.parametrize("reference", ["Article 1.", "Article 3.", "Article 9. Fees are then due.", "Protocol No. 1."])
def test_a_wrapped_reference_in_english(reference):
    text = f"Article 1\nQuays are open.\nArticle 2\nThey are swept, subject to\n{reference}\nArticle 3\nRain stops it."
    found = {article.id: article.text for article in echr.JURISDICTION.statute(text, "Quays Act")}
    assert list(found) == ["Quays Act:1", "Quays Act:2", "Quays Act:3"]
    assert found["Quays Act:2"] == f"They are swept, subject to\n{reference}"
