import json
import subprocess
import sys
from pathlib import Path

import pytest

import subsumo
from subsumo.registry.loading import bundled_names

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", bundled_names())
def test_a_bundled_model_is_small_listed_and_credits_its_data(cli, name):
    folder = Path(subsumo.__file__).parent / "bundled" / name
    assert sum(path.stat().st_size for path in folder.iterdir()) <= 15_000_000
    assert "## Data" in (folder / "README.md").read_text(encoding="utf-8")
    model = subsumo.load(name)
    assert (model.min_texts if name == "legal-en" else model.training_["min_cases"]) >= 5
    assert name in cli("models").out


def test_the_readmes_example(cli):
    [row] = cli("analyze", ROOT / "examples/theft.txt", "--format", "json").rows
    assert (row["model"], row["warnings"]) == ("prc-criminal", [])
    assert {"264", "67", "65"} <= {article["id"] for article in row["articles"]}


@pytest.mark.parametrize(
    ("facts", "article"),
    [
        (
            "某日21时许，被告人甲某酒后驾驶小型轿车行驶至某路口时被民警查获。经鉴定，其血液中乙醇含量为180mg/100ml。",
            "133之一",
        ),
        ("被告人甲某驾驶货车超速行驶，撞倒行人乙某致其当场死亡。经交警部门认定，甲某负事故的全部责任。", "133"),
        ("被告人甲某以300元的价格向乙某贩卖甲基苯丙胺一小包，交易后被民警当场抓获。", "347"),
    ],
)
def test_prc_criminal_on_invented_facts(facts, article):
    offences = [a.id for a in subsumo.analyze(facts).articles if int(a.id.partition("之")[0]) > 101]
    assert offences[0] == article


def test_prc_criminal_warns_of_a_civil_suit():
    facts = "原告与被告签订房屋租赁合同。被告自第二年起拖欠租金，原告请求解除合同并判令被告支付违约金。"
    assert subsumo.analyze(facts).warnings


def test_evaluate_agrees_with_the_independent_scorer(cli, shared, tmp_path):
    cases, model = shared / "data/cases/criminal/test.jsonl.gz", subsumo.load("prc-criminal")
    (tmp_path / "ids.jsonl").write_text("".join(json.dumps({"id": id_}) + "\n" for id_ in model.classes_))
    cli("articles", "predict", "prc-criminal", cases, "-o", tmp_path / "out.jsonl")
    command = [
        shared / "tools/score.py",
        "articles",
        cases,
        tmp_path / "out.jsonl",
        "--catalogue",
        tmp_path / "ids.jsonl",
    ]
    theirs = json.loads(subprocess.run([sys.executable, "-B", *command], capture_output=True, check=True).stdout)
    [ours] = cli("articles", "evaluate", "prc-criminal", cases, "--format", "json").rows
    assert {name: round(ours[name], 3) for name in theirs} == theirs
