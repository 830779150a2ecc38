"""Every text here is invented."""

import csv
import json

import openpyxl
import pytest
from support.clusters import rows_in
from support.invented_people import JUDGMENT, STRASBOURG
from support.word_files import paragraph, word, zipped

import subsumo


@pytest.fixture
def cases(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cases/张伟强").mkdir(parents=True)
    (tmp_path / "cases/张伟强/判决.txt").write_bytes(JUDGMENT.encode("gb18030"))
    (tmp_path / "cases/Vantorre.html").write_text(
        "".join(f"<p>{line}</p>" for line in STRASBOURG.splitlines()), "utf-8"
    )
    return tmp_path / "cases"


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_a_text_goes_to_the_terminal_with_the_warning_and_no_mapping_is_written(cli, cases, tmp_path):
    outcome = cli("anonymize", "cases/张伟强/判决.txt")
    assert outcome.out == subsumo.anonymize(JUDGMENT).text and "can miss a name" in outcome.err
    assert [path.name for path in tmp_path.iterdir()] == ["cases"]


def test_a_folder_gets_a_copy_of_each_file_under_a_name_without_names(cli, cases, tmp_path):
    (cases / "more.zip").write_bytes(zipped({"../../刘建军.docx": word(paragraph("被告人刘建军到案。"))}))
    assert cli("anonymize", "cases", "-o", "out").code == 0
    assert files_in(tmp_path / "out") == ["I.V..txt", "more.zip/刘某1.docx", "张某1/判决.txt"]


def test_two_people_with_one_pseudonym_do_not_share_a_file(cli, cases, tmp_path):
    for name in "张伟强", "张丽娟":
        (tmp_path / f"{name}.txt").write_text(f"被告人{name}到案。", "utf-8")
    cli("anonymize", "张伟强.txt", "张丽娟.txt", "-o", "out")
    assert files_in(tmp_path / "out") == ["张某1-2.txt", "张某1.txt"]


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_a_table_comes_back_with_its_columns_and_every_cell_is_read(cli, cases, tmp_path, ending):
    table = "姓名,出生日期,电话,金额,案情\n高兴,1985-01-02,13800000000,3000,高兴向刘建军借款未还。\n"
    (tmp_path / "clients.csv").write_text(table, "utf-8")
    cli("anonymize", "clients.csv", "-o", f"out.{ending}")
    if ending == "csv":
        header, row = csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    else:
        header, row = map(list, openpyxl.load_workbook(tmp_path / "out.xlsx").active.values)
    assert header == ["姓名", "出生日期", "电话", "金额", "案情"]
    assert row == ["高某1", "[出生日期1]", "[电话1]", "3000", "高某1向刘某1借款未还。"]


def test_the_function_the_command_and_the_batch_agree(cli, cases, tmp_path):
    given = [{"id": "张伟强案", "text": JUDGMENT}, {"id": 2, "text": STRASBOURG}]
    (tmp_path / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in given))
    options = "--level", "strict", "--hide", "轿车", "--keep", "Zielnowo"
    expected = [subsumo.anonymize(**row, level="strict", hide=["轿车"], keep=["Zielnowo"]).to_dict() for row in given]
    assert cli("anonymize", "rows.jsonl", *options).rows == json.loads(json.dumps(expected))
    assert cli("batch", "anonymize", "rows.jsonl", "-o", "shards", "--workers", 1, *options).code == 0
    assert rows_in(tmp_path / "shards") == cli("anonymize", "rows.jsonl", *options).out


def test_a_rows_other_fields_lose_their_names(cli, cases, tmp_path):
    row = {"id": 1, "text": JUDGMENT, "parties": [{"name": "张伟强", "phone": 13900000000}], "year": 2024}
    (tmp_path / "rows.jsonl").write_text(json.dumps(row))
    [copy] = cli("anonymize", "rows.jsonl").rows
    assert (copy["parties"], copy["year"]) == ([{"name": "张某1", "phone": "[电话2]"}], 2024)


def test_the_page_shows_every_replacement_in_place_and_text_stays_text(cli, cases, tmp_path):
    (tmp_path / "a.txt").write_text(JUDGMENT + "<script>alert(1)</script>", "utf-8")
    outcome = cli("anonymize", "a.txt", "--format", "html")
    assert outcome.out.count("<ins>") == len(subsumo.anonymize(JUDGMENT).replacements)
    assert "被害人<del>张丽娟</del><ins>张某2</ins>" in outcome.out and "<script>alert" not in outcome.out
    assert "do not share it" in outcome.out and "do not share it" in outcome.err


def test_a_key_and_lists_of_words_are_reused(cli, cases, tmp_path):
    (tmp_path / "hide.txt").write_bytes("\ufeff宏达\r\n\r\n".encode())
    first = cli("anonymize", "cases/张伟强/判决.txt", "--key", "key.json", "--hide-file", "hide.txt")
    (tmp_path / "later.txt").write_text("张丽娟申请执行。", "utf-8")
    assert "宏达" not in first.out and cli("anonymize", "later.txt", "--key", "key.json").out == "张某2申请执行。\n"
    assert (tmp_path / "key.json").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["cases", "-o", "out", "--key", "out/key.json"], "would be shared"),
        (["cases", "-o", "out.docx"], "exactly one .docx"),
        (["cases", "-o", "out.pdf"], ".pdf"),
        (["cases/Vantorre.html", "--key", "cases/张伟强/判决.txt"], "not a key"),
        (["cases/张伟强/判决.txt", "-o", "cases/张伟强/判决.txt"], "判决.txt"),
        (["cases", "-o", "cases"], "cases"),
        (["missing.txt", "-o", "out"], "missing.txt"),
    ],
)
def test_a_bad_call_changes_nothing(cli, cases, tmp_path, arguments, message):
    before = {name: (tmp_path / name).read_bytes() for name in files_in(tmp_path)}
    outcome = cli("anonymize", *arguments)
    assert outcome.code in (1, 2) and message in outcome.err
    assert {name: (tmp_path / name).read_bytes() for name in files_in(tmp_path)} == before
