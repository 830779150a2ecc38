"""Prediction, training, tagging and start-up beside the tools that a user would pick instead."""

import compileall
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median

from threadpoolctl import threadpool_limits

import subsumo
from speed.bench import FASTTEXT, SETS, SUBSUMO, SVM, TIMED_CASES, Bench, Row, measured

EXAMPLES = Path(__file__).parents[2] / "examples"
STARTS = 7
LOAN = "原告借给被告10万元，被告到期未还，原告请求判令还款并支付利息。"  # Invented.


def compile_as_installed() -> None:
    """pip writes a package's bytecode, as it has for the peers. A checkout has none under PYTHONDONTWRITEBYTECODE."""
    compileall.compile_dir(Path(subsumo.__file__).parent, quiet=1)


def predict(bench: Bench) -> Iterator[Row]:
    """Ours is a whole process that reads and writes files. A peer is timed in memory, once it has its model."""
    compile_as_installed()
    for name, count in TIMED_CASES.items():
        (model, _), output = bench.model(name), bench.work / "predicted.jsonl"
        svm, fasttext = bench.peer(name, SVM), bench.peer(name, FASTTEXT)
        command = *SUBSUMO, "articles", "predict", model, bench.repeated(name), "-o", output
        # A run is short, and varies by a fifth. The median also passes over one that compiles the kernels.
        ours = count / median(measured(*command).seconds for _ in range(3))
        on_one_core = count / measured(*command, one_core=True).seconds
        for what, speed, peer, theirs in (
            (f"`articles predict`, {count:,} `{name}` cases a second", ours, "LibMultiLabel", svm["cases_per_s"]),
            ("… on one core", on_one_core, "LibMultiLabel", svm["cases_per_s"]),
            ("… on both, beside fastText", ours, "fastText", fasttext["cases_per_s"]),
        ):
            yield Row(what, f"{speed:,.0f}", f"{peer}: {theirs:,}", f"{speed / theirs:.1f}")


def train(bench: Bench) -> Iterator[Row]:
    """Ours is the whole command, on every core. The peer's time is from its texts in memory to its model."""
    ours = sum(bench.model(name)[1].seconds for name in SETS)
    theirs = sum(bench.peer(name, SVM)["train_s"] for name in SETS)
    what = "`articles train` on the six sets, seconds"
    yield Row(what, f"{ours:,.0f}", f"LibMultiLabel: {theirs:,.0f}", f"{ours / theirs:.2f}")


def tagger(bench: Bench) -> Iterator[Row]:
    """On the same texts, with features included and start-up left out. The peer gives NERC."""
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(bench.shared / "tools"))
    import peer_crf

    files = sorted((bench.shared / "data/entities/echr").iterdir())
    judgments, speeds = list(map(peer_crf.sentences, files)), list[tuple[float, float, float]]()
    models = {threads: subsumo.load("legal-en") for threads in (None, 1)}

    def tokens_a_second(document: subsumo.Annotated, threads: int | None) -> float:
        with threadpool_limits(threads):
            models[threads].predict(subsumo.read_documents(EXAMPLES / "detention.txt"))
            start = time.perf_counter()
            models[threads].predict([document])
            return len(document.tokens) / (time.perf_counter() - start)

    for own, document in zip(judgments, subsumo.read_corpus(*files), strict=True):
        others = [sentence for other in judgments if other is not own for sentence in other]
        peer = peer_crf.fold(others, own, "nerc")["tokens_per_s"]
        speeds.append((tokens_a_second(document, 1), tokens_a_second(document, None), peer))
    on_one_core, ours, theirs = map(mean, zip(*speeds, strict=True))
    for what, speed in ("`legal-en` at three levels, tokens a second", ours), ("… on one core", on_one_core):
        yield Row(what, f"{speed:,.0f}", f"CRFsuite at one: {theirs:,.0f}", f"{speed / theirs:.2f}")


def start(bench: Bench) -> Iterator[Row]:
    """New processes in turn, after one untimed run of each. A first one has an empty cache of kernels."""
    (loan := bench.work / "loan.txt").write_text(LOAN, encoding="utf-8")
    cases = {"English": EXAMPLES / "detention.txt", "criminal": EXAMPLES / "theft.txt", "civil": loan}

    def first(path: Path) -> float:
        with tempfile.TemporaryDirectory(dir=bench.work) as empty:
            return measured("env", f"NUMBA_CACHE_DIR={empty}", *SUBSUMO, "analyze", path).seconds

    def one_round() -> dict[str, float]:
        firsts = {f"The very first `analyze` of one {name} case": first(path) for name, path in cases.items()}
        later = {f"A later one, {name}": measured(*SUBSUMO, "analyze", path).seconds for name, path in cases.items()}
        return firsts | later | {"peer": measured(sys.executable, "-c", "import sklearn.svm").seconds}

    rounds = [one_round() for _ in range(1 + STARTS)][1:]
    ours = {what: median(own[what] for own in rounds) for what in rounds[0]}
    theirs = ours.pop("peer")
    for what, seconds in ours.items():
        yield Row(
            f"{what}, seconds", f"{seconds:.2f}", f"`import sklearn.svm`: {theirs:.2f}", f"{seconds / theirs:.2f}"
        )
