"""What a fresh process loads, and where it may be installed."""

import mmap
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from subsumo._core.compute import kernel
from subsumo.storage import folders

EXAMPLES = Path(__file__).parents[2] / "examples"
HEAVY = {"numpy", "scipy", "numba", "sklearn", "torch", "dask", "fsspec", "rjieba", "lxml", "jinja2"}


def imported_by(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "subsumo", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return HEAVY & {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


def test_help_imports_nothing_heavy():
    assert imported_by("--help") == imported_by("batch", "analyze", "--help") == set()


def test_an_english_case_loads_no_chinese_dictionary():
    assert imported_by("analyze", EXAMPLES / "detention.txt") == {"numpy", "scipy", "numba"}


@pytest.mark.skipif(os.name == "nt", reason="weights are read whole on Windows")
def test_weights_are_mapped_and_are_what_the_library_reads(model_folder):
    import safetensors.numpy

    mapped = folders.read_arrays(model_folder, folders.read_manifest(model_folder))
    np.testing.assert_equal(mapped, safetensors.numpy.load_file(model_folder / folders.WEIGHTS))
    for array in mapped.values():
        assert array.flags.aligned
        while isinstance(array, np.ndarray):
            array = array.base
        assert isinstance(array, mmap.mmap)


def test_a_kernel_runs_where_no_cache_can_be_written(monkeypatch):
    def refuse(*arguments, **options):
        raise PermissionError

    monkeypatch.setattr(os, "makedirs", refuse)
    doubled = kernel(lambda number: 2 * number)
    assert (doubled(21), doubled.compiled.stats.cache_path) == (42, None)
