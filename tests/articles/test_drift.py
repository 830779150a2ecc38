"""Training on cases that have dates, or whose law changed. All the cases are invented."""

from dataclasses import replace

import numpy as np
import pytest
from support import invented

import subsumo
from subsumo import Article, Case
from subsumo.articles import POP, Joined
from subsumo.articles.drift.timeline import Timeline
from subsumo.articles.drift.year_effects import fit_if_useful
from subsumo.articles.ensemble.out_of_fold import folds_of
from subsumo.articles.labels import Labels
from subsumo.articles.thresholds.operating_points import (
    cautious_operating_points,
    choose_operating_point,
    operating_points,
)
from subsumo.articles.training_set import TrainingSet
from subsumo.errors import SubsumoWarning


def dated(count=360):
    return [replace(case, date=str(2000 + n % 20)) for n, case in enumerate(invented.cases(count))]


def test_a_date_or_a_year_is_read_and_kept(tmp_path):
    (path := tmp_path / "cases.csv").write_text("text,articles,Year\nHe was beaten.,3,2010\nHe was held.,5,\n")
    first, second = subsumo.read_cases(path)
    assert (first.to_dict()["date"], "date" in second.to_dict()) == ("2010", False)
    assert first == Case(id=first.id, text="He was beaten.", articles=["3"])


@pytest.mark.parametrize("cases", [dated(200), [replace(case, date="2020") for case in dated()], invented.cases(360)])
def test_few_cases_or_one_date_make_no_timeline(cases):
    assert Timeline.of(cases) is None


def test_the_last_fold_has_the_latest_cases_and_no_undated_one():
    cases = [*dated(), *invented.cases(30, seed=1)]
    folds = folds_of(TrainingSet.of(cases, invented.catalogue(), [], [], None), seed=0)
    years = np.array([int(case.date or 0) for case in cases])
    assert years[folds == 2].min() >= years[folds < 2].max()
    assert np.bincount(folds).tolist() == pytest.approx([135, 135, 120], abs=1)


def test_a_date_that_cannot_be_read_is_named():
    cases = [replace(case, date="last spring" * (n == 3)) for n, case in enumerate(invented.cases(20))]
    with pytest.warns(SubsumoWarning, match='1 case has a date.*c3: "last spring"'):
        POP().fit(cases)


def test_a_recall_holds_in_the_worst_period():
    rng, is_late = np.random.default_rng(0), np.arange(4000) >= 3000
    chances = rng.beta(0.3, 0.8, (4000, 5))
    labels = Labels(rng.random(chances.shape) < chances, np.ones(chances.shape, bool))
    stated = chances * np.where(is_late, 0.5, 1)[:, None]

    def late_recall(points):
        return (stated[is_late] > choose_operating_point(points, None, 0.9).threshold)[labels.applied[is_late]].mean()

    assert late_recall(operating_points(stated, labels)) < 0.87
    assert 0.9 < late_recall(cautious_operating_points(stated, labels, [~is_late, is_late])) < 0.94


def test_a_period_with_none_of_the_articles_sets_no_operating_point():
    """As where the early cases apply a repealed law, and the catalogue has today's."""
    chances, is_late = np.random.default_rng(0).random((400, 2)), np.arange(400) >= 200
    labels = Labels((chances > 0.5) & is_late[:, None], np.ones(chances.shape, bool))
    points = cautious_operating_points(chances, labels, [~is_late, is_late])
    assert points == cautious_operating_points(chances, labels, [is_late])
    assert choose_operating_point(points, None, 0.9).precision == 1
    assert cautious_operating_points(chances, labels, [~is_late]) == operating_points(chances, labels)


def test_years_that_tell_nothing_are_left_out():
    rng = np.random.default_rng(0)
    chances = rng.beta(0.3, 0.8, (900, 5))
    labels = Labels(rng.random(chances.shape) < chances, np.ones(chances.shape, bool))
    effects, shifted = fit_if_useful(rng.integers(2000, 2020, 900), chances, labels, np.arange(900) % 3)
    assert effects is None
    assert shifted is chances


def test_the_year_in_the_facts_decides_a_renumbered_article(tmp_path):
    pytest.importorskip("torch", reason="needs the train extra")

    def renumbered(case):
        """A year stands in too few cases to be a word of the model's."""
        year = 1950 + int(case.id[1:]) // 4
        articles = [*case.articles, "130" if year < 2000 else "144"]
        return replace(case, text=f"{year}年，{case.text}", articles=articles, date=str(year))

    catalogue = [*invented.catalogue(), Article(id="130"), Article(id="144")]
    model = Joined(**invented.QUICK | {"epochs": 2}, min_cases=8)
    model.fit(map(renumbered, invented.cases(360)), catalogue=catalogue).save(tmp_path / "model")
    assert (model.validation_["on"], model.validation_["cases"]) == ("of the latest cases, held out", 120)
    story = invented.facts("264")
    assert "network" in model.ablate(map(renumbered, invented.cases(6)))
    adapted = model.adapted([Case(id=1, text=invented.facts("234"), articles=["293"])])
    for own in subsumo.load(tmp_path / "model"), adapted:
        old, new = own.predict([f"1961年，{story}", f"2049年，{story}"])
        assert ({"130", "144"} & set(old), {"130", "144"} & set(new)) == ({"130"}, {"144"})
