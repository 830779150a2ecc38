"""The runner of the papers' experiments, in its quick mode and on invented data."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from reproduce.lab import Lab, MissingError, Scale
from reproduce.pages import PAGES, write_page
from reproduce.verdicts import FAILS, HOLDS, UNTOLD, Difference
from scipy import stats
from support import invented
from support.invented import write_rows
from support.invented_entities import corpus, dump

ROOT = Path(__file__).parents[1]


def invent(data):
    for folder in ("cases/toy", "entities/echr", "entities/echr-second-annotator", "judgments", "wikipedia"):
        (data / folder).mkdir(parents=True)
    write_rows(data / "cases/toy/train.jsonl", invented.cases(60))
    write_rows(data / "cases/toy/test.jsonl", invented.cases(20, seed=1))
    write_rows(data / "cases/toy/articles.jsonl", invented.catalogue())
    write_rows(data / "cases/toy/examples.jsonl", invented.written_catalogue()[:-1])
    write_rows(data / "entities/echr/all.jsonl", corpus())
    write_rows(data / "entities/echr-second-annotator/all.jsonl", corpus()[:2])
    texts = [{"id": f"Page {n}", "text": document.text} for n, document in enumerate(corpus(documents=6, seed=1))]
    write_rows(data / "judgments/echr-0.jsonl", texts)
    write_rows(data / "wikipedia/plain.jsonl", [*texts, {"id": "Court of Cassation", "text": "It is a court."}])
    dump(data / "wikipedia/pages.xml.bz2")
    return data


def reproduce(*arguments):
    command = [sys.executable, ROOT / "benchmarks/reproduce", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_everything_runs_and_a_rerun_does_only_what_is_missing(tmp_path):
    data, out = invent(tmp_path / "data"), tmp_path / "out"
    arguments = data, "--quick", "--sets", "toy", "--large-sets", "toy", "--out", out, "--work", tmp_path / "work"
    first = reproduce(*arguments, "--jobs", "2")
    assert first.returncode == 0, first.stderr
    pages = {name: (out / f"{name}.md").read_text(encoding="utf-8") for name in PAGES}
    assert "| `toy` | 80 | 20 | 5 |" in pages["dpam"]
    assert "| DPAM with shuffled definitions over DPM |" in pages["dpam"]
    assert "| In-domain training beats Wikipedia" in pages["entities"]
    assert len(list(out.glob("*.png"))) == 8

    (out / "results/toy/bsvm-w12-s0.json").unlink()
    second = reproduce(*arguments)
    assert [line.partition(":")[0] for line in second.stderr.splitlines()] == ["toy/bsvm-w12-s0"]
    assert (out / "dpam.md").read_text(encoding="utf-8") == pages["dpam"]


def test_results_of_other_data_or_settings_are_not_reused(tmp_path):
    def result(data, size):
        lab = Lab(data, tmp_path / "results", tmp_path / "work", Scale())
        return lab.result("run", lambda _, size: {"double": 2 * size}, ["*.txt"], size=size)

    for name in "ab":
        (tmp_path / name).mkdir()
        (tmp_path / name / "cases.txt").write_text(name)
    assert [result(tmp_path / "a", 1), result(tmp_path / "a", 2)] == [{"double": 2}, {"double": 4}]
    assert result(None, 2) == json.loads((tmp_path / "results/run.json").read_bytes())["figures"]
    with pytest.raises(MissingError, match="has not been run"):
        result(None, 3)
    with pytest.raises(MissingError, match="other data"):
        result(tmp_path / "b", 2)


@pytest.mark.parametrize("name", PAGES)
def test_the_pages_are_what_the_stored_results_give(tmp_path, name):
    write_page(Lab(None, ROOT / "benchmarks/results", tmp_path, Scale()), name, tmp_path)
    written, kept = (folder / f"{name}.md" for folder in (tmp_path, ROOT / "docs/papers"))
    assert written.read_text(encoding="utf-8") == kept.read_text(encoding="utf-8")


def test_the_paired_test_is_students():
    first, second = [0.5, 0.6, 0.55, 0.7], [0.45, 0.62, 0.5, 0.6]
    ours, theirs = Difference.paired(first, second), stats.ttest_rel(first, second)
    assert ours.p == pytest.approx(theirs.pvalue)
    assert (ours.mean - ours.margin, ours.mean + ours.margin) == pytest.approx(theirs.confidence_interval())


@pytest.mark.parametrize(
    ("mean", "claimed", "verdict"),
    [(0.02, 0.05, HOLDS), (0.005, 0.05, FAILS), (0.005, 0.01, UNTOLD), (-0.005, 0, UNTOLD), (-0.02, 0, FAILS)],
)
def test_verdicts(mean, claimed, verdict):
    assert Difference(mean, margin=0.01, p=0.5).verdict(claimed) == verdict
