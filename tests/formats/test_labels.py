"""Labels as people type them give the right ids, or a message. The cases are invented."""

import re

import cn2an
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from subsumo.errors import InputError
from subsumo.formats.tables.labels import article_id, article_ids

CHINESE, ENGLISH = "被告人甲某窃取手机一部。", "He was beaten by the guards, and they held him."
JOINT = "最高人民法院、最高人民检察院关于办理某类案件的解释"
seeded = settings(derandomize=True, max_examples=300, deadline=None)


@pytest.mark.parametrize(
    ("typed", "ids", "why"),
    [
        ("67、264", "67|264", "the Chinese comma"),
        ("刑法第264条/67", "264|67", "a slash"),
        ("第六十七条", "67", "Chinese numerals"),
        ("第二百三十四条第六十七条", "234|67", "no separator"),
        ("二百六十四", "264", "the numeral alone"),
        ("67第1款", "67", "a paragraph"),
        ("第67条第1、3款，264条", "67|264", "paragraphs are not articles"),
        ("第六十七条第一款、第三款、第293条第一款第（一）、（三）项", "67|293", "nor are items"),
        ("67条1款 264条", "67|264", "without 第"),
        ("67(3)，264", "67|264", "a paragraph in brackets"),
        ("133-1", "133之一", "an inserted article"),
        ("133之1、第一百三十三条之二第一款", "133之一|133之二", "other ways to write one"),
        ("民法典第675条", "民法典:675", "another law"),
        ("《中华人民共和国民法典》第675、676条；刑法67", "民法典:675|民法典:676|67", "the law named last"),
        ("民法典675和676", "民法典:675|民法典:676", "no 第 and no 条"),
        ("民法典:675; 67", "民法典:675|67", "ids, as they are written out"),
        ("刑法：264，民诉法: 64", "264|民事诉讼法:64", "short names"),
        (f"264、{JOINT}:1", f"264|{JOINT}:1", "a separator in a title"),
        (f"《{JOINT}》第一条、第三条", f"{JOINT}:1|{JOINT}:3", "the same, cited"),
        ("第五十二条至第五十四条、25~27", "52|53|54|25|26|27", "ranges"),
        ("264（盗窃罪）、234故意伤害罪。", "264|234", "the charge beside its article"),
        ("刑法第２６４條、第六⼗七條", "264|67", "full-width, traditional and look-alike characters"),
        ("264\n67\u200b", "264|67", "lines in a cell"),
        ("264+67", "264|67", "a plus"),
        ("('264', '刑法(1979):134')", "264|刑法(1979):134", "a tuple as pandas saves it, and the old code"),
        ("(264.0, 67.0)", "264|67", "decimals"),
        ("无", "", "no article"),
        ("盗窃罪、第三人撤销之诉、一般", "盗窃罪|第三人撤销之诉|一般", "a user's own ids"),
        ('["185-3"]', "185-3", "an id in a list stays"),
    ],
)
def test_beside_a_chinese_text(typed, ids, why):
    assert "|".join(article_ids(typed, text=CHINESE)) == ids, why


@pytest.mark.parametrize(
    ("typed", "ids", "why"),
    [
        ("6 and 13", "6|13", "a word between"),
        ("Article 1 of Protocol No. 1", "P1-1", "never 1"),
        ("Articles 6, 13 and 1 of Protocol No. 1", "6|13|P1-1", "the numbers start again"),
        ("Articles 2 and 4 of Protocol 7", "P7-2|P7-4", "two of one protocol"),
        ("Article 3 and Article 4 of Protocol No. 7", "3|P7-4", "each has its own word"),
        ("3; 4 of Protocol 7", "3|P7-4", "a semicolon ends a list"),
        ("Protocol 4, Article 2; Art. 3 of the First Protocol", "P4-2|P1-3", "other ways to name one"),
        ("A1P1, p1-3, P1-1-1, Art 2 P4", "P1-1|P1-3|P4-2", "abbreviations"),
        ("Art. 6 § 1 & art 8 ECHR", "6|8", "a paragraph"),
        ("Article 6 §§ 1 and 3 (c), 13", "6|13", "paragraphs are not articles"),
        ("6 § 1 / 13", "6|13", "without the word"),
        ("Article 6-1, Article 5(4)", "6|5", "other ways to write a paragraph"),
        ("Article 3 (prohibition of torture) and 13", "3|13", "a heading"),
        ("14+8; Articles 9 to 11 of the Convention.", "14|8|9|10|11", "a plus and a range"),
        ("Articles 5 and 7 of the Criminal Code", "Criminal Code:5|Criminal Code:7", "another law"),
        ("Law No. 5/2000:3; Justice and Order Act:2", "Law No. 5/2000:3|Justice and Order Act:2", "ids"),
        ("222-13, 133-1, 10(b), 10.2, 11350, 007", "222-13|133-1|10(b)|10.2|11350|007", "a user's own numbers"),
        ("search and seizure; s. 12; § 242", "search and seizure|s. 12|§ 242", "a user's own names"),
        ("None", "", "no article"),
    ],
)
def test_beside_an_english_text(typed, ids, why):
    assert "|".join(article_ids(typed, text=ENGLISH)) == ids, why


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (67264, "67264 could mean several things"),
        ("264.67", "264.67 could mean"),
        ("67-1", "67-1 could mean"),
        ("52-54", "52-54 could mean"),
        ("Articles 8-11", "8-11 could mean"),
        ("2024-06-01", "is a date"),
        ("1-Jun", "is a date"),
        ("6月1日", "is a date"),
        ("#N/A", "not an article id"),
        ("同上", "not an article id"),
        ("nan", "not an article id"),
        (b"264", "not an article id"),
        ("盗窃罪（264）", "cannot tell"),
        ("264?", "cannot tell"),
        ("第二百三百条", "cannot tell"),
        ("可能是第264条", "cannot tell"),
        ("第9条至第3条", "cannot tell"),
        ("probably Article 6", "cannot tell"),
    ],
)
def test_what_cannot_be_told_is_named(typed, message):
    with pytest.raises(InputError, match=message):
        article_ids(typed, text=CHINESE)


def test_lists_of_any_kind():
    assert article_ids(np.array([264.0, 67.0])) == article_ids(["第264条", 67]) == ("264", "67")


@pytest.mark.parametrize(
    ("written", "id_"),
    [("第一百三十三条之一", "133之一"), ("Article 1 of Protocol 1", "P1-1"), ("133-1", "133-1"), ("a, b", "a, b")],
)
def test_a_catalogues_id(written, id_):
    assert article_id(written) == id_


@st.composite
def chinese_labels(draw):
    law, prefix = draw(st.sampled_from([("刑法", ""), ("《民法典》", "民法典:"), ("中华人民共和国劳动法", "劳动法:")]))
    number, inserted = draw(st.integers(1, 1260)), draw(st.sampled_from(["", "", "之一", "之二"]))
    form = draw(st.sampled_from(["第{0}条", "第{1}条", "{0}条", "{0}", "第 {0} 条"]))
    part = draw(st.sampled_from(["", "第1款", "第一、三款", "第二款第（一）项"]))
    return law + form.format(number, cn2an.an2cn(number)) + inserted + part, f"{prefix}{number}{inserted}"


@st.composite
def english_labels(draw):
    number, protocol = draw(st.integers(1, 18)), draw(st.integers(1, 13))
    forms = {
        "Article {0}": "{0}",
        "art. {0} § 1 (c) of the Convention": "{0}",
        "Article {0} of Protocol No. {1}": "P{1}-{0}",
        "P{1}-{0}": "P{1}-{0}",
    }
    return tuple(form.format(number, protocol) for form in draw(st.sampled_from(list(forms.items()))))


@seeded
@given(
    st.lists(chinese_labels(), min_size=1, max_size=5) | st.lists(english_labels(), min_size=1, max_size=5),
    st.sampled_from(["、", "，", ", ", "；", "/", "\n", " ", " | ", "和", " and "]),
)
def test_any_list_of_citations_gives_its_ids_and_they_give_themselves(labels, separator):
    typed, ids = zip(*labels, strict=True)
    expected = tuple(dict.fromkeys(ids))
    assert article_ids(separator.join(typed)) == article_ids(typed) == expected
    assert article_ids("; ".join(ids)) == article_ids(ids) == expected


PIECES = [
    *"第条之一十、,;/-.:() \n至《》[]'§",
    "67",
    "264",
    "刑法",
    "民法典",
    "Article ",
    " of ",
    "Protocol ",
    " and ",
    "P",
]


@seeded
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(), st.sampled_from(["", CHINESE]))
def test_anything_gives_ids_or_a_message(typed, text):
    try:
        ids = article_ids(typed, text=text)
    except InputError as error:
        assert error.args[0].code.startswith(("label_", "not_an_article_id"))
    else:
        assert all(id_ and id_ == id_.strip() for id_ in ids)
        assert ids or not re.search(r"\d", typed)
