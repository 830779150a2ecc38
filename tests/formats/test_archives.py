"""A zip is read as a folder is, within limits."""

import gzip
import zipfile
from pathlib import Path

import pytest
from support.invented_judgments import STORY, criminal, docx_of
from support.word_files import zipped

from subsumo import Ingestion, read_documents
from subsumo.errors import InputError, LimitError, SubsumoWarning
from subsumo.formats import limits


@pytest.fixture
def texts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def by_id(content):
        Path("a.zip").write_bytes(content)
        return {document.id: document.text for document in read_documents("a.zip")}

    return by_id


def test_a_zip_is_read_as_its_folder(texts):
    files = {"b.txt": "B", "2024/a.docx": docx_of("A"), "c.zip": zipped({"d.csv": "id,text\nd,D"}), "notes.xyz": ""}
    litter = dict.fromkeys(["__MACOSX/._b.txt", "2024/~$a.docx", "2024/"], "")
    with pytest.warns(SubsumoWarning, match=r"1 file.*notes\.xyz"):
        assert list(texts(zipped(files | litter)).items()) == [
            ("a.zip/2024/a.docx", "A"),
            ("a.zip/b.txt", "B"),
            ("d", "D"),
        ]


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_names_whose_encoding_is_not_marked(texts, encoding):
    name = "判决书/甲某盗窃案一审刑事判决书.txt"
    stand_in = "x" * (len(name.encode(encoding)) - 4) + ".txt"
    assert [*texts(zipped({stand_in: "A"}).replace(stand_in.encode(), name.encode(encoding)))] == [f"a.zip/{name}"]


def test_a_name_that_is_given_again_in_unicode(texts, monkeypatch):
    name = "判决书/甲某盗窃案一审刑事判决书.txt"
    stand_in = "x" * (len(name.encode("gbk")) - 4) + ".txt"
    packed = zipped({stand_in: "A"}).replace(stand_in.encode(), name.encode("gbk"))
    # What Python 3.12 makes of WinRAR's Unicode Path field, for any Python that runs this test.
    monkeypatch.setattr(zipfile.ZipInfo, "_decodeExtra", lambda entry, *_: setattr(entry, "filename", name))
    assert texts(packed) == {f"a.zip/{name}": "A"}


def test_a_name_never_reaches_the_disk(texts, tmp_path):
    assert list(texts(zipped({"../up.txt": "A", "/root.txt": "B", "c\\d.txt": "C"})).values()) == ["A", "C", "B"]
    assert [path.name for path in tmp_path.iterdir()] == ["a.zip"]
    assert not (tmp_path.parent / "up.txt").exists()


def test_a_bad_file_costs_only_itself(tmp_path):
    files = {"a.txt": criminal(), "b.txt": "to be damaged", "c.pdf": "%PDF-", "d.txt": criminal(STORY * 2)}
    (tmp_path / "a.zip").write_bytes(zipped(files, zipfile.ZIP_STORED).replace(b"to be", b"it is"))
    ingestion = Ingestion()
    assert [case.articles for case in ingestion.run(tmp_path / "a.zip")] == [("264", "67")] * 2
    assert ingestion.skipped == {"unreadable": 2}


def nested(depth):
    return zipped({"inner.zip": nested(depth - 1)} if depth > 1 else {"a.txt": "A"})


PAST_A_LIMIT = {
    "one file": (zipped({"a.txt": "a" * 11_000}), "10,000 unpacked bytes"),
    "many files": (zipped({f"{n}.txt": "a" * 3000 for n in range(4)}), "10,000 unpacked bytes"),
    "zips that each fit": (zipped({f"{n}.zip": zipped({"a.txt": "a" * 4000}) for n in range(3)}), "10,000 unpacked"),
    "gzipped files": (zipped({f"{n}.txt.gz": gzip.compress(b"a" * 4000) for n in range(3)}), "10,000 unpacked"),
    "Word files": (zipped({f"{n}.docx": docx_of("a" * 4000) for n in range(3)}), "10,000 unpacked bytes"),
    "their number": (zipped({f"{n}.txt": "" for n in range(11)}), "10 files in an archive"),
    "nesting": (nested(4), "3 files inside one another"),
}


@pytest.mark.parametrize(("content", "limit"), PAST_A_LIMIT.values(), ids=PAST_A_LIMIT)
def test_limits(texts, monkeypatch, content, limit):
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", 10_000)
    monkeypatch.setattr(limits, "ARCHIVE_FILES", 10)
    with pytest.raises(LimitError, match=f"a.zip.*over the limit of {limit}"):
        texts(content)


def altered(content, offset, value):
    """With other bytes at this offset into the first entry of the zip's directory."""
    start = content.index(b"PK\x01\x02") + offset
    return content[:start] + value + content[start + len(value) :]


UNREAD = {
    "a size that lies": (altered(zipped({"a.txt": "a" * 9000}), 24, (10).to_bytes(4, "little")), "damaged"),
    "a password": (altered(zipped({"a.txt": "A"}), 8, b"\1"), "password"),
    "bzip2": (zipped({"a.txt": "A"}, zipfile.ZIP_BZIP2), "unusual way"),
    "cut short": (zipped({"a.txt": "A"})[:-10], "cut short"),
}


@pytest.mark.parametrize(("content", "cause"), UNREAD.values(), ids=UNREAD)
def test_a_zip_that_is_not_read_is_named_with_its_cause(texts, content, cause):
    with pytest.raises(InputError, match=f"a.zip.*{cause}"):
        texts(content)
