import gzip
import importlib.util
import json
import subprocess
import sys

import pytest
from support import invented
from support.invented import write_rows

import subsumo
from subsumo.articles import METHODS

THEFT = "某日下午天气晴朗。被告人撬开门锁窃取现金。上述事实有证人证言证实。"
QUICK = [word for name, value in invented.QUICK.items() for word in (f"--{name.replace('_', '-')}", value)]


@pytest.fixture
def train(cli, tmp_path):
    cases = write_rows(tmp_path / "cases.jsonl", invented.cases())
    catalogue = write_rows(tmp_path / "articles.jsonl", invented.catalogue())
    return lambda *more: cli("articles", "train", cases, "--catalogue", catalogue, "-o", tmp_path / "m", *QUICK, *more)


def test_train_predict_evaluate(cli, train, tmp_path):
    trained = train("--method", "spam", "--widths", "2,3", "--fix-vectors", "--seed", 3, "--statute-version", "v1")
    assert (trained.code, trained.out) == (0, "")
    assert "Training the network" in trained.err
    model = subsumo.load(tmp_path / "m")
    assert (model.method, model.widths, model.tune_vectors, model.seed) == ("spam", (2, 3), False, 3)

    test = write_rows(tmp_path / "test.jsonl", invented.cases(20, seed=1))
    assert cli("articles", "predict", tmp_path / "m", test, "-o", tmp_path / "out.jsonl.gz").code == 0
    rows = [json.loads(line) for line in gzip.decompress((tmp_path / "out.jsonl.gz").read_bytes()).splitlines()]
    assert [row["id"] for row in rows] == [f"c{n}" for n in range(20)]
    assert list(rows[0]["articles"][0]) == ["id", "title", "probability"]
    assert cli("articles", "evaluate", tmp_path / "m", test, "--format", "json").rows[0]["micro_f1"] > 0.9


def test_every_setting_of_a_model_is_an_option_of_train():
    from subsumo.cli.commands.articles import train

    assert {name for method in METHODS.values() for name in method().get_params()} <= set(train.__annotations__)


@pytest.mark.parametrize("call", [("--method", "oracle"), ("--widths", "x"), ("--attention", "much"), ("--nope",)])
def test_a_bad_call_exits_with_2(train, call):
    assert train(*call).code == 2


def test_a_missing_extra_is_named(train, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    outcome = train()
    assert outcome.code == 1
    assert 'pip install ".[train]"' in outcome.err


def test_predict_keeps_a_row_for_each_case_and_counts_the_skipped(cli, model_folder, tmp_path):
    cases = write_rows(tmp_path / "a.jsonl", [{"id": 1, "text": ""}, {"id": "二", "text": THEFT}])
    outcome = cli("articles", "predict", model_folder, cases, "--all")
    blank, theft = outcome.rows
    assert (outcome.code, blank) == (0, {"id": 1, "articles": [], "warnings": ["No text."]})
    assert [(a["id"] == "264", a["chosen"]) for a in theft["articles"]] == [(True, True)] + [(False, False)] * 4
    assert "Skipped 1 of 2" in outcome.err


def test_a_bad_row_loses_neither_the_earlier_file_nor_the_rows_before_it(cli, model_folder, tmp_path):
    cases, out = write_rows(tmp_path / "a.jsonl", [{"id": 1, "text": THEFT}, {"id": 2}]), tmp_path / "out.jsonl"
    out.write_text("earlier")
    outcome = cli("articles", "predict", model_folder, cases, "-o", out)
    assert outcome.code == 1
    assert "a.jsonl, line 2" in outcome.err
    assert "out.jsonl.partial" in outcome.err
    assert out.read_text() == "earlier"
    assert json.loads((tmp_path / "out.jsonl.partial").read_bytes())["id"] == 1


def test_results_never_overwrite_their_input(cli, model_folder, tmp_path):
    cases = write_rows(tmp_path / "a.jsonl", [{"text": THEFT}])
    assert cli("articles", "predict", model_folder, cases, "-o", cases).code == 2
    assert THEFT in cases.read_text(encoding="utf-8")


def test_evaluate_reports_an_article_that_the_model_lacks(cli, model_folder, tmp_path):
    cases = write_rows(tmp_path / "a.jsonl", [{"text": THEFT, "articles": "264、999"}])
    outcome = cli("articles", "evaluate", model_folder, cases)
    assert outcome.code == 0
    assert "1 label of 1 article is not in the model's catalogue" in outcome.err
    assert all(part in " ".join(outcome.out.split()) for part in ("Micro-F1 0.667", "Jaccard 0.500", "999", "盗窃罪"))


def test_analyze_for_a_person_and_for_a_program(cli, model_folder, tmp_path):
    (tmp_path / "a.txt").write_text(THEFT, encoding="utf-8")
    shown = cli("analyze", tmp_path / "a.txt", "--model", model_folder).out
    assert all(part in shown for part in ("264", "盗窃罪", "%", "Toy 2020", "does not predict guilt"))
    [row] = cli("analyze", tmp_path / "a.txt", "--model", model_folder, "--format", "json").rows
    assert (row["id"], row["text"], row["statute_version"]) == (str(tmp_path / "a.txt"), THEFT, "Toy 2020")
    assert [article["id"] for article in row["articles"]] == ["264"]


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "No text"), (" \n\u3000", "No text"), ("The guards beat him in the cell.", "trained on Chinese")],
)
def test_analyze_guesses_nothing(cli, model_folder, tmp_path, text, message):
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    outcome = cli("analyze", tmp_path / "a.txt", "--model", model_folder)
    assert (outcome.code, outcome.out) == (1, "")
    assert "a.txt" in outcome.err
    assert message in outcome.err


def test_an_id_stays_text_in_the_terminal(cli, model_folder, tmp_path):
    cases = write_rows(tmp_path / "a.jsonl", [{"id": "[/red]\x1b[2J", "text": THEFT}])
    assert "[/red]\\x1b[2J" in cli("analyze", cases, "--model", model_folder).out


def test_help_imports_nothing_heavy():
    script = "import sys, subsumo.cli; assert not {'numpy', 'numba', 'rjieba'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
