"""Word files of every age read as Word shows them. The texts are invented.

LibreOffice 7.4 made files/as-shown.doc from `word_files.as_shown()`, with `soffice --headless --convert-to doc`.
"""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.word_files import as_shown, item, numbering, paragraph, run, text_box, word

from subsumo import read_catalogue
from subsumo.errors import InputError

OLD = (Path(__file__).parent / "files/as-shown.doc").read_bytes()
SHOWN = """\
某市车棚管理条例
第一条 车棚每日开放。
第二条 下列车辆可以停放：
(a) 自行车；
(b) 三轮车。
其他车辆另行规定。
第三条 本条例自公布之日起施行。"""
HIDDEN = "<w:vanish/>"


@pytest.mark.parametrize(("name", "content"), [("a.docx", as_shown()), ("a.doc", OLD), ("a.wps", OLD)], ids=range(3))
def test_a_statute_that_word_numbers(read, tmp_path, name, content):
    assert (read(name, content), read.said) == (SHOWN, "")
    (tmp_path / name).write_bytes(content)
    assert [article.id for article in read_catalogue(tmp_path / name)] == [f"某市车棚管理条例:{n}" for n in (1, 2, 3)]


@pytest.mark.parametrize(
    ("format_", "pattern", "start", "numbers"),
    [
        ("decimal", "%1.", 9, "9. 10."),
        ("upperRoman", "%1.", 3, "III. IV."),
        ("lowerLetter", "(%1)", 26, "(z) (aa)"),
        ("japaneseCounting", "%1、", 10, "十、 十一、"),
        ("chineseCountingThousand", "第%1条", 109, "第一百零九条 第一百一十条"),
        ("decimalEnclosedCircleChinese", "%1", 1, "① ②"),
        ("bullet", "\uf0b7", 1, ""),
    ],
)
def test_numbers_in_their_format(read, format_, pattern, start, numbers):
    text = read("a.docx", word(item("x") * 2, numbering=numbering((format_, pattern), start=start)))
    assert text.replace("x", "").split() == numbers.split()


def test_levels_start_again_and_lists_go_on(read):
    body = item("a") + item("b", level=1) + paragraph("c") + item("d") + item("e", level=1) + item("f", list_=2)
    text = read("a.docx", word(body, numbering=numbering(("decimal", "%1."), ("lowerRoman", "%1.%2"))))
    assert text.splitlines() == ["1. a", "1.i b", "c", "2. d", "2.i e", "1. f"]


def test_a_style_numbers_strasbourgs_paragraphs(read):
    numbered = '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>'
    styles = f'<w:style w:styleId="Para">{numbered}</w:style>'
    styles += '<w:style w:styleId="Last"><w:basedOn w:val="Para"/></w:style>'
    body = paragraph("One.", '<w:pStyle w:val="Para"/>') + paragraph("Two.", '<w:pStyle w:val="Last"/>')
    body += paragraph("None.", '<w:pStyle w:val="Para"/><w:numPr><w:numId w:val="0"/></w:numPr>')
    assert (
        read("a.docx", word(body, styles=styles, numbering=numbering(("decimal", "%1.")))) == "1. One.\n2. Two.\nNone."
    )


def field(instruction):
    begin, end = (f'<w:r><w:fldChar w:fldCharType="{mark}"/></w:r>' for mark in ("begin", "end"))
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{end}"


BOX = text_box("A box.")
BOX_TWICE = f"<mc:AlternateContent><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback></mc:AlternateContent>"
SEEN = {
    "hidden text": (paragraph(run("Not ", HIDDEN) + run("guilty")), "guilty"),
    "a hidden style": (paragraph(run("Not ", '<w:rStyle w:val="Note"/>') + run("guilty")), "guilty"),
    "shown again": (paragraph(run("Not", '<w:rStyle w:val="Note"/><w:vanish w:val="0"/>')), "Not"),
    "a symbol": (paragraph(run("6 ") + '<w:r><w:sym w:font="Times New Roman" w:char="00A7"/></w:r>'), "6 §"),
    "a symbol font": (paragraph(run("\uf0b3", '<w:rFonts w:ascii="Symbol"/>') + run(" 5")), "≥ 5"),
    "a ticked box": (paragraph('<w:r><w:sym w:font="Wingdings 2" w:char="0052"/></w:r>' + run("是")), "☑是"),
    "a symbol field": (paragraph(field(r'SYMBOL 167 \f "Times New Roman"')), "§"),
    "a counting field": (paragraph(field("SEQ para") + run(". A")) * 2, "1. A\n2. A"),
    "a text box": (paragraph(f"{run('He was ')}<w:r>{BOX_TWICE}</w:r>{run('held.')}"), "He was held.\nA box."),
    "a deleted mark": (paragraph("He was ", "<w:rPr><w:del/></w:rPr>") + paragraph("held."), "He was held."),
    "a hidden mark": (paragraph("He was ", f"<w:rPr>{HIDDEN}</w:rPr>") + paragraph("held."), "He was held."),
    "moved text": (paragraph(f"<w:moveFrom>{run('B')}</w:moveFrom>{run('A')}<w:moveTo>{run('B')}</w:moveTo>"), "AB"),
}


@pytest.mark.parametrize(("body", "text"), SEEN.values(), ids=SEEN)
def test_what_a_reader_sees(read, body, text):
    styles = f'<w:style w:styleId="Note"><w:rPr>{HIDDEN}</w:rPr></w:style>'
    assert (read("a.docx", word(body, styles=styles)), read.said) == (text, "")


EMBEDDED = {
    "part.html": "<p>Inside.</p>",
    "part.rtf": r"{\rtf1 Inside.}",
    "part.docx": word(paragraph("Inside.")),
    "part.mht": "MIME-Version: 1.0\nContent-Type: text/html\nContent-Transfer-Encoding: base64\n\nPHA+SW5zaWRlLg==",
}


@pytest.mark.parametrize("name", EMBEDDED)
def test_a_part_that_the_body_embeds(read, name):
    body = f'{paragraph("Before.")}<w:altChunk r:id="{name}"/>{paragraph("After.")}'
    assert read("a.docx", word(body, {name: EMBEDDED[name]})) == "Before.\nInside.\nAfter."


@pytest.mark.parametrize(
    ("body", "parts", "named"),
    [
        (paragraph("<w:r><w:drawing><a:blip/></w:drawing></w:r>"), {}, "1 picture"),
        (paragraph("<w:r><w:object><v:imagedata/></w:object></w:r>"), {}, "1 embedded object"),
        ('<w:altChunk r:id="missing"/>', {}, "1 embedded object"),
        (paragraph("<w:r><w:commentReference/></w:r>"), {}, "1 comment"),
        (paragraph('<w:r><w:sym w:font="Webdings" w:char="F021"/></w:r>'), {}, "1 symbol"),
        (paragraph("\uf021"), {}, "1 symbol"),
        ("", {"header1": paragraph("Draft"), "footer1": paragraph("- 1 -")}, "1 page header"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_what_is_not_read_is_named(read, body, parts, named):
    read("a.docx", word(body, **parts))
    assert f"a.docx: Not read: {named}" in read.said


def test_numbers_that_are_lost_in_an_old_file_are_named(read, monkeypatch):
    monkeypatch.setattr("subsumo.formats.documents.word.binary.Binary.has_lists", False)
    assert "第一条" not in read("a.doc", OLD)
    assert "the automatic numbers of 5 paragraph" in read.said


def escaped(text, encoding):
    return "".join(rf"\'{byte:02x}" for byte in text.encode(encoding))


RTF = {
    "a code page": (rf"\ansicpg936 {escaped('被告人甲某', 'gbk')}", "被告人甲某"),
    "a font's charset": (rf"{{\fonttbl{{\f1\fnil\fcharset136 Ming;}}}}\f1 {escaped('竊盜', 'big5')}", "竊盜"),
    "Unicode": (r"\uc1\u27861?\u-10174?\u-8265?", "法𠮷"),
    "hidden and deleted": (r"He was {\v never }{\deleted not }\v still \v0 held.", "He was held."),
    "a number": (r"{\listtext\pard 1.\tab}He left.\par{\pntext 2.\tab}He came.", "1.\tHe left.\n2.\tHe came."),
    "a bullet": (r"{\listtext\'b7\tab}A knife", "A knife"),
    "a symbol": (r'6 {\field{\*\fldinst SYMBOL 167 \\f "Times New Roman" \\s 12}{\fldrslt\fs24}} 1', "6 § 1"),
    "a link": (r'{\field{\*\fldinst{HYPERLINK "a.html"}}{\fldrslt{Article 6}}}', "Article 6"),
    "a note and a box": (r"He{\footnote A note.} left.{\shp{\*\shpinst{\shptxt A box.}}}", "He left.\nA note.\nA box."),
    "a table": (r"\trowd one\cell two\cell\row", "one\ntwo"),
    "hyphens": (r"non\_pe\-cu\u173?niary six\u8209?month", "non-pecuniary six-month"),
}


@pytest.mark.parametrize(("markup", "text"), RTF.values(), ids=RTF)
@pytest.mark.parametrize("name", ["a.rtf", "a.doc"])
def test_rtf(read, name, markup, text):
    assert (read(name, rf"{{\rtf1\ansi {markup}}}"), read.said) == (text, "")


def test_what_is_not_read_of_rtf_is_named(read):
    assert read("a.rtf", r"{\rtf1{\header Draft}A{\pict\bin3 }}}} B\u-3917?}") == "A B\ufffd"
    assert "1 picture, 1 page header or footer, 1 symbol of" in read.said
    with pytest.raises(InputError, match="cut short"):
        read("a.rtf", r"{\rtf1 He was {\b held")


FILES = {"a.docx": as_shown(), "a.doc": OLD, "a.rtf": rf"{{\rtf1 {''.join(m for m, _ in RTF.values())}}}".encode()}


@pytest.mark.parametrize("name", FILES)
@given(st.randoms(), st.binary(min_size=1, max_size=4))
def test_any_damage_gives_text_or_a_clear_error(read, name, random, noise):
    content = FILES[name]
    place = random.choice([place for place, byte in enumerate(content) if byte not in (0, 255)])
    try:
        assert isinstance(read(name, content[:place] + noise + content[place + len(noise) :]), str)
    except InputError as error:
        assert name in str(error)
