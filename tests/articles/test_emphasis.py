"""Evidence in Strasbourg cases. Every text here is invented."""

import copy
import runpy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.invented_judgments import strasbourg

import subsumo
from subsumo import courts
from subsumo.articles.emphasis import emphasised
from subsumo.courts.echr.relevance.paragraphs import numbered_paragraphs
from subsumo.courts.facts import Facts

references = runpy.run_path(str(Path(__file__).parents[2] / "scripts/bundling/references.py"))

BEATEN = "Police officers beat the applicant."
REPORT = (
    f"The medical expert issued a written report, which read as follows. {BEATEN} "
    + "The report noted that he had been examined during the period concerned, and stated what had been found. " * 8
)
PARAGRAPHS = ["The applicant took the bus to the market."] * 12
PARAGRAPHS[1], PARAGRAPHS[9] = BEATEN, REPORT


def numbered(paragraphs, style="{}. {}\n", first=5):
    return "".join(style.format(number, text) for number, text in enumerate(paragraphs, first))


def factors(text, jurisdiction="echr"):
    starts = np.arange(len(text))
    return emphasised(np.ones((len(text), 1)), starts, Facts.whole(text), jurisdiction)[:, 0]


@pytest.mark.parametrize(
    "style", ["{}. {}\n", "{}.\xa0\xa0{}\r\n", "{}. {} ", "{}. {}", "{} . \xa0 \xa0 {} ", "{}. \xa0 \xa0 {} "]
)
def test_paragraphs_are_found_however_the_page_was_saved(style):
    paragraphs = ["The applicant lived in the area.", "He left in 2003.", "She stayed at the farm.", "They met again."]
    facts = Facts.whole(numbered(paragraphs, style))
    found = numbered_paragraphs(facts)
    assert list(found.values()) == [5, 6, 7, 8]
    for sentence, paragraph in zip(found, paragraphs, strict=True):
        start = facts.spans[sentence][0]
        assert 0 <= facts.source.index(paragraph) - start <= len("5 . _ _ ")


@pytest.mark.parametrize(
    ("text", "numbers", "reason"),
    [
        ("7. He left.\n1. The trial\n8. He came.\n2. The appeal\n9. He won.", [7, 8, 9], "headings"),
        ("7. It read:\n1. Pay.\n2. Go.\n8. He came.\n9. He won.", [7, 8, 9], "a quoted list"),
        ("7. He was 17. He left. 8. He came. 9. He won.", [7, 8, 9], "a sentence ends in a number"),
        ("7. He left.\n10. He came.\n11. He won.", [7, 10, 11], "paragraphs are left out"),
        ("He left.", [], "none"),
        ("", [], "no text"),
    ],
)
def test_other_numbers_open_no_paragraph(text, numbers, reason):
    assert list(numbered_paragraphs(Facts.whole(text)).values()) == numbers, reason


@given(st.lists(st.sampled_from(["", " ", "\n", "applicant", "He left.", "被告人。", "3 . ", REPORT]), min_size=10))
def test_any_text_gets_positive_factors(paragraphs):
    scaled = factors(numbered(paragraphs))
    assert np.isfinite(scaled).all()
    assert (scaled > 0).all()


@pytest.mark.parametrize(
    ("text", "jurisdiction"),
    [
        (numbered(PARAGRAPHS), "england"),
        (numbered(PARAGRAPHS).replace("applicant", "tenant"), "echr"),
        (numbered(PARAGRAPHS[:9]), "echr"),
        ("\n".join(PARAGRAPHS), "echr"),
    ],
    ids=["another jurisdiction", "no applicant", "short", "not numbered"],
)
def test_only_strasbourg_facts_are_touched(text, jurisdiction):
    assert (factors(text, jurisdiction) == 1).all()


def test_the_same_sentence_weighs_more_in_a_report_than_alone():
    text, model = numbered(PARAGRAPHS), subsumo.load("echr")
    alone = copy.copy(model)
    alone.coverage_ = replace(model.coverage_, jurisdiction="")
    weights, own = ({e.start: e.weight for e in m.explain(text, ["3"])["3"]} for m in (model, alone))
    in_report, early = text.rindex(BEATEN), text.index(f"6. {BEATEN}")
    assert weights[in_report] > weights.get(early, 0)
    assert weights[in_report] > own[in_report]
    assert 0 < factors(text)[early] < 1 < factors(text)[in_report]


@pytest.mark.parametrize(
    ("reasoning", "numbers"),
    [
        ("(see paragraph \xa0 7 above)", {7}),
        ("(see paragraphs 7, 9 and 12-14 above)", {7, 9, 12, 13, 14}),
        ("(see paragraphs 7 to 30 above)", set()),
        ("(see paragraph 7 below, and Doe, cited above)", set()),
        ("paragraphs " + "111, " * 500, set()),
    ],
)
def test_references_to_the_facts_are_read(reasoning, numbers):
    assert references["referred_to"](reasoning) == numbers


def test_the_sentences_of_a_cited_paragraph_are_labelled():
    text = strasbourg(numbered(PARAGRAPHS, first=20)).replace("THE LAW", "THE LAW\nSee paragraph 21 above.", 1)
    judgment = courts.read_judgment(text)
    flags = references["cited_sentences"](Facts(text, judgment.facts, judgment.fact_spans))
    cited = [text[start:end] for (start, end, _), flag in zip(judgment.fact_spans, flags, strict=True) if flag]
    assert cited == [f"21. {BEATEN}"]
