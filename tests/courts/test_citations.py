import pytest
from hypothesis import given
from hypothesis import strategies as st

from subsumo.courts import find_citations
from subsumo.errors import LimitError
from subsumo.formats import limits

THEFT_RULES = "最高人民法院关于办理盗窃刑事案件适用法律若干问题的解释"
CHINESE = [
    ("《刑法》第一百七十五条、第一百七十五条之一", "175 175之一", "之一 is an article of its own"),
    ("《刑法》第二条规定的情形之一", "2", "one of the situations"),
    ("第十条、第一百零七条、第一千零十七条、第一千零一十七条、第266条", "10 107 1017 1017 266", "numerals"),
    ("《刑法》第一百十三条、第２６４条", "113 264", "spoken and full-width numerals"),
    ("《刑法》第六十七条第一、三款、第五十二、五十三条", "67 52 53", "paragraphs are not articles"),
    ("《刑法》第二百九十三条第一款第（一）、（三）项，第六十四条", "293 64", "nor are items"),
    (f"依照《刑法》第二百六十四条及《{THEFT_RULES}》第一条", f"264 {THEFT_RULES}:1", "the nearest law"),
    ("最高院《关于审理某案件的规定》第二条", "最高人民法院关于审理某案件的规定:2", "the issuer outside"),
    (
        "《最高人民法院关于适用〈中华人民共和国民事诉讼法〉的解释》第九十条、民诉法第六十四条",
        "最高人民法院关于适用民事诉讼法的解释:90 民事诉讼法:64",
        "a title in a title, and a short name",
    ),
    ("《中华人民共和国国家赔偿法》第二条", "国家赔偿法:2", "a name that starts as the State's ends"),
    ("《刑法》第二十五条至第二十七条、第五十二至五十四条", "25 26 27 52 53 54", "ranges"),
    ("《刑法》第一百二十条之一、之二", "120之一 120之二", "a list of inserted articles"),
    ("《刑法》第二十三条和六十七条、第七十二第一款", "23 67 72", "courts leave out 第 or 条"),
    ("《 刑 法 》第 二百\u3000六十四\u200b条", "264", "any spacing"),
    ("《合同法》第六十条。该法第一百零七条规定", "合同法:60 合同法:107", "the same law"),
    ("《中华人民共和国保险法》（以下简称《保法》）规定。《保法》第二条", "保险法:2", "a name that the text defines"),
    ("1979年《刑法》第一百三十四条", "刑法(1979):134", "the old code has other numbers"),
    ("《合同法》第八条。双方合同第五条约定了价款", "合同法:8", "a contract's clause"),
    ("《刑法》第二百六十四条（参照《某某解释》第一条）、第六十七条", "264 某某解释:1 67", "another law in an aside"),
    (
        "《刑法》第一百三十三条之一（经《刑法修正案（九）》修正）、第五十二、五十三条",
        "133之一 52 53",
        "named alone",
    ),
    (
        "《民法典》第六百七十五条【原《合同法》第206条】、第676条",
        "民法典:675 合同法:206 民法典:676",
        "【】",
    ),
    ("《刑法》第二条——另见《宪法》第五条——及第三条", "2 宪法:5 3", "between dashes"),
    ("《刑法》第二条（另见《宪法》第五条）、《民法典》第三条、第四条", "2 宪法:5 民法典:3 民法典:4", "a new list"),
    ("窃得三条香烟", "", "a measure word"),
    ("《刑法》第二百三百十四条", "", "not a number"),
]
ENGLISH = [
    ("Article 1 of Protocol No. 1", "P1-1", "never 1"),
    ("Article\xa01\xa0of\u200b Protocol\xa0No.1 to the Convention", "P1-1", "any spacing"),
    ("Article 3 of the First Protocol, and Protocol No. 4, Article 2", "P1-3 P4-2", "other ways to name one"),
    ("Article 6 § 3 (c)", "6", "paragraphs"),
    ("Articles 5 § 1 and 13", "5 13", "a list"),
    ("Article 6 §§ 1 and 3 (c) and (d) of the Convention", "6", "a list of paragraphs"),
    ("Articles 2, 3 and 13 of the Convention and Article 1 of Protocol No. 1", "2 3 13 P1-1", "two laws"),
    ("Articles 6, 13 and 1 of Protocol No. 1", "6 13 P1-1", "the numbers start again"),
    ("Articles 8 to 11 and Articles 2-4", "8 9 10 11 2 3 4", "ranges"),
    ("Article 6 para. 1 (art. 6-1) of the Convention", "6", "the old Court's echo"),
    ("Art. 10 ECHR; ARTICLE 8 OF THE CONVENTION", "10 8", "short and in capitals"),
    ("Article 5 of the Criminal Code", "Criminal_Code:5", "not the Convention's"),
    ("Article 5 and Article 7 of the Civil Code", "Civil_Code:5 Civil_Code:7", "one law for both"),
    ("Article 222-13 of the Criminal Code", "Criminal_Code:222-13", "a dashed number"),
    ("Article 3 of the Convention on the Rights of the Child", "Convention_on_the_Rights_of_the_Child:3", "a treaty"),
    ("Articles 5 (see Article 9 of the Penal Code), 6 and 13 of the Convention", "5 Penal_Code:9 6 13", "an aside"),
    ("Articles 161 (threats) and 180 (assault) of the Penal Code", "Penal_Code:161 Penal_Code:180", "headings"),
    ('the Harbour Act 1999 ("the Act") applies. Article 6 of the Act', "Harbour_Act:6", "a name that the text defines"),
    ("Article 2 of the Harbour Act 1999, and Article 6 of the Act", "Harbour_Act:2 Harbour_Act:6", "the same law"),
    ("the Harbour Act applies. Article 6 of the Act", "Harbour_Act:6", "the only Act"),
    ("the Harbour Act and the Quays Act. Article 6 of the Act", "Act:6", "either Act"),
    (
        "the Code of Harbour Procedure (hereinafter “the CHP”). Article 2 of the Civil Code and Article 6 CHP",
        "Civil_Code:2 Code_of_Harbour_Procedure:6",
        "initials",
    ),
    (
        "the Harbour Act 1980 (“the 1980 Act”), the Harbour Act 1999 (“the Act”): Article 1 of the 1980 Act",
        "Harbour_Act_1980:1",
        "a year that tells two laws apart",
    ),
    ("under Article 6, 12 March 2001", "6", "a date follows"),
    ("a newspaper article in 1999", "", "no citation"),
]


@pytest.mark.parametrize(("text", "articles", "why"), CHINESE + ENGLISH)
def test_citations(text, articles, why):
    assert [citation.article.replace(" ", "_") for citation in find_citations(text)] == articles.split(), why


def test_a_citation_keeps_its_words_its_place_and_its_law():
    text = "“𠮷”,\r\nArticle 6 § 1，《刑法》第 六十七条第三款"
    found = [(c.start, c.text, c.law) for c in find_citations(text)]
    assert found == [(6, "Article 6 § 1", "Convention"), (24, "第 六十七条第三款", "刑法")]


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("under Article 1 of Protocol No. 1, he", ["Article 1 of Protocol No. 1"]),
        ("under Protocol No. 4, Article 2, he", ["Protocol No. 4, Article 2"]),
        ("Articles 5 § 1 and 13 of the Convention.", ["Articles 5 § 1", "13 of the Convention"]),
        ("Article 5 of the Criminal Code provides", ["Article 5 of the Criminal Code"]),
    ],
)
def test_an_english_citation_includes_its_law(text, spans):
    assert [citation.text for citation in find_citations(text)] == spans


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("第六十七条第三款", [(3, None)]),
        ("第二百九十三条第一款第（二）项、第六十四条", [(1, 2), (None, None)]),
        ("第十六条第（五）项", [(None, 5)]),
        ("第六十七条第一、三款", [(1, None)]),
        ("第十条第一款、第二款第三项", [(1, None)]),
        ("第五十二、五十三条第2款", [(None, None), (2, None)]),
        ("Article 6 § 3 (c) of the Convention", [(3, "c")]),
        ("Articles 5 §§ 1 and 4 and 13", [(1, None), (None, None)]),
        ("Article 5(1)(f), Article 6-1, Article 8, para. 2", [(1, "f"), (1, None), (2, None)]),
        ("Article 34 (a), Article 222-13 of the Criminal Code", [(None, "a"), (None, None)]),
    ],
)
def test_paragraphs_and_items(text, parts):
    assert [(citation.paragraph, citation.item) for citation in find_citations(text)] == parts


PIECES = [
    *"第条款项之一二十百零、至《》（）法 \xa0\n𠮷§16,-(",
    "刑法",
    "Article",
    "s",
    " of ",
    "Protocol No. ",
    " and ",
]


@given(st.lists(st.sampled_from(PIECES + [row[0] for row in CHINESE + ENGLISH]), max_size=25).map("".join))
def test_any_citation_is_the_text_at_its_offsets(text):
    citations = find_citations(text)
    assert all(c.text == text[c.start : c.end] == c.text.strip() and c.article for c in citations)
    assert [c.start for c in citations] == sorted(c.start for c in citations)


@pytest.mark.parametrize("text", ["第一条至第五十条", "Articles 1 to 50 "])
def test_ranges_cannot_multiply_without_limit(monkeypatch, text):
    monkeypatch.setattr(limits, "CITATIONS", 100)
    with pytest.raises(LimitError, match="100 citations"):
        find_citations(text * 3)
