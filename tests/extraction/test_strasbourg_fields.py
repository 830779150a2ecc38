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
    ("old", "new"),
    [
        ("STRASBOURG\n3 May", "STRASBOURG\n3 mai/May"),
        ("STRASBOURG\n3 May 2005", "STRASBOURG\n3 May"),
        ("FIRST SECTION", "FIRST SECTION, as it was before 1 November 2001"),
        ("CASE OF A", "CASE OF THE CLUB OF 21 DECEMBER 1989"),
    ],
)
def test_the_date_on_other_covers(old, new):
    found = subsumo.extract(strasbourg().replace(old, new).replace("on that date", "on 1 April 2005"))
    assert found.date == "2005-05-03"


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
        (f"EUR 900 for {COSTS}, as follows: (i) EUR 500 to A; (ii) EUR 400 to B.", [(900, "EUR", COSTS)]),
        (f"EUR 300 each, that is a total of EUR 600, for {DAMAGE}.", [(600, "EUR", DAMAGE)]),
        ("700 (seven hundred) Austrian schillings and 50 (fifty) groschen.", [(700.5, "ATS", None)]),
        ("700.50 (seven hundred) Swiss francs and 50 (fifty) centimes.", [(700.5, "CHF", None)]),
        ("30.000 Swiss francs.", [(30000, "CHF", None)]),
    ],
)
def test_each_award_has_its_currency_and_its_head(sums, awards):
    assert [(award.amount, award.currency, award.head) for award in ordering(sums).awards] == awards


@pytest.mark.parametrize(
    ("last_cells", "amounts", "unread"), [("2,500", [7500, 2500], ()), ("2,5001,000", [], ("awards",))]
)
def test_an_appended_table_is_read_only_where_each_row_has_one_sum(last_cells, amounts, unread):
    text = strasbourg(holdings=f"{VIOLATION}2. Holds that the State is to pay the amounts in the appended table.")
    table = f"APPENDIXAmount awarded for {DAMAGE} (in euros)111/1906/02/2019Mr A04/10/20187,500 222/1907/02/2019Mr B"
    found = subsumo.extract(text + table + last_cells)
    assert ([award.amount for award in found.awards], found.unread) == (amounts, unread)
