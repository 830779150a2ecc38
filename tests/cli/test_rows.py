"""Rows as JSON Lines, CSV and workbooks, and the encoding of what is read. All the cases are invented."""

import csv
import io
import json
import re
import sys
import tracemalloc
from pathlib import Path

import openpyxl
import pytest
import typer
from hypothesis import given
from hypothesis import strategies as st
from support import invented, invented_entities, invented_judgments

import subsumo
from subsumo.cli import app
from subsumo.errors import SubsumoWarning
from subsumo.formats.output import json_line
from subsumo.report import workbook
from subsumo.report.plain import plain
from subsumo.report.spreadsheet import Sheet

IDS = ["007", 110101199003077777, "1-2", "3E5"]
OBEYED = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202e]")


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cases = [case.to_dict() | {"id": id_} for id_, case in zip(IDS, invented.cases(4), strict=True)]
    invented.write_rows(Path("cases.jsonl"), cases)
    invented.write_rows(Path("articles.jsonl"), invented.catalogue())
    invented.write_rows(Path("corpus.jsonl"), invented_entities.corpus(documents=1))
    invented_entities.dump(Path("dump.xml.bz2"))


def cells_in(name):
    if name.endswith(".csv"):
        with Path(name).open(encoding="utf-8-sig", newline="") as stream:
            return list(csv.reader(stream))
    return list(map(list, openpyxl.load_workbook(name).active.values))


def written(rows):
    with workbook.open_workbook(stream := io.BytesIO()) as book:
        for row in rows:
            book.write(row)
    return openpyxl.load_workbook(stream)


@pytest.mark.parametrize("ending", [".csv", ".XLSX"])
@pytest.mark.parametrize(
    ("command", "header", "first"),
    [
        ("analyze cases.jsonl --model MODEL", "id articles headings", IDS),
        ("articles predict MODEL cases.jsonl", "id articles headings", IDS),
        ("articles evaluate MODEL cases.jsonl", "id title cases", list(invented.CHINESE)),
        ("ingest cases.jsonl", "id text articles", IDS),
        ("statute articles.jsonl", "id title text", list(invented.CHINESE)),
        ("entities predict legal-en corpus.jsonl", "id start end", [0]),
        ("entities convert corpus.jsonl", "id start end", [0]),
        ("entities evaluate corpus.jsonl corpus.jsonl", "level name tokens", ["nerc", "lkif", "yago"]),
        ("wikipedia dump.xml.bz2", "id start end", ["Northtown"]),
    ],
)
def test_a_command_writes_the_format_of_its_ending(cli, model_folder, command, header, first, ending):
    done = cli(*(model_folder if word == "MODEL" else word for word in command.split()), "-o", f"out{ending}")
    assert done.code == 0, done.err
    names, *rows = cells_in(f"out{ending}")
    assert names[:3] == header.split()
    assert list(dict.fromkeys(row[0] for row in rows)) == list(map(str, first))


@pytest.mark.parametrize("name", ["out.csv", "out.csv.gz", "out.xlsx"])
def test_cases_and_catalogues_read_back(cli, name):
    Path("judgment.txt").write_text(invented_judgments.criminal(), encoding="utf-8")
    inputs = "cases.jsonl", "judgment.txt"
    assert cli("ingest", *inputs, "-o", name).code == 0
    assert [(str(case.id), case.text, case.articles) for case in subsumo.read_cases(name)] == [
        (str(row["id"]), row["text"], tuple(row["articles"])) for row in cli("ingest", *inputs).rows
    ]
    article = subsumo.Article(
        id="民法典:675", title="还款", examples=("借款未还; 催讨", "逾期"), phrases=("借条", "欠款")
    )
    assert cli("statute", invented.write_rows(Path("one.jsonl"), [article]), "-o", name).code == 0
    assert subsumo.read_catalogue(name) == [article]


@pytest.mark.parametrize("name", ["out.xls", "out.ods", "out.xlsm", "out.tsv", "out.pdf"])
def test_no_file_is_given_an_ending_that_belies_it(cli, name):
    assert (cli("ingest", "cases.jsonl", "-o", name).code, list(Path().glob("out*"))) == (2, [])


def test_a_workbook_is_not_shown_on_a_terminal(cli, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    done = cli("ingest", "cases.jsonl", "--format", "xlsx")
    assert (done.code, done.out, "-o results.xlsx" in done.err) == (2, "", True)


def test_a_failure_leaves_a_workbook_of_the_rows_so_far(cli, model_folder):
    Path("bad.jsonl").write_text('{"id": "no text"}')
    assert cli("articles", "predict", model_folder, "cases.jsonl", "bad.jsonl", "-o", "out.xlsx").code == 1
    Path("out.xlsx.partial").rename("kept.xlsx")
    assert ([row[0] for row in cells_in("kept.xlsx")[1:]], list(Path().glob("out*"))) == (list(map(str, IDS)), [])


@pytest.mark.parametrize("text", ["=1+1", "{=A1}", "007", "mailto:a@b.example", "<r><t>a</t></r>", "<r>&</r>", "a\nb"])
def test_a_workbook_keeps_text_as_text(text):
    [_, [cell, number]] = written([{"id": text, "score": 0.5}]).active.rows
    assert (cell.value, cell.data_type, cell.hyperlink, number.value) == (text, "s", None, 0.5)


@pytest.mark.parametrize("character", ["法", "𠮷"])
def test_text_too_long_for_excel_is_cut_aloud_and_stays_whole_in_csv(character):
    rows = [{"id": "a", "text": character * 40_000}]
    with pytest.warns(SubsumoWarning, match="1 cell.* The first is B2"):
        cell = written(rows).active["B2"].value
    assert (cell.endswith("[cut: too long for a cell]"), len(cell.encode("utf-16-le")) <= 2 * 32_767) == (True, True)
    Sheet(stream := io.StringIO()).write(rows[0])
    assert stream.getvalue().count(character) == 40_000


def test_rows_past_a_worksheet_go_on_in_another(monkeypatch):
    monkeypatch.setattr(workbook, "_MOST_ROWS", 3)
    sheets = written({"id": n} for n in range(3))
    assert [[id_ for [id_] in sheet.values] for sheet in sheets] == [["id", "0", "1"], ["id", "2"]]


def test_a_workbook_does_not_hold_its_rows_in_memory():
    with Path("big.xlsx").open("wb") as stream, workbook.open_workbook(stream) as book:
        book.write({"text": "first"})
        tracemalloc.start()
        for n in range(500):
            book.write({"text": f"{n:010000}"})
        held, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert held < 500_000


@pytest.mark.parametrize(
    ("value", "cell", "why"),
    [
        ("x;=1+1", "x;'=1+1", "Excel may part cells at semicolons"),
        ("x\n@SUM(A1)", "x\n'@SUM(A1)", "and then parts rows inside quotes"),
        ('x;"=1+1', "x;'\"=1+1", "a quote does not hide it"),
        (("=a", "-b"), "'=a; '-b", "each entry of a list"),
        ("a\x1b[2J\x9b\rb", "a\\x1b[2J\\x9b\\rb", "a terminal may show the file"),
        ("P1-1; a=b\r\nc", "P1-1; a=b\r\nc", "no cell starts with these"),
    ],
)
def test_a_csv_cell_stays_text(value, cell, why):
    Sheet(stream := io.StringIO(newline="")).write({"name": value})
    stream.seek(0)
    assert list(csv.reader(stream))[1] == [cell], why


@given(st.text("=+-@＝;,\"' \t\r\na\x1b\x9b\u202e\u2028", max_size=8))
def test_no_text_acts_in_any_output(text):
    Sheet(stream := io.StringIO(newline="")).write({"id": text, "text": text})
    for separator in ",;":
        rows = csv.reader(io.StringIO(stream.getvalue(), newline=""), delimiter=separator)
        assert not [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@＝"))]
    line = json_line({"id": text})
    assert (json.loads(line)["id"], len(line.splitlines())) == (text, 1)
    assert not OBEYED.search(stream.getvalue() + line + str(plain(text)))


@pytest.mark.parametrize("command", ["entities convert --format conll", "analyze --format html --model echr"])
def test_a_file_that_is_shown_on_a_terminal_has_no_escape_codes(cli, monkeypatch, command):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    text = invented_entities.annotated("The [Court|org] heard \x1b[2J him.")
    shown = cli(*command.split(), invented.write_rows(Path("a.jsonl"), [text])).out
    assert ("Court" in shown, "\x1b" in shown) == (True, False)


def test_every_command_that_reads_tables_or_corpora_takes_an_encoding():
    def lacking(command):
        names = {parameter.name for parameter in command.params}
        yield from [command.name] if names & {"text_column", "corpus", "files"} and "encoding" not in names else []
        for child in getattr(command, "commands", {}).values():
            yield from lacking(child)

    assert list(lacking(typer.main.get_command(app))) == []


@pytest.mark.parametrize(
    "command",
    ["ingest a.csv", "statute a.csv", "articles predict echr a.csv", "analyze a.csv --statute a.csv --format json"],
)
def test_the_encoding_is_used(cli, command):
    Path("a.csv").write_text("id,text,articles\nДело,The guards beat him in the cell.,3\n", encoding="koi8-r")
    assert cli(*command.split(), "--encoding", "koi8-r").rows[0]["id"] == "Дело"
    assert cli(*command.split(), "--encoding", "morse").code == 2
