"""The options record, the steps, and which law a statute speaks for. The statutes here are invented."""

import dataclasses
import inspect

import pytest
from support import invented
from support.invented_judgments import criminal

import subsumo
from subsumo import AnalysisOptions, Analyzer, Article, Coverage, Document, batch
from subsumo.cli.commands import analyze as command
from subsumo.cli.commands import batch as batch_command
from subsumo.courts.catalogues import read_statutes
from subsumo.errors import OptionError
from subsumo.pipeline.options import OPTIONAL_STEPS
from subsumo.registry.loading import load_article_model

FACTS = invented.facts("264", "25")


def test_every_interface_takes_every_option():
    options = {field.name for field in dataclasses.fields(AnalysisOptions)}
    for interface in subsumo.analyze, Analyzer, batch.Analyze, command.analyze, batch_command.analyze:
        assert options <= set(inspect.signature(interface).parameters), interface


def test_the_record_and_the_keywords_give_the_same(model):
    by_record = Analyzer(AnalysisOptions(model=model, recall=0.9))(Document(id="", text=FACTS))
    assert by_record == subsumo.analyze(FACTS, model, recall=0.9)
    with pytest.raises(TypeError, match="recal"):
        subsumo.analyze(FACTS, model, recal=0.9)


def test_a_step_can_be_left_out_or_added(model):
    analyzer = Analyzer(model)
    del analyzer.steps["tag"]
    analyzer.steps["count"] = lambda draft, _: draft.note(f"{len(draft.facts.text)} characters")
    analysis = analyzer(Document(id=1, text=FACTS))
    assert analysis.notes == (f"{len(FACTS)} characters",)
    assert [notice.code for notice in analysis.notices] == ["other"]


@pytest.mark.parametrize("skip", ["tag,cite", ["cite", "tag"], ["TAG, cite", "tag"]])
def test_skipped_steps_leave_their_fields_empty_and_say_so(model, skip):
    whole, part = (subsumo.analyze(criminal(), model, skip=own) for own in ((), skip))
    assert whole.entities and whole.citations
    assert (part.entities, part.citations, part.articles) == ((), (), whole.articles)
    assert part.notices[-1].code == "steps_skipped" and "cite, tag" in part.notes[-1]


def test_no_optional_step_bears_on_the_articles():
    whole, bare = (subsumo.analyze(criminal(), skip=own) for own in ((), OPTIONAL_STEPS))
    assert [(a.id, a.probability) for a in bare.articles] == [(a.id, a.probability) for a in whole.articles]
    assert whole.articles[0].evidence and not bare.articles[0].evidence
    assert set(OPTIONAL_STEPS) < set(Analyzer().steps)


@pytest.mark.parametrize("step", ["parse", "ground", "tags"])
def test_a_step_that_others_need_or_that_is_unknown_cannot_be_skipped(step):
    with pytest.raises(OptionError, match=f"'{step}' cannot be skipped"):
        Analyzer(skip=["tag", step])


def test_a_row_is_what_the_standard_library_makes_of_it():
    analysis = subsumo.analyze(criminal())
    assert analysis.to_dict() == dataclasses.asdict(analysis)
    assert analysis.to_dict()["entities"][0]["labels"] is not analysis.entities[0].labels


def test_notices_give_the_codes_of_warnings_and_notes(model):
    analysis = subsumo.analyze(criminal(basis="《中华人民共和国刑法》第三百条"), model)
    assert "court_applied_other_law" in {notice.code for notice in analysis.notices}
    assert [notice.message for notice in analysis.notices] == [*analysis.warnings, *analysis.notes]


@pytest.mark.parametrize(
    "other",
    [
        Article(id="民法典:264", text="集体应当公布窃取现金和撬开门锁的情况。"),
        Article(id="264", text="The goods that were taken by the owner shall be returned to him."),
    ],
)
def test_a_statute_of_another_law_is_never_shown(model, other):
    analysis = subsumo.analyze(FACTS, model, statute=[other])
    assert [article.text for article in analysis.articles] == ["", ""]
    assert analysis.untrained == ()
    assert "statute_of_other_law" in [notice.code for notice in analysis.notices]


def test_two_laws_with_the_same_ids_stay_apart(model, tmp_path):
    english = invented.write_rows(tmp_path / "en.jsonl", [{"id": "25", "text": "The court and the registry sit here."}])
    chinese = invented.write_rows(tmp_path / "zh.jsonl", [{"id": "25", "text": "二人以上一起作案。"}])
    analysis = subsumo.analyze(FACTS, model, statute=read_statutes([english, chinese]))
    assert {article.id: article.text for article in analysis.articles}["25"] == "二人以上一起作案。"


@pytest.mark.parametrize(
    ("languages", "articles", "expected"),
    [
        (["zh"], ["264", "67"], ("prc", "criminal", ("刑法",))),
        (["zh"], ["合同法:107", "合同法:60", "担保法:18"], ("prc", "civil", ("合同法", "担保法"))),
        (["en"], ["6", "P1-1"], ("echr", "human-rights", ("Convention",))),
        (["en"], ["1", "2", "3", "4"], ("echr", "", ("Convention",))),
        (["en"], ["Housing Act:3"], ("echr", "", ("Housing Act",))),
        (["zh"], ["1", "2", "A7"], ("prc", "", ("刑法",))),
        (["zh"], ["264", "577", "1165"], ("prc", "", ("刑法",))),
        (["zh"], ["行政处罚法:33"], ("prc", "", ("行政处罚法",))),
        (["other"], ["121"], ("", "", ("",))),
    ],
)
def test_a_model_that_declares_nothing_gets_a_default(languages, articles, expected):
    assert dataclasses.astuple(Coverage.inferred(languages, articles)) == expected


def test_a_precision_out_of_reach_names_the_model_that_the_router_chose(monkeypatch):
    model = load_article_model("echr")
    monkeypatch.setattr(model, "operating_points_", [own for own in model.operating_points_ if own.precision < 0.9])
    with pytest.raises(subsumo.errors.OptionError, match=r"The model echr was chosen.*or less.*--model"):
        subsumo.analyze("The guards beat the applicant in his cell.", precision=0.95)
