"""The page's own routes: their guard, bad requests, and the view of an answer."""

import re

import lxml.html
import pytest
from fastapi.testclient import TestClient
from support.invented_judgments import STORY
from support.kept import keep

from subsumo.messages import Message, _wording
from subsumo.records import Accused, Analysis, Cause, Charge, Count, Finding, Notice
from subsumo.report import answer
from subsumo.report.html import analysis_report
from subsumo.web.app import create_app
from subsumo.web.limits import Limits
from subsumo.web.page import advice, routes, workspace_routes
from subsumo.web.page.desk import Desk
from subsumo.workspace.work import Work

TOKEN = "a-token-for-the-tests"


@pytest.fixture
def client(registry, workspace):
    app = create_app(registry, Limits(characters=500), token=TOKEN, workspace=workspace)
    return TestClient(app, base_url="http://localhost", headers={"Authorization": f"Bearer {TOKEN}"})


def test_every_route_is_behind_the_token_the_host_and_the_origin(client, registry, workspace):
    desk, limits = Desk(registry, workspace), Limits()
    listed = [*routes.routes(desk, limits).routes, *workspace_routes.routes(desk, workspace, limits).routes]
    refusals = [({"Authorization": ""}, 401), ({"Host": "other.example"}, 400), ({"Origin": "http://a.example"}, 403)]
    assert len(listed) > 20
    for route in listed:
        [method], path = route.methods, re.sub(r"\{\w+\}", "1", route.path)
        assert [client.request(method, path, headers=own).status_code for own, _ in refusals] == [401, 400, 403], path


def test_the_page_says_that_an_index_holds_another_kind_of_case(client):
    case = {"text": "朋友向我借了五万元，写了借条，到期后一直不还。", "work": {"model": "prc-civil"}}
    html = client.post("/api/page/view", json=case).json()["html"]
    assert "The index holds another kind of case" in html and 'class="similar"' not in html


def test_bad_requests_are_refused_and_nothing_is_logged(client, workspace, model_folder, index_file, caplog):
    keep(workspace, STORY)
    for method, path, body, status in [
        ("GET", "workspace/cases/2", None, 404),
        ("GET", f"workspace/cases/{10**30}", None, 422),
        ("PUT", "workspace/cases/1", {"revision": 5, "work": {}}, 409),
        ("PUT", "workspace/cases/1", {"revision": 0, "work": {"accepted": [{"id": "\0"}]}}, 422),
        ("POST", "workspace/cases", {"items": [{"name": "a", "text": STORY}], "model": str(model_folder)}, 422),
        ("POST", "workspace/search", {"query": STORY, "before": -1}, 422),
        ("PUT", "workspace/models/chosen", {"base": "../toy", "number": 1}, 404),
        ("POST", "page/precedent", {"index": str(index_file), "key": "c1"}, 422),
        ("POST", "page/precedent", {"key": "../1"}, 404),
        ("POST", "page/view", {"text": STORY * 50}, 413),
        ("POST", "page/anonymized", {"text": STORY, "work": {"hide": ["门"], "keep": ["门"]}}, 422),
    ]:
        assert client.request(method, f"/api/{path}", json=body).status_code == status, path
    assert "门锁" not in caplog.text


def test_without_a_workspace_there_are_no_such_routes(registry):
    client = TestClient(create_app(registry, Limits()), base_url="http://localhost")
    assert client.post("/api/workspace/search", json={}).status_code == 404


def test_a_case_whose_model_is_no_longer_offered_still_opens(client):
    html = client.post("/api/page/view", json={"text": STORY, "work": vars(Work(model="gone"))}).json()["html"]
    assert (STORY in html, "has no model of that name" in html, 'class="switch laws"' in html) == (True, True, True)


@pytest.mark.parametrize("code", advice._ON_THE_PAGE)
def test_a_reworded_message_needs_no_new_value_and_names_no_flag(code):

    original, reworded = (_wording(own, "en") for own in (code, advice._ON_THE_PAGE[code]))
    assert set(re.findall(r"\{\w+", reworded)) <= set(re.findall(r"\{\w+", original))
    assert "--" not in reworded


def test_the_translated_versions_and_headings_are_those_of_the_bundled_models(bundled):
    for name, model in bundled.models.items():
        translated = Message(answer._VERSIONS[name])
        assert re.sub(r" \(.*\)", "", model.statute_version_) == translated, "Reword the message, in both languages."
    assert set(bundled.models["echr"].classes_) <= set(answer._convention())


def findings_of(**fields):
    analysis = Analysis(id="a", text=STORY, model="prc-criminal", case_type="criminal", **fields)
    return lxml.html.fromstring("".join(analysis_report([analysis]))).find_class("findings")[0]


def test_the_answer_is_in_a_lawyers_order():
    def finding(id_, probability=0.9, threshold=0.3, **fields):
        return Finding(id=id_, title="", probability=probability, threshold=threshold, **fields)

    charges = tuple(Charge(name=name, paragraph=1, probability=0.4) for name in ("甲罪", "乙罪"))
    chosen = finding("52", core=False, habitual=True), finding("67", threshold=0, core=False)
    chosen += (finding("264", summary="它的大意", charges=charges),)
    near, doubt = (finding("263", 0.2), finding("266", 0.004)), Message("close_call", first="264", second="263")
    findings = findings_of(
        articles=chosen,
        near_misses=near,
        causes=(Cause(name="某某纠纷", probability=0.8),),
        defendants=(Accused(name="丙某", charges=(Count(name="丁罪", article="264", probability=0.7),)),),
        notes=(doubt,),
        notices=(Notice.of(doubt),),
    )
    order = re.findall("close call|它的大意|乙罪|under 1%|某某纠纷|丙某|General part|by habit", findings.text_content())
    assert order == ["close call", "它的大意", "乙罪", "under 1%", "某某纠纷", "丙某", "General part", "by habit"]
    cards = {own.get("data-id"): own for own in findings.find_class("card")}
    assert list(cards) == ["264", "263", "266", "67", "52"]
    assert [id_ for id_, own in cards.items() if own.getparent().tag == "details"] == ["266"]
    assert [id_ for id_, own in cards.items() if not own.find_class("threshold")] == ["67"]
    assert findings_of(near_misses=near).find_class("remote") == []
