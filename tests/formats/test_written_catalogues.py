"""Summaries, examples and phrases in a catalogue, in each format. The entry is invented."""

import csv
import json

import openpyxl
import pytest

import subsumo

EXAMPLES, PHRASES = ("他趁人不备，拿走了手机。", "有人撬锁进屋；现金没了。"), ("扒窃", "顺手牵羊")
EXPECTED = subsumo.Article(id="264", title="盗窃罪", summary="偷东西。", examples=EXAMPLES, phrases=PHRASES)
ENGLISH, CHINESE = ["id", "title", "Summary", "examples", "phrases"], ["条号", "标题", "摘要", "示例", "关键词"]


def test_json_lines_come_back_as_they_were_written(tmp_path):
    (path := tmp_path / "law.jsonl").write_text(json.dumps(EXPECTED.to_dict()))
    assert subsumo.read_catalogue(path) == [EXPECTED]


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
@pytest.mark.parametrize(
    ("header", "examples", "phrases"),
    [
        (ENGLISH, "\n".join(EXAMPLES), "、".join(PHRASES)),
        (CHINESE, " | ".join(EXAMPLES), "; ".join(PHRASES)),
        (ENGLISH, str(list(EXAMPLES)), json.dumps(PHRASES)),
    ],
)
def test_a_cell_holds_several(tmp_path, ending, header, examples, phrases):
    path, rows = tmp_path / f"law.{ending}", [header, ["264", "盗窃罪", "偷东西。", examples, phrases]]
    if ending == "csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
    else:
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    assert subsumo.read_catalogue(path) == [EXPECTED]


def test_examples_in_one_file_join_the_wording_in_another(tmp_path):
    (tmp_path / "law.txt").write_text("中华人民共和国刑法\n第二百六十四条 虚构的条文。", encoding="utf-8")
    (tmp_path / "more.jsonl").write_text(json.dumps({"id": 264, "examples": EXAMPLES}))
    [article] = subsumo.read_catalogue(tmp_path / "law.txt", tmp_path / "more.jsonl")
    assert (article.text, article.examples) == ("虚构的条文。", EXAMPLES)
