"""A real Dask scheduler and its workers, each a process on this machine's loopback address."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

SUBSUMO = [sys.executable, "-m", "subsumo"]


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def shard_files(folder):
    return sorted(Path(folder).glob("part-*.jsonl"))


def rows_in(folder):
    return "".join(path.read_text(encoding="utf-8") for path in shard_files(folder))


@dataclass
class Cluster:
    address: str
    scheduler: subprocess.Popen
    workers: list[subprocess.Popen]


@contextmanager
def cluster(folder, workers=2):
    """The workers have no nanny, so one that is killed stays dead. They do not share the client's working folder."""
    processes, file = [], Path(folder, "scheduler.json")

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", str(file)]
        environment = os.environ | {"OMP_NUM_THREADS": "1", "PYTHONPATH": str(Path(__file__).parents[1])}
        processes.append(subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL))
        return processes[-1]

    try:
        scheduler = start("scheduler", "--port", "0")
        started = [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(workers)]
        address = json.loads(wait_for(lambda: file.exists() and file.read_text().endswith("}") and file.read_text()))
        from distributed import Client

        with Client(address["address"], set_as_default=False) as client:
            client.wait_for_workers(workers, timeout=120)
        yield Cluster(address["address"], scheduler, started)
    finally:
        for process in processes:
            process.kill()
            process.wait()
