"""The guides' commands run on the invented examples and give what the guides say, and the manual has no dead link."""

import csv
import json
import re
import shlex
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest
from python_calamine import CalamineWorkbook

ROOT = Path(__file__).parents[1]
GUIDES = ROOT / "docs/guides"
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), ROOT / "examples/README.md", ROOT / "law/README.md"])


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def commands(page):
    """The arguments of each `subsumo` command. Installs and other programs are left out."""
    lines = (shlex.split(line, comments=True) for block in blocks(page, "sh") for line in block.splitlines())
    return [words[1:] for words in lines if words[:1] == ["subsumo"]]


def modules_needed(arguments):
    if arguments[:2] == ["articles", "train"] and "--from" not in arguments:
        return ["torch", "gensim"]
    return ["distributed"] if arguments[0] == "batch" else []


@pytest.fixture
def follow(cli, tmp_path, monkeypatch):
    """Runs a guide's commands in a copy of the examples, and gives what each printed."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)

    def run(name):
        printed = {}
        for arguments in commands(GUIDES / name):
            if not all(map(find_spec, modules_needed(arguments))):
                continue
            # A server would never return. With --help it only checks that its options exist.
            done = cli(*arguments, *["--help"] * (arguments[0] == "serve"))
            assert done.code == 0, f"subsumo {shlex.join(arguments)}\n{done.err}"
            printed[" ".join(arguments)] = done.out + done.err
        return printed

    return run


def in_order(text, *parts):
    return re.search(".*".join(map(re.escape, parts)), text, re.DOTALL)


def test_the_lawyers_guide(follow):
    printed = follow("lawyer.md")
    assert in_order(printed["analyze examples/client.txt"], "287之二", "帮助信息网络犯罪活动罪", " 67 ")
    assert in_order(printed["analyze examples/loan.txt"], "民法典:675", "Near misses", "民法典:676", "民间借贷纠纷")
    assert in_order(printed["analyze examples/detention.txt"], " 5 ", "liberty", " 3 ", "torture")
    assert "kept 3, skipped 2" in printed["ingest examples/judgments --law 刑法 -o decided.jsonl"]
    similar = printed["analyze examples/theft.txt --precedents decided.index"]
    assert in_order(similar, "Similar case", "burglary", "有期徒刑10个月", "pickpocket", "assault")
    assert "burglary" in Path("report.html").read_text(encoding="utf-8")
    copy = Path("copy.txt").read_text(encoding="utf-8")
    assert "赵某1" in copy
    assert not re.search("赵青禾|1990年|柳树村", copy)


def test_the_researchers_guide(follow):
    follow("researcher.md")
    guide = (GUIDES / "researcher.md").read_text(encoding="utf-8")
    header, _, *shown = ([cell.strip() for cell in row.split("|")] for row in re.findall(r"(?m)^\|(.*)\|$", guide))
    with Path("defendants.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [[row[column] for column in header] for row in csv.DictReader(file)] == shown
    copies = [path.read_text(encoding="utf-8") for path in Path("copies").iterdir()]
    assert len(copies) == 5
    assert not re.search("赵青禾|沈若岚|Varnek|金项链", "".join(copies))
    assert "赵青禾" in Path("key.json").read_text(encoding="utf-8")

    named, shared = (CalamineWorkbook.from_path(name) for name in ("judgments.xlsx", "shareable.xlsx"))
    assert named.sheet_names == ["cases", "defendants", "parties", "awards", "fees", "notes"]
    sheets = (book.get_sheet_by_name("defendants", load_merged_cells=False) for book in (named, shared))
    before, after = (sheet.to_python()[1:] for sheet in sheets)
    assert [row[1] for row in after] == ["吴某1", "赵某1", "孙某1"]
    assert [row[2:] for row in after] == [row[2:] for row in before]


def test_the_engineers_guide(follow, capsys):
    for module in modules_needed(["articles", "train"]):
        pytest.importorskip(module, reason="needs the train extra")
    printed = follow("engineer.md")
    answer = printed["analyze examples/northland/new-case.txt --model my-model"]
    assert "Unlawful eviction" in answer
    assert "Repairs" in answer
    first = json.loads(Path("predictions.jsonl").read_text(encoding="utf-8").splitlines()[0])
    assert (first["id"], [article["id"] for article in first["articles"]]) == ("held-1", ["rent"])
    assert Path("analysed/_SUCCESS").exists() == bool(find_spec("distributed"))

    [program] = blocks(GUIDES / "engineer.md", "python")
    exec(program, {})
    assert capsys.readouterr().out.startswith("deposit ")


@pytest.mark.parametrize("english", ["README.md", "docs/guides/lawyer.md"])
def test_a_chinese_page_has_the_commands_of_its_english_one(english):
    chinese = (ROOT / english).with_suffix(".zh.md")
    assert blocks(chinese, "sh") == blocks(ROOT / english, "sh") != []


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them of the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_page_has_no_dead_link(page):
    dead = []
    for path, anchor in set(re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose(page))):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            dead.append(f"{path}#{anchor}")
    assert not dead
