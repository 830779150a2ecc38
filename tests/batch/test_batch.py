import gc
import json
import shutil
import tempfile
from dataclasses import replace
from itertools import count
from pathlib import Path

import fsspec
import pytest
from fsspec.implementations.memory import MemoryFileSystem
from fsspec.spec import AbstractBufferedFile
from hypothesis import given
from hypothesis import strategies as st
from support import clusters, invented, invented_entities, invented_judgments
from support.clusters import rows_in, shard_files
from support.invented_jobs import CountingLoads

import subsumo
from subsumo import batch, progress
from subsumo.batch import pointers
from subsumo.batch.folder import Folder, Inbox
from subsumo.batch.shards import Item, Shard, shards
from subsumo.errors import InputError, OptionError


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    with clusters.cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster.address


@pytest.fixture
def archive(tmp_path, monkeypatch):
    """Thirty judgments of which the last ten repeat earlier ones, two bad files, and a table with a bad line."""
    monkeypatch.chdir(tmp_path)
    Path("archive").mkdir()
    for n in range(30):
        judgment(n, n % 20)
    Path("archive/broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    Path("archive/empty.txt").touch()
    table = invented.write_rows(Path("archive/table.jsonl"), invented.cases(12))
    table.write_bytes(table.read_bytes() + b"{oops\n")
    return "archive"


def judgment(number, story):
    text = invented_judgments.criminal(invented_judgments.STORY.replace("3000", str(3000 + story)))
    Path(f"archive/{number:02}.txt").write_text(text, encoding="utf-8")


@pytest.fixture
def ingest(archive, scheduler, cli):
    def run():
        summary = batch.run(batch.Ingest(), archive, output="out", scheduler=scheduler, shard_size=4)
        assert rows_in("out") == cli("ingest", archive).out
        return summary

    return run


def skipped_in(folder):
    return [json.loads(line) for line in Path(folder, "skipped.log").read_text(encoding="utf-8").splitlines()]


def test_analyze_gives_the_rows_of_one_process(archive, scheduler, cli, model_folder, index_file):
    shutil.copytree(model_folder, "toy")
    options = "--model", "toy", "--precedents", index_file
    done = cli("batch", "analyze", archive, "-o", "out", "--scheduler", scheduler, "--shard-size", 4, *options)
    assert (done.code, rows_in("out")) == (0, cli("analyze", archive, "--format", "json", *options).out)
    assert len(shard_files("out")) > 4
    assert Path("out/_SUCCESS").exists()
    assert "Skipped 3 documents" in done.err
    broken, empty, line = skipped_in("out")
    assert (broken["id"], broken["reason"]) == ("archive/broken.pdf", "unreadable")
    assert (empty["id"], empty["detail"]) == ("archive/empty.txt", "No text.")
    assert "table.jsonl, line 13: not valid JSON" in line["detail"]


def test_local_workers(archive, cli):
    done = cli("batch", "ingest", archive, "-o", "out", "--workers", 2, "--shard-size", 4, "--law", "刑法")
    assert (done.code, rows_in("out")) == (0, cli("ingest", archive, "--law", "刑法").out)


def test_workers_read_and_write_for_themselves(archive, scheduler, cli, model_folder, monkeypatch):
    command = "analyze", archive, "--model", model_folder
    expected, written = cli(*command, "--format", "json").out, []
    monkeypatch.setattr(Shard, "read", None)  # In this process alone.
    monkeypatch.setattr(Folder, "_put", lambda *own, put=Folder._put: (written.append(own[1]), put(*own)))
    for is_rerun in False, True:
        done = cli("batch", *command, "-o", "out", "--scheduler", scheduler, "--shard-size", 4)
        assert (done.code, rows_in("out"), "done already" in done.err) == (0, expected, is_rerun)
    assert written
    assert not [name for name in written if name.endswith(".jsonl")]
    assert {path.suffix for path in Path("out/.batch").iterdir()} == {".json"}


def test_the_client_reads_and_writes_for_workers_on_other_disks(ingest, monkeypatch):
    first = ingest()
    files = {path.name: path.read_bytes() for path in shard_files("out")}
    shutil.rmtree("out")
    # Only this process can follow a path that is relative to its working folder.
    monkeypatch.setattr(pointers, "_place", str)
    monkeypatch.setattr("subsumo.batch.folder.Inbox", lambda _, sign: Inbox("out", sign))
    assert ingest() == first
    assert {path.name: path.read_bytes() for path in shard_files("out")} == files
    assert ingest().reused == first.shards


def test_facts_that_repeat_in_another_shard_are_dropped_and_listed(ingest):
    assert ingest().skipped["the same facts as an earlier case"] == 10
    assert {f"archive/{n}.txt" for n in range(20, 30)} <= {row["id"] for row in skipped_in("out")}


def test_a_rerun_does_only_what_is_missing(ingest):
    first = ingest()
    assert replace(ingest(), reused=0) == first
    missing, cut_short, *others = [path for path in shard_files("out") if path.stat().st_size]
    missing.unlink()
    cut_short.write_bytes(cut_short.read_bytes()[:-9])
    before = [path.stat().st_mtime_ns for path in others]
    assert ingest().reused == first.shards - 2
    assert [path.stat().st_mtime_ns for path in others] == before


def test_a_rerun_notices_changed_inputs(ingest):
    shard_count = ingest().shards
    judgment(15, 77)  # Of the same size as before.
    assert (summary := ingest()).reused == shard_count - 1
    assert summary.removed == 1
    Path("archive/03.txt").unlink()  # Now 23 is the first with these facts.
    assert ingest().reused >= shard_count - 4
    assert "archive/23.txt" in rows_in("out")


def test_a_rerun_notices_another_model(archive, scheduler, model):
    def run():
        return batch.run(batch.Analyze(model="toy"), "archive/table.jsonl", output="out", scheduler=scheduler)

    model.save("toy")
    assert (run().reused, run().reused) == (0, 1)
    model.aiming(recall=0.5).save("toy")
    assert ((summary := run()).reused, summary.removed) == (0, 1)


def test_a_job_starts_once_a_worker(archive, scheduler, tmp_path):
    job = CountingLoads()
    job.log = tmp_path / "loads"
    assert batch.run(job, archive, output="out", scheduler=scheduler, shard_size=2).shards > 10
    loads = job.log.read_text().split()
    assert 1 <= len(loads) == len(set(loads)) <= 2


class Store(MemoryFileSystem):
    """In memory, but with the buffered files of a real store, and with faults where `failing` is in a path."""

    protocol, failing = "store", "nothing"

    @classmethod
    def _strip_protocol(cls, path):
        return super()._strip_protocol(path.removeprefix("store://"))

    def _open(self, path, mode="rb", **options):
        return StoreFile(self, path) if mode == "rb" else super()._open(path, mode, **options)

    def ls(self, path, detail=True, **options):
        if self.failing in path:
            raise RuntimeError("Slow down")
        return super().ls(path, detail, **options)


class StoreFile(AbstractBufferedFile):
    def _fetch_range(self, start, end):
        if Store.failing in self.path:
            raise RuntimeError("Slow down")
        return self.fs.store[self.path].getvalue()[start:end]


@pytest.fixture
def top(archive, tmp_path):
    fsspec.register_implementation("store", Store, clobber=True)
    Path("archive/later").mkdir()
    Path("archive/19.txt").rename("archive/later/19.txt")
    fsspec.filesystem("memory").put(archive, f"{tmp_path.name}/archive", recursive=True)
    return f"store://{tmp_path.name}"


def rows_at(url):
    store = fsspec.filesystem("memory")
    return b"".join(map(store.cat_file, sorted(store.glob(f"{url.removeprefix('store://')}/*.jsonl")))).decode()


def test_inputs_and_results_in_an_object_store(top, scheduler, cli):
    for reused in False, True:
        summary = batch.run(batch.Ingest(), f"{top}/archive", output=f"{top}/out", scheduler=scheduler, shard_size=4)
        assert summary.reused == reused * summary.shards
    assert rows_at(f"{top}/out") == cli("ingest", f"{top}/archive").out
    assert rows_at(f"{top}/out").replace(f"{top}/", "") == cli("ingest", "archive").out


@pytest.mark.parametrize("failing", ["table.jsonl", "07.txt", "later"])
def test_a_store_that_fails_for_a_while_costs_no_earlier_row(top, scheduler, cli, monkeypatch, failing):
    command = "batch", "ingest", f"{top}/archive", "-o", "out", "--scheduler", scheduler, "--shard-size", 4
    assert cli(*command).code == 0
    before, files = rows_in("out"), len(shard_files("out"))
    with monkeypatch.context() as patch:
        patch.setattr(Store, "failing", failing)
        done = cli(*command)
    assert (done.code, "Slow down" in done.err, Path("out/_SUCCESS").exists()) == (1, True, False)
    assert len(shard_files("out")) >= files
    assert (cli(*command).code, rows_in("out")) == (0, before)


def test_a_folder_whose_name_looks_like_a_glob(archive, scheduler, cli, tmp_path):
    store, folder = fsspec.filesystem("memory"), f"{tmp_path.name}/cases[2024]"
    store.pipe_file(neighbour := f"{tmp_path.name}/cases2/_SUCCESS", b"another batch's")
    for _ in range(2):
        batch.run(batch.Ingest(), archive, output=f"memory://{folder}", scheduler=scheduler, shard_size=4)
        names = sorted(name for name in store.ls(folder, detail=False) if name.endswith(".jsonl"))
        assert b"".join(map(store.cat_file, names)).decode() == cli("ingest", archive).out
        for n in range(6):  # So that the later shards are renamed.
            Path(f"archive/{n:02}.txt").unlink(missing_ok=True)
    assert store.cat_file(neighbour) == b"another batch's"


def test_no_open_temporary_file_is_opened_again_by_name(ingest, monkeypatch):
    monkeypatch.setattr(tempfile, "NamedTemporaryFile", None)  # Windows forbids it.
    assert ingest().skipped.total() == len(skipped_in("out")) > 0


@pytest.mark.parametrize("command", ["ingest archive", "analyze archive --model MODEL", "wikipedia dump.xml.bz2"])
def test_a_spreadsheet_is_that_of_one_process(archive, scheduler, cli, model_folder, command):
    invented_entities.dump(Path("dump.xml.bz2"))
    command = [model_folder if word == "MODEL" else word for word in command.split()]
    assert cli("batch", *command, "-o", "batch.csv", "--scheduler", scheduler).code == 0
    cli(*command, "-o", "one.csv")
    assert Path("batch.csv").read_bytes() == Path("one.csv").read_bytes()
    assert Path("batch.csv.shards/_SUCCESS").exists()


def test_the_encoding_reaches_the_workers_and_a_rerun_notices_another(tmp_path, scheduler):
    (path := tmp_path / "a.txt").write_text(invented_judgments.strasbourg().replace("Mr A", "Mr Ж"), encoding="koi8-r")
    for encoding, name in ("koi8-r", "Mr Ж"), ("cp1251", "Mr ц"):
        batch.run(batch.Ingest(encoding=encoding), path, output=tmp_path / "out", scheduler=scheduler)
        assert name in rows_in(tmp_path / "out")


def test_an_input_by_its_url_is_not_overwritten(archive, cli):
    table = Path("archive/table.jsonl").resolve()
    assert "is also an input" in cli("ingest", table.as_uri(), "-o", table).err


def test_a_model_at_a_url(model, model_folder):
    assert subsumo.load(model_folder.as_uri()).fingerprint_ == model.fingerprint_


def test_wikipedia(scheduler, cli, tmp_path):
    dump = invented_entities.dump(tmp_path / "dump.xml.bz2")
    assert cli("batch", "wikipedia", dump, "-o", tmp_path / "out", "--scheduler", scheduler).code == 0
    assert rows_in(tmp_path / "out") == cli("wikipedia", dump).out != ""


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("ingest archive -o archive/out", 2, "inside the input"),
        ("ingest archive/00.txt -o archive/01.txt", 1, "Not a directory"),
        ("ingest archive/.. -o out", 2, "inside the input"),
        ("ingest archive -o mine", 2, "holds notes.txt"),
        ("ingest mine/notes.txt -o file://CWD/mine", 2, "holds notes.txt, which is also an input"),
        ("ingest archive -o out --time-limit 0", 2, "more than 0"),
        ("ingest archive -o memory://out.csv", 2, "only to a local file"),
        ("ingest nothing -o out", 1, "No such file"),
        ("ingest archive -o nowhere://out", 2, "Cannot use nowhere://out"),
        ("ingest archive -o out --workers 2", 2, "not both"),
        ("analyze archive -o out --model nothing", 1, "There is no model"),
        ("analyze archive -o out --model legal-en", 1, "marks entities"),
        ("ingest archive/broken.pdf -o out", 1, "nothing usable. archive/broken.pdf"),
    ],
)
def test_a_bad_call_is_named(archive, scheduler, cli, arguments, code, message):
    Path("mine").mkdir()
    Path("mine/notes.txt").touch()
    done = cli("batch", *arguments.replace("CWD", Path.cwd().as_posix()).split(), "--scheduler", scheduler)
    assert (done.code, message in done.err) == (code, True), done.err


def test_another_batch_never_replaces_the_results(ingest, scheduler):
    ingest()
    before = rows_in("out")
    for job, path in (batch.Analyze(), "archive"), (batch.Ingest(), "archive/00.txt"):
        with pytest.raises(OptionError, match="results of `batch ingest`"):
            batch.run(job, path, output="out", scheduler=scheduler)
    for path in Path("archive").iterdir():  # As when a drive is not mounted.
        path.unlink()
    with pytest.raises(InputError, match="No text"):
        batch.run(batch.Ingest(), "archive", output="out", scheduler=scheduler)
    assert rows_in("out") == before


@given(st.lists(st.tuples(st.text(max_size=2), st.binary(max_size=2))), st.integers(1, 5))
def test_shards_hold_every_item_in_order_under_keys_of_their_own(pairs, size):
    items = [Item(*pair) for pair in pairs]
    cut = list(shards(items, "a job", size))
    assert [item for shard in cut for item in shard.items] == items
    assert all(1 <= len(shard.items) <= 2 * size for shard in cut)
    assert len({shard.key for shard in (*cut, *shards(items, "another", size))}) == 2 * len(cut)


def test_a_new_file_leaves_most_shards_as_they_were():
    items = [Item(f"{n}.txt", b"") for n in range(2_000)]
    before, after = ({shard.key for shard in shards(own, "", 20)} for own in (items[1:], items))
    assert len(before) > 80
    assert len(after - before) <= 3


def test_no_document_stays_in_memory_once_its_shard_is_written(tmp_path):
    cases, held = invented.write_rows(tmp_path / "cases.jsonl", invented.cases(40)), []
    done = count(1)

    def count_shards():
        if next(done) in (1, 40):
            gc.collect()
            held.append(sum(type(thing) is Shard for thing in gc.get_objects()))

    with progress.reported_to(lambda *_: count_shards):
        batch.run(batch.Ingest(), cases, output=tmp_path / "out", workers=1, shard_size=1)
    at_first, at_last = held
    assert at_last <= at_first
