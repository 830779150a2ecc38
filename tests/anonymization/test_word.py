"""The Word file here is invented, and has a name in every place that can hold one."""

import io
import shutil
import subprocess
import zipfile

import pytest
from lxml import etree
from support.word_files import paragraph, run, word, zipped

import subsumo

NAME = "张伟强"
HIDDEN = "张伟强", "伟强", "刘建军", "冯桂兰", "Zhang", "zhang", "%E5%BC%A0"
BY = 'w:id="1" w:author="张伟强" w:date="2024-01-01T00:00:00Z"'
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def field(code, result):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>' for step in ("begin", "separate", "end"))
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{separate}{run(result)}{end}"


def named_everywhere():
    body = [
        paragraph(
            run("被告人") + run("张", "<w:b/>") + run("伟强", "<w:b/>") + run("窃取现金3000元。", "<w:i/>"),
            '<w:jc w:val="center"/>',
        ),
        paragraph(
            f"<w:del {BY}><w:r><w:delText>刘建军</w:delText></w:r></w:del><w:ins {BY}>{run(NAME + '到案。')}</w:ins>"
        ),
        paragraph(
            f'<w:bookmarkStart w:id="2" w:name="ZhangWeiqiang"/><w:hyperlink r:id="link">{run("主页")}</w:hyperlink>'
        ),
        paragraph(field('HYPERLINK "mailto:zhang@example.com"', "来信") + field("PAGE", "1")),
        paragraph(
            run(f"{NAME}隐藏", "<w:vanish/>")
            + '<w:r><w:commentReference w:id="0"/></w:r><w:r><w:footnoteReference w:id="2"/></w:r>'
        ),
        f"<w:tbl><w:tblGrid><w:gridCol/></w:tblGrid><w:tr><w:tc>{paragraph(NAME)}</w:tc></w:tr></w:tbl>",
        f'<w:sdt><w:sdtPr><w:alias w:val="{NAME}"/></w:sdtPr><w:sdtContent>{paragraph(f"{NAME}签名")}</w:sdtContent>'
        f"</w:sdt>",
        paragraph(
            f'<w:r><w:pict><v:shape alt="{NAME}的照片" style="width:90pt;height:30pt"><v:textbox><w:txbxContent>'
            f"{paragraph(NAME)}</w:txbxContent></v:textbox></v:shape></w:pict></w:r>"
        ),
        '<w:altChunk r:id="chunk.html"/>',
        '<w:sectPr><w:headerReference w:type="default" r:id="header.xml"/></w:sectPr>',
    ]
    packed = word(
        "".join(body),
        {"chunk.html": f'<html><meta charset="utf-8"><p>{NAME}已退赃。</p></html>'},
        header=paragraph(f"{NAME}盗窃案"),
        footer=paragraph(f"{NAME}案卷"),
        comments=(
            f'<w:comment w:id="0" w:author="{NAME}" w:initials="Zhang">{paragraph("请向证人冯桂兰核实。")}</w:comment>'
        ),
        footnotes=f'<w:footnote w:id="2">{paragraph(f"{NAME}的供述")}</w:footnote>',
        endnotes=f'<w:endnote w:id="2">{paragraph(f"{NAME}的前科")}</w:endnote>',
        settings=f'<w:docVars><w:docVar w:name="who" w:val="{NAME}"/></w:docVars>',
        styles=f'<w:style w:type="paragraph" w:styleId="a"><w:name w:val="{NAME}正文"/></w:style>',
        people=f'<w:person w:author="{NAME}"/>',
    )
    files = parts_of(packed)
    link = (
        f'<Relationship Id="link" Type="{OFFICE}/hyperlink" Target="https://example.com/%E5%BC%A0" '
        f'TargetMode="External"/>'
    )
    files["word/_rels/document.xml.rels"] = files["word/_rels/document.xml.rels"].replace(
        b"</Rel", f"{link}</Rel".encode()
    )
    files["word/header.xml"] = files["word/header.xml"].replace(b"w:header", b"w:hdr")
    files |= dict.fromkeys(
        ("docProps/core.xml", "docProps/app.xml"), f"<properties><creator>{NAME}</creator></properties>"
    )
    files |= dict.fromkeys(["docProps/custom.xml", "customXml/item1.xml", "docProps/thumbnail.jpeg"], f"<a>{NAME}</a>")
    return zipped(
        files | {"word/embeddings/oleObject1.bin": NAME.encode("utf-16-le"), f"word/media/{NAME}.png": b"picture"}
    )


def parts_of(packed):
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def copy(cli, tmp_path):
    (tmp_path / f"{NAME}.docx").write_bytes(named_everywhere())
    outcome = cli("anonymize", tmp_path / f"{NAME}.docx", "-o", tmp_path / "out")
    assert (
        outcome.code == 0 and "1 picture, which cannot be checked" in outcome.err and "1 embedded file" in outcome.err
    )
    [path] = (tmp_path / "out").iterdir()
    return path


def test_no_part_has_a_name(copy):
    assert copy.name == "张某1.docx"
    for part, content in parts_of(copy.read_bytes()).items():
        spellings = (name.encode(encoding) for name in HIDDEN for encoding in ("utf-8", "utf-16-le"))
        assert not any(name in content or name in part.encode() for name in spellings), part


@pytest.mark.filterwarnings("ignore::subsumo.errors.SubsumoWarning")
def test_the_text_and_its_formatting_stay(copy):
    [document], parts = subsumo.read_documents(copy), parts_of(copy.read_bytes())
    assert (
        document.text.startswith("被告人张某1窃取现金3000元。\n张某1到案。\n主页\n来信1")
        and "张某1已退赃。" in document.text
    )
    first = etree.fromstring(parts["word/document.xml"]).find(".//{*}p")
    runs = [
        (own.findtext("{*}t") or "", [etree.QName(style).localname for style in own[0]]) for own in first.iter("{*}r")
    ]
    assert runs == [("被告人", []), ("张某1", ["b"]), ("", ["b"]), ("窃取现金3000元。", ["i"])]
    assert b"PAGE" in parts["word/document.xml"] and "请向证人冯某1核实" in parts["word/comments.xml"].decode()


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_opens_it(copy, tmp_path):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", "html", "--outdir", tmp_path, copy], check=True, timeout=300
    )
    page = (tmp_path / "张某1.html").read_text(encoding="utf-8")
    assert "盗窃案" in page and "<b>张某" in page and not any(name in page for name in HIDDEN)


def test_a_damaged_file_is_named_and_the_others_are_copied(cli, tmp_path):
    (tmp_path / "bad.docx").write_bytes(zipped({"word/document.xml": "<document>"}))
    (tmp_path / "good.docx").write_bytes(word(paragraph("Mr John Smith sued.")))
    outcome = cli("anonymize", tmp_path / "bad.docx", tmp_path / "good.docx", "-o", tmp_path / "out")
    assert outcome.code == 1 and "bad.docx" in outcome.err
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["good.docx"]
