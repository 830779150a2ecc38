"""What a Word file's styles say about its text: which is hidden, and which paragraphs are numbered."""

from collections.abc import Mapping
from typing import cast

from lxml import etree

# Far more than the nine levels of headings need. It also ends a circle of styles that are based on one another.
_LONGEST_CHAIN = 50
_SETTINGS = {"numId": "pPr/numPr/numId", "ilvl": "pPr/numPr/ilvl", "vanish": "rPr/vanish"}


class Styles:
    """A document's styles.

    Args:
        root: The part that defines them.

    Attributes:
        may_hide: Whether any of them says that text is hidden, which few documents' do.

    Example:
        >>> part = '<_><style styleId="Note"><rPr><vanish/></rPr></style>'
        >>> part += '<style styleId="Aside"><basedOn val="Note"/></style></_>'
        >>> Styles(etree.fromstring(part)).hides("Aside")
        True
    """

    def __init__(self, root: etree._Element) -> None:
        self._styles = {setting(style, name="styleId"): style for style in root.iterchildren("{*}style")}
        self.may_hide = any(child(style, _SETTINGS["vanish"]) is not None for style in self._styles.values())
        self._resolved: dict[str | None, dict[str, str]] = {}

    def hides(self, name: str | None) -> bool:
        """Whether text in the style is hidden."""
        return is_on(self.settings(name).get("vanish", "0"))

    def settings(self, name: str | None) -> dict[str, str]:
        """The style's `numId`, `ilvl` and `vanish`, with those it inherits. `numbered_style` gave the `numId`."""
        if name not in self._resolved:
            found: dict[str, str] = {}
            base = name or ""
            for _ in range(_LONGEST_CHAIN):
                if (style := self._styles.get(base)) is None:
                    break
                own = {key: setting(style, path) for key, path in _SETTINGS.items() if child(style, path) is not None}
                found = own | ({"numbered_style": base} if "numId" in own else {}) | found
                base = setting(style, "basedOn")
            self._resolved[name] = found
        return self._resolved[name]


def child(element: etree._Element, path: str) -> etree._Element | None:
    """The element at a path such as "pPr/numPr", in the namespace of either edition of the standard."""
    step, _, rest = path.partition("/")
    found = next(element.iterchildren(f"{{*}}{step}"), None)
    return child(found, rest) if rest and found is not None else found


def setting(element: etree._Element, path: str = "", name: str = "val") -> str:
    """An attribute of the element, or of the one at `path` in it. It is empty if there is none."""
    found = child(element, path) if path else element
    return "" if found is None else attribute(cast(Mapping[str, str], found.attrib), name)


def attribute(attributes: Mapping[str, str], name: str = "val") -> str:
    """An attribute in any namespace. It is empty if there is none."""
    for key, value in attributes.items():
        if key.rpartition("}")[2] == name:
            return value
    return ""


def is_on(value: str) -> bool:
    """Whether a switch that is present is on, as it is when it has no value."""
    return value not in ("0", "false", "off")
