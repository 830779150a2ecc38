"""A workspace as it grows from 1,000 cases to 10,000, and a server of its own that is killed while it saves.

python benchmarks/workspace.py ../shared/data

The first part prints the CPU time of a list or a search at each size, through the route and in the workspace alone.
The second counts the changes that the server confirmed, and those that are missing afterwards.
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
from subsumo.web.registry import ModelRegistry
from subsumo.workspace.cases import KeptCase
from subsumo.workspace.database import FILE_NAME
from subsumo.workspace.folder import Workspace
from subsumo.workspace.work import Heading, Work

SIZES, REPEATS, BATCH = (1_000, 10_000), 25, 200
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--kills", type=int, default=8)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        growth(arguments.data, Path(folder))
        kills(Path(folder, "killed"), arguments.kills)


if __name__ == "__main__":
    main()
