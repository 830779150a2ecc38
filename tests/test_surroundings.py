"""Models and kernels on a machine that is not the one they were made on, or whose files are damaged."""

import errno
import importlib.util
import json
import os
import shutil
import sys
from pathlib import Path

import pytest
import safetensors.numpy
from numba.core import caching
from support import invented

import subsumo
from subsumo.articles import METHODS
from subsumo.embeddings.pretrained import PretrainedEncoder
from subsumo.errors import ModelError


def test_a_model_that_was_trained_on_a_gpu_predicts_without_it(chinese_encoder, tmp_path):
    cases = invented.cases(30)
    model = METHODS["encoder"](**invented.QUICK | {"epochs": 1}, encoder=chinese_encoder, device="cpu")
    model.fit(cases, catalogue=invented.catalogue()).set_params(device="cuda:99").save(tmp_path)
    assert json.loads((tmp_path / "manifest.json").read_bytes())["options"]["device"] == "cuda:99"
    expected = model.predict_proba(cases[:2])
    assert subsumo.load(tmp_path).predict_proba(cases[:2]) == pytest.approx(expected, abs=0.05)


def rewritten(change):
    return lambda file: safetensors.numpy.save_file(change(safetensors.numpy.load_file(file)), file, {"format": "pt"})


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (rewritten(lambda all_: {f"other.{name}": w for name, w in all_.items()}), "are missing"),
        (rewritten(lambda all_: {name: w for name, w in all_.items() if "layer.1." not in name}), "layer.1."),
        (rewritten(lambda all_: {name: w[:8].copy() for name, w in all_.items()}), "another shape"),
        (lambda file: os.truncate(file, file.stat().st_size // 2), "cut short"),
        (lambda file: os.truncate(file, 0), "cut short"),
    ],
)
def test_an_encoder_never_runs_on_made_up_weights(chinese_encoder, tmp_path, damage, message):
    damage(shutil.copytree(chinese_encoder, tmp_path / "encoder") / "model.safetensors")
    with pytest.raises(ModelError, match=message):
        PretrainedEncoder(str(tmp_path / "encoder"))


def test_an_encoder_may_lack_what_is_not_used(chinese_encoder, tmp_path):
    drop = rewritten(lambda all_: {n: w for n, w in all_.items() if "pooler" not in n and "layer.1." not in n})
    drop(shutil.copytree(chinese_encoder, tmp_path / "encoder") / "model.safetensors")
    own, whole = (PretrainedEncoder(str(folder), layers=1) for folder in (tmp_path / "encoder", chinese_encoder))
    assert (own.contextual([["门", "锁"]]) == whole.contextual([["门", "锁"]])).all()


@pytest.fixture
def fresh_kernel(tmp_path):
    """The same kernel each time, as a new process would have it."""
    source = tmp_path / "kernels.py"
    source.write_text("from subsumo._core.compute import kernel\n@kernel\ndef doubled(n):\n    return 2 * n\n")

    def load():
        spec = importlib.util.spec_from_file_location("kernels", source)
        spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
        sys.modules["kernels"] = module
        return module.doubled

    yield load
    del sys.modules["kernels"]


@pytest.mark.parametrize(("pattern", "content"), [("*.nbi", b""), ("*.nbc", b""), ("*.nbi", b"\0" * 64)])
def test_a_damaged_kernel_cache_is_mended(fresh_kernel, pattern, content):
    first = fresh_kernel()
    assert first(1) == 2
    [file] = Path(first.compiled.stats.cache_path).glob(pattern)
    file.write_bytes(content)
    assert fresh_kernel()(2) == 4
    third = fresh_kernel()
    assert (third(3), third.compiled.stats.cache_hits.total()) == (6, 1)


def test_a_kernel_runs_on_a_full_disk(fresh_kernel, monkeypatch):
    def refuse(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(caching.IndexDataCacheFile, "_open_for_write", refuse)
    assert fresh_kernel()(21) == 42
