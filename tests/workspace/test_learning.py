"""Which reviews train which model, and the versions that are kept."""

import shutil
import time

import pytest
from support import invented
from support.kept import keep, review

import subsumo
from subsumo.errors import InputError
from subsumo.workspace import learning
from subsumo.workspace.errors import WorkspaceError

FIRES = [
    f"被告人{name}某在{place}放火烧毁{thing}。地点在某县某镇某村。"
    for name, place, thing in zip("甲乙丙丁戊己", "东南西北前后", "房车船树草柴", strict=True)
]


def learn(workspace, model):
    learning.learn(list(workspace.cases.all(only_reviews=True)), {"toy": model}, workspace.models)


def test_of_exports_that_are_trained_on_together_the_latest_review_counts(workspace, tmp_path):
    def export(name):
        time.sleep(0.002)  # A review is dated to the millisecond.
        return invented.write_rows(tmp_path / name, workspace.training_rows())

    changed, withdrawn, _ = (keep(workspace, text, review(["264"])) for text in FIRES[:3])
    first = export("first.jsonl")
    workspace.cases.save(changed, 1, review(["234"], ["264"], shown=["264", "67"]))
    workspace.cases.save(withdrawn, 1, review())
    second, others = export("second.jsonl"), invented.write_rows(tmp_path / "others.jsonl", invented.cases(1) * 2)
    for files in (first, second, others), (others, second, first):
        read = [(case.text, case.articles, case.unknown) for case in subsumo.read_cases(*files)]
        assert read[2:] == [(FIRES[0], ("234",), ("67",)), (FIRES[2], ("264",), ())]


def test_a_case_that_was_reviewed_under_two_laws_trains_each_on_its_own_articles(workspace, model):
    civil = model.adapted([subsumo.Case(id=1, text=FIRES[0], articles=["民法典:1165"])])
    keep(workspace, FIRES[0], review(["114", "民法典:1165", "民法典:1184"], models=["civil", "toy"]))
    keep(workspace, FIRES[1], review(["264"], models=["no longer offered"]))
    found = learning.cases_by_model(workspace.cases.all(), {"toy": model, "civil": civil})
    assert {name: [case.articles for case in own] for name, own in found.items()} == {
        "civil": [("民法典:1165", "民法典:1184")],
        "toy": [("114",)],
    }


def test_no_case_is_scored_by_a_model_that_learned_from_it(workspace, model):
    # Each has an article of its own, which only a model that had seen it could give.
    for number, text in enumerate(FIRES):
        keep(workspace, text, review([f"90{number}"]))
    learn(workspace, model)
    [version] = workspace.models.versions()
    assert (version.after.cases, version.after.accepted, version.after.found) == (6, 6, 0)
    assert {"900", "905"} <= set(workspace.models.load(version.number).classes_)


def test_versions_stay_and_can_be_chosen_again(workspace, model):
    numbers = [keep(workspace, text, review(["114"])) for text in FIRES[:2]]
    with pytest.raises(InputError, match="at least 3"):
        learn(workspace, model)
    numbers += [keep(workspace, text, review(["114"])) for text in FIRES[2:]]
    learn(workspace, model)
    with pytest.raises(InputError, match="already learned"):
        learn(workspace, model)
    for number in numbers:
        workspace.cases.save(number, 1, review(["115"], ["114"]))
    learn(workspace, model)
    second, first = workspace.models.versions()
    assert (first.before.found, first.after.found, workspace.models.chosen()) == (0, 6, {"toy": second.number})
    assert "114" not in workspace.models.load(second.number).classes_
    workspace.models.choose("toy", first.number)
    assert "114" in subsumo.load(workspace.models.folder_of(workspace.models.chosen()["toy"])).predict(FIRES)[0]
    shutil.rmtree(workspace.models.folder_of(first.number))
    with pytest.raises(WorkspaceError, match="choose another"):
        workspace.models.load(first.number)
    workspace.models.delete(first.number)
    assert (workspace.models.chosen(), len(workspace.models.versions())) == ({}, 1)
