import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import httpx
import pytest
from fastapi.testclient import TestClient
from support import invented
from support.invented_judgments import STORY, criminal, docx_of, pdf
from support.served import served

import subsumo
from subsumo.registry.loading import bundled_manifests
from subsumo.web.app import create_app
from subsumo.web.limits import Limits

FACTS = invented.facts("67", "264")
BUNDLED = [name for name, manifest in bundled_manifests().items() if manifest["kind"] == "articles"]
TOKEN = "a-token-for-the-tests"
SMALL = Limits(megabytes=1, characters=5_000, cases_in_a_file=3, jobs=2)


def client_of(registry, limits=SMALL, **options):
    return TestClient(create_app(registry, limits, **options), base_url="http://localhost:8000")


@pytest.fixture(scope="module")
def client(registry):
    with client_of(registry) as client:
        yield client


def test_the_api_gives_what_the_library_does(client, model, index_file):
    expected = subsumo.analyze(FACTS, model, precedents=index_file, id=3).to_dict() | {
        "model": "toy",
        "models": ["toy"],
    }
    assert client.post("/api/analyze", json={"id": 3, "text": FACTS}).json() == json.loads(json.dumps(expected))
    other = client.post("/api/analyze", json={"text": FACTS, "model": "prc-criminal", "precedents": ""}).json()
    assert (other["model"], other["similar"]) == ("prc-criminal", [])


def test_it_describes_itself_and_shows_no_path(client, model_folder):
    assert client.get("/health").json() == {"status": "ok"}
    offer, description = client.get("/api/models").json(), client.get("/openapi.json").json()
    assert (offer["models"], offer["precedents"]) == (["toy", *BUNDLED], ["decided.index"])
    assert {"/api/analyze", "/api/documents", "/api/report", "/api/cases", "/health"} <= description["paths"].keys()
    assert "evidence" in description["components"]["schemas"]["Finding"]["properties"]
    for route in "/api/analyze", "/api/report", "/api/view", "/api/page/view", "/api/page/report":
        answer = client.post(route, json={"text": FACTS})
        assert (answer.status_code, str(model_folder) in answer.text) == (200, False), route


def test_a_request_cannot_name_a_path(client, model_folder, index_file, tmp_path):
    for choice in ({"model": str(model_folder)}, {"precedents": str(index_file)}, {"model": "../toy"}):
        refused = client.post("/api/analyze", json={"text": FACTS, **choice})
        assert (refused.status_code, refused.json()["detail"][:18]) == (422, "This server has no")
    (tmp_path / "secret.txt").write_text("on the disk")
    read = client.post("/api/documents", params={"name": str(tmp_path / "secret.txt")}, content=b"in the request")
    assert read.json()["documents"][0]["text"] == "in the request"


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ('{"text": " "}', 422, "No text."),
        ('{"text": "The guards beat him in the cell."}', 422, "trained on Chinese"),
        ('{"text": "\\ud800"}', 422, "body.text"),
        ('{"text": "a", "\\ud800": 1}', 422, "body"),
        ('{"text": "a", "recall_bias": NaN}', 422, "body.recall_bias"),
        ('{"facts": "a"}', 422, "body.text"),
        ('{"text": ', 422, "JSON"),
        ("[" * 100_000, 400, "parsing"),
        (json.dumps({"text": "a" * 5_001}), 413, "5,000 characters"),
        (" " * 1_000_001, 413, "1 MB"),
    ],
    ids=range(10),
)
def test_a_bad_request_is_told_why(client, body, status, message):
    refused = client.post("/api/analyze", content=body, headers={"Content-Type": "application/json"})
    assert (refused.status_code, message in refused.json()["detail"]) == (status, True)


def test_a_body_of_unstated_length_is_limited_too(client):
    assert client.post("/api/documents?name=a.txt", content=(b"a" * 100_000 for _ in range(11))).status_code == 413


def test_uploads(client):
    def upload(name, content):
        return client.post("/api/documents", params={"name": name}, content=content).json()

    assert upload("案.docx", docx_of(FACTS)) == {"documents": [{"id": "案.docx", "text": FACTS}], "warnings": []}
    assert [d["id"] for d in upload("a.csv", f"id;事实\n1;{FACTS}\n2;{FACTS}".encode("gbk"))["documents"]] == ["1", "2"]
    assert "No text on 1 of 2 pages" in upload("a.pdf", pdf(["He left."], []))["warnings"][0]
    assert upload("a.txt", b"") == {"detail": "a.txt: No text.", "detail_zh": "a.txt：没有文本。"}
    assert "Save it as .docx" in upload("a.doc", b"\xd0\xcf\x11\xe0")["detail"]
    assert 'no "text". It has: \\ud800' in upload("a.jsonl", b'{"\\ud800": "a"}')["detail"]
    mixed = upload("a.jsonl", b'{"id": 1, "text": ""}\n{"\\ud800": 1}\n{"id": 123456789012345678, "text": "a"}')
    assert (mixed["documents"], len(mixed["warnings"])) == ([{"id": "123456789012345678", "text": "a"}], 2)
    assert "limit of 3 cases" in upload("a.jsonl", b'{"text": "a"}\n' * 4)["detail"]


@pytest.mark.parametrize(
    ("typed", "ids"),
    [
        ("第二百六十四条", ["264"]),
        ("264条", ["264"]),
        ("25，67", ["25", "67"]),
        ("第133条之一", ["133之一"]),
        ("Article 1 of Protocol No. 1", ["P1-1"]),
        ("《合同法》第107条", ["合同法:107"]),
    ],
)
def test_an_article_may_be_added_as_it_is_cited(client, typed, ids):
    assert client.get("/api/ids", params={"typed": typed}).json() == ids


def test_reviews_become_training_cases(client, tmp_path):
    review = {
        "id": "a",
        "text": criminal(STORY + "电话13800000000。"),
        "articles": ["２６４"],
        "unknown": ["67", "264"],
    }
    (tmp_path / "cases.jsonl").write_bytes(client.post("/api/cases", json=[review]).content)
    [case] = subsumo.read_cases(tmp_path / "cases.jsonl")
    assert (case.id, case.articles, case.unknown) == ("a", ("264",), ("67",))
    assert STORY + "电话" + "×" * 11 in case.text
    assert "第二百六十四条" not in case.text


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:8000", "Origin": "http://127.0.0.1:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "rebound.example"}, 400),
        ({"Host": "localhost.example"}, 400),
        ({"Host": "["}, 400),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://localhost:9000"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin(client, headers, status):
    assert client.post("/api/analyze", json={"text": FACTS}, headers=headers).status_code == status


def test_a_token_guards_all_but_the_page_and_health(registry):
    client = client_of(registry, token=TOKEN, hosts=["Court.example"])
    statuses = [client.get(path).status_code for path in ("/", "/health", "/api/models", "/openapi.json")]
    assert statuses == [200, 200, 401, 401]
    for token, host, status in [(TOKEN, "court.example", 200), (TOKEN, "b.example", 400), ("wrong", "localhost", 401)]:
        assert (
            client.get("/api/models", headers={"Authorization": f"Bearer {token}", "Host": host}).status_code == status
        )


@pytest.mark.parametrize(
    "options", [["--host", "0.0.0.0"], ["--host", ""], ["--allow-host", "a"], ["--token", "short"]]
)
def test_it_does_not_start_open_to_others(cli, options):
    refused = cli("serve", *options)
    assert (refused.code, "token" in refused.err) == (2, True)


def test_slow_work_blocks_nobody_and_too_much_is_refused(registry, monkeypatch):
    started, may_finish, analyze = threading.Semaphore(0), threading.Event(), registry.analyze

    def slowly(document, *arguments, **options):
        if document.id == "slow":
            started.release()
            may_finish.wait(60)
        return analyze(document, *arguments, **options)

    monkeypatch.setattr(registry, "analyze", slowly)
    with client_of(registry) as client, ThreadPoolExecutor(2) as pool:
        slow, meanwhile = [], []
        for _ in range(SMALL.jobs):
            slow.append(pool.submit(client.post, "/api/analyze", json={"id": "slow", "text": FACTS}))
            started.acquire(timeout=60)
            meanwhile.append(client.post("/api/analyze", json={"text": FACTS}))
        health = client.get("/health")
        may_finish.set()
        responses = [*meanwhile, health, *(request.result() for request in slow)]
    assert [response.status_code for response in responses] == [200, 503, 200, 200, 200]
    assert meanwhile[1].headers["Retry-After"] == "1"


def test_a_failure_is_logged_without_the_text(registry, monkeypatch, caplog):
    monkeypatch.setattr(registry, "analyze", lambda document, *_, **__: int(document.text))
    assert client_of(registry).post("/api/analyze", json={"text": FACTS}).status_code == 500
    assert ("ValueError" in caplog.text, FACTS in caplog.text) == (True, False)


def test_the_real_server_outlasts_a_stalled_sender_and_logs_no_case(cli):
    with served("--max-jobs", 1) as (address, printed), httpx.Client(base_url=address, timeout=120) as client:
        place = urlsplit(address)
        with socket.create_connection((place.hostname, place.port)) as stalled:
            stalled.sendall(b"POST /api/analyze HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{")
            assert client.post("/api/documents?name=a.pdf", content=pdf(["He left."], [])).is_success
            assert client.post("/api/analyze", json={"text": FACTS}).is_success
        assert "Try another --port" in cli("serve", "--port", place.port).err
    assert (place.hostname, printed[1:]) == ("127.0.0.1", [])
