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
    assert sum(path.stat().st_size for path in folder.iterdir()) <= 25_000_000
    assert "## Data" in (folder / "README.md").read_text(encoding="utf-8")
    model = subsumo.load(name)
    assert (model.min_texts if name.startswith("legal-") else model.training_["min_cases"]) >= 5
    assert name in cli("models").out


def test_all_that_is_bundled_is_small():
    files = (Path(subsumo.__file__).parent / "bundled").glob("*/*")
    assert sum(path.stat().st_size for path in files) <= 80_000_000


def test_the_readmes_examples(cli):
    client, theft = cli("analyze", ROOT / "examples/client.txt", ROOT / "examples/theft.txt", "--format", "json").rows
    assert (client["model"], client["warnings"], theft["model"], theft["warnings"]) == ("prc-criminal", []) * 2
    assert client["articles"][0]["charges"][0]["name"] == "帮助信息网络犯罪活动罪"
    assert {"264", "67", "65"} <= {article["id"] for article in theft["articles"]}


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
