import numpy as np
import pytest
from support import invented

import subsumo
from subsumo.articles.labels import Labels
from subsumo.articles.thresholds.operating_points import OperatingPoint, choose_operating_point, operating_points
from subsumo.errors import OptionError

UNSEEN = invented.cases(30, seed=1)


def calibrated(seed):
    rng = np.random.default_rng(seed)
    probabilities = rng.beta(0.3, 0.8, (4000, 5))
    return probabilities, rng.random(probabilities.shape) < probabilities


@pytest.mark.parametrize(("precision", "recall"), [(0.9, None), (0.6, None), (None, 0.95), (None, 0.3)])
def test_the_threshold_gives_the_figure_on_new_cases(precision, recall):
    probabilities, applied = calibrated(0)
    aim = choose_operating_point(
        operating_points(probabilities, Labels(applied, np.ones_like(applied))), precision, recall
    )
    probabilities, applied = calibrated(1)
    chosen = probabilities > aim.threshold
    reached = applied[chosen].mean() if precision else chosen[applied].mean()
    assert reached == pytest.approx(precision or recall, abs=0.025)


def test_an_unknown_label_is_neither_right_nor_wrong():
    applied = np.tile([True, False], (20, 1))
    assert {row.precision for row in operating_points(np.full((20, 2), 0.9), Labels(applied, applied))} == {1}


@pytest.mark.parametrize(
    ("precision", "recall", "message"),
    [(0.9, 0.9, "not both"), (90, None, "such as 0.9"), (None, float("nan"), "above 0"), (0.99, None, "0.8 or less")],
)
def test_what_cannot_be_given_is_refused(precision, recall, message):
    with pytest.raises(OptionError, match=message):
        choose_operating_point([OperatingPoint(0.5, 0.8, 0.7)], precision, recall)


def test_aiming_leaves_the_model_as_it_was_and_is_saved(model, tmp_path):
    before, aimed = model.predict(UNSEEN), model.aiming(recall=0.3)
    assert set(aimed.thresholds_) == {aimed.aim_.threshold}
    chosen = (model.predict_proba(UNSEEN) > aimed.aim_.threshold).sum(1)
    assert [len(articles) for articles in aimed.predict(UNSEEN)] == chosen.tolist()
    assert model.predict(UNSEEN) == before
    aimed.save(tmp_path / "aimed")
    assert subsumo.load(tmp_path / "aimed").aim_ == aimed.aim_


def test_the_commands_take_an_aim(cli, tmp_path):
    text = "被告人甲某酒后纠集多人在街头殴打乙某致轻伤，又砸坏其车辆，次日主动投案。"
    cases = invented.write_rows(tmp_path / "cases.jsonl", [{"id": 1, "text": text}])
    for command in (["articles", "predict", "prc-criminal"], ["analyze", "--format", "json"]):
        few, many = (cli(*command, cases, *aim) for aim in (["--precision", 0.97], ["--recall", 0.98]))
        assert len(few.rows[0]["articles"]) < len(many.rows[0]["articles"])
    assert "a recall of 0.98" in cli("articles", "predict", "prc-criminal", cases, "--recall", 0.98).err
    assert cli("analyze", cases, "--precision", 90).code == 2
