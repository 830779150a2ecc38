"""Keeping, listing and searching cases."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.kept import headings, keep, review

from subsumo.workspace.cases import PAGE, KeptCase
from subsumo.workspace.errors import ConflictError, GoneError
from subsumo.workspace.folder import Workspace
from subsumo.workspace.work import Heading

TEXTS = {
    "theft": "被告人𠮷某撬开门锁，窃取现金3000元整。",
    "loan": "被告向原告借款五万元，至今未还。",
    "trial": "The applicant’s hearings were adjourned, and the trial was not fair. Müller appealed.",
    "land": "The town expropriated her land without a fair trial.",
}


@pytest.fixture(scope="module")
def filled():
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(folder)
        for name, text in TEXTS.items():
            keep(
                workspace, text, name=name, suggested=[Heading("P1-1", "Property", "财产权")] if name == "land" else []
            )
        yield workspace


def names(workspace, *query, **filters):
    return [entry.name for entry in workspace.cases.page(*query, **filters)]


@pytest.mark.parametrize(
    ("query", "found", "why"),
    [
        ("", ["land", "trial", "loan", "theft"], "the newest first"),
        ("被告", ["loan", "theft"], "two characters"),
        ("锁", ["theft"], "one character, at the end of a run"),
        ("开门锁", ["theft"], "any run, whether or not it is a word"),
        ("门锁窃取", [], "not across punctuation"),
        ("𠮷某", ["theft"], "beyond the basic plane"),
        ("竊取　現金", ["theft"], "traditional script, and a wide space"),
        ("现金３０００元", ["theft"], "digits among characters"),
        ("借款 现金", [], "every word must be there"),
        ("HEARING adjourn", ["trial"], "any form of a word"),
        ("muller", ["trial"], "without its accent"),
        ("applicant's", ["trial"], "either apostrophe"),
        ("exprop", ["land"], "half typed"),
        ("fair trial", ["land", "trial"], "in any order"),
        ('"fair trial"', ["land"], "as a phrase"),
        ("财产", ["land"], "by an article's heading, in the other language"),
        ("loan", ["loan"], "by name"),
        ("land OR theft", [], "search syntax is only text"),
        ("*", [], "no word at all"),
    ],
)
def test_search(filled, query, found, why):
    assert names(filled, query) == found, why


@settings(max_examples=60)
@given(st.text(st.sampled_from("\"'*():^-+ aN被告𠮷%_\\\n"), max_size=8), st.integers(0, 20), st.integers(1, 6))
def test_any_query_is_safe_and_any_run_of_characters_is_found(filled, query, start, length):
    assert set(names(filled, query)) <= set(TEXTS)
    if (part := TEXTS["loan"][start : start + length]).strip("，。"):
        assert "loan" in names(filled, part)


def test_filters_and_tallies_follow_the_review(workspace):
    first = keep(workspace, TEXTS["theft"], name="theft", suggested=headings("264", "67"))
    keep(workspace, TEXTS["loan"], name="loan", suggested=headings("67"))
    workspace.cases.save(first, 0, review(["民法典:675"], ["67"]))
    assert [names(workspace, article=id_) for id_ in ("264", "67", "民法典:675", "6")] == [
        ["theft"],
        ["loan"],
        ["theft"],
        [],
    ]
    assert (names(workspace, status="reviewed"), names(workspace, "被告", "unreviewed", "67")) == (["theft"], ["loan"])
    assert {own["id"]: own["cases"] for own in workspace.cases.tallies("article")} == {
        "264": 1,
        "67": 1,
        "民法典:675": 1,
    }
    workspace.cases.delete(first, 1)
    assert [(own["id"], own["cases"]) for own in workspace.cases.tallies("status")] == [("unreviewed", 1)]


def test_pages_cover_every_case_once(workspace):
    workspace.cases.add(KeptCase(name=str(n), text=f"case {n}") for n in range(PAGE + 3))
    for query in "", "case":
        first = workspace.cases.page(query)
        rest = workspace.cases.page(query, before=first[-1].number)
        assert [entry.name for entry in first + rest] == [str(n) for n in reversed(range(PAGE + 3))]


def test_the_same_text_again_keeps_its_review(workspace):
    number = keep(workspace, TEXTS["theft"], review(["264"]))
    assert workspace.cases.add([KeptCase(name="copy", text=TEXTS["theft"] + "\n")]) == [(number, False)]
    assert workspace.cases.get(number).work.decided == ["264"]


def test_of_many_changes_to_one_revision_only_one_is_saved(workspace):
    number = keep(workspace, TEXTS["theft"])

    def save(article):
        with suppress(ConflictError):
            return Workspace(workspace.folder).cases.save(number, 0, review([article])).work.decided

    with ThreadPoolExecutor(6) as pool:
        [saved] = filter(None, pool.map(save, "123456"))
    assert workspace.cases.get(number).work.decided == saved
    with pytest.raises(ConflictError):
        workspace.cases.delete(number, 0)


def test_only_a_decision_dates_the_review(workspace):
    number = keep(workspace, TEXTS["theft"], replace(review(), hide=("门锁",)))
    assert list(workspace.training_rows()) == []
    reviewed = workspace.cases.save(number, 1, review(["264"])).work
    assert workspace.cases.save(number, 2, replace(reviewed, level="strict", reviewed_at="")).work.reviewed_at
    assert workspace.cases.get(number).work.reviewed_at == reviewed.reviewed_at


def test_a_deleted_case_leaves_no_word_on_the_disk_and_its_number_is_not_used_again(workspace):
    workspace.cases.add(KeptCase(name=str(n), text=f"{TEXTS['land']} {n}") for n in range(30))
    number = keep(workspace, "Zyxwvq 魑魅 " * 900, replace(review(["3"]), hide=("Zyxwvq",)), name="Zyxwvq.docx")
    workspace.cases.save(number, 1, review(["6"]))

    def traces():
        content = b"".join(file.read_bytes() for file in workspace.folder.rglob("*")).lower()
        return [word for word in ("yxwvq", "魑", "魅") if word.encode() in content]

    assert len(traces()) == 3
    workspace.cases.delete(number, 2)
    assert traces() == []
    assert keep(workspace, TEXTS["loan"]) > number
    with pytest.raises(GoneError):
        workspace.cases.get(number)
