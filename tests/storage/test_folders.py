import copy
import errno
import json
import shutil
from pathlib import Path

import pytest
from support import invented

import subsumo
from subsumo.errors import DamagedModelError, ModelError, ModelTooNewError, OutputError
from subsumo.storage import folders

TEXTS = invented.cases(5, seed=1)


@pytest.fixture
def folder(model_folder, tmp_path):
    return Path(shutil.copytree(model_folder, tmp_path / "model"))


def edit_manifest(folder, **changes):
    path = folder / folders.MANIFEST
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))


def test_a_folder_holds_a_manifest_weights_and_a_card(folder):
    assert sorted(path.name for path in folder.iterdir()) == ["README.md", "manifest.json", "weights.safetensors"]
    manifest = folders.read_manifest(folder)
    assert (manifest["format_version"], manifest["method"], manifest["options"]["seed"]) == (3, "joined", 0)
    assert len(manifest["training"]["sha256"]) == 64
    assert "Toy 2020" in (folder / folders.CARD).read_text(encoding="utf-8")


@pytest.mark.parametrize("changes", [{"format_version": 99}, {"method": "oracle"}], ids=str)
def test_too_new(folder, changes):
    edit_manifest(folder, **changes)
    with pytest.raises(ModelTooNewError, match="Upgrade"):
        subsumo.load(folder)


@pytest.mark.parametrize("name", [folders.MANIFEST, folders.WEIGHTS])
@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:-9])])
def test_damaged_files(folder, name, harm):
    harm(folder / name)
    with pytest.raises(DamagedModelError, match=name):
        subsumo.load(folder)


@pytest.mark.parametrize("changes", [{"catalogue": {"1": "", "2": ""}}, {"options": []}, {"scope": {}}], ids=str)
def test_a_manifest_that_does_not_fit(folder, changes):
    edit_manifest(folder, **changes)
    with pytest.raises(DamagedModelError):
        subsumo.load(folder)


def test_a_missing_model_lists_the_bundled_ones(tmp_path):
    with pytest.raises(ModelError, match="prc-criminal"):
        subsumo.load(tmp_path / "nothing")


@pytest.mark.parametrize("step", ["write_bytes", "write_text", "rename"])
@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left")], ids=repr)
def test_a_failed_save_leaves_the_earlier_model(model, folder, monkeypatch, step, fault):
    original = getattr(Path, step)

    def failing(path, *arguments, **options):
        if ".partial" in str(path):
            raise fault
        return original(path, *arguments, **options)

    monkeypatch.setattr(Path, step, failing)
    with pytest.raises((KeyboardInterrupt, OutputError)):
        model.save(folder)
    assert [path.name for path in folder.parent.iterdir()] == ["model"]
    assert subsumo.load(folder).predict(TEXTS) == model.predict(TEXTS)


def test_a_kill_between_the_renames_leaves_the_earlier_model(model, folder):
    folder.rename(folder.with_name(".model.earlier"))
    assert subsumo.load(folder).predict(TEXTS) == model.predict(TEXTS)
    model.save(folder)
    assert [path.name for path in folder.parent.iterdir()] == ["model"]


def test_saving_never_replaces_a_users_files(model, folder):
    (folder / "notes.txt").write_text("mine")
    for target in (folder, folder / "notes.txt", folder / "notes.txt" / "model"):
        with pytest.raises(OutputError, match="new or empty folder"):
            model.save(target)
    assert (folder / "notes.txt").read_text() == "mine"


def test_a_trained_model_can_be_copied(model):
    assert copy.deepcopy(model).predict(TEXTS) == model.predict(TEXTS)
