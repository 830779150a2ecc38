"""Articles as a reviewer types them."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.invented_judgments import EVENTS, STORY

from subsumo.errors import InputError
from subsumo.workspace.typed import Catalogue
from subsumo.workspace.work import Heading

CRIMINAL = [Heading(id_, title, title) for id_, title in [("67", "自首、坦白"), ("264", "盗窃罪"), ("26", "主犯")]]
CIVIL = [Heading("民法典:675", "借款的返还", "借款的返还"), Heading("民法典:264", "集体财产", "集体财产")]
CONVENTION = [Heading("6", "Right to a fair trial", "公正审判权"), Heading("5", "Liberty and security", "人身自由")]
CATALOGUES = {
    "criminal": Catalogue(CRIMINAL + CIVIL, STORY),
    "civil": Catalogue(CIVIL + CRIMINAL, STORY),
    "echr": Catalogue(CONVENTION, EVENTS),
}


@pytest.mark.parametrize(
    ("law", "typed", "ids", "why"),
    [
        ("criminal", "盗窃罪", ["264"], "a charge"),
        ("criminal", "竊盜罪；盗窃", None, "another jurisdiction's name is not guessed at"),
        ("criminal", "盗窃", ["264"], "without 罪"),
        ("criminal", "贩卖毒品罪", ["347"], "as a court shortens it, though the model lacks it"),
        ("criminal", "走私、贩卖、运输、制造毒品罪", ["347"], "one name with commas"),
        ("criminal", "盗窃罪、诈骗罪，67", ["264", "266", "67"], "several"),
        ("criminal", "67第1款", ["67"], "a paragraph"),
        ("criminal", "133-1", ["133之一"], "an inserted article"),
        ("criminal", "２６４；第二百六十四条", ["264"], "once"),
        ("criminal", "民法典第675条", ["民法典:675"], "another law"),
        ("criminal", "9999", ["9999"], "a number that is new"),
        ("criminal", "随便写写", None, "words are never a new id"),
        ("civil", "264", ["民法典:264"], "a bare number is of the Civil Code"),
        ("civil", "刑法第264条", ["264"], "unless the law is named"),
        ("echr", "6 and 13", ["6", "13"], "two"),
        ("echr", "liberty and security", ["5"], "a heading with an 'and'"),
        ("echr", "公正审判权", ["6"], "as the Chinese page shows it"),
        ("echr", "Article 1 of Protocol No. 1", ["P1-1"], "a citation"),
    ],
)
def test_what_is_typed(law, typed, ids, why):
    if ids is None:
        with pytest.raises(InputError, match="No article is called"):
            CATALOGUES[law].read(typed)
    else:
        assert [heading.id for heading in CATALOGUES[law].read(typed)] == ids, why


@pytest.mark.parametrize(
    ("law", "typed", "first"),
    [
        ("criminal", "26", ["26", "264"]),
        ("criminal", "危险驾", ["133之一"]),
        ("civil", "67", ["67", "民法典:675"]),
        ("echr", "FAIR", ["6"]),
    ],
)
def test_completions(law, typed, first):
    assert [heading.id for heading in CATALOGUES[law].completions(typed)][: len(first)] == first


@given(
    st.lists(st.sampled_from(["盗窃", "罪", "、", "，", " ", "和", "6", "-1", "第", "条", "(", "*", "and"]), max_size=6)
)
def test_whatever_is_typed_gives_numbered_articles_or_a_reason(parts):
    assert len(CATALOGUES["criminal"].completions("".join(parts))) <= 8
    with suppress(InputError):
        assert all(any(map(str.isdigit, heading.id)) for heading in CATALOGUES["criminal"].read("".join(parts)))
