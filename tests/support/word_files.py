"""Word files that Word and LibreOffice can open, made from pieces of WordprocessingML."""

import io
import zipfile
from xml.sax.saxutils import escape

_NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:v="urn:schemas-microsoft-com:vml"'
)
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)  # Undated, so it is the same in each run.
    return packed.getvalue()


def word(body, embedded=None, **parts):
    """`parts` are such as `styles` and `numbering`. `embedded` has files by name, and a name is also its id."""
    embedded = embedded or {}

    def links(targets):
        listed = (f'<Relationship Id="{to}" Type="{_RELATION}/{kind}" Target="{to}"/>' for to, kind in targets.items())
        return f'<Relationships xmlns="{_PACKAGE}/relationships">{"".join(listed)}</Relationships>'

    types = "".join(f'<Override PartName="/word/{name}.xml" ContentType="{_TYPE}.{name}+xml"/>' for name in parts)
    types += f'<Override PartName="/word/document.xml" ContentType="{_TYPE}.document.main+xml"/>'
    types += '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    own = {f"{name}.xml": name for name in parts} | dict.fromkeys(embedded, "aFChunk")
    parts["document"] = f"<w:body>{body}</w:body>"
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{_PACKAGE}/content-types">{types}</Types>',
            "_rels/.rels": links({"word/document.xml": "officeDocument"}),
            "word/_rels/document.xml.rels": links(own),
            **{f"word/{name}.xml": f"<w:{name} {_NAMESPACES}>{part}</w:{name}>" for name, part in parts.items()},
            **{f"word/{name}": content for name, content in embedded.items()},
        }
    )


def run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(content, settings=""):
    """`content` is plain text, or runs."""
    return f"<w:p><w:pPr>{settings}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"


def item(content, list_=1, level=0):
    return paragraph(content, f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list_}"/></w:numPr>')


def numbering(*levels, start=1):
    """List 1, with a format and a pattern for each level. List 2 is the same list, started again."""
    defined = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="{start}"/><w:numFmt w:val="{format_}"/><w:suff w:val="space"/>'
        f'<w:lvlText w:val="{pattern}"/></w:lvl>'
        for n, (format_, pattern) in enumerate(levels)
    )
    again = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    return (
        f'<w:abstractNum w:abstractNumId="0">{defined}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
        f'<w:num w:numId="2"><w:abstractNumId w:val="0"/>{again}</w:num>'
    )


def text_box(text):
    box = f"<v:textbox><w:txbxContent>{paragraph(text)}</w:txbxContent></v:textbox>"
    return f"<w:pict><v:shape>{box}</v:shape></w:pict>"


def as_shown():
    """A statute whose numbers, hidden text and tracked changes only a reader that knows Word gets right."""
    change = 'w:id="1" w:author="A" w:date="2020-01-01T00:00:00Z"'
    deleted = f"<w:del {change}><w:r><w:delText>不</w:delText></w:r></w:del>"
    body = [
        paragraph("某市车棚管理条例"),
        item(run("车棚每日") + run("（草稿）", "<w:vanish/>") + run("开放。")),
        item(run("下列车辆") + deleted + f"<w:ins {change}>{run('可以')}</w:ins>" + run("停放：")),
        item("自行车；", level=1),
        item("三轮车。", level=1),
        paragraph("其他车辆另行规定。"),
        item("本条例自公布之日起施行。"),
    ]
    return word("".join(body), numbering=numbering(("chineseCountingThousand", "第%1条"), ("lowerLetter", "(%2)")))
