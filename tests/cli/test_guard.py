"""No command writes over what it reads. The commands are found in the app, so a new one is tested too."""

import gzip
import os
import shutil
import sqlite3
import subprocess
from pathlib import Path
from typing import get_args, get_type_hints

import pytest
import typer
from support import invented
from support.clusters import SUBSUMO

from subsumo.cli import app
from subsumo.cli.guard import App
from subsumo.cli.options import OutputOption
from subsumo.errors import OptionError, OutputError
from subsumo.formats.output import open_output
from subsumo.storage import folders


def commands(command=None, words=()):
    command = command or typer.main.get_command(app)
    if not hasattr(command, "commands"):
        yield words, command
    for name, child in getattr(command, "commands", {}).items():
        yield from commands(child, (*words, name))


def output_of(command):
    return next((option for option in command.params if "--output" in option.opts), None)


def takes_text(command, parameter):
    """Any option that takes text may be a path, whatever its name."""

    def holds_text(kind):
        return kind in (str, Path) or any(map(holds_text, get_args(kind)))

    return holds_text(get_type_hints(command.callback)[parameter.name])


PATH_OPTIONS = [
    pytest.param(words, command, parameter, id=f"{' '.join(words)}: {parameter.name}")
    for words, command in commands()
    for parameter in command.params
    if output_of(command) not in (None, parameter) and takes_text(command, parameter)
]


@pytest.fixture(autouse=True)
def cases(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return invented.write_rows(Path("cases.jsonl"), invented.cases(6))


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def call(words, command, parameter, value):
    """The command with `value` for this parameter, and something for each other that it must have."""
    arguments = list(words)
    for own in command.params:
        if own is parameter or (own.required and own is not output_of(command)):
            given = value if own is parameter else "prc-criminal" if own.name == "model" else "cases.jsonl"
            arguments += [own.opts[0], given] if own.param_type_name == "option" else [given]
    return arguments


def test_the_walk_finds_the_commands_and_their_paths():
    found = {case.id for case in PATH_OPTIONS}
    assert {"analyze: statute", "articles train: catalogue", "batch wikipedia: types", "index: cases"} <= found
    assert not any(name.endswith((": similar", ": format_")) for name in found)


@pytest.mark.parametrize(("words", "command", "parameter"), PATH_OPTIONS)
def test_no_path_option_can_be_written_over(cli, cases, words, command, parameter):
    is_folder = output_of(command).metavar == "DIR"
    Path("out").mkdir()
    for name in folders.MANIFEST, folders.WEIGHTS, folders.CARD:  # Saving a model would replace these.
        shutil.copy(cases, f"out/{name}")
    before = contents()
    done = cli(*call(words, command, parameter, "./out/README.md"), "-o", "out" if is_folder else "out/README.md")
    assert contents() == before
    if words == ("index",):  # It adds to its output, and so refuses any file that is not an index.
        assert done.code != 0
    else:
        assert (done.code, "is also an input" in done.err) == (2, True), done.err


@pytest.mark.parametrize(
    "arguments",
    [
        "articles predict toy folder -o folder/mine.jsonl",
        "ingest . -o folder/mine.jsonl",
        "ingest links -o folder/mine.jsonl",
        "ingest hard-links -o folder/mine.jsonl",
        "ingest folder -o links/symbolic.jsonl",
        "analyze links --model toy -o folder/mine.jsonl",
        "analyze cases.jsonl --statute links -o folder/mine.jsonl",
        "entities convert corpus -o corpus/a.conll",
        "articles predict toy cases.jsonl -o toy/weights.safetensors",
        "analyze cases.jsonl --model toy -o toy/manifest.json",
        "articles train cases.jsonl --catalogue cards -o toy",
        "batch ingest folder -o folder/rows.csv",
    ],
)
def test_an_input_is_known_however_it_is_reached(cli, cases, model_folder, arguments):
    shutil.copytree(model_folder, "toy")
    for folder in "folder", "links", "hard-links", "corpus", "cards":
        Path(folder).mkdir()
    shutil.copy(cases, "folder/mine.jsonl")
    Path("folder/rows.csv").write_text("id,text\na,The guards beat him.\n")
    Path("links/symbolic.jsonl").symlink_to("../folder/mine.jsonl")
    Path("cards/card.txt").symlink_to("../toy/README.md")
    Path("hard-links/hard.jsonl").hardlink_to("folder/mine.jsonl")
    Path("corpus/a.conll").write_text("Court B-ORG\n")
    before = contents()
    done = cli(*arguments.split())
    assert (done.code, "is also an input" in done.err, contents()) == (2, True, before), done.err


@pytest.mark.parametrize("way", ["redirected", "piped", "appended"])
def test_the_standard_streams_are_guarded(cases, way):
    before = contents()
    with cases.open("rb") as read, cases.open("ab") as append:
        arguments, streams = {
            "redirected": (["-", "-o", cases], {"stdin": read}),
            "piped": (["-", "-o", cases], {"input": cases.read_bytes()}),
            "appended": ([cases], {"stdout": append}),
        }[way]
        done = subprocess.run([*SUBSUMO, "ingest", *arguments], stderr=subprocess.PIPE, **streams)
    assert (done.returncode, b"is also an input" in done.stderr, contents()) == (2, True, before)


def test_a_pipe_with_other_bytes_replaces_the_earlier_results(cases):
    Path("out.jsonl").write_bytes(b"x" * cases.stat().st_size)
    subprocess.run([*SUBSUMO, "ingest", "-", "-o", "out.jsonl"], input=cases.read_bytes(), check=True)
    assert Path("out.jsonl").read_text(encoding="utf-8").count('"articles"') == 6


@pytest.mark.parametrize("read", [Path.read_bytes, sqlite3.connect, lambda path: os.open(path, os.O_RDONLY)])
def test_a_later_command_is_guarded_without_naming_its_inputs(cases, read):
    later = App()

    @later.command()
    def command(output: OutputOption = None):
        with open_output(output) as stream:
            try:
                read(cases)
            except Exception:
                stream.write("It went on.")

    before = contents()
    with pytest.raises(OptionError, match=r"cases\.jsonl is also an input"):
        later(["-o", "cases.jsonl"])
    assert contents() == before


@pytest.mark.parametrize("output", ["out.jsonl", "folder/out.log", "folder/.results/out.jsonl"])
def test_a_rerun_replaces_its_own_results(cli, cases, output):
    Path("folder").mkdir()
    shutil.copy(cases, "folder")
    assert [cli("ingest", "folder", "-o", output).code for _ in range(2)] == [0, 0]


def test_a_file_with_the_temporary_name_is_read_and_kept(cli, cases):
    expected = cli("ingest", cases).out
    shutil.copy(cases, "out.jsonl.partial")
    Path("out.jsonl.2.partial").symlink_to("nowhere")
    before = contents()
    assert cli("ingest", "out.jsonl.partial", "-o", "out.jsonl").code == 0
    assert contents() == before | {Path("out.jsonl"): expected.encode()}


def test_each_failure_keeps_its_own_rows():
    for rows in "first", "second", "":
        with pytest.raises(KeyboardInterrupt), open_output(Path("out.gz")) as stream:
            stream.write(rows)
            raise KeyboardInterrupt
    kept = {path.name: gzip.decompress(path.read_bytes()) for path in Path().glob("out*")}
    assert kept == {"out.gz.partial": b"first", "out.gz.2.partial": b"second"}


@pytest.mark.skipif(os.name != "posix", reason="sets permissions")
def test_results_that_were_private_stay_so(cli, cases):
    Path("out.jsonl").touch(0o600)
    assert cli("ingest", cases, "-o", "out.jsonl").code == 0
    assert Path("out.jsonl").stat().st_mode & 0o777 == 0o600


def test_saving_a_model_removes_no_folder_of_the_users(model):
    for folder in ".toy.0123abcd.partial", ".other.earlier":
        Path(folder).mkdir()
        Path(folder, "notes.txt").touch()
    model.save("toy")
    with pytest.raises(OutputError, match=r"holds notes\.txt"):
        model.save("other")
    assert len(list(Path().glob(".*/notes.txt"))) == 2
