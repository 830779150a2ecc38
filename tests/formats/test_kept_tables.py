"""Tables as people keep them: side notes, merged cells, errors, hidden sheets. The cases are invented."""

import datetime

import openpyxl
import pytest
import xlsxwriter

from subsumo import Columns, read_cases, read_catalogue, read_documents
from subsumo.errors import InputError, SubsumoWarning
from subsumo.formats.readers import Reader

pytestmark = pytest.mark.filterwarnings("error")

THEFT, INJURY = "被告人甲某翻窗入室，窃取手机两部。", "被告人乙某挥拳击打丙某，致其轻伤。"
HEADER = ["编号", "案情", "法条"]
BOTH = [("a", THEFT, ("264", "67")), ("b", INJURY, ("234",))]


@pytest.fixture
def saved(tmp_path):
    def save(rows, merged=(), formats=None, corner=(1, 1), **hidden_sheets):
        workbook = openpyxl.Workbook()
        sheet = workbook.active
        for row, values in enumerate(rows, corner[0]):
            for column, value in enumerate(values, corner[1]):
                sheet.cell(row, column, value)
        for cells in merged:
            sheet.merge_cells(cells)
        for cell, number_format in (formats or {}).items():
            sheet[cell].number_format = number_format
        for state, hidden_rows in hidden_sheets.items():
            hidden = workbook.create_sheet(f"old {state}")
            hidden.sheet_state = state
            for values in hidden_rows:
                hidden.append(values)
        workbook.save(tmp_path / "a.xlsx")
        return tmp_path / "a.xlsx"

    return save


@pytest.fixture
def typed(tmp_path):
    def save(content):
        (tmp_path / "a.csv").write_text(content, encoding="utf-8")
        return tmp_path / "a.csv"

    return save


def cases(path):
    return [(case.id, case.text, case.articles) for case in read_cases(path)]


def test_a_table_at_c3_with_notes_beside_and_below(saved):
    rows = [HEADER, ["a", THEFT, "264、67", None, None, "待核"], ["b", INJURY, 234], [*[None] * 5, "周五前交"]]
    assert cases(saved(rows, corner=(3, 3))) == BOTH


@pytest.mark.parametrize("content", ["id,text,,\na,{},,待核\n,,,x\n", "id,text\na,{},,待核\n", ",,id,text\n,0,a,{}\n"])
def test_columns_with_no_name(typed, content):
    assert [(d.id, d.text) for d in read_documents(typed(content.format(THEFT)))] == [("a", THEFT)]


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("a.csv", "id,text\na,b"),
        ("a.jsonl", '# A note.\n{"id": "a", "text": "b"}'),
        ("a.json", '// A note.\n[{"id": "a", "text": "b"}]'),
    ],
)
def test_rows_pasted_with_their_code_fence(name, rows):
    assert [(d.id, d.text) for d in Reader().documents_in(name, f"```csv\n{rows}\n```\n".encode())] == [("a", "b")]


def test_an_unset_option_is_no_name():
    assert Columns().matching("text", ["", " ", "*", "facts"]) == ["facts"]


@pytest.mark.parametrize("content", ["id,text,,\na,He came, and left,\n", "text,articles,\nHe came,6,13\n"])
def test_a_cell_that_may_be_the_rest_of_its_neighbour_is_named(typed, content):
    with pytest.warns(SubsumoWarning, match="line 2: passed over a cell"):
        assert [document.text for document in read_documents(typed(content))] == ["He came"]


@pytest.mark.parametrize(
    ("rows", "merged"),
    [
        ([HEADER, ["a", THEFT, 264], [None, None, 67], ["b", INJURY, 234]], ["A2:A3", "B2:B3"]),
        ([HEADER, ["a", THEFT, 264], [None, None, 67], ["b", INJURY, 234]], ["B2:B3"]),
        ([HEADER, ["a", THEFT, 264, 67], ["b", INJURY, 234]], ["C1:D1"]),
        ([HEADER, [None, None, "主", "次"], ["a", THEFT, 264, 67], ["b", INJURY, 234]], ["A1:A2", "B1:B2", "C1:D1"]),
        ([["案件一览"], HEADER, ["a", THEFT, "264,67"], ["b", INJURY, 234]], ["A1:C1", "C4:C900", "A4:A5"]),
    ],
    ids=["id and text", "text alone", "a header over two columns", "a header of two rows", "a title, and empty rows"],
)
def test_a_merged_cell_stands_for_all_that_it_covers(saved, rows, merged):
    assert cases(saved(rows, merged)) == BOTH


def test_a_label_merged_over_two_cases_is_of_both(saved):
    path = saved([HEADER, ["a", THEFT, 67264], ["b", INJURY]], ["C2:C3"], {"C2": "#,##0"})
    assert [articles for *_, articles in cases(path)] == [("67", "264")] * 2


def test_a_catalogue_with_an_example_a_row(saved):
    rows = [["id", "title", "examples"], ["第264条", "盗窃罪", "扒窃钱包"], [None, None, "偷走电动车"]]
    [article] = read_catalogue(saved(rows, ["A2:A3", "B2:B3"]))
    assert (article.id, article.title, article.examples) == ("264", "盗窃罪", ("扒窃钱包", "偷走电动车"))


def test_merged_cells_saved_as_csv(typed):
    with pytest.warns(SubsumoWarning, match="line 3: articles with no id and no text"):
        assert cases(typed(f"编号,案情,法条\na,{THEFT},264\n,,67\nb,{INJURY},234\n")) == BOTH


@pytest.mark.parametrize(
    ("number", "number_format", "articles"),
    [(67264, "#,##0", ("67", "264")), (25263264, "#,##0_ ", ("25", "263", "264")), (1064, "#,##0", ("1064",))],
)
def test_a_number_that_excel_made_of_a_list(saved, number, number_format, articles):
    path = saved([HEADER, [1234, THEFT, number]], formats={"A2": number_format, "C2": number_format})
    assert cases(path) == [("1234", THEFT, articles)]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (["a", THEFT, "#N/A"], 'in "法条", cell C2 shows #N/A'),
        (["a", "#REF!", 264], "cell B2 shows #REF!"),
        (["a", THEFT, "=VLOOKUP(A2,E:F,2)"], "cell C2 has a formula and no stored value"),
        ([None, "=E1", "=F1"], "cell B2 has a formula"),
        (["a", THEFT, 67264], "67264 could mean several things"),
        (["a", THEFT, datetime.date(2024, 6, 1)], "2024-06-01 is a date"),
    ],
)
def test_a_cell_that_cannot_be_read_is_named_and_the_rest_are_read(saved, row, message):
    errors = []
    read = Reader(on_error=errors.append).cases(saved([HEADER, row, ["b", INJURY, 234]]))
    assert [case.id for case in read] == ["b"]
    assert len(errors) == 1 and "row 2" in str(errors[0]) and message in str(errors[0])


def test_an_error_in_a_csv_and_in_a_column_that_is_not_needed(typed):
    path = typed(f"id,text,articles,court\na,{THEFT},#VALUE!,#N/A\n")
    assert [document.text for document in read_documents(path)] == [THEFT]
    with pytest.raises(InputError, match="cell C2 shows #VALUE!"):
        cases(path)


def test_formulas_with_and_without_their_values(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        for row, values in enumerate([HEADER, ["a", THEFT], ["b", INJURY]]):
            sheet.write_row(row, 0, values)
        sheet.write_formula("C2", "=200+64", value=264)
        sheet.write_formula("C3", "=200+34")
    read = read_cases(tmp_path / "a.xlsx")
    assert next(read).articles == ("264",)
    with pytest.raises(InputError, match="cell C3 has a formula and no stored value"):
        next(read)


def test_hidden_sheets_are_counted_aloud(saved):
    old = [HEADER, ["x", INJURY, 1]]
    with pytest.warns(SubsumoWarning, match="hidden sheets, 2 in all: old hidden, old veryHidden"):
        assert cases(saved([HEADER, ["a", THEFT, "264 67"]], hidden=old, veryHidden=old)) == BOTH[:1]


@pytest.mark.parametrize("cell", ["Z1048576", "XFD1048576"])
def test_a_formatted_empty_cell_far_away(saved, cell):
    assert cases(saved([HEADER, ["a", THEFT, "264 67"]], formats={cell: "0.00"})) == BOTH[:1]


@pytest.mark.parametrize(
    ("text", "is_table"),
    [
        (f"id\ttext\r\na\t{THEFT}\r\nb\t{INJURY}\r\n", True),
        (f'一览表\t\t\r\n\t\t\r\n编号\t案情\t法条\r\na\t"{THEFT}"\t264\r\nb\t{INJURY}\t234\r\n', True),
        (f"刑事判决书\r\n事实\t3\r\n\t{THEFT}\r\n", False),
        ("FACTS\r\n1.\tThe applicant was born in 1970.\r\n", False),
    ],
)
def test_excels_unicode_text(text, is_table):
    content = text.encode("utf-16")
    documents = Reader().documents_in("a.txt", content)
    assert [document.text for document in documents] == ([THEFT, INJURY] if is_table else [text])
