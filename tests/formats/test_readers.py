import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.invented import write_rows

from subsumo import Article, Case, read_cases, read_catalogue, read_documents
from subsumo.errors import InputError, LimitError
from subsumo.formats import limits
from subsumo.formats.tables.labels import article_ids

FACTS = "被告人甲某趁无人之机盗走“𠮷”字招牌一块，\r\n价值人民币3000元。"
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["id", "x"]), inner),
    max_leaves=5,
)


@pytest.mark.parametrize(
    ("written", "ids"),
    [
        ([205, 205, 205], ("205",)),
        (["205"], ("205",)),
        (205.0, ("205",)),
        ("205.0", ("205",)),
        ("25, 67", ("25", "67")),
        ("25、67", ("25", "67")),
        ("２５，６７；", ("25", "67")),
        ("25 67", ("25", "67")),
        ("['25', '67']", ("25", "67")),
        ("合同法：107; p1-1", ("合同法:107", "P1-1")),
        ([{"id": "133之一", "probability": 0.9}], ("133之一",)),
        ("", ()),
        (None, ()),
    ],
)
def test_labels(written, ids):
    assert article_ids(written) == ids


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("packed", [False, True])
def test_encodings_and_gzip(tmp_path, encoding, packed):
    rows = json.dumps({"ID": 7, "Text": FACTS, "articles": [264], "court": "x"}, ensure_ascii=False) + "\r\n\r\n"
    for name, content in {"a.txt": FACTS, "a.JSONL": rows}.items():
        path = tmp_path / (name + ".gz" * packed)
        path.write_bytes(gzip.compress(content.encode(encoding)) if packed else content.encode(encoding))
        assert [document.text for document in read_documents(path)] == [FACTS]
    assert list(read_cases(path)) == [Case(id=7, text=FACTS, articles=("264",))]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gb18030"])
def test_a_file_longer_than_the_encoding_sample(tmp_path, encoding):
    path = write_rows(tmp_path / "a.jsonl", [{"text": FACTS * 100}] * 200, encoding)
    assert [document.text for document in read_documents(path)] == [FACTS * 100] * 200


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "a", ', "line 2: not valid JSON"),
        ("[1]", "line 2: not a JSON object"),
        ('{"body": "a", "articles": []}', 'line 2: no "text". It has: body, articles'),
        ('{"text": "a"}', 'line 2: no "articles"'),
        ('{"text": 5, "articles": []}', 'line 2: in "text", 5 is not text'),
        ('{"text": "a", "articles": [true]}', 'line 2: in "articles", True is not an article id'),
        ('{"text": "\\ud842", "articles": []}', "line 2: .* surrogate"),
        ("[" * 100_000, "line 2: .* nested too deeply"),
        ("\0", "line 2: bytes that are not text"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_row_is_named(tmp_path, line, message):
    path = tmp_path / "cases.jsonl"
    path.write_text('{"text": "a", "articles": []}\n' + line)
    with pytest.raises(InputError, match=f"cases.jsonl, {message}"):
        list(read_cases(path))


@given(st.dictionaries(st.sampled_from(["id", "text", "articles", "unknown"]), JSON))
def test_any_row_is_a_writable_case_or_a_clear_error(tmp_path_factory, row):
    path = tmp_path_factory.getbasetemp() / "any.jsonl"
    path.write_text(json.dumps(row))
    try:
        [case] = read_cases(path)
    except InputError as error:
        assert "any.jsonl, line 1" in str(error)
    else:
        assert list(read_cases(write_rows(path, [case]))) == [case]


def test_a_cut_gzip_file_and_a_missing_file(tmp_path):
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(FACTS.encode())[:-12])
    for name, message in {"a.txt.gz": "cut short", "b.txt": "No such file"}.items():
        with pytest.raises(InputError, match=f"{name}.*{message}"):
            list(read_documents(tmp_path / name))


def test_a_document_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", 100)
    with pytest.raises(LimitError, match="over the limit of 100 characters"):
        list(read_documents(write_rows(tmp_path / "a.jsonl", [{"text": "a" * 100}])))


def test_catalogues_merge_and_may_not_contradict_themselves(tmp_path):
    first = write_rows(tmp_path / "a.jsonl", [{"id": 1.0, "title": "One"}, {"id": "2"}])
    second = write_rows(tmp_path / "b.jsonl", [{"id": 1, "title": "Uno"}, {"id": 2, "text": "Two"}])
    assert read_catalogue(first, second) == [Article(id="1", title="One"), Article(id="2", text="Two")]
    with pytest.raises(InputError, match="line 2: article 1 is listed twice"):
        read_catalogue(write_rows(first, [{"id": 1, "title": "One"}, {"id": 1, "title": "Uno"}]))
