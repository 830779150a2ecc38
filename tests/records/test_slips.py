"""Classic slips in Python get the right answer, or an error that names them."""

from pathlib import Path

import numpy as np
import pytest

from subsumo import Article, Case, Document
from subsumo.errors import InputError
from subsumo.records import DecidedCase, texts_of


class Table:
    """Like a pandas DataFrame, it has columns, and a loop gives their names."""

    columns = ("text",)

    def __iter__(self):
        return iter(self.columns)


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (Table(), r'not a table: df\["text"\]'),
        ({"a": "He was beaten."}, "not a dictionary"),
        ("He was beaten.", "not one string"),
        (Document(id=1, text="He was beaten."), "list of texts, not Document"),
        (None, "list of texts, not NoneType"),
        (b"He was beaten.", "list of texts, not bytes"),
        (Path("cases.csv"), "cases.csv is a path"),
        ([Path("case.txt")], "case.txt is a path"),
        (np.array([["He was beaten."]]), "not ndarray"),
        (["He was beaten.", float("nan")], "not float"),
    ],
)
def test_what_is_not_a_list_of_texts(texts, message):
    with pytest.raises(InputError, match=message):
        list(texts_of(texts))


@pytest.mark.parametrize("texts", [np.array(["a"]), {"key": "a"}.values(), (Document(id=1, text="a"),)])
def test_texts_in_any_sequence(texts):
    assert list(texts_of(texts)) == ["a"]


@pytest.mark.parametrize(
    ("articles", "ids"),
    [
        ("264", ("264",)),
        ("Criminal Code:5", ("Criminal Code:5",)),
        (264, ("264",)),
        ([264], ("264",)),
        (np.array([264.0, 67.0]), ("264", "67")),
        ({"67", "264"}, ("264", "67")),
        (["133之一"], ("133之一",)),
        ("", ()),
    ],
)
def test_a_cases_articles(articles, ids):
    case = DecidedCase(id=1, text="a", articles=articles, unknown=articles, violated=articles)
    assert (case.articles, case.unknown, case.violated, case.not_violated) == (ids, ids, ids, None)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"articles": "264, 67"}, "one string, not a list"),
        ({"articles": "第264条"}, "one string, not a list"),
        ({"articles": None}, "None is not an article id"),
        ({"articles": [["264"]]}, "not an article id"),
        ({"articles": [True, False]}, "True is not an article id"),
        ({"articles": [float("nan")]}, "nan is not an article id"),
        ({"text": None}, '"text" must be a string, not NoneType'),
        ({"text": Path("case.txt")}, "is a path"),
    ],
)
def test_a_case_that_cannot_be_meant(fields, message):
    with pytest.raises(InputError, match=message):
        Case(**{"id": 1, "text": "a", "articles": ()} | fields)


def test_an_articles_id_may_be_a_number():
    assert Article(id=264).id == "264"
