"""Text is read in its own encoding, or refused. The texts are invented."""

import pytest
from opencc import OpenCC
from support.invented_judgments import criminal, strasbourg

from subsumo.courts import read_judgment
from subsumo.errors import InputError, OptionError
from subsumo.formats.source import open_source

TRADITIONAL = OpenCC("s2tw").convert(criminal()).replace("〇", "○")
ENGLISH = strasbourg("5. Mr Müller’s “café” cost € 5 – see Article 6 § 1.")
RUSSIAN = "Заявитель был задержан в мае и провёл два года в переполненной камере следственного изолятора."
POLISH = "Skarżący został zatrzymany w Łodzi i spędził dwa lata w przeludnionej celi aresztu śledczego."


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *[(criminal(), encoding) for encoding in ("utf-16-le", "utf-16-be", "utf-32", "gb18030")],
        (criminal() + "喆𠮷", "gb18030"),
        (TRADITIONAL, "big5"),
        (TRADITIONAL, "gb18030"),
        (TRADITIONAL + "碁恒€", "cp950"),
        (ENGLISH, "cp1252"),
        (ENGLISH, "utf-16-le"),
        (strasbourg() * 9 + criminal(), "gb18030"),
        (RUSSIAN * 3, "cp1251"),
    ],
    ids=lambda value: value if len(value) < 12 else "",
)
def test_an_encoding_is_told(read, text, encoding):
    assert (read("a.txt", text.encode(encoding)), read.said) == (text, "")


@pytest.mark.parametrize("encoding", ["big5", "utf-8"])
def test_a_judgment_in_traditional_script(read, encoding):
    assert read_judgment(read("a.txt", TRADITIONAL.encode(encoding))).articles == ("264", "67")


def test_the_euro_sign_that_windows_added_to_gbk(read):
    before, after = criminal().split("人民币")
    assert read("a.txt", before.encode("gbk") + b"\x80" + after.encode("gbk")) == f"{before}€{after}"


@pytest.mark.parametrize(
    ("declaration", "encoding", "text"),
    [
        ('<meta charset="big5">', "big5", "竊盜"),
        ('<meta charset="gb2312">', "gbk", "王喆"),
        ('<meta charset="windows-1250">', "cp1250", "Łódź"),
        ('<meta charset="iso-8859-1">', "cp1252", "“café” – € 5"),
        ('<meta charset="iso-8859-9">', "cp1254", "Cangöz, Yıldız ve Şahin"),
        ('<meta charset="iso-8859-7">', "iso8859-7", "Άρειος Πάγος"),
        ('<meta charset="iso-8859-15">', "iso8859-15", "œuvre, € 5"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=koi8-r">', "koi8-r", "Иванов"),
        ('<?xml version="1.0" encoding="Shift_JIS"?><html>', "cp932", "窃盗①"),
        (f"<style>{'p {} ' * 1000}</style><meta charset=windows-1251>", "cp1251", "Иванов"),
        ('<meta charset="big5-hkscs">', "big5hkscs", "彩虹邨"),
        ('<meta charset="unicode_escape">', "ascii", r"\u0041"),
        ('<meta charset="utf-8">', "gbk", "被告人到案后如实供述自己的罪行。"),
        ('<meta charset="iso-8859-1">', "utf-8", "被告人到案后如实供述自己的罪行。"),
    ],
    ids=lambda value: value[-22:] if value.isascii() else "",
)
def test_a_page_that_declares_its_charset(read, declaration, encoding, text):
    assert read("a.html", f"{declaration}<p>{text}</p>".encode(encoding)) == text


def test_a_page_in_one_file_declares_it_in_its_header(read):
    head = b'MIME-Version: 1.0\nContent-Type: text/html; charset="windows-1250"\n\n'
    assert read("a.mht", head + "<p>Łódź</p>".encode("cp1250")) == "Łódź"


@pytest.mark.parametrize(
    "content",
    [
        criminal().encode() + criminal().encode("gbk"),
        criminal().encode().replace("甲".encode(), "甲".encode()[:2], 1),
        criminal().encode("gbk").replace("甲".encode("gbk"), b"\xff", 1),
        bytes(range(128, 256)) * 4,
    ],
    ids=["two encodings", "damaged UTF-8", "damaged GBK", "noise"],
)
def test_bytes_that_cannot_be_told_are_refused(read, content):
    with pytest.raises(InputError, match=r"a\.txt, line \d+: .*--encoding"):
        read("a.txt", content)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(POLISH, "cp1250"), (RUSSIAN, "cp866"), ("竊盜", "big5"), ("窃", "gbk"), (RUSSIAN, "iso8859-5")],
    ids=lambda value: value if value.isascii() else "",
)
def test_garbled_text_never_passes_silently_and_the_option_settles_it(read, text, encoding):
    try:
        assert read("a.txt", text.encode(encoding)) == text or "--encoding" in read.said
    except InputError as error:
        assert "--encoding" in str(error)
    assert (read("a.txt", text.encode(encoding), encoding=encoding), read.said) == (text, "")


def test_the_option_yields_to_what_is_surely_unicode_and_must_exist(read):
    assert read("a.txt", criminal(), encoding="big5") == criminal()
    with pytest.raises(OptionError, match="no encoding named ansi-ish"):
        read("a.txt", "", encoding="ansi-ish")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "gb18030"])
@pytest.mark.parametrize("start", ["", "The facts. " * 7_000], ids=["Chinese", "ASCII first"])
def test_a_long_text_is_read_in_its_own_encoding(encoding, start):
    text = start + criminal() * (1 + 70_000 // len(criminal()))
    with open_source("case.txt", text.encode(encoding)) as source:
        assert source.text() == text
