import csv
import io
import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.invented_judgments import BASIS, STORY

from subsumo import Case, Columns, Ingestion, read_cases
from subsumo.errors import InputError, LimitError

CASES = [
    Case(id="a", text='被告人说："我拿了"; 随后离开,\n次日被抓获。', articles=("25", "67")),
    Case(id="b", text="=1+1 被告人持木棍殴打被害人", articles=("205",)),
]
ROWS = [["id", "text", "articles"], ["a", CASES[0].text, "25、67"], ["b", CASES[1].text, 205.0]]
LAYOUTS = {
    "clean": ROWS,
    "a title": [["2020年案件一览表"], [], *ROWS],
    "empty rows": [ROWS[0], ["", "", ""], ROWS[1], [], ROWS[2], []],
    "other names": [["", " 编号", "基本案情 ", "Labels"], *(["", *row] for row in ROWS[1:])],
    "a repeated header": [*ROWS[:2], ROWS[0], ROWS[2]],
}


def write_csv(path, rows, separator=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    path.write_bytes(text.getvalue().encode(encoding))
    return path


def write_xlsx(path, rows):
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    for cell in (cell for row in workbook.active for cell in row if cell.data_type == "f"):
        cell.data_type = "s"
    workbook.save(path)
    return path


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("separator", "encoding"), [(",", "utf-8"), (";", "utf-8-sig"), ("\t", "utf-16"), (",", "gb18030")]
)
def test_a_table_however_it_was_saved(tmp_path, layout, separator, encoding):
    assert list(read_cases(write_csv(tmp_path / "a.csv", LAYOUTS[layout], separator, encoding))) == CASES


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_workbook(tmp_path, layout):
    assert list(read_cases(write_xlsx(tmp_path / "a.xlsx", LAYOUTS[layout]))) == CASES


@pytest.mark.parametrize("wrap", [lambda rows: rows, lambda rows: {"cases": rows}])
@pytest.mark.parametrize("indent", [None, 2])
def test_json_in_any_layout(tmp_path, wrap, indent):
    (tmp_path / "a.json").write_text(json.dumps(wrap([case.to_dict() for case in CASES] * 900), indent=indent))
    assert list(read_cases(tmp_path / "a.json")) == CASES * 900


def test_native_cail_rows(tmp_path):
    row = json.dumps({"fact": STORY, "meta": {"relevant_articles": [264, 264], "accusation": ["盗窃"]}})
    (tmp_path / "a.json").write_text(f"{row}\n{row}\n")
    assert [(case.text, case.articles) for case in read_cases(tmp_path / "a.json")] == [(STORY, ("264",))] * 2


def test_the_openlaw_export(tmp_path):
    cells = {
        "案号": "（2020）某01刑初1号",
        "法院": "某某县人民法院",
        "庭审程序说明": "现已审理终结。",
        "庭审过程": f"经审理查明:、{STORY[:9]}",
        "庭审过程2": STORY[9:],
        "法院意见": f"本院认为，事实清楚。、依照{BASIS}之规定，判决如下:",
        "判决结果": "被告人甲某犯盗窃罪。",
    }
    [case] = Ingestion().run(write_xlsx(tmp_path / "a.xlsx", [list(cells), list(cells.values())]))
    assert (case.id, case.court, case.articles) == (cells["案号"], cells["法院"], ("264", "67"))
    assert case.text == f"经审理查明:\n{STORY}"


def test_columns_with_unusual_names_are_listed_and_can_be_named(tmp_path):
    path = write_csv(tmp_path / "a.csv", [["ref", "story", "law"], *ROWS[1:]])
    with pytest.raises(InputError, match=r"ref, story, law\. Name it with --text-column"):
        list(read_cases(path))
    assert list(read_cases(path, columns=Columns(id="REF", text="story", articles="law"))) == CASES


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,facts,content,articles\n1,a,b,2", "facts and content could each be"),
        ("text,text,articles\na,b,2", 'two columns are named "text"'),
        ("text,articles\nfine,1\nhe came, and left,2", "line 3: 3 cells under a header of 2"),
        ('text,articles\nfine,1\n"never closed,2\nmore,3', "line 3: a quotation mark"),
    ],
)
def test_an_ambiguous_table_names_the_cause(tmp_path, content, message):
    (tmp_path / "a.csv").write_text(content)
    with pytest.raises(InputError, match=f"a.csv.*{message}"):
        list(read_cases(tmp_path / "a.csv"))


def test_a_stray_cell_far_away_is_refused(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active["A1"], workbook.active["XFD1000000"] = "text", "stray"
    workbook.save(tmp_path / "a.xlsx")
    with pytest.raises(LimitError, match="cells in a sheet"):
        list(read_cases(tmp_path / "a.xlsx"))


@given(st.lists(st.text('a法,;\t|"\r\n '), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_any_text_comes_back_from_csv(tmp_path_factory, texts, separator):
    texts = [f"x{text}" for text in texts]
    rows = [["text", "articles"], *([text, 1] for text in texts)]
    path = write_csv(tmp_path_factory.getbasetemp() / "any.csv", rows, separator, "utf-8-sig")
    assert [case.text for case in read_cases(path)] == texts
