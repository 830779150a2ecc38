import csv
import io

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import invented
from support.invented_judgments import criminal, strasbourg

import subsumo
from subsumo.report import html, wording
from subsumo.report.spreadsheet import Sheet

HOSTILE = "<script>alert(1)</script>"
PARTS = ["The applicant", " was beaten by the police", ". ", "\n", "𠮷", HOSTILE, "&amp;", " Articles 5\nand 13", '"']


def page_of(*texts, **options):
    return lxml.html.fromstring("".join(html.analysis_report(subsumo.analyze(t, id=HOSTILE, **options) for t in texts)))


@given(st.lists(st.sampled_from(PARTS), max_size=10))
def test_the_report_shows_the_text_whole_and_marks_the_evidence(parts):
    text = "".join(["The guards beat him with the stick that they had. ", *parts])
    found, page = subsumo.analyze(text, "echr"), page_of(text, model="echr")
    assert [p.text_content() for p in page.find_class("text")[0]] == [line for line in text.split("\n") if line.strip()]
    lit = "".join(
        span.text for span in page.iterfind(".//*[@data-evidence]") if "0" in span.get("data-evidence").split()
    )
    assert lit == "".join(e.text for e in sorted(wording.support(found.articles[0]), key=lambda e: e.start))
    assert len(page.findall(".//*[@data-nerc]")) == len(found.entities)
    assert len(page.findall(".//script")) == 1


def test_the_report_is_one_file_with_every_case(cli, model_folder, index_file, tmp_path):
    rows = [{"id": "whole", "text": criminal(invented.facts("264"))}, {"id": "blank", "text": ""}]
    cases = invented.write_rows(tmp_path / "cases.jsonl", rows)
    cli("analyze", cases, "--model", model_folder, "--precedents", index_file, "-o", tmp_path / "report.html")
    page = lxml.html.parse(tmp_path / "report.html").getroot()
    whole, blank = page.find_class("analysis")
    assert page.get("lang") == "zh"
    assert [link for *_, link, _ in page.iterlinks()] == ["data:,"]
    assert len(whole.find_class("similar")[0].findall(".//li")) == 5
    assert "本院认为" in "".join(span.text for span in whole.find_class("aside"))
    assert "264" in whole.find_class("citations")[0].text_content()
    assert "No text." in blank.find_class("warning")[0].text_content()


def test_a_strasbourg_report_sets_the_courts_findings_beside_the_suggestions():
    cards = {card.get("data-id"): card.text_content() for card in page_of(strasbourg()).find_class("card")}
    assert "The court: violation" in cards["3"]
    assert "法院：认定未违反" in cards["P1-1"]


def test_article_scores_have_their_plots(cli, model_folder, tmp_path):
    wrong = [{"text": invented.facts("264"), "articles": ["234", HOSTILE]}] * 3
    cases = invented.write_rows(tmp_path / "cases.jsonl", [*invented.cases(30, seed=1), *wrong])
    page = lxml.html.fromstring(cli("articles", "evaluate", model_folder, cases, "--format", "html").out)
    frequency, calibration, confusions = page.iterfind(".//figure")
    assert (len(frequency.findall(".//circle")), len(calibration.findall(".//circle"))) == (5, 10)
    assert confusions.find(".//tr").text_content().split() == ["234", "→", "264", "3"]
    assert HOSTILE in page.find_class("scores")[0].text_content()


def test_entity_scores_have_their_plots_at_each_level(cli, tmp_path):
    corpus = tmp_path / "corpus.conll"
    corpus.write_text("The B-wordnet_applicant_109607280\napplicant I-wordnet_applicant_109607280\nleft O\n")
    page = lxml.html.fromstring(cli("entities", "evaluate", "legal-en", corpus, "--format", "html").out)
    assert [heading.text for heading in page.iterfind(".//h2")] == ["NERC", "LKIF", "YAGO"]
    assert (len(page.findall(".//figure")), len(page.findall(".//circle"))) == (9, 6)


@pytest.mark.parametrize("command", [["analyze", "--model"], ["articles", "predict"]])
def test_csv_has_a_row_a_case_and_reads_back(cli, model_folder, tmp_path, command):
    rows = [{"id": "=1+1", "text": invented.facts("67", "264")}, {"id": "a,\n“b”", "text": ""}]
    cli(*command, model_folder, invented.write_rows(tmp_path / "cases.jsonl", rows), "-o", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbfid,")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as stream:
        first, second = csv.DictReader(stream)
    assert (first["id"], sorted(first["articles"].split("; "))) == ("'=1+1", ["264", "67"])
    assert (second["id"], second["articles"], second["warnings"]) == ("a,\n“b”", "", "No text.")


@pytest.mark.parametrize("name", ["out.xls", "out.tsv", "out.html"])
def test_an_ending_that_cannot_be_written_is_refused(cli, model_folder, tmp_path, name):
    cases = invented.write_rows(tmp_path / "cases.jsonl", invented.cases(1))
    refused = cli("articles", "predict", model_folder, cases, "-o", tmp_path / name)
    assert (refused.code, list(tmp_path.glob("out*"))) == (2, [])


def test_all_gives_csv_a_column_an_article(cli, model, model_folder, tmp_path):
    cases = invented.write_rows(tmp_path / "cases.jsonl", invented.cases(1))
    [row] = csv.DictReader(cli("articles", "predict", model_folder, cases, "--all", "--format", "csv").out.splitlines())
    expected = model.predict_proba(invented.cases(1))[0]
    assert [float(row[f"p({article})"]) for article in model.classes_] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("cell", ["=A1", "+1", "-1", "@SUM(A1)", "\t=A1", " =A1", "＝A1"])
def test_no_cell_is_a_formula(cell):
    Sheet(stream := io.StringIO(newline="")).write({"name": cell})
    stream.seek(0)
    assert list(csv.reader(stream))[1] == [f"'{cell}"]
