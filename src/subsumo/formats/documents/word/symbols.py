"""The characters that symbol fonts draw. Word stores their place in the font, which is not their Unicode value."""

import re

UNKNOWN = "\N{REPLACEMENT CHARACTER}"

# Adobe's Symbol encoding, from 0x20 and from 0xA0.
_SYMBOL = dict(
    enumerate(" !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼", 0x20)
) | dict(enumerate("€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑", 0xA0))
_FONTS = {
    "symbol": _SYMBOL,
    # The ticks and boxes of court forms, and bullets.
    "wingdings": dict(zip(b"\x6c\x6e\x6f\xa7\xa8\xe0\xfb\xfc\xfd\xfe", "●■☐▪☐→✗✓☒☑", strict=True)),
    "wingdings 2": dict(zip(b"\x4f\x50\x51\x52\x53\x54\xa3", "✗✓☒☑☒☒☐", strict=True)),
    "wingdings 3": {},
    "webdings": {},
    # In judgments that were first typed in WordPerfect.
    "wp typographicsymbols": dict(zip(b"&'=>@ABC", "¶§’‘”“–—", strict=True)),
}
# Word moves a symbol font's 256 places into the private use area.
_PRIVATE = range(0xF000, 0xF100)
# A .docx has elements for the hyphen that never breaks and the one that shows only at a line's end.
HYPHENS = {0x2011: "-", 0xAD: None}
_ANY_PRIVATE = re.compile("[\uf000-\uf0ff]")


def in_font(font: str, text: str) -> str:
    """A text as a font shows it.

    Args:
        font: The font's name.
        text: The characters as they are stored.

    Returns:
        The same text, unless the font is one of symbols. A symbol that is not known becomes `UNKNOWN`.

    Example:
        >>> in_font("Symbol", chr(0xF0B3) + " 5"), in_font("Arial", "§ 5")
        ('≥ 5', '§ 5')
    """
    if (signs := _FONTS.get(font.lower())) is None:
        return text

    def shown(sign: str) -> str:
        place = ord(sign) & 0xFF if ord(sign) in _PRIVATE else ord(sign)
        return chr(place) if place > 0xFF or chr(place) in " \t" else signs.get(place, UNKNOWN)

    return "".join(map(shown, text))


def symbol(font: str, code: int) -> str:
    """The character that Insert Symbol put in.

    Args:
        font: The font's name.
        code: Its place in the font, or that place in the private use area.

    Returns:
        The character, or `UNKNOWN`.

    Example:
        >>> symbol("Times New Roman", 0xF0A7), symbol("Wingdings 2", 0x52)
        ('§', '☑')
    """
    code = code & 0xFF if code in _PRIVATE else code
    return in_font(font, chr(code)) if code <= 0xFFFF and (chr(code).isprintable() or code == 0xA0) else UNKNOWN


def without_font(text: str) -> tuple[str, int]:
    """Mark the symbols whose font is not known, and which could so be anything.

    Args:
        text: A document's text.

    Returns:
        The text with `UNKNOWN` for each of them, and how many there were.

    Example:
        >>> without_font(chr(0xF0B3) + " 5") == (UNKNOWN + " 5", 1)
        True
    """
    return _ANY_PRIVATE.subn(UNKNOWN, text)
