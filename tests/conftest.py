import json
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings
from support import invented
from support.invented_entities import tiny_encoder

import subsumo
from subsumo.articles import Joined
from subsumo.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def model():
    pytest.importorskip("torch", reason="needs the train extra")
    return Joined(**invented.QUICK).fit(invented.cases(), catalogue=invented.catalogue(), statute_version="Toy 2020")


@pytest.fixture(scope="session")
def model_folder(model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("models") / "toy"
    model.save(folder)
    return folder


@pytest.fixture(scope="session")
def chinese_encoder(tmp_path_factory):
    return tiny_encoder(tmp_path_factory.mktemp("encoder"), "".join(case.text for case in invented.cases()))


@pytest.fixture(scope="session")
def index_file(model_folder, tmp_path_factory):
    path = tmp_path_factory.mktemp("indexes") / "decided.index"
    subsumo.Index(path).add(invented.cases(40, seed=1), subsumo.load(model_folder))
    return path


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("needs the real cases in ../shared/data")
    return folder


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Outcome(stopped.value.code, *capsys.readouterr())

    return run
