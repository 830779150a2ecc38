"""Prediction, tagging and start-up beside the tools that a user would pick instead."""

import sys
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median

from threadpoolctl import threadpool_limits

import subsumo
from speed.bench import SUBSUMO, Bench, Row, measured

TIMED_CASES = {"criminal": 16_000, "echr": 8_000, "civil": 8_000, "cail": 16_000}
EXAMPLES = Path(__file__).parents[2] / "examples"
STARTS = 7


def predict(bench: Bench) -> Iterator[Row]:
    """Ours is a whole process that reads and writes files. A peer is timed in memory, once it has its model."""
    if not bench.peer_python:
        raise SystemExit("`predict` needs --peer-python.")
    for name, count in TIMED_CASES.items():
        test = list(subsumo.read_cases(bench.cases(name) / "test.jsonl.gz"))
        repeated = bench.written(f"{name}-{count}", islice(cycle(test), count))
        command = *SUBSUMO, "articles", "predict", bench.model(name), repeated, "-o", bench.work / "predicted.jsonl"
        measured(*command)
        ours, on_one_core = (count / measured(*command, one_core=alone).seconds for alone in (False, True))
        svm, fasttext = (
            bench.tool("peers.py", bench.cases(name), "--only", peer, "--test", repeated, python=bench.peer_python)
            for peer in ("libmultilabel-bigram", "fasttext")
        )
        for what, speed, peer, theirs in (
            (f"`articles predict`, {count:,} `{name}` cases a second", ours, "LibMultiLabel", svm["cases_per_s"]),
            ("… on one core", on_one_core, "LibMultiLabel", svm["cases_per_s"]),
            ("… on both, beside fastText", ours, "fastText", fasttext["cases_per_s"]),
        ):
            yield Row(what, f"{speed:,.0f}", f"{peer}: {theirs:,}", f"{speed / theirs:.1f}")


def tagger(bench: Bench) -> Iterator[Row]:
    """Both on one core and the same texts, with features included and start-up left out. The peer gives NERC."""
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(bench.shared / "tools"))
    import peer_crf

    files = sorted((bench.shared / "data/entities/echr").iterdir())
    judgments, model, ours, theirs = list(map(peer_crf.sentences, files)), subsumo.load("legal-en"), [], []
    model.predict(subsumo.read_documents(EXAMPLES / "detention.txt"))
    for own, document in zip(judgments, subsumo.read_corpus(*files), strict=True):
        others = [sentence for other in judgments if other is not own for sentence in other]
        theirs.append(peer_crf.fold(others, own, "nerc")["tokens_per_s"])
        with threadpool_limits(1):
            start = time.perf_counter()
            model.predict([document])
            ours.append(len(document.tokens) / (time.perf_counter() - start))
    what = "`legal-en` at three levels, tokens a second on one core"
    yield Row(what, f"{mean(ours):,.0f}", f"CRFsuite at one: {mean(theirs):,.0f}", f"{mean(ours) / mean(theirs):.2f}")


def start(_: Bench) -> Iterator[Row]:
    """New processes in turn, after one untimed run of each, which compiles."""
    commands = [(*SUBSUMO, "analyze", EXAMPLES / name) for name in ("detention.txt", "theft.txt")]
    commands.append((sys.executable, "-c", "import sklearn.svm"))
    rounds = [[measured(*command).seconds for command in commands] for _ in range(1 + STARTS)][1:]
    *ours, theirs = map(median, zip(*rounds, strict=True))
    for what, seconds in zip(("A cold `analyze` of one English case, seconds", "… Chinese"), ours, strict=True):
        yield Row(what, f"{seconds:.2f}", f"`import sklearn.svm`: {theirs:.2f}", f"{seconds / theirs:.2f}")
