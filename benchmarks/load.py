"""32 clients against a server of its own on loopback, with writes and bad uploads. It needs `pip install psutil`.

python benchmarks/load.py ../shared/data

Each round prints the answers by status, the slowest health check, and the memory of the server with its workers.
"""

import argparse
import gzip
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from typing import Any

import httpx
import psutil

import subsumo

CLIENTS, BUSY = 32, 503
# The share of turns in which a client reviews a case in the workspace, and the share of those cases that it deletes.
REVIEWS, DELETIONS = 0.4, 0.3


def requests(data: Path) -> list[dict[str, Any]]:
    texts = [
        case.text
        for name in ("criminal", "echr")
        for case in islice(subsumo.read_documents(data / f"cases/{name}/train.jsonl.gz"), 60)
    ]
    files = {p.name: p.read_bytes() for kind in ("docx", "pdf") for p in sorted(data.glob(f"files/*/*.{kind}"))[:4]}
    files |= {f"cut {name}": content[: len(content) // 2] for name, content in files.items()}
    files |= {"noise.txt": random.Random(0).randbytes(99_999), "empty.csv": b"", "deep.json": b"[" * 99_999}
    files |= {"large.txt": b"a" * 21_000_000, "bomb.txt.gz": gzip.compress(b"a" * 200_000_000)}
    return [
        *({"url": route, "json": {"text": text}} for text in texts for route in ("/api/analyze", "/api/report")),
        *({"url": "/api/page/view", "json": {"text": text}} for text in texts),
        *({"url": "/api/workspace/search", "json": {"query": text[20:24]}} for text in texts),
        *({"url": "/api/workspace/precedents", "json": precedent(text)} for text in texts[::4]),
        *({"url": "/api/documents", "params": {"name": name}, "content": content} for name, content in files.items()),
        *({"url": "/api/analyze", "json": body} for body in ({}, {"text": ""}, {"text": "a", "model": "../a"}, [1])),
    ]


def precedent(text: str) -> dict[str, Any]:
    return {"items": [{"name": "decided", "text": text, "articles": ["6"]}]}


def review(client: httpx.Client, text: str) -> Iterator[int]:
    """The statuses of adding a case, reviewing it and perhaps deleting it. Two clients may pick the same one."""
    added = client.post("/api/workspace/cases", json={"items": [{"name": "", "text": f"{text} {random.randrange(9)}"}]})
    yield added.status_code
    for case in added.json().get("added", ()):
        url = f"/api/workspace/cases/{case['number']}"
        yield client.put(url, json={"revision": 0, "work": {"accepted": [{"id": "6"}]}}).status_code
        if random.random() < DELETIONS:
            yield client.delete(url, params={"revision": 1}).status_code


def ask(client: httpx.Client, choices: list[dict[str, Any]], until: float) -> Counter[int]:
    statuses: Counter[int] = Counter()
    texts = [choice["json"]["text"] for choice in choices if choice["url"] == "/api/page/view"]
    while time.monotonic() < until:
        is_review = random.random() < REVIEWS
        turn = (
            [*review(client, random.choice(texts))]
            if is_review
            else [client.post(**random.choice(choices)).status_code]
        )
        statuses.update(turn)
        time.sleep(1 if BUSY in turn else 0)
    return statuses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--seconds", type=float, default=15)
    arguments = parser.parse_args()
    choices, command = requests(arguments.data), [sys.executable, "-m", "subsumo", "serve", "--port", "0"]
    workspace = tempfile.TemporaryDirectory()
    server = psutil.Popen([*command, "--workspace", workspace.name], stderr=subprocess.PIPE, text=True)
    try:
        [address] = re.findall(r"http://\S+", server.stderr.readline())
        with ThreadPoolExecutor(CLIENTS) as pool:
            clients = [httpx.Client(base_url=address, timeout=120) for _ in range(CLIENTS + 1)]
            for _ in range(arguments.rounds):
                until, slowest = time.monotonic() + arguments.seconds, 0.0
                answers = [pool.submit(ask, client, choices, until) for client in clients[1:]]
                while time.monotonic() < until:
                    slowest = max(slowest, clients[0].get("/health").raise_for_status().elapsed.total_seconds())
                    time.sleep(0.5)
                statuses = dict(sorted(sum((answer.result() for answer in answers), Counter()).items()))
                own, *workers = (process.memory_info().rss / 1e6 for process in (server, *server.children()))
                print(f"{statuses}, health in {slowest:.2f} s, {own:.0f} MB and {sum(workers):.0f} MB", flush=True)
    finally:
        server.terminate()
        print(server.stderr.read(), end="")
        workspace.cleanup()


if __name__ == "__main__":
    main()
