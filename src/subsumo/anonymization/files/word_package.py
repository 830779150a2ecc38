"""A Word file's parts, without those that are not shown or cannot be checked."""

import io
import posixpath
import re
import zipfile
from collections import Counter
from urllib.parse import unquote

from lxml import etree

from subsumo.errors import InputError
from subsumo.formats import archives
from subsumo.formats.documents.docx import BODY_PART
from subsumo.formats.readers import Reader
from subsumo.formats.source import Source
from subsumo.messages import Message

# Only what is listed is copied, so a kind of part that nobody thought of cannot carry a name out.
_XML = re.compile(
    r"\[Content_Types\]\.xml|_rels/\.rels|docProps/(?:core|app)\.xml|word/(?:glossary/)?(?:(?:charts|diagrams"
    r"|drawings|theme)/)?"
    r"(?:_rels/)?(?!people|vbaData|recipientData|afchunk|customizations)[A-Za-z]+\d*\.xml(?:\.rels)?"
)
_PICTURE = re.compile(r"(?:word/)?media/[^/]+\.(?:png|jpe?g|gif|bmp|tiff?|[ew]m[fz]|svg|wdp|webp|pict?)", re.IGNORECASE)
_FONT = re.compile(r"word/fonts/\w+\.(?:odttf|ttf)")
_EMBEDDED = re.compile("word/(?:embeddings|activeX|vbaProject)")
_WITH_MACROS = "application/vnd.ms-word.document.macroEnabled.main+xml"
_WITHOUT_MACROS = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"


def name_of(node: etree._Element | str) -> str:
    """An element's or an attribute's name, without its namespace."""
    return str(node if isinstance(node, str) else node.tag).rpartition("}")[2]


def remove(element: etree._Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)


class Package:
    """`trees` are the XML parts, body first. `counts` has its "pictures", embedded "objects" and "chunks"."""

    def __init__(self, source: Source) -> None:
        self._archive, self._source = archives.open_zip(source), source
        names = sorted(self._archive.NameToInfo, key=lambda name: (not BODY_PART.fullmatch(name), name))
        if not names or not BODY_PART.fullmatch(names[0]):
            raise InputError(Message("not_word"))
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True)
        try:
            self.trees = {name: etree.fromstring(self._read(name), parser) for name in names if _XML.fullmatch(name)}
        except etree.XMLSyntaxError as error:
            raise InputError(Message("word_damaged")) from error
        pictures = [name for name in names if _PICTURE.fullmatch(name)]
        self.counts = Counter(
            pictures=len(pictures), objects=sum(bool(_EMBEDDED.match(name)) and "_rels" not in name for name in names)
        )
        # A picture's file name may be a person's.
        self._renamed = {
            name: f"word/media/image{n}{posixpath.splitext(name)[1]}" for n, name in enumerate(pictures, 1)
        }
        self._renamed |= {name: name for name in names if _FONT.fullmatch(name)}
        for name in [name for name in self.trees if name.endswith(".rels")]:
            self._unlink(name)
        for name, tree in self.trees.items():
            etree.strip_elements(tree, etree.Entity, with_tail=False)
            if name.startswith("docProps/"):
                tree[:] = []
        for entry in list(self.trees.get("[Content_Types].xml", ())):
            if (part := entry.get("PartName", "").lstrip("/")) in self._renamed:
                entry.set("PartName", f"/{self._renamed[part]}")
            elif part and part not in self.trees:
                remove(entry)
            elif entry.get("ContentType") == _WITH_MACROS:
                entry.set("ContentType", _WITHOUT_MACROS)

    def _read(self, name: str) -> bytes:
        return archives.unpack(self._archive, self._archive.getinfo(name))

    def _unlink(self, links: str) -> None:
        """Remove each link to the outside or to a part that is left out, and what uses it."""
        folder = posixpath.dirname(posixpath.dirname(links))
        gone = dict[str, str]()
        for link in list(self.trees[links]):
            target = posixpath.normpath(posixpath.join("/", folder, unquote(link.get("Target", "")))).lstrip("/")
            is_outside = link.get("TargetMode") == "External"
            if not is_outside and target in self._renamed:
                link.set("Target", posixpath.relpath(self._renamed[target], folder or "."))
            elif is_outside or target not in self.trees:
                gone[link.get("Id", "")] = "" if is_outside else target
                remove(link)
        owner = self.trees.get(posixpath.join(folder, posixpath.basename(links).removesuffix(".rels")))
        for element in list(owner.iter("{*}*")) if gone and owner is not None else ():
            for key, value in element.items():
                if "relationships}" in str(key) and (target_ := gone.get(str(value))) is not None:
                    del element.attrib[key]
                    if name_of(element) == "altChunk":
                        self._write_out(element, target_)
                    if name_of(element) not in ("hyperlink", "blip", "imagedata"):
                        remove(element)

    def _write_out(self, chunk: etree._Element, name: str) -> None:
        """Put a document that is embedded whole in as plain paragraphs, which can be anonymised."""
        if name not in self._archive.NameToInfo:
            return
        self.counts["chunks"] += 1
        self._source.count_unpacked(self._archive.getinfo(name).file_size)
        namespace = str(chunk.tag).removesuffix("altChunk")
        for document in Reader().documents_in(name, self._read(name)):
            for line in document.text.splitlines():
                chunk.addprevious(paragraph := etree.Element(f"{namespace}p"))
                text = etree.SubElement(etree.SubElement(paragraph, f"{namespace}r"), f"{namespace}t")
                text.text = re.sub("[\0-\x08\x0b-\x1f\ufffe\uffff]", "", line)

    def to_bytes(self) -> bytes:
        """The file. Its entries have no dates, since those would say when it was made."""
        parts = {
            name: etree.tostring(tree, xml_declaration=True, encoding="UTF-8", standalone=True)
            for name, tree in sorted(self.trees.items())
        }
        parts |= {new: self._read(old) for old, new in self._renamed.items()}
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for name, content in parts.items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        return packed.getvalue()
