"""Searching the kept precedents."""

from support.invented_judgments import EVENTS, STORY, criminal, strasbourg

from subsumo.records import DecidedCase, Suggestion
from subsumo.workspace.precedents import Filter, prepared

LOAN = "被告向原告借款五万元，到期未还。"


def test_an_older_law_counts_as_todays_and_a_deleted_case_is_not_found(workspace):
    given = [
        ("loan", LOAN, ("合同法:206",)),
        ("theft", criminal(), ()),
        ("beating", strasbourg(), ()),
        ("again", LOAN, ("1",)),
    ]
    added = workspace.precedents.add(prepared(DecidedCase(id=id_, text=text, articles=own)) for id_, text, own in given)
    assert added == [(1, True), (2, True), (3, True), (1, False)]
    chosen = [Suggestion(id="民法典:675", title="", probability=0.9, threshold=0.5, chosen=True)]

    def found(facts, **wanted):
        return [(case.id, case.shared) for _, case in workspace.precedents.closest(facts, chosen, Filter(**wanted), 5)]

    assert found(LOAN) == [("loan", ("合同法:206",)), ("theft", ())]
    assert found(STORY, articles=["民法典:675"]) == [("loan", ("合同法:206",))]
    assert (found(LOAN, charge="盗窃"), found(EVENTS)) == ([("theft", ())], [("beating", ())])
    assert found(STORY, case_types=["civil"]) == [("loan", ("合同法:206",))]
    workspace.precedents.delete(1)
    assert found(LOAN) == [("theft", ())]
