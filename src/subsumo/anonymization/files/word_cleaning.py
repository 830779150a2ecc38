"""What a Word file keeps out of sight: tracked changes, authors, field codes, bookmarks and stored data."""

import re

from lxml import etree

from subsumo.anonymization.files.word_package import name_of, remove

_UNSEEN = re.compile(
    r"\w+Change|move(?:From|To)Range\w+|customXml(?:Ins|Del|Move\w+)Range\w+|cell(?:Ins|Del|Merge)|docVars|mailMerge"
    r"|dataBinding|"
    r"smartTagPr|customXmlPr|permStart|permEnd|attachedTemplate|fldData|delText|delInstrText|signatureline"
    r"|saveThroughXslt"
)
# Fields that only count or point within the document. Any other may hold a link or a name, and becomes its result.
_HARMLESS_FIELD = re.compile(
    r"\s*(?:(?:PAGE|NUMPAGES|SECTIONPAGES|TOC|SEQ|SYMBOL|FORMCHECKBOX|LISTNUM|AUTONUM\w*|=)(?![A-Z])"
    r"|(?:(?:PAGE|NOTE)?REF|HYPERLINK\s+\\l)\s+\"?_(?:Toc|Ref)\d+)",
    re.IGNORECASE,
)
_OWN_BOOKMARK = re.compile(r"_(?:Toc|Ref|Hlk)\d+|_GoBack|_top")
_PERSONAL = ("initials", "date", "dateUtc", "gfxdata", "tooltip", "href", "userId")


def clean(tree: etree._Element, bookmarks: dict[str, str]) -> None:
    """Accept the tracked changes of one part, and take out what is not shown. All parts share `bookmarks`."""
    _accept_changes(tree)
    _unlink_fields(tree)
    for element in list(tree.iter("{*}*")):
        if (
            _UNSEEN.fullmatch(tag := name_of(element)) and "wordprocessingml" in str(element.tag)
        ) or tag == "signatureline":
            remove(element)
        for key, value in element.items():
            name = name_of(str(key))
            if name == "author":
                element.set(key, "Author")
            elif name in _PERSONAL:
                del element.attrib[key]
            elif (tag, name) in (("bookmarkStart", "name"), ("hyperlink", "anchor")) and not _OWN_BOOKMARK.fullmatch(
                str(value)
            ):
                element.set(key, bookmarks.setdefault(str(value), f"Bookmark{len(bookmarks) + 1}"))


def _accept_changes(tree: etree._Element) -> None:
    joined = []
    for deleted in list(tree.iter("{*}del", "{*}moveFrom")):
        owners = list(deleted.iterancestors())
        names = [name_of(owner) for owner in owners[:3]]
        remove(owners[1] if names[:2] == ["trPr", "tr"] else deleted)
        if names == ["rPr", "pPr", "p"]:
            joined.append(owners[2])
    # A paragraph whose mark was deleted runs on into the next.
    for paragraph in joined:
        if (following := paragraph.getnext()) is not None and name_of(following) == "p":
            start = int(len(following) > 0 and name_of(following[0]) == "pPr")
            following[start:start] = [child for child in paragraph if name_of(child) != "pPr"]
            remove(paragraph)
    etree.strip_tags(tree, "{*}ins", "{*}moveTo")


def _unlink_fields(tree: etree._Element) -> None:
    open_fields: list[list[etree._Element]] = []
    for element in list(tree.iter("{*}fldChar", "{*}instrText")):
        step = next((value for key, value in element.items() if name_of(str(key)) == "fldCharType"), "")
        if step == "begin":
            open_fields.append([])
        if not open_fields:
            remove(element)
            continue
        open_fields[-1].append(element)
        if step == "end":
            _unlink(open_fields.pop())
    for field in open_fields:
        _unlink(field)
    for simple in list(tree.iter("{*}fldSimple")):
        if not _HARMLESS_FIELD.match(next((str(v) for key, v in simple.items() if name_of(str(key)) == "instr"), "")):
            simple.tag = "unlinked"
    etree.strip_tags(tree, "unlinked")


def _unlink(field: list[etree._Element]) -> None:
    if not _HARMLESS_FIELD.match("".join(element.text or "" for element in field)):
        for element in field:
            remove(element)
