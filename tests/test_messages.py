"""Every message has a code, its English and its Chinese."""

import ast
import copy
import gettext
import pickle
import re
from pathlib import Path
from string import Formatter

import pytest
from babel.messages import pofile
from support import invented

import subsumo
from subsumo.errors import InputError, LanguageError
from subsumo.messages import LANGUAGES, Message, at, counted, translated

SOURCE = Path(subsumo.__file__).parent
CODE = r"[a-z0-9_]+(?:\.[a-z0-9_]+)?"


def catalogue(language):
    with (SOURCE / f"locale/{language}/LC_MESSAGES/subsumo.po").open("rb") as file:
        return {message.id: message.string for message in pofile.read_po(file) if message.id}


def calls():
    for path in SOURCE.rglob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        yield from ((path, node) for node in ast.walk(tree) if isinstance(node, ast.Call) and node.args)


def placeholders(wording):
    return {name for _, name, _, _ in Formatter().parse(wording) if name}


def quoted_codes():
    paths = [*SOURCE.rglob("*.py"), *SOURCE.rglob("*.html")]
    return {code for path in paths for code in re.findall(f'"({CODE})"', path.read_text(encoding="utf-8"))}


def test_every_message_has_its_chinese_with_the_same_values():
    english, chinese = map(catalogue, LANGUAGES)
    assert {code: placeholders(text) for code, text in chinese.items() if text} == {
        code: placeholders(text) for code, text in english.items()
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_compiled_catalogue_is_up_to_date(language):
    compiled, written = gettext.translation("subsumo", SOURCE / "locale", [language]), catalogue(language)
    assert {code: compiled.gettext(code) for code in written} == written, "Run scripts/compile_messages.py."


def test_every_code_is_in_the_catalogue_and_is_used():
    english, quoted = catalogue("en"), quoted_codes()
    groups = tuple({code.partition(".")[0] + "." for code in english if "." in code})
    assert {code for code in quoted if code.startswith(groups) and not code.endswith((".html", ".js", ".css"))} <= set(
        english
    )
    assert set(english) - quoted == set()


def test_every_message_is_given_its_values():
    english = catalogue("en")
    for path, call in calls():
        if ast.unparse(call.func) == "Message" and isinstance(call.args[0], ast.Constant):
            assert placeholders(english[call.args[0].value]) == {k.arg for k in call.keywords}, f"{path}:{call.lineno}"


def test_no_error_or_warning_is_worded_in_the_code():
    own = {name for name in vars(subsumo.errors) if name.endswith("Error")} | {"warnings.warn"}
    worded = [
        f"{path}:{call.lineno}"
        for path, call in calls()
        if ast.unparse(call.func) in own and isinstance(call.args[0], ast.Constant | ast.JoinedStr)
    ]
    assert worded == []


def test_a_message_within_a_message_is_translated_and_survives_copying():
    message = at("a.pdf", InputError(Message("blank_pages", blank=2, pages=9)))
    for same in message, copy.deepcopy(message), pickle.loads(pickle.dumps(InputError(message))):
        assert translated(same, "zh").startswith("a.pdf：共 9 页，其中 2 页")
    assert translated("A user's own {words}", "zh") == "A user's own {words}"


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (Message("part.pictures", count=1), "1 picture"),
        (Message("part.pictures", count=1200), "1,200 pictures"),
        (Message("labels_do_not_match", count=1, articles=0), "There is 1 text and 0 lists of articles."),
        (Message("blank_cases_skipped", count=2, blank="{count:a|b}"), "Skipped 2 cases with no text: {count:a|b}."),
        (counted(1, "case"), "1 case"),
        (counted(1200, "class"), "1,200 classes"),
    ],
)
def test_a_noun_agrees_with_its_count(message, expected):
    assert message == expected


def test_no_wording_leaves_the_plural_to_its_reader():
    assert [code for code, text in catalogue("en").items() if "(s)" in text] == []


def test_a_refusal_is_in_both_languages():
    with pytest.raises(LanguageError) as refused:
        subsumo.analyze(invented.facts("264"), "echr")
    assert translated(refused.value, "zh") == "文本为中文，而模型是用英文训练的。"
