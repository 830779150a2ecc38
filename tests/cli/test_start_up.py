"""What a fresh process loads, and where it may be installed."""

import io
import logging
import mmap
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numba.core import caching
from rich.console import Console
from support.invented_judgments import criminal

import subsumo
from subsumo._core.compute import kernel
from subsumo._core.references import expect_long_work
from subsumo.cli import console
from subsumo.formats.output import json_line
from subsumo.storage import folders

EXAMPLES = Path(__file__).parents[2] / "examples"
HEAVY = {"numpy", "scipy", "numba", "sklearn", "torch", "dask", "fsspec", "rjieba", "lxml", "jinja2"}


def imported_by(*arguments, among=HEAVY):
    command = [sys.executable, "-X", "importtime", "-m", "subsumo", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return among & {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


def test_help_imports_nothing_heavy():
    assert imported_by("--help") == imported_by("batch", "analyze", "--help") == set()


def test_an_english_case_loads_no_chinese_dictionary():
    assert imported_by("analyze", EXAMPLES / "detention.txt") == {"numpy", "scipy"}


@pytest.mark.parametrize("command", ["extract", "anonymize"])
def test_one_judgment_needs_no_kernel(command, tmp_path):
    (path := tmp_path / "judgment.txt").write_text(criminal(), encoding="utf-8")
    assert "numba" not in imported_by(command, path, "-o", tmp_path / "out.jsonl")


def test_a_few_cases_need_no_kernel_and_get_the_bytes_that_kernels_give(tmp_path):
    (judgment := tmp_path / "judgment.txt").write_text(criminal(), encoding="utf-8")
    (loan := tmp_path / "loan.txt").write_text("原告借给被告10万元，被告到期未还，原告请求判令还款。", encoding="utf-8")
    files, output = [*sorted(EXAMPLES.glob("*.txt")), judgment, loan], tmp_path / "out.jsonl"
    assert "numba" not in imported_by("analyze", *files, "-o", output)
    expect_long_work()
    analyses = list(map(subsumo.Analyzer(), subsumo.read_documents(*files)))
    assert {analysis.model for analysis in analyses} == {"echr", "prc-criminal", "prc-civil"}
    assert output.read_text(encoding="utf-8") == "".join(json_line(analysis.to_dict()) for analysis in analyses)


def test_predicting_many_cases_loads_neither_a_compiler_nor_what_only_an_analysis_needs(model_folder, tmp_path):
    (cases := tmp_path / "cases.jsonl").write_text(
        json_line({"text": "被告人甲某窃取现金。" * 9}) * 600, encoding="utf-8"
    )
    subsumo.load(model_folder).predict(subsumo.read_documents(cases))  # Leaves the kernels in their cache.
    unneeded = {"chardet", "numba.np.linalg", "subsumo.courts.echr", "subsumo.courts.prc", "subsumo.entities"}
    assert imported_by("articles", "predict", model_folder, cases, among={"numba", *unneeded}) == {"numba"}


def test_someone_at_a_terminal_is_told_once_of_compiling(monkeypatch):
    monkeypatch.setattr(console, "_errors", Console(file=(screen := io.StringIO()), force_terminal=True))
    monkeypatch.setattr(logging.getLogger("subsumo.kernels"), "handlers", [])
    monkeypatch.setattr(caching.FunctionCache, "_load_overload", lambda *_: None)
    console.announce_compiling()
    assert (kernel(lambda number: 2 * number)(1), kernel(lambda number: 3 * number)(1)) == (2, 3)
    assert screen.getvalue().count("Compiling") == 1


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
