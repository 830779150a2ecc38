import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import logit
from support import invented
from support.invented_judgments import STORY, criminal, strasbourg

import subsumo
from subsumo import courts
from subsumo.errors import InputError
from subsumo.pipeline.steps.choose import _near_misses
from subsumo.records import Suggestion
from subsumo.text import sentences, tokens

THEFT = "被告人撬开门锁窃取现金。"
PARTS = [
    THEFT,
    "案发后被告人主动投案自首",
    "𠮷",
    "。",
    "\n",
    "\r\n",
    " ",
    "Mr. A left. ",
    "上述事实",
    "\u00ad",
    "\u200b",
]


@given(st.lists(st.sampled_from(PARTS), max_size=12))
def test_evidence_is_whole_sentences_with_their_key_words_inside(model, parts):
    text = "".join([*parts, THEFT])
    every = [(sentence.start, sentence.end) for sentence in sentences(text)]
    for found in model.explain(text, model.classes_).values():
        assert min(len(every), 3) <= len(found) == len({e.start for e in found}) <= 5
        assert [e.weight for e in found] == sorted((e.weight for e in found), reverse=True)
        for evidence in found:
            assert (evidence.start, evidence.end) in every
            assert evidence.text == text[evidence.start : evidence.end]
            for word in evidence.keywords:
                assert evidence.start <= word.start < word.end <= evidence.end
                assert word.text == text[word.start : word.end]


def test_deleting_the_evidence_matters_most(model):
    for case in invented.cases(12, seed=2):
        article = case.articles[-1]
        every, [found] = [s.text for s in sentences(case.text)], model.explain(case.text, [article]).values()
        left = model.predict_proba([case.text.replace(s, "") for s in every])[:, model.classes_.index(article)]
        assert every[logit(left).argmin()] == found[0].text


def test_the_tokens_attributions_add_up_to_the_keyword_scores(model):
    text = invented.facts("25", "264") + THEFT
    reading, starts = model.vectoriser_.read(text), np.array([token.start for token in tokens(text)])
    places, keywords = model.vectoriser_.places(reading, starts), model._linear
    attributions, scores = (
        keywords.attributions(model.vectoriser_, reading, np.arange(5)),
        keywords.scores(model.vectoriser_, [reading]),
    )
    for name, part in keywords.parts.items():
        np.testing.assert_allclose((places @ attributions[name]).sum(0) + part.bias, scores[name][0], atol=1e-5)


def test_what_happened_comes_before_a_list_of_the_evidence():
    story = "某日，被告人甲某驾车撞倒乙某，致其死亡。"
    listing = "上述事实，有道路交通事故认定书、交通事故现场图、尸体检验报告、机动车驾驶证等证据证实。"
    [found] = subsumo.load("prc-criminal").explain(listing + story, ["133"]).values()
    assert [evidence.text for evidence in found] == [story, listing]
    assert any("驾车" in word.text or "死亡" in word.text for word in found[0].keywords)


@pytest.mark.parametrize(
    ("sentence", "is_boilerplate"),
    [
        ("上述事实，被告人在开庭审理过程中亦无异议。", True),
        ("并有被害人陈述、证人证言等证据证实，足以认定。", True),
        ("被告人到案后如实供述了上述事实。", False),
        ("被告人主动交代了公安机关尚未掌握的上述犯罪事实。", False),
        ("5. The applicant was born in 1970 and is detained in Northtown.", True),
        ("The applicant's son was born while she was in prison.", False),
    ],
)
def test_boilerplate(sentence, is_boilerplate):
    assert courts.is_boilerplate(sentence) is is_boilerplate


@pytest.mark.parametrize(
    ("judgment", "telling"),
    [
        (criminal("𠮷。被告人曾因犯盗窃罪被判处拘役。" + STORY), STORY),
        (strasbourg().replace("beat him", "beat   him").replace("\n", "\r\n"), "The guards beat   him in the cell."),
    ],
    ids=["prc", "echr"],
)
def test_a_judgments_evidence_is_in_its_facts_at_the_judgments_offsets(judgment, telling):
    analysis = subsumo.analyze(judgment)
    facts = {(start, end) for start, end, _ in analysis.judgment.fact_spans}
    found = [e for article in (*analysis.articles, *analysis.applied) for e in article.evidence]
    assert {(evidence.start, evidence.end) for evidence in found} <= facts
    assert all(judgment[p.start : p.end] == p.text for e in found for p in (e, *e.keywords))
    assert telling in [evidence.text for evidence in analysis.articles[0].evidence[:2]]


def test_near_misses_are_just_under_their_own_thresholds():
    rows = [("a", 0.9, 0.4, True), ("b", 0.3, 0.4, False), ("c", 0.1, 0.4, False), ("d", 0.08, 0.1, False)]
    articles = [Suggestion(id=id_, title="", probability=p, threshold=t, chosen=chosen) for id_, p, t, chosen in rows]
    assert [article.id for article in _near_misses(a for a in articles if not a.chosen)] == ["b", "d"]


def test_explaining_an_unknown_article_or_no_text(model):
    with pytest.raises(InputError, match="999 is not in the model's catalogue"):
        model.explain(THEFT, ["999"])
    assert model.explain(" ", [264]) == model.explain(" ", "264") == {"264": ()}
