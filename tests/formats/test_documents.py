import gzip
import io
import sys
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.invented_judgments import docx, docx_of, pdf
from support.word_files import run

from subsumo import read_documents
from subsumo.errors import InputError, LimitError, SubsumoWarning, UnreadFormatError
from subsumo.formats import limits


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (
            "<p>THE FACTS</p><p>1.&nbsp;The applicant, Mr A,<br>was held.</p>",
            "THE FACTS\n1. The applicant, Mr A, was held.",
        ),
        ("<title>x</title><script>a<b</script><div>Ar<b>ti</b>cle\n 6</div><p hidden>no</p>", "Article 6"),
        ("<table><tr><td>one</td><td>two</td></tr></table>", "one\ntwo"),
        ("审理终结。<br>本院认为，<br>事实清楚", "审理终结。\n本院认为，事实清楚"),
        ("", ""),
    ],
)
def test_html(read, markup, text):
    assert read("a.html", markup) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_a_page_in_any_encoding_whatever_it_declares(read, encoding):
    text = "原告甲某某，女，生于×年×月×日，住×××。"
    assert read("a.htm", f'<meta charset="gb2312"><p>{text}</p>'.encode(encoding)) == text


def test_docx_keeps_what_word_shows(read):
    place = f"<w:smartTag><w:smartTag>{run('Northtown')}</w:smartTag></w:smartTag>"
    changes = f"<w:del>{run(' never')}</w:del><w:ins>{run(' twice')}</w:ins>"
    field = "<w:r><w:instrText>SEQ para</w:instrText><w:tab/></w:r>"
    body = f"<w:p>{run('1.')}{field}{run('He went to ')}{place}{changes}</w:p><w:tbl><w:p>{run('A cell')}</w:p></w:tbl>"
    content = docx(body, footnotes=f"<w:p>{run('A note')}</w:p>")
    assert read("a.docx", content) == "1.\tHe went to Northtown twice\nA cell\nA note"


@given(st.lists(st.text("aZ9§<&>“𠮷法.", min_size=1), min_size=1, max_size=5))
def test_paragraphs_come_back_from_any_markup(read, paragraphs):
    text = "\n".join(paragraphs)
    assert read("a.docx", docx_of(text)) == text
    assert read("a.html", "\ufeff" + "".join(f"<p>{escape(line)}</p>" for line in paragraphs)) == text


def test_pdf_lines_are_rejoined_across_pages(read):
    wrapped = "1. The applicant was arrested on 3 May and taken to", "Northtown, where he was held by the police for 2"
    first = ["THE FACTS", *wrapped, "1"]
    second = ["days.", "2. He was then released.", "2"]
    assert read("a.pdf", pdf(first, second)).splitlines() == [
        "THE FACTS",
        "1. The applicant was arrested on 3 May and taken to Northtown, where he was held by the police for 2 days.",
        "2. He was then released.",
    ]


def test_a_scanned_pdf_has_no_text(cli, tmp_path):
    (tmp_path / "scan.pdf").write_bytes(pdf([], []))
    outcome = cli("analyze", tmp_path / "scan.pdf")
    assert (outcome.code, outcome.out) == (1, "")
    assert "scan.pdf: No text" in outcome.err
    assert "OCR" in outcome.err


def test_content_counts_more_than_a_wrong_ending(read):
    assert read("a.doc", "<html><p>A page.</p>") == "A page."
    assert read("a.txt.gz", gzip.compress(docx_of("A file."))) == "A file."


@pytest.mark.parametrize(
    ("name", "content", "error", "message"),
    [
        ("a.doc", b"\xd0\xcf\x11\xe0 old", UnreadFormatError, "--convert-to docx"),
        ("a.xls", b"\xd0\xcf\x11\xe0 old", UnreadFormatError, "--convert-to xlsx"),
        ("a.docx", b"\xd0\xcf\x11\xe0 old", InputError, "password"),
        ("a.heic", b"a photograph", UnreadFormatError, "JPEG"),
        ("a.docx", docx_of("text")[:-30], InputError, "damaged"),
        ("a.docx", docx("<w:p>"), InputError, "damaged"),
        ("a.pdf", b"%PDF-1.4 nothing", InputError, "damaged"),
        ("a.html", "<div>" * 2000, LimitError, "1,000 nested elements"),
        ("a.docx", docx("<w:p>" * 2000), LimitError, "1,000 nested elements"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_file_that_is_not_read_is_named_with_its_cause(read, name, content, error, message):
    with pytest.raises(error, match=f"{name}: .*{message}"):
        read(name, content)


@pytest.mark.parametrize(
    ("limit", "name", "content"),
    [
        ("BYTES", "a.docx", docx_of("a" * 9000)),
        ("CHARACTERS", "a.txt.gz", gzip.compress(b"a" * 9000)),
        ("PAGES", "a.pdf", pdf(*[["a"]] * 1001)),
    ],
    ids=["unpacked", "gzipped", "pages"],
)
def test_limits(read, monkeypatch, limit, name, content):
    monkeypatch.setattr(limits, limit, 1000)
    with pytest.raises(LimitError, match="over the limit of 1,000"):
        read(name, content)


@given(st.sampled_from([("a.docx", docx_of("text")), ("a.pdf", pdf(["text"]))]), st.integers(0), st.binary(max_size=4))
@pytest.mark.filterwarnings("ignore::subsumo.errors.SubsumoWarning")
def test_any_damage_gives_text_or_a_clear_error(read, file, place, noise):
    name, content = file
    place %= len(content)
    try:
        assert isinstance(read(name, content[:place] + noise + content[place + len(noise) :]), str)
    except InputError as error:
        assert name in str(error)


def test_a_folder_is_read_in_order_without_its_litter(tmp_path):
    for name in "b.TXT", "a/c.md", "a.html", "a_files/ad.html", ".hidden.txt", "~$lock.docx", "notes.xyz":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    with pytest.warns(SubsumoWarning, match=r"1 file.*notes\.xyz"):
        assert [document.text for document in read_documents(tmp_path)] == ["a.html", "b.TXT", "a/c.md"]


@pytest.mark.parametrize("content", [b"Some facts.", b'{"text": "Some facts."}\n', docx_of("Some facts.")], ids=len)
def test_standard_input(monkeypatch, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert [document.text for document in read_documents("-")] == ["Some facts."]


@pytest.mark.filterwarnings("ignore:.*page header")
def test_real_smart_tags_lose_no_place_name(shared):
    folder = shared / "data/files/hudoc-docx"
    tagged, plain = read_documents(folder / "001-83979.docx", folder / "001-83979_without_smarttags.docx")
    assert tagged.text.split() == plain.text.split()
    assert "STRASBOURG" in tagged.text
