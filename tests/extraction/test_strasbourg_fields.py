"""The fields of Strasbourg judgments. Every judgment here is invented."""

import pytest
from support.invented_judgments import strasbourg

import subsumo

VIOLATION = "1. Holds that there has been a violation of Article 3 of the Convention;\n"
DAMAGE, COSTS = "non-pecuniary damage", "costs and expenses"


def ordering(sums):
    return subsumo.extract(strasbourg(holdings=f"{VIOLATION}2. Holds that the respondent State is to pay {sums}"))


def test_the_cover_the_findings_and_the_opinions():
    text = (
        strasbourg()
        .replace("NORTHLAND", "ICELAND AND NORWAY")
        .replace("no. 12345/99", "nos. 12345/99 and 678/01")
        .replace("Rights delivers", "Rights, sitting as a Grand Chamber, delivers")
        .replace("JUDGE B", "JUDGE BJöRK")
    )
    found = subsumo.extract(text)
    assert (found.number, found.applications, found.date) == ("12345/99", ("12345/99", "678/01"), "2005-05-03")
    assert (found.respondents, found.formation, found.outcome) == (("Iceland", "Norway"), "Grand Chamber", "violation")
    assert (found.violated, found.not_violated) == (("3",), ("P1-1",))
    assert found.opinions == ("DISSENTING OPINION OF JUDGE BJöRK",)


@pytest.mark.parametrize("note", ["This judgment was revised in a judgment of", "This version was rectified on"])
def test_a_later_revision_does_not_date_the_judgment(note):
    text = strasbourg().replace("STRASBOURG\n", f"{note} 9 June 2007\nSTRASBOURG\n")
    assert subsumo.extract(text).date == subsumo.courts.read_judgment(text).date == "2005-05-03"


@pytest.mark.parametrize(
    ("holdings", "outcome"),
    [
        ("1. Holds that there has been no violation of Article 8 of the Convention.", "no_violation"),
        ("Decides to strike the application out of its list of cases.", "struck_out"),
        ("Declares the application inadmissible.", "inadmissible"),
        ("1. Holds that the respondent State is to pay EUR 900 for costs.", "just_satisfaction"),
    ],
)
def test_the_outcome(holdings, outcome):
    assert subsumo.extract(strasbourg(holdings=holdings)).outcome == outcome


@pytest.mark.parametrize(
    ("sums", "awards"),
    [
        (
            f"(i) EUR 5,000 (five thousand euros) for {DAMAGE}; (ii) EUR 1,200.50 in respect of {COSTS}.",
            [(5000, "EUR", DAMAGE), (1200.5, "EUR", COSTS)],
        ),
        (
            f"for {COSTS}, 4,000 (four thousand) pounds sterling, less 900 (nine hundred) French francs.",
            [(4000, "GBP", COSTS)],
        ),
        (f"EUR 100 to Mr A; and EUR 200 to Mr B, for {DAMAGE}.", [(100, "EUR", DAMAGE), (200, "EUR", DAMAGE)]),
        (f"for {COSTS}: (i) EUR 100 to Mr A; (ii) EUR 200 to Mr B.", [(100, "EUR", COSTS), (200, "EUR", COSTS)]),
        (f"EUR 900 for {COSTS}, EUR 400 of which is for Mr A.", [(900, "EUR", COSTS)]),
        (f"EUR 700 for pecuniary and {DAMAGE}.", [(700, "EUR", f"pecuniary damage; {DAMAGE}")]),
        ("30.000 Swiss francs.", [(30000, "CHF", None)]),
    ],
)
def test_each_award_has_its_currency_and_its_head(sums, awards):
    assert [(award.amount, award.currency, award.head) for award in ordering(sums).awards] == awards


def test_sums_in_an_appended_table_are_said_to_be_unread():
    assert ordering("the amounts indicated in the appended table.").unread == ("awards",)
