"""A workspace as it grows from 1,000 cases to 10,000, as its server is killed while it saves, and as it learns.

python benchmarks/workspace.py ../shared/data

growth: the CPU time of a list or a search at each size, through the route and in the workspace alone.
kills: the changes that a server of its own confirmed, and those that are missing afterwards.
learning: the page's button on sixty `offences` cases, reviewed as the court decided, and its effect on the others.
"""

import argparse
import random
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path

import httpx
from fastapi.testclient import TestClient

import subsumo
from subsumo.web.app import create_app
from subsumo.web.limits import Limits
from subsumo.web.page.desk import Desk, shown_in
from subsumo.web.registry import ModelRegistry
from subsumo.workspace.cases import KeptCase
from subsumo.workspace.database import FILE_NAME
from subsumo.workspace.folder import Workspace
from subsumo.workspace.work import Heading, Work

SIZES, REPEATS, BATCH = (1_000, 10_000), 25, 200
REVIEWED = 60
SEARCHES = [
    {},
    {"before": 500},
    {"status": "reviewed"},
    {"article": "264"},
    {"query": "被告人"},
    {"query": "酒"},
    {"query": "如实供述 赔偿", "status": "unreviewed", "article": "67"},
    {"query": "applicant court"},
    {"query": "deten"},
    {"query": "火星陨石"},
    {"query": "被告人 applicant"},
]


def fill(workspace: Workspace, cases: list[subsumo.Case], size: int) -> None:
    """Real texts, numbered to keep them distinct. One in ten is reviewed."""

    def kept(number: int, case: subsumo.Case) -> KeptCase:
        headings = tuple(map(Heading, case.articles))
        work = Work(accepted=headings if number % 10 == 0 else ())
        return KeptCase(name=str(number), text=f"{case.text} {number}", suggested=headings, work=work)

    numbered = enumerate(islice(cycle(cases), size))
    while batch := [kept(*pair) for pair in islice(numbered, BATCH)]:
        workspace.cases.add(batch)


def milliseconds(calls: list[Callable[[], object]]) -> list[float]:
    """Each call's median. They take turns, so that a busy moment weighs on all alike."""
    times: list[list[float]] = [[] for _ in calls]
    for _ in range(REPEATS):
        for call, own in zip(calls, times, strict=True):
            started = time.process_time()
            call()
            own.append(1000 * (time.process_time() - started))
    return list(map(statistics.median, times))


def growth(data: Path, folder: Path) -> None:
    shares = {"criminal": 900, "echr": 100}
    cases = [
        c for name, n in shares.items() for c in islice(subsumo.read_cases(data / f"cases/{name}/train.jsonl.gz"), n)
    ]
    random.Random(0).shuffle(cases)
    workspaces, registry = [Workspace(folder / str(size)) for size in SIZES], ModelRegistry()
    for workspace, size in zip(workspaces, SIZES, strict=True):
        fill(workspace, cases, size)
        print(f"{size:,} cases: {(workspace.folder / FILE_NAME).stat().st_size / 1e6:.0f} MB", flush=True)
    small, large = (TestClient(create_app(registry, Limits(), workspace=w), "http://localhost") for w in workspaces)
    with small, large:
        for wanted in SEARCHES:
            routes = [partial(client.post, "/api/workspace/search", json=wanted) for client in (small, large)]
            times = milliseconds([*routes, *(partial(workspace.cases.page, **wanted) for workspace in workspaces)])
            pairs = (f"{a:.1f} to {b:.1f} ms, {b / a:.2f}x" for a, b in (times[:2], times[2:]))
            print("route {}; alone {}".format(*pairs), wanted, flush=True)


def save_until_killed(folder: Path, confirmed: dict[int, int]) -> int:
    """Four clients each change a case of their own. Each revision's hidden word is its number."""
    command, saves = [sys.executable, "-m", "subsumo", "serve", "--port", "0", "--workspace", str(folder)], count()
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        [address] = re.findall(r"http://\S+", server.stderr.readline())
        has_saved = threading.Event()

        def save(number: int) -> None:
            with suppress(httpx.TransportError), httpx.Client(base_url=f"{address}api/workspace/cases/") as client:
                for revision in count(client.get(str(number)).json()["revision"]):
                    work = {"hide": [str(revision + 1)], "accepted": [{"id": str(revision % 7)}]}
                    client.put(str(number), json={"revision": revision, "work": work}).raise_for_status()
                    confirmed[number] = revision + 1
                    next(saves)
                    has_saved.set()

        clients = [threading.Thread(target=save, args=[number]) for number in confirmed]
        for client in clients:
            client.start()
        has_saved.wait(60)
        time.sleep(random.uniform(1, 2))
        server.kill()
        for client in clients:
            client.join()
    return next(saves)


def kills(folder: Path, rounds: int) -> None:
    added = Workspace(folder).cases.add(KeptCase(name="", text=f"Invented case {n}. " * 2_000) for n in range(4))
    confirmed, saves, missing, unfinished = {number: 0 for number, _ in added}, 0, 0, 0
    for _ in range(rounds):
        saves += save_until_killed(folder, confirmed)
        unfinished += (folder / f"{FILE_NAME}-journal").exists()
        for case in Workspace(folder).cases.all():
            is_whole = not case.revision or case.work.hide == (str(case.revision),)
            missing += case.revision < confirmed[case.number] or not is_whole
    print(f"{rounds} kills, {unfinished} of them in mid-write: {saves:,} changes confirmed, {missing} missing")


def learning(data: Path, folder: Path, model: str) -> None:
    cases = list(subsumo.read_cases(data / "cases/offences/test.jsonl.gz"))
    random.Random(0).shuffle(cases)
    workspace, registry = Workspace(folder), ModelRegistry([model])
    desk, name = Desk(registry, workspace), registry.default_model

    def offences(case: subsumo.Case) -> tuple[list[str], list[Heading]]:
        analysis = desk.analyse(case, name, is_whole=False).analysis
        return [article.id for article in analysis.articles if article.core], shown_in(analysis)

    def report(when: str) -> None:
        for which, own in ("reviewed", cases[:REVIEWED]), ("others", cases[REVIEWED:]):
            pairs = [(offences(case)[0], case.articles) for case in own]
            first = statistics.mean(bool(chosen) and chosen[0] in true for chosen, true in pairs)
            exact = statistics.mean(set(chosen) == set(true) for chosen, true in pairs)
            print(f"{when}, {len(own)} {which}: first offence right {first:.1%}, all of them {exact:.1%}", flush=True)

    report("before")
    for case in cases[:REVIEWED]:
        chosen, shown = offences(case)
        accepted, rejected = map(Heading, case.articles), (Heading(id_) for id_ in chosen if id_ not in case.articles)
        work = Work(accepted=(*accepted,), rejected=(*rejected,), shown=tuple(own.id for own in shown), models=(name,))
        [(number, _)] = workspace.cases.add([KeptCase(name=str(case.id), text=case.text)])
        workspace.cases.save(number, 0, work)
    with TestClient(create_app(registry, Limits(), workspace=workspace), "http://localhost") as client:
        started = time.process_time()
        client.post("/api/workspace/models").raise_for_status()
    [version] = workspace.models.versions()
    print(f"{time.process_time() - started:.0f} s of CPU time. The page shows {version.before}, then {version.after}")
    report("after")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--parts", nargs="+", default=["growth", "kills", "learning"])
    parser.add_argument("--model", default="prc-criminal")
    parser.add_argument("--kills", type=int, default=6)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        parts = {
            "growth": partial(growth, arguments.data),
            "kills": partial(kills, rounds=arguments.kills),
            "learning": partial(learning, arguments.data, model=arguments.model),
        }
        for name in arguments.parts:
            parts[name](Path(folder, name))


if __name__ == "__main__":
    main()
