"""Processes are killed, disks fill and files are cut short. Each gives a message or recovers, and loses nothing."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from support import clusters, invented
from support.clusters import SUBSUMO, rows_in, shard_files, wait_for
from support.hanging_job import Hanging
from support.invented_jobs import Poisoned

import subsumo
from subsumo import batch
from subsumo.errors import ClusterError
from subsumo.messages import Message

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses signals and limits on a file's size")

QUICK = [word for name, value in invented.QUICK.items() for word in (f"--{name.replace('_', '-')}", str(value))]
TRAIN = ["articles", "train", "few.jsonl", "--catalogue", "articles.jsonl", "-o", "toy", *QUICK]
BATCH = ["batch", "analyze", "many.jsonl", "--model", "toy", "-o", "out", "--shard-size", "8"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch, model_folder):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(model_folder, "toy")
    for name, rows in ("few", invented.cases()), ("many", invented.cases(800)), ("articles", invented.catalogue()):
        invented.write_rows(Path(f"{name}.jsonl"), rows)


@pytest.fixture
def expected(cli):
    return cli("analyze", "many.jsonl", "--model", "toy", "--format", "json").out


def midway(*options):
    """A batch in a process of its own, once it has written a few shards."""
    written = len(shard_files("out"))
    client = subprocess.Popen([*SUBSUMO, *BATCH, *options], stderr=subprocess.PIPE, text=True, process_group=0)
    wait_for(lambda: len(shard_files("out")) >= written + 3 or client.poll() is not None)
    assert not Path("out/_SUCCESS").exists()
    return client


def after(setup, *arguments):
    """The command in a process that first runs `setup`."""
    code = f"{setup}\nfrom subsumo.cli import main\nmain()"
    return subprocess.run([sys.executable, "-B", "-c", code, *arguments], capture_output=True, text=True)


def test_a_killed_worker_loses_and_doubles_no_row(tmp_path, expected):
    with clusters.cluster(tmp_path) as cluster:
        client = midway("--scheduler", cluster.address)
        cluster.workers[0].kill()
        assert "Traceback" not in client.communicate()[1]
    assert (client.returncode, rows_in("out")) == (0, expected)


def test_a_killed_client_and_a_killed_scheduler_leave_whole_shards_to_go_on_from(tmp_path, expected, cli):
    with clusters.cluster(tmp_path, workers=1) as cluster:
        client = midway("--scheduler", cluster.address)
        client.kill()
        client.communicate()
        assert expected.startswith(rows_in("out"))

        client = midway("--scheduler", cluster.address)
        cluster.scheduler.kill()
        errors = client.communicate()[1]
        assert (client.returncode, "Traceback" in errors) == (1, False), errors
        assert "The connection to the scheduler was lost" in errors
    before = {path: path.stat().st_mtime_ns for path in shard_files("out")}
    assert Message("shards_reused", count=len(before)) in cli(*BATCH, "--workers", 1).err
    assert rows_in("out") == expected
    assert all(path.stat().st_mtime_ns == time for path, time in before.items())


def test_ctrl_c_stops_a_batch_and_its_workers_quietly(expected):
    # A shell's background job ignores the signal, and would hand that down.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    client = midway("--workers", "1")
    signal.signal(signal.SIGINT, before)
    os.killpg(client.pid, signal.SIGINT)
    errors = client.communicate()[1]
    assert (client.returncode, "Traceback" in errors) == (130, False), errors
    assert expected.startswith(rows_in("out"))


def test_ctrl_c_as_a_shard_ends():
    setup = """
import signal
from subsumo.batch.folder import Folder
signal.signal(signal.SIGINT, signal.default_int_handler)
def write(*arguments, real=Folder.write):
    real(*arguments)
    signal.raise_signal(signal.SIGINT)
Folder.write = write"""
    done = after(setup, "batch", "ingest", "many.jsonl", "-o", "out", "--shard-size", "8", "--workers", "1")
    assert (done.returncode, "Traceback" in done.stderr, len(shard_files("out"))) == (130, False, 1), done.stderr


def test_a_document_that_kills_its_workers_is_listed_and_the_rest_are_done(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]))
    rows = [{"id": id_, "text": f"Facts of {id_}.", "articles": ["6"]} for id_ in ("a", "deadly", "buggy", "b")]
    summary = batch.run(Poisoned(), invented.write_rows(Path("rows.jsonl"), rows), output="out", workers=1)
    assert (summary.rows, summary.skipped) == (2, {"crashed": 2})
    assert [case.id for case in subsumo.read_cases(*shard_files("out"))] == ["a", "b"]


def test_a_document_that_hangs_is_listed_and_a_rerun_tries_it_again(tmp_path):
    rows = [{"id": id_, "text": f"Facts of {id_}.", "articles": ["6"]} for id_ in ("a", "endless", "b")]
    path, job = invented.write_rows(Path("rows.jsonl"), rows), Hanging()
    job.until = tmp_path / "mended"
    with clusters.cluster(tmp_path, workers=1) as cluster:
        summary = batch.run(job, path, output="out", scheduler=cluster.address, time_limit=2)
        assert (summary.rows, summary.skipped) == (2, {"timed out": 1})
        assert '"rows.jsonl, line 2", "reason": "timed out"' in Path("out/skipped.log").read_text()
        job.until.touch()
        assert batch.run(job, path, output="out", scheduler=cluster.address).rows == 3


def test_an_address_that_is_no_scheduler():
    with pytest.raises(ClusterError, match="Cannot reach the scheduler"):
        batch.run(batch.Ingest(), "few.jsonl", output="out", scheduler="pigeon://127.0.0.1:1")


# Each kills the process in its nth call of a function that saving uses.
KILLED = """
import itertools, os, pathlib, signal
calls, real = itertools.count(1), {0}
{0} = lambda *arguments: os.kill(os.getpid(), signal.SIGKILL) if {1} and next(calls) == {2} else real(*arguments)
"""


def test_training_killed_while_it_saves_resumes_and_keeps_the_earlier_model(cli, model):
    train = [*TRAIN, "--seed", "5", "--checkpoint-every", "0"]
    in_a_checkpoint = KILLED.format("pathlib.Path.replace", "'network' in arguments[0].name", 40)
    between_the_renames = KILLED.format("pathlib.Path.rename", "True", 2)
    for setup in in_a_checkpoint, between_the_renames:
        assert after(setup, *train).returncode == -signal.SIGKILL
        assert subsumo.load("toy").fingerprint_ == model.fingerprint_
    resumed = cli(*train)
    assert (resumed.code, "Resuming from the checkpoint of keywords" in resumed.err) == (0, True)
    assert sorted(path.name for path in Path().iterdir() if path.is_dir()) == ["toy"]
    assert cli(*train, "-o", "unbroken").code == 0
    assert subsumo.load("toy").fingerprint_ == subsumo.load("unbroken").fingerprint_ != model.fingerprint_


@pytest.fixture
def full_disk():
    """From the call on, the system refuses to write more than so many bytes to any file."""
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)

    def run(cli, size, *arguments):
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
        try:
            return cli(*arguments)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)

    return run


@pytest.mark.parametrize(
    ("arguments", "target", "message"),
    [
        (["articles", "predict", "toy", "many.jsonl", "-o", "rows.jsonl"], "rows.jsonl", "Cannot write rows.jsonl"),
        (["ingest", "many.jsonl", "-o", "rows.jsonl"], "rows.jsonl", "Cannot write rows.jsonl"),
        (["index", "many.jsonl", "--model", "toy", "-o", "cases.index"], "cases.index", "Cannot write the index"),
        ([*TRAIN, "--seed", "5", "--checkpoint-every", "0"], "toy/weights.safetensors", "Cannot save the model"),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_a_full_disk_leaves_the_earlier_file(cli, full_disk, index_file, arguments, target, message):
    Path("rows.jsonl").write_text("earlier\n")
    shutil.copy(index_file, "cases.index")
    before = Path(target).read_bytes()
    done = full_disk(cli, 100_000 if "index" in arguments else 20_000, *arguments)
    assert (done.code, message in done.err) == (1, True), done.err
    assert Path(target).read_bytes() == before


def test_a_full_disk_stops_a_batch_which_then_goes_on(cli, full_disk, tmp_path, expected):
    # The worker inherits the limit, so it cannot write its shards either. In the second run the client writes them.
    with ExitStack() as stack:
        cluster = full_disk(stack.enter_context, 20_000, clusters.cluster(tmp_path, workers=1))
        done = full_disk(cli, 20_000, *BATCH, "--scheduler", cluster.address)
        assert (done.code, "Cannot write in out" in done.err) == (1, True), done.err
        assert expected.startswith(rows_in("out"))
        assert not list(Path("out").rglob("*.partial"))
        assert cli(*BATCH, "--scheduler", cluster.address).code == 0
    assert rows_in("out") == expected


@pytest.mark.parametrize("kept", [0, 0.5, 0.99])
@pytest.mark.parametrize("name", ["toy/weights.safetensors", "toy/manifest.json", "cases.index"])
def test_a_truncated_file_is_named(cli, index_file, name, kept):
    shutil.copy(index_file, "cases.index")
    os.truncate(name, int(kept * Path(name).stat().st_size))
    Path("rows.jsonl").write_text("earlier\n")
    done = cli("analyze", "few.jsonl", "--model", "toy", "--precedents", "cases.index", "-o", "rows.jsonl")
    assert (done.code, Path("rows.jsonl").read_text()) == (1, "earlier\n")
    assert name.split("/")[0] in done.err
    assert "is damaged" in done.err or "is not an index" in done.err


@pytest.mark.parametrize(
    "arguments", [["articles", "predict", "toy", "--all"], ["analyze", "--model", "toy"], ["ingest"]], ids=str
)
def test_a_closed_pipe_ends_the_command_quietly(arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*SUBSUMO, *arguments, "many.jsonl"], **pipes) as command:
        assert command.stdout.readline()
        command.stdout.close()
        errors = command.stderr.read().decode()
    assert [line for line in errors.splitlines() if "Error" in line or "Exception" in line] == []
