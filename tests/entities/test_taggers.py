import itertools
import json
import re
import subprocess
import sys
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from support.invented import write_rows
from support.invented_entities import ARTICLE, CHINESE, COURT, SENTENCES, annotated, corpus, tiny_encoder

import subsumo
from subsumo.embeddings import WordVectors
from subsumo.entities import CRF, KNN, MLP, Distilled, EncoderTagger, Ontology, compare, cross_validate
from subsumo.entities.examples import Examples
from subsumo.entities.neural import base
from subsumo.entities.neural.gazetteer import ClassGazetteer
from subsumo.entities.neural.tags import best_entities, marginals
from subsumo.entities.ontology.names import head_name
from subsumo.entities.ontology.scheme import Scheme
from subsumo.entities.tokens import lines_of
from subsumo.errors import ModelError, OptionError, SubsumoWarning
from subsumo.registry.loading import load_tagger

QUICK = {"width": 16, "epochs": 12, "learning_rate": 0.02}
KINDS = ["taught", "untaught", "encoder", "mlp", "mlp on vectors", "crf", "knn"]
TEXTS = [document.text for document in corpus(seed=1)]


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    return tiny_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="module", params=KINDS)
def recipe(request, encoder):
    words = sorted({word for text in TEXTS for line in lines_of(text, 0, placeholders=False) for word in line.words})
    vectors = WordVectors(words, np.random.default_rng(0).normal(size=(len(words), 8)).astype(np.float32))
    return {
        "taught": (Distilled(encoder=encoder, **QUICK), {"unlabelled": TEXTS}),
        "untaught": (Distilled(encoder="none", **QUICK), {}),
        "encoder": (EncoderTagger(encoder=encoder, **QUICK), {}),
        "mlp": (MLP(hidden=(32,), learning_rate=0.02), {}),
        "mlp on vectors": (MLP(hidden=(32, 32), learning_rate=0.02), {"embeddings": vectors}),
        "crf": (CRF(), {}),
        "knn": (KNN(), {}),
    }[request.param]


@pytest.fixture(scope="module")
def tagger(recipe):
    return clone(recipe[0]).fit(corpus(), **recipe[1])


def test_it_learns_a_toy_corpus_at_three_levels(tagger):
    assert [level.span_f1 for level in tagger.evaluate(corpus(seed=1)).levels] == [1, 1, 1]
    [[judge, article]] = tagger.predict(["It was the judge who relied on art. 5 of the Code that day."])
    assert article.text == "art. 5 of the Code"
    assert article.labels == {"nerc": "Document", "lkif": "Legal_Document", "yago": ARTICLE}
    assert 0.5 < judge.score <= 1


def test_batches_order_and_saving_change_nothing(tagger, tmp_path):
    texts = [*TEXTS, "", "The judge"]
    together = tagger.predict(texts)
    assert together == [tagger.predict([text])[0] for text in texts] == tagger.predict(texts[::-1])[::-1]
    tagger.save(tmp_path / "m")
    assert subsumo.load(tmp_path / "m").predict(texts) == together


def test_a_seed_repeats_and_probabilities_sum_to_one(tagger, recipe):
    [first], [second] = (
        t.predict_proba(["The judge left."]) for t in (tagger, tagger.clone().fit(corpus(), **recipe[1]))
    )
    assert first.shape == (4, len(tagger.classes_))
    assert np.array_equal(first, second)
    assert np.allclose(first.sum(1), 1, atol=1e-4)


def test_the_recall_bias_trades_precision_for_recall(tagger):
    text = "A judge of the Cassation read the Code to an applicant in the District on 5 May."
    fewer, more = (sum(len(m.text) for m in tagger.predict([text], recall_bias=bias)[0]) for bias in (-12, 12))
    assert fewer < more


PIECES = ["“𠮷” (the “Act”),\r\n", "the Court of Cassation", " ", "\u200b", "é", "e\u0301", "§ 1", "judge", ".", "\x85"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join))
def test_every_span_is_the_text_at_its_offsets(text):
    [entities] = load_tagger("legal-en").predict([text], recall_bias=3)
    assert all(
        m.text == text[m.start : m.end] and m.labels == Ontology.load().labels(m.labels["yago"]) for m in entities
    )
    assert all(first.end <= second.start for first, second in itertools.pairwise(entities))


def test_a_million_characters_are_tagged_to_the_end_in_bounded_memory():
    tagger, text = load_tagger("legal-en"), "it rained and " * 72_000 + "the Court of Cassation sat."
    tagger.predict(["The Court"])
    tracemalloc.start()
    [entities] = tagger.predict([text])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "Court of Cassation" in entities[-1].text
    assert peak < 60_000_000


def test_placeholders_and_real_text_are_one_word():
    [line], [same] = (
        lines_of(text, 0, placeholders=True)
        for text in ("Article 6 SECTION_REF , PARAGRAPH_REF : MONEY_EXP .", "Article 6 § 1, paragraph 12: EUR 5,000.")
    )
    assert line.words == same.words == ["Article", "6", "§", ",", "paragraph", ":", "$", "."]


@pytest.mark.parametrize(
    ("mention", "name"),
    [
        ("the Supreme Courts", "supreme court"),
        ("court of first instance", "court"),
        ("a violation of law", "violation of law"),
        ("settled case-law", "case law"),
        ("third parties", "party"),
        ("court fees", None),
        ("§", None),
    ],
)
def test_the_name_that_heads_a_mention(mention, name):
    assert head_name(mention, {"court", "supreme court", "law", "case law", "violation of law", "party"}) == name


def test_a_name_is_trusted_as_far_as_the_corpus_bears_it_out():
    naming = ClassGazetteer.learn(Examples.of(corpus(), Scheme.of(corpus()), 0), Ontology.load())
    judge, barrister, court = (naming.of(mention).trust for mention in ("lay judge", "a barrister", "District Court"))
    assert judge > barrister > court, "the corpus gives its courts another class than their name's"
    assert ClassGazetteer.from_arrays(naming.to_arrays()) == naming


def test_the_bundled_tagger_gives_a_mention_the_class_that_it_names():
    [entities] = subsumo.load("legal-en").predict(["The applicant's barrister appealed to the military court."])
    assert {"wordnet_barrister_109840963", "wordnet_military_court_108334087"} <= {m.labels["yago"] for m in entities}


def test_a_class_that_the_corpus_lacks_is_found_by_its_name():
    tagger = Distilled(encoder="none", **QUICK).fit(corpus())
    [entities] = tagger.predict(["Nothing was said with regard to the barristers."])
    assert [(m.text, m.labels["yago"]) for m in entities] == [("barristers", "wordnet_barrister_109840963")]


@pytest.mark.parametrize(
    "untrained", [Distilled(encoder="none", **QUICK), CRF(), KNN(), MLP(hidden=(32,), learning_rate=0.02)]
)
def test_a_flat_scheme_in_chinese_and_a_coarser_level(untrained):
    tagger = untrained.clone().fit(corpus(CHINESE))
    [chinese, english] = tagger.tag(["被告人甲某窃得手机一部。", TEXTS[0]])
    assert [(m.text, m.labels) for m in chinese.entities] == [("甲某", {"label": "人"}), ("手机一部", {"label": "物"})]
    assert (english.entities, english.warnings) == (
        (),
        ("The text is in English, and the tagger was trained on Chinese.",),
    )
    coarse = untrained.clone().set_params(level="nerc").fit(corpus())
    assert coarse.predict(["The District Court heard the applicant"])[0][0].labels == {"nerc": "Organization"}


def test_without_an_encoder_the_default_says_so_and_trains(monkeypatch, encoder, tmp_path):
    monkeypatch.setattr(base, "_FOR_ENGLISH", str(tmp_path))
    monkeypatch.setattr(base, "_FOR_OTHERS", encoder)
    for documents, why in (corpus(), "Cannot load"), (corpus(CHINESE), "does not suit this language"):
        with pytest.warns(SubsumoWarning, match=f"without a pretrained encoder.*{why}"):
            assert Distilled(**QUICK).fit(documents, unlabelled=TEXTS).score(documents) == 1
    with pytest.raises(ModelError, match="Cannot load the encoder"):
        Distilled(encoder=str(tmp_path)).fit(corpus())
    with pytest.raises(OptionError, match="does not use unlabelled"):
        KNN().fit(corpus(), unlabelled=TEXTS)


def test_the_encoder_reads_past_its_longest_input(encoder):
    tagger = EncoderTagger(encoder=encoder, **QUICK).fit(corpus())
    [entities] = tagger.predict(["Nothing was said. " * 60 + "The District Court heard the applicant in the spring."])
    assert entities[-1].text == "applicant"


def test_the_longer_of_nested_entities_is_learned_and_o_is_subsampled():
    outer = annotated("we saw that the [Court of Northtown|ORG] sat on a day in May")
    nested = replace(outer, entities=(replace(outer.entities[0], start=25, labels={"label": "LOC"}), *outer.entities))
    with pytest.warns(SubsumoWarning, match="1 entity overlaps"):
        examples = Examples.of([replace(nested, distant=True)], Scheme.of([nested]), 0)
    assert examples.labels.tolist() == [0] * 4 + [2] * 3 + [0] * 6
    assert sorted(examples.labels[examples.counted]) == [0, 0, 0, 2, 2, 2]


def test_the_best_path_and_the_marginals_against_all_paths():
    scores, names = np.random.default_rng(1).normal(size=(4, 9)).astype(np.float32), ["O", *"BIES", *"bies"]
    paths = [
        p
        for p in itertools.product(range(9), repeat=4)
        if re.fullmatch("(O|S|s|BI*E|bi*e)*", "".join(names[t] for t in p))
    ]
    weights = np.exp([scores[range(4), path].sum() for path in paths])
    expected = sum(weight * np.eye(9)[list(path)] for weight, path in zip(weights, paths, strict=True)) / weights.sum()
    twice, bounds = np.vstack([scores, scores]), np.array([0, 4, 8])
    assert np.allclose(marginals(twice, bounds), np.vstack([expected, expected]), atol=1e-5)
    best = ["O"] * 8
    for first, last, group in best_entities(twice, bounds):
        tags = "S" if last - first == 1 else "B" + "I" * (last - first - 2) + "E"
        best[first:last] = tags.lower() if group else tags
    assert best == [names[tag] for tag in paths[weights.argmax()]] * 2


def test_nearest_neighbours_share_the_votes_that_are_left():
    tagger = KNN().fit([annotated("a [b|X] c\na b d\na [b|Y] e\nf b c\ng [b|Y] h")])
    # One token matches all three words, and three match two: they share the two other votes.
    assert np.allclose(tagger.predict_proba(["a b c"])[0][1], [4 / 9, 3 / 9, 2 / 9])


def test_scores_on_a_case_worked_by_hand():
    [level] = compare([annotated("[a b|X] c [d|Y]")], [annotated("[a|X] b c [d|Y]")]).levels
    assert (level.accuracy, level.span_f1) == (0.75, 0.5)
    assert level.macro_f1 == pytest.approx((2 / 3 + 2 / 3 + 1) / 3)
    assert level.kappa == pytest.approx((0.75 - 5 / 16) / (1 - 5 / 16))


def test_the_perceptron_can_learn_distant_texts_first():
    wrong = [replace(d, distant=True) for d in corpus([s.replace(COURT, ARTICLE) for s in SENTENCES], documents=12)]

    def court(**options):
        tagger = MLP(hidden=(32,), learning_rate=0.02, **options).fit([*wrong, *corpus()])
        return tagger.predict(["The District Court heard the applicant in the spring."])[0][0].labels["yago"]

    assert (court(), court(distant_first=True)) == (ARTICLE, COURT)


def test_a_fold_never_sees_its_own_document():
    documents = [annotated(f"we saw [{name}|{name}] go\nwe saw it go", name) for name in ("A", "B", "C")]
    evaluation = cross_validate(KNN(), documents)
    assert [fold.levels[0].span_f1 for fold in evaluation.folds] == [0, 0, 0]


def test_the_commands(cli, tmp_path):
    gold, model = write_rows(tmp_path / "gold.jsonl", corpus()), tmp_path / "m"
    assert cli("entities", "convert", gold, "-o", tmp_path / "gold.conll").code == 0
    trained = cli("entities", "train", tmp_path / "gold.conll", "-o", model, "--method", "CRF", "--validation", gold)
    assert "exact-span F1 1.000" in trained.err
    [row, *_] = cli("entities", "predict", model, gold).rows
    assert list(row["entities"][0]) == ["start", "end", "text", "score", "labels"]
    assert (
        f"District\tB-{COURT}\nCourt\tI-{COURT}\n" in cli("entities", "predict", model, gold, "--format", "conll").out
    )
    assert "Public_Body" in cli("entities", "evaluate", model, gold).out
    [folded] = cli("entities", "evaluate", model, gold, "--leave-one-out", "--format", "json").rows
    [agreed] = cli("entities", "evaluate", tmp_path / "gold.conll", gold, "--format", "json").rows
    assert (len(folded["folds"]), [level["kappa"] for level in agreed["levels"]]) == (3, [1, 1, 1])
    assert cli("entities", "train", gold, "-o", model, "--method", "knn", "--hidden", "3").code == 2
    assert "marks entities" in cli("articles", "predict", model, gold).err


def test_every_setting_of_a_tagger_is_an_option_of_train():
    from subsumo.cli.commands.entities import train
    from subsumo.entities import METHODS

    assert {name for method in METHODS.values() for name in method().get_params()} <= set(train.__annotations__)


def test_the_bundled_tagger_needs_no_extra():
    script = (
        "import sys, subsumo; print(subsumo.load('legal-en').predict(['The applicant appealed.'])[0][0].text);"
        "assert not {'torch', 'transformers', 'gensim', 'textblob', 'pycrfsuite'} & set(sys.modules)"
    )
    assert (
        "applicant" in subprocess.run([sys.executable, "-c", script], capture_output=True, check=True, text=True).stdout
    )


def test_evaluate_agrees_with_the_independent_scorer(cli, shared, tmp_path):
    def scorer(*arguments):
        command = [sys.executable, "-B", shared / "tools/score_entities.py", *arguments]
        return subprocess.run(command, capture_output=True, check=True).stdout

    folder = shared / "data/entities/echr"
    cli("entities", "train", folder / "spain.conll", "-o", tmp_path / "m", "--method", "knn")
    (tmp_path / "text.jsonl").write_bytes(scorer("text", folder / "turkey.conll"))
    cli("entities", "predict", tmp_path / "m", tmp_path / "text.jsonl", "-o", tmp_path / "found.jsonl")
    [ours] = cli("entities", "evaluate", tmp_path / "m", folder / "turkey.conll", "--format", "json").rows
    theirs = json.loads(scorer("score", folder / "turkey.conll", tmp_path / "found.jsonl"))
    for level in ours["levels"]:
        assert {name: level[name] for name in theirs[level["level"]]} == pytest.approx(theirs[level["level"]])


def test_the_card_counts_one_class_in_the_singular(tmp_path):
    KNN().fit([annotated("The [judge|ROLE] rose.")]).save(tmp_path / "model")
    assert "entities of one learned class in" in (tmp_path / "model" / "README.md").read_text("utf-8")
