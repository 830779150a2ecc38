import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest
from support import invented
from support.invented_judgments import criminal

import subsumo
from subsumo import Case, Index
from subsumo.errors import DamagedIndexError, IndexTooNewError, InputError, PrecedentsError, SubsumoWarning
from subsumo.precedents.index import OTHER_CASES, OTHER_MODEL

THEFTS = [
    Case(id="shop", text="被告人在超市趁无人之机盗走手机。", articles=("264",)),
    Case(id="farm", text="某日下午天气晴朗。被告人深夜翻入农场羊圈，撬开门锁窃取山羊。", articles=("264",)),
    Case(id=7, text="被告人在火车站撬开门锁窃取现金。", articles=("264",)),
    Case(id="fight", text="被告人在农场羊圈旁持木棍殴打被害人致轻伤。", articles=("234",)),
]
GOATS = "被告人夜里进入农场，撬开门锁，从羊圈窃取山羊两只。"


@pytest.fixture
def index(model, tmp_path):
    index = Index(tmp_path / "a folder" / "案例 #1?.index")
    index.add(THEFTS, model)
    return index


def test_among_the_same_articles_the_closer_facts_come_first(index, model):
    assert [case.id for case in index.search(GOATS, model)] == ["farm", 7, "shop", "fight"]
    assert index.search("被告人在火车站候车室撬开门锁窃取行李。", model)[0].id == 7


def test_a_precedent_has_its_articles_those_shared_and_its_passage(index, model):
    first, *_, last = index.search(GOATS, model)
    assert (first.articles, first.shared, last.articles, last.shared) == (("264",), ("264",), ("234",), ())
    assert first.passage.text == THEFTS[1].text[first.passage.start : first.passage.end] == THEFTS[1].text[9:]
    assert 0 < last.score < first.score < 1


def test_a_case_finds_itself(index, model):
    for case in THEFTS:
        [found] = index.search(case.text, model, count=1)
        assert (found.id, found.score) == (case.id, pytest.approx(1, abs=0.05))


def test_adding_later_is_the_same_as_at_once(index, model, tmp_path):
    later, reader = Index(tmp_path / "later"), Index(tmp_path / "later")
    later.add(THEFTS[:1], model)
    assert len(reader.search(GOATS, model)) == 1
    assert later.add(THEFTS, model) == (3, 1, 0, 4)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: reader.search(GOATS, model), range(8))) == {index.search(GOATS, model)}


def test_replacing_and_skipping_are_said_aloud(index, model):
    with pytest.warns(SubsumoWarning) as said:
        added = index.add([replace(THEFTS[0], text=GOATS), Case(id="blank", text=" ", articles=())], model)
    assert [str(w.message) for w in said] == ["shop: replaces another text with the same id.", "blank: No text."]
    assert (added, index.search(GOATS, model)[0].id) == ((0, 1, 1, 4), "shop")


def test_searching_goes_on_while_cases_are_added(index, model):
    def cases():
        yield from (replace(case, text=case.text * 100) for case in invented.cases(300))
        assert len(Index(index.path).search(GOATS, model)) == 4

    assert index.add(cases(), model).cases == 304


def test_a_model_that_cannot_read_the_index_is_refused(cli, index, model):
    refused = cli("index", "--model", "echr", "-o", index.path)
    assert (refused.code, "cannot read the cases" in refused.err, index.fits(model)) == (1, True, True)


def test_of_a_labelled_judgment_only_the_facts_are_matched(index, model):
    index.add([Case(id="whole", text=criminal(GOATS), articles=("264",))], model)
    passages = [case.passage.text for case in index.search("被告人秘密窃取他人财物，其行为已构成盗窃罪。", model)]
    assert not any("本院认为" in passage for passage in passages)


def test_a_failure_changes_nothing(index, model, tmp_path):
    def failing():
        yield from invented.cases(300)
        raise InputError("a bad row")

    for target in (index, Index(tmp_path / "new")):
        with pytest.raises(InputError, match="a bad row"):
            target.add(failing(), model)
    assert (len(index), list(tmp_path.glob("new*"))) == (4, [])


def test_it_notices_another_model_and_is_brought_up_to_date(cli, index):
    analysis = subsumo.analyze(GOATS, "prc-criminal", precedents=index.path)
    assert OTHER_MODEL in analysis.warnings
    assert analysis.similar[0].id == "farm"
    assert "4 cases are read again" in cli("index", "--model", "prc-criminal", "-o", index.path).err
    assert OTHER_MODEL not in subsumo.analyze(GOATS, "prc-criminal", precedents=index.path).warnings


def test_an_index_in_another_language_gives_nothing_and_says_so(index):
    analysis = subsumo.analyze(invented.facts("3", language="en"), precedents=index)
    assert (analysis.similar, analysis.warnings[-1]) == ((), OTHER_CASES)


def test_a_civil_matter_is_told_that_the_index_holds_criminal_cases(index, model):
    loan = "朋友向我借了五万元，写了借条，到期后一直不还。"
    index.add([Case(id="attached", text="被告人殴打被害人致轻伤，应予赔偿。", articles=("234", "民法典:1179"))], model)
    analysis = subsumo.analyze(loan, "prc-civil", precedents=index, skip="tag")
    assert (analysis.similar, analysis.warnings) == ((), (OTHER_CASES,))
    with pytest.warns(SubsumoWarning, match="another kind of case"):
        assert index.search(loan, subsumo.load("prc-civil")) == ()
    index.add([Case(id="loan", text="被告人向朋友借了三万元，写了借条，到期不还。", articles=("合同法:206",))], model)
    assert subsumo.analyze(loan, "prc-civil", precedents=index, skip="tag").similar[0].id == "loan"


def test_articles_that_the_model_lacks_still_count(model, tmp_path):
    cases = [Case(id=n, text=f"被告人{what}", articles=(law,)) for n, (what, law) in enumerate(LAWS)]
    (index := Index(tmp_path / "index")).add(cases, model)
    assert [case.id for case in index.search("被告人拖欠房屋租金", model, 3)] == [0, 1, 2]


LAWS = [
    ("拖欠房屋租金", "合同法:226"),
    ("拖欠租金", "合同法:226"),
    ("不付", "合同法:226"),
    ("离婚分割房屋", "婚姻法:39"),
]


def test_the_commands(cli, model_folder, tmp_path):
    (tmp_path / "cases.csv").write_text(f"id;facts;articles;title;date\nfarm;{THEFTS[1].text};264;羊;2020-01-02\n")
    (tmp_path / "case.txt").write_text(criminal(GOATS), encoding="utf-8")
    assert "Added 1" in cli("index", tmp_path / "cases.csv", "--model", model_folder, "-o", tmp_path / "index").err
    more = cli("index", invented.write_rows(tmp_path / "more.jsonl", THEFTS[2:]), "-o", tmp_path / "index")
    assert "has 3 cases" in more.err
    command = "analyze", tmp_path / "case.txt", "--model", model_folder, "--precedents", tmp_path / "index"
    [row] = cli(*command, "--similar", 2, "--format", "json").rows
    assert [(c["id"], c["title"], c["date"]) for c in row["similar"]] == [("farm", "羊", "2020-01-02"), (7, "", "")]
    assert OTHER_MODEL not in row["warnings"]
    assert "Similar case" in cli(*command).out


def test_without_a_model_the_language_picks_one(cli, tmp_path):
    cli("index", invented.write_rows(tmp_path / "c.jsonl", invented.cases(6, "en")), "-o", tmp_path / "index")
    assert Index(tmp_path / "index").model_name == "echr"


@pytest.mark.parametrize(
    ("statement", "error"),
    [
        ("PRAGMA user_version = 99", IndexTooNewError),
        ("PRAGMA application_id = 1", PrecedentsError),
        ("DROP TABLE vectors", DamagedIndexError),
        ("DELETE FROM model", DamagedIndexError),
        ("DELETE FROM cases", DamagedIndexError),
        ("UPDATE cases SET json = '{'", DamagedIndexError),
        ("UPDATE vectors SET bag = x'ffffff7f0000'", DamagedIndexError),
        ("UPDATE vectors SET view = 'text'", DamagedIndexError),
    ],
)
def test_an_altered_index_is_named_for_what_it_is(index, model, statement, error):
    with closing(sqlite3.connect(index.path, isolation_level=None)) as connection:
        connection.execute(statement)
    with pytest.raises(error) as raised:
        index.search(GOATS, model)
    assert raised.type is error


def test_a_cut_or_foreign_file_is_refused_and_left_alone(index_file, model, tmp_path):
    cut, notes = shutil.copy(index_file, tmp_path / "cut"), tmp_path / "notes.txt"
    cut.write_bytes(cut.read_bytes()[:10_000])
    notes.write_text("my notes")
    with pytest.raises(DamagedIndexError):
        Index(cut).search(GOATS, model)
    with pytest.raises(PrecedentsError, match="is not an index"):
        Index(notes).add(THEFTS, model)
    with pytest.raises(PrecedentsError, match="does not exist"):
        Index(tmp_path / "none").search(GOATS, model)
    assert (notes.read_text(), (tmp_path / "none").exists()) == ("my notes", False)


def test_an_addition_outwaits_a_reader(index, model, monkeypatch):
    monkeypatch.setattr("subsumo.storage.sqlite._SECONDS_A_TRY", 0.001)
    with ThreadPoolExecutor(1) as pool:
        with closing(sqlite3.connect(index.path)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM cases").fetchall()
            adding = pool.submit(index.add, [Case(id="new", text=GOATS, articles=("264",))], model)
            with pytest.raises(TimeoutError):
                adding.result(0.5)
        assert adding.result() == (1, 0, 0, 5)


def test_hashing_during_a_write_keeps_the_writers_lock(index):
    before = index.sha256()
    other = "import sqlite3, sys; sqlite3.connect(sys.argv[1], 0).execute('BEGIN IMMEDIATE')"
    with closing(sqlite3.connect(index.path)) as writer:
        writer.execute("DELETE FROM vectors WHERE number = 1")
        assert index.sha256() == before
        assert b"locked" in subprocess.run([sys.executable, "-c", other, index.path], capture_output=True).stderr
        writer.commit()
    assert index.sha256() != before
