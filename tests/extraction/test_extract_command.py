"""`subsumo extract` and its outputs, and outcomes beside similar cases. Every judgment here is invented."""

import csv
import io
import json
from datetime import datetime

import openpyxl
import pytest
from support.invented_judgments import appeal, criminal, strasbourg

import subsumo

FORMULA = "=1+1<b>"


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "judgments").mkdir()
    texts = {"a": criminal(), "b": criminal().replace("\n", "\n\n"), "c": appeal(), "d": "一张便条，不是判决。"}
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    rows = [{"id": FORMULA, "text": strasbourg()}, {"id": FORMULA, "text": strasbourg().replace("12345", "54321")}]
    (folder / "e.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    return folder


def test_rows_flag_copies_and_have_ids_of_their_own(cli, folder):
    run = cli("extract", folder)
    first, copy, other, *strasbourg_rows = run.rows
    assert (run.code, copy["duplicate_of"], other["duplicate_of"]) == (0, first["id"], None)
    assert [row["id"] for row in strasbourg_rows] == [FORMULA, f"{FORMULA} (2)"]
    assert first == subsumo.extract(criminal(), id=first["id"]).to_dict()
    assert "d.txt: not a whole judgment" in run.err


def test_a_workbook_is_ready_to_use(cli, folder, tmp_path):
    assert cli("extract", folder, "-o", tmp_path / "out.xlsx").code == 0
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert book.sheetnames == ["cases", "defendants", "parties", "awards", "fees", "notes"]
    assert all(sheet.freeze_panes == "A2" and sheet.auto_filter.ref for sheet in book)
    sheets = {sheet.title: list(sheet.values) for sheet in book}
    case, defendant = (dict(zip(*sheets[name][:2], strict=True)) for name in ("cases", "defendants"))
    assert (case["date"], case["articles"]) == (datetime(2020, 6, 10), "264; 67")
    assert (defendant["id"], defendant["months"], defendant["fine"]) == (case["id"], 6, None)
    assert (book["awards"]["A2"].value, book["awards"]["A2"].data_type) == (FORMULA, "s")
    *explained, skipped = sheets.pop("notes")[1:]
    assert [row[:2] for row in explained] == [(name, column) for name, rows in sheets.items() for column in rows[0]]
    assert skipped[:3] == ("skipped", str(folder / "d.txt"), "not a whole judgment")


def test_a_csv_file_holds_one_table(cli, folder):
    rows = list(csv.DictReader(io.StringIO(cli("extract", folder, "--format", "csv", "--table", "awards").out[1:])))
    assert (len(rows), rows[0]["id"], rows[0]["amount"], rows[0]["currency"]) == (2, f"'{FORMULA}", "5000", "EUR")
    assert cli("extract", folder, "--table", "awards").code == 2


def test_the_page_counts_a_copy_once_and_has_both_languages(cli, folder):
    page = cli("extract", folder, "--format", "html").out
    assert all(words in page for words in ("盗窃罪", "某某省某某县人民法院", "By year", "按年份"))
    assert "<td>6–6</td><td>1</td>" in page
    assert 'src="http' not in page


def test_nothing_usable_is_an_error_and_an_input_is_never_replaced(cli, folder):
    assert cli("extract", folder / "d.txt").code == 1
    before = (folder / "e.jsonl").read_bytes()
    assert cli("extract", folder, "-o", folder / "e.jsonl").code != 0
    assert (folder / "e.jsonl").read_bytes() == before


def test_a_batch_gives_the_same_table(cli, folder, tmp_path):
    assert cli("batch", "extract", folder, "-o", tmp_path / "batch.csv", "--workers", 1, "--shard-size", 2).code == 0
    cli("extract", folder, "-o", tmp_path / "plain.csv")
    assert (tmp_path / "batch.csv").read_bytes() == (tmp_path / "plain.csv").read_bytes()


@pytest.mark.parametrize("ingested", [True, False], ids=["ingested", "whole"])
def test_a_similar_case_shows_its_outcome(cli, model_folder, tmp_path, ingested):
    cases, index, query = tmp_path / "cases.jsonl", tmp_path / "decided.index", tmp_path / "query.txt"
    cases.write_text(json.dumps({"id": 1, "text": criminal(), "articles": ["264"]}), encoding="utf-8")
    query.write_text("被告人撬开门锁，窃取现金。", encoding="utf-8")
    if ingested:
        cli("ingest", cases, "-o", cases := tmp_path / "facts.jsonl")
    assert cli("index", cases, "--model", model_folder, "-o", index).code == 0
    for format_ in "json", "text", "html":
        shown = cli("analyze", query, "--model", model_folder, "--precedents", index, "--format", format_).out
        assert "有期徒刑6个月" in shown, format_
