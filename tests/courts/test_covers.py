"""A judgment's own number and date, among those of other documents. The judgments are invented."""

import pytest
from support.invented_judgments import criminal, strasbourg

from subsumo import read_documents
from subsumo.courts import read_judgment


@pytest.mark.parametrize(
    "opening",
    [
        "某某县人民检察院以某检刑诉（2020）31号起诉书指控被告人甲某犯盗窃罪。",
        "某检刑诉（2020）31号起诉书指控被告人甲某犯盗窃罪。",
        "被告人甲某曾被（2015）某0101刑初7号刑事判决书判处拘役。",
        "本院以（2020）某0101刑辖2号决定受理本案。",
        "某某市中级人民法院以（2020）某01刑辖2号决定将本案交由本院审理。",
        "某某市中级人民法院（2020）某01刑辖2号指定管辖决定书指定本院审理。",
        "根据（2020）某01刑辖2号决定，本院受理本案。",
    ],
)
def test_without_a_heading_no_number_is_taken(opening):
    judgment = read_judgment(opening + criminal().split("\n", 3)[3])
    assert (judgment.articles, judgment.number) == (("264", "67"), "")


@pytest.mark.parametrize(
    "note",
    [
        "This judgment was revised in accordance with Rule 80 of the Rules of Court in a judgment of 9 October 2007",
        "This version was rectified on 7 June 2006 under Rule 81 of the Rules of Court.",
        "This case was referred to the Grand Chamber, which delivered judgment in the case on 2 March 2007",
    ],
)
@pytest.mark.parametrize("cased", [str, str.upper])
def test_a_later_date_on_the_cover_is_not_the_judgments(note, cased):
    assert read_judgment(strasbourg().replace("STRASBOURG", f"{cased(note)}\nSTRASBOURG")).date == "2005-05-03"


@pytest.mark.filterwarnings("ignore:.*page header")
def test_a_real_judgment_that_was_revised(shared):
    [document] = read_documents(shared / "data/files/hudoc-docx/CASE OF CANG_Z AND OTHERS v. TURKEY.docx")
    assert read_judgment(document.text).date == "2016-04-26"
