"""The checks that every article model must pass."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
import sklearn.base
from sklearn.metrics import label_ranking_average_precision_score
from sklearn.model_selection import cross_val_score
from support import invented
from support.invented import QUICK

import subsumo
from subsumo import Article, Case, progress
from subsumo.articles import DPAM, METHODS, Joined
from subsumo.articles.domain_check import UNFAMILIAR
from subsumo.errors import InputError, LanguageError, ModelError, NoTextError, OptionError, SubsumoWarning

UNSEEN = invented.cases(30, seed=1)


@pytest.fixture(scope="module", params=METHODS)
def trained(request):
    model = invented.quick(METHODS[request.param])
    if model.method == "encoder":
        model.set_params(encoder=request.getfixturevalue("chinese_encoder"))
    return model.fit(invented.cases(), catalogue=invented.catalogue())


@pytest.fixture
def trainer(trained):
    if trained.method == "pop":
        pytest.skip("pop does not read the text")
    return trained


def test_it_learns_a_toy_set(trainer):
    true = [[article in case.articles for article in trainer.classes_] for case in UNSEEN]
    assert label_ranking_average_precision_score(true, trainer.predict_proba(UNSEEN)) > 0.9
    if trainer.method != "textcnn-mll":  # Its error orders a case's articles, and leaves open where to cut.
        assert trainer.score(UNSEEN) > (0.9 if trainer.weighs_words else 0.8)


def test_each_part_of_the_default_can_be_removed(model, model_folder):
    before = model.predict_proba(UNSEEN)
    ablated = model.ablate(UNSEEN)
    scores = ["network", "presence", "emphasis", "definitions", "centroid", "telltales"]
    assert list(ablated) == [*scores, "sliding threshold"]
    assert min(scores.micro_f1 for scores in ablated.values()) > 0.9
    assert len({scores.calibration_error for scores in ablated.values()}) > 4
    np.testing.assert_array_equal(model.predict_proba(UNSEEN), before)
    with pytest.raises(ModelError, match="after fit"):
        subsumo.load(model_folder).ablate(UNSEEN)


def test_batch_and_order_do_not_matter(trained):
    together = trained.predict_proba(UNSEEN)
    np.testing.assert_allclose(trained.predict_proba(UNSEEN[::-1])[::-1], together, atol=1e-12)
    np.testing.assert_allclose(np.vstack([trained.predict_proba([case]) for case in UNSEEN]), together, atol=1e-12)


def test_a_seed_repeats_and_another_differs(trained):
    def again(**options):
        model = sklearn.base.clone(trained).set_params(**options)
        return model.fit(invented.cases(), catalogue=invented.catalogue()).predict_proba(UNSEEN)

    np.testing.assert_array_equal(again(), trained.predict_proba(UNSEEN))
    assert not np.array_equal(again(seed=1), trained.predict_proba(UNSEEN))


def test_saving_round_trips(trained, tmp_path):
    trained.save(tmp_path / "model")
    loaded = subsumo.load(tmp_path / "model")
    assert (type(loaded), loaded.get_params()) == (type(trained), trained.get_params())
    np.testing.assert_array_equal(loaded.predict_proba(UNSEEN), trained.predict_proba(UNSEEN))


def test_saving_keeps_the_fingerprint(trained, tmp_path):
    trained.save(tmp_path / "model")
    assert subsumo.load(tmp_path / "model").fingerprint_ == trained.fingerprint_


def test_the_strongest_evidence_is_the_telling_sentence(trainer):
    text = "某日下午天气晴朗。被告人撬开门锁窃取现金。地点在某县某镇某村。案发后被告人主动投案自首。"
    telling = {"264": "被告人撬开门锁窃取现金。", "67": "案发后被告人主动投案自首。"}
    for article, found in trainer.explain(text, list(telling)).items():
        strongest = [sentence.text for sentence in found if sentence.weight == found[0].weight]
        assert telling[article] in strongest
        assert len(strongest) <= (2 if trainer.method == "ml-knn" else 1)  # Votes are whole numbers, and tie.


def test_an_article_past_its_threshold_is_chosen(trained):
    articles = [a for prediction in trained.suggest(UNSEEN, all_articles=True) for a in prediction.articles]
    assert all(a.chosen for a in articles if a.probability > a.threshold + 0.001)
    assert all(a.probability > 0.05 for a in articles if a.chosen)


def test_no_texts_give_no_rows(trained):
    assert trained.predict([]) == []
    assert trained.predict_proba([]).shape == (0, 5)


def test_unreadable_texts_get_no_articles(trained):
    texts = ["", " \n", "The applicant was held in the cell.", "。。。123"]
    predictions = list(trained.suggest(texts, all_articles=True))
    assert [type(p.refusal) for p in predictions] == [NoTextError, NoTextError, LanguageError, LanguageError]
    assert not any(prediction.articles for prediction in predictions)
    assert not trained.predict_proba(texts).any()


def test_threads_may_share_a_model(trained):
    with ThreadPoolExecutor(4) as pool:
        assert [row for [row] in pool.map(lambda case: trained.predict([case]), UNSEEN)] == trained.predict(UNSEEN)


@pytest.mark.parametrize(
    "options",
    [
        {"negatives": 5},
        {"attention": "added"},
        {"thresholds": "article"},
        {"thresholds": "linear"},
        {"widths": (3, 4, 5)},
    ],
    ids=str,
)
def test_dpam_learns_with_the_papers_settings(options):
    assert DPAM(**QUICK | options).fit(invented.cases(), catalogue=invented.catalogue()).score(UNSEEN) > 0.85


def test_english_with_validation_and_unlabelled_text():
    model = Joined(**QUICK, tune_vectors=True).fit(
        invented.cases(language="en"),
        catalogue=invented.catalogue("en"),
        validation=invented.cases(12, "en", seed=1),
        unlabelled=["The warders beat him in the cell."] * 3,
    )
    assert "warders" in model.vectoriser_.vocabulary.words
    assert (model.validation_["cases"], model.validation_["on"]) == (12, "validation cases")
    assert model.predict(["The town seized her land. She lives with her family."]) == [["P1-1"]]
    french = "Le requérant a été placé en détention et on a rejeté sa demande de mise en liberté."
    with pytest.raises(LanguageError, match="trained on English"):
        subsumo.analyze(french, model)


def test_it_works_in_scikit_learns_searches():
    cases = invented.cases()
    texts, labels = [case.text for case in cases], [list(case.articles) for case in cases]
    assert cross_val_score(DPAM(**QUICK), texts, labels, cv=2).min() > 0.7


def test_unknown_articles_are_not_learned_as_absent():
    def confidence(unknown):
        cases = [
            replace(case, articles=tuple(a for a in case.articles if a != "67"), unknown=unknown) if n % 4 else case
            for n, case in enumerate(invented.cases(160))
        ]
        model = Joined(**QUICK).fit(cases, catalogue=invented.catalogue())
        return model.predict_proba([case for case in UNSEEN if "67" in case.articles])[:, 1].mean()

    assert confidence(("67",)) > 0.8
    assert confidence(()) < 0.5


def test_a_batch_of_none_one_and_three_articles(model):
    texts = [
        "",
        invented.cases(1, seed=5)[0].text,
        "被告人伙同他人共同作案。被告人撬开门锁窃取现金。案发后被告人主动投案自首。",
    ]
    batch = list(model.suggest(texts))
    assert [len(prediction.articles) for prediction in batch] == [0, 1, 3]
    assert batch == [next(model.suggest([text])) for text in texts]


def test_the_last_line_of_a_million_characters_counts(model):
    filler = "某日下午天气晴朗。公安机关依法进行了调查。\n" * 46_000
    extensions = {"264": "被告人撬开门锁窃取现金。", "234": "被告人持木棍殴打被害人致轻伤。"}
    assert [found[0] for found in model.predict(filler + extension for extension in extensions.values())] == list(
        extensions
    )


def test_it_warns_of_a_text_in_known_words_that_lacks_what_all_its_cases_have():
    opening = "检察机关审查起诉以后，本院组成合议庭，公开开庭审理。公诉人出庭支持公诉，辩护律师到庭参加诉讼。"
    model = Joined(**QUICK).fit([replace(case, text=opening + case.text) for case in invented.cases()])
    facts = invented.cases()[1].text
    assert [p.warnings for p in model.suggest([opening + facts, facts * 2])] == [(), (UNFAMILIAR,)]


def test_it_warns_of_another_kind_of_case(model):
    assert subsumo.analyze("原告与被告签订房屋租赁合同，他人逾期未付租金。", model).warnings == (UNFAMILIAR,)
    assert subsumo.analyze(invented.cases()[0].text, model).warnings == ()


def test_rare_words_stay_out_of_the_model():
    cases = [replace(c, text=f"{c.text} Zorblat") if n < 4 else c for n, c in enumerate(invented.cases(200))]
    assert "zorblat" not in DPAM(**QUICK | {"epochs": 1}).fit(cases).vectoriser_.vocabulary.words


def test_blank_cases_and_foreign_labels_are_counted_aloud():
    cases = [*invented.cases(6), Case(id="x", text=" ", articles=("25",)), replace(UNSEEN[0], articles=("999",))]
    with pytest.warns(SubsumoWarning) as warned:
        model = Joined(**QUICK).fit(cases, catalogue=[*invented.catalogue(), Article(id="never")])
    assert [str(warning.message) for warning in warned] == [
        "Skipped 1 case with no text: x.",
        "Ignored 1 label of 1 article that the catalogue lacks: 999.",
    ]
    assert np.isfinite(model.predict_proba(UNSEEN)).all()


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Joined().predict(["甲"]), ModelError, "not trained"),
        (lambda: Joined().fit(UNSEEN[:3]), InputError, "at least 6 cases"),
        (lambda: Joined().fit(["甲"], [["1"], ["2"]]), InputError, "1 text and 2 lists"),
        (lambda: Joined().fit(UNSEEN, catalogue=[Article(id="a"), Article(id="b")]), InputError, "No case has"),
        (lambda: Joined(dropout=1).fit(UNSEEN), OptionError, "dropout is 1"),
        (lambda: Joined(core_articles=("1",)).fit(UNSEEN), OptionError, "core_articles"),
        (lambda: Joined(device="abacus").fit(UNSEEN), OptionError, "abacus"),
        (lambda: Joined().set_params(colour=1), OptionError, "no option colour"),
    ],
)
def test_bad_calls_are_explained(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_one_string_is_not_a_list_of_texts(model):
    with pytest.raises(InputError, match="list of texts"):
        model.predict("被告人撬开门锁窃取现金")


def test_an_interrupted_fit_leaves_the_model_as_it_was(model_folder):
    def listener(description, steps):
        def advance():
            if description == "Training the network":
                raise KeyboardInterrupt

        return advance

    model = subsumo.load(model_folder)
    before = model.predict(UNSEEN)
    with progress.reported_to(listener), pytest.raises(KeyboardInterrupt):
        model.fit(invented.cases(language="en"))
    assert model.predict(UNSEEN) == before


def test_prediction_imports_no_training_library(model_folder):
    script = (
        "import sys, subsumo; subsumo.analyze('被告人撬开门锁窃取现金', sys.argv[1]);"
        "assert not {'torch', 'gensim', 'sklearn'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script, model_folder]).returncode == 0
