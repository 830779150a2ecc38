"""Classic slips in Python get the right answer, or an error that names them."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from support import invented

import subsumo
from subsumo import Article, Case, Document
from subsumo.articles import Joined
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


@pytest.mark.parametrize(
    ("text", "message"),
    [(Path("case.txt"), "case.txt is a path"), (None, "not NoneType"), (["a"], "not list"), (b"a", "not bytes")],
)
def test_what_is_not_a_text_to_analyse(model, text, message):
    with pytest.raises(InputError, match=message):
        subsumo.analyze(text, model)


@pytest.mark.parametrize("texts", [Table(), {"a": "被告人窃取现金。"}])
def test_a_model_names_the_slip(model, texts):
    with pytest.raises(InputError, match=r"not a (table|dictionary)"):
        list(model.predict(texts))


@pytest.fixture
def law(tmp_path):
    ids = sorted((article.id.partition("之") for article in invented.catalogue()), key=lambda id_: int(id_[0]))
    articles = "".join(f"第{number}条{of}{which}　条文{number}{of}{which}。\n" for number, of, which in ids)
    (tmp_path / "law.txt").write_text(f"中华人民共和国刑法\n{articles}", encoding="utf-8")
    return tmp_path / "law.txt"


@pytest.mark.parametrize("given", [str, Path, lambda path: [path], subsumo.read_catalogue])
def test_a_statute_may_be_its_file(model, law, given):
    case = invented.cases(1)[0]
    [first, *_] = subsumo.Analyzer(model, statute=given(law))(case.text).articles
    assert first.text == f"条文{first.id}。"


def test_a_catalogue_may_be_its_file(law):
    pytest.importorskip("torch", reason="needs the train extra")
    model = Joined(**invented.QUICK).fit(invented.cases(30), catalogue=str(law))
    assert {article.id for article in model.catalogue_} == {article.id for article in invented.catalogue()}


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("law.txt", "No such file"),
        (["264"], "'264' is neither an Article"),
        ({"264": "盗窃罪"}, "neither"),
        (5, "neither"),
    ],
)
def test_what_is_neither_articles_nor_their_file(model, given, message):
    with pytest.raises(InputError, match=message):
        subsumo.Analyzer(model, statute=given)
    with pytest.raises(InputError, match=message):
        Joined().fit(invented.cases(6), catalogue=given)


def test_paths_may_come_in_a_list_and_an_open_file_is_no_path(tmp_path):
    path = invented.write_rows(tmp_path / "cases.jsonl", invented.cases(3))
    assert list(subsumo.read_cases([path, str(path)])) == list(invented.cases(3)) * 2
    with path.open() as file, pytest.raises(InputError, match="Expected the path"):
        list(subsumo.read_cases(file))


def test_a_subclass_of_a_decided_case_keeps_its_own_fields_in_its_row():
    @dataclass(frozen=True, kw_only=True)
    class Filed(DecidedCase):
        shelf: str

    row = Filed(id="a", text="He was beaten.", articles=("3",), shelf="B2", date="2021", title="Doe").to_dict()
    assert list(row) == ["id", "text", "articles", "title", "date", "shelf"]
