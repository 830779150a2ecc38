"""A program that was written against any release still finds its names, arguments, flags and routes."""

import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from support import interface

import subsumo

RELEASES = sorted((Path(__file__).parent / "released").glob("*.json"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_bytes())


def broken_signatures(released):
    for path, members in released["signatures"].items():
        current = interface.members(interface.resolve(path))
        for member, parameters in members.items():
            faults = interface.broken_calls(parameters, current[member]) if member in current else ["it is gone"]
            yield from (f"{path} {member}: {fault}" for fault in faults)


def test_every_name_imports_from_where_it_was(released):
    names = [(module, name) for module, names in released["modules"].items() for name in ["__name__", *names]]
    assert [f"{module}.{name}" for module, name in names if not hasattr(import_module(module), name)] == []


def test_a_package_that_is_now_imported_late_is_still_an_attribute():
    program = "import subsumo.courts; subsumo.courts.prc.belongs; subsumo.courts.echr.belongs; subsumo.entities.KNN"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, check=False).stderr == b""


def test_every_call_still_fits(released):
    assert list(broken_signatures(released)) == []


def test_a_removed_argument_is_noticed(released, monkeypatch):
    def analyze(
        text, model=None, *, statute=(), tagger=None, precedents=None, similar=5, precision=None, recall=None, id=""
    ):
        """As released, less `recall_bias`."""

    monkeypatch.setattr(subsumo, "analyze", analyze)
    assert list(broken_signatures(released)) == ["subsumo:analyze : recall_bias is gone"]


def test_every_command_keeps_its_flags(released):
    current = interface.commands()
    for command, parameters in released["commands"].items():
        now = {flag: (required, default) for flags, required, default in current[command] for flag in flags}
        for flags, required, default in parameters:
            for flag in flags:
                assert required or now[flag] == (False, default), f"{command} {flag}"
                assert flag in now, f"{command} {flag}"
        assert sum(required for _, required, _ in current[command]) <= sum(required for _, required, _ in parameters)
        assert sum(not flags for flags, _, _ in current[command]) == sum(not flags for flags, _, _ in parameters)


def test_every_route_keeps_its_fields(released):
    current = interface.routes()
    assert set(released["routes"]["paths"]) <= set(current["paths"])
    for name, fields in released["routes"]["bodies"].items():
        assert set(fields) <= set(current["bodies"][name]), name
