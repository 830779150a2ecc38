"""`batch analyze` beside that of the first release, and in Chinese with and without the tagger.

Each figure is the whole command on two workers, by the wall clock, with start-up. No document comes twice.
"""

import tempfile
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

import subsumo
from speed.bench import SUBSUMO, Bench, Row, measured
from subsumo import Document

ENGLISH, CHINESE, WORKERS = 2_000, 1_500, 2
EXAMPLES = Path(__file__).parents[2] / "examples"


def analysis(bench: Bench) -> Iterator[Row]:
    if not bench.released:
        raise SystemExit("`analysis` needs --released.")
    released = "env", f"PYTHONPATH={bench.released.resolve()}", *SUBSUMO
    for command in SUBSUMO, released:  # Untimed, so that the kernels are compiled.
        _speed(bench, command, EXAMPLES / "detention.txt", 1)

    english = bench.written(f"english-{ENGLISH}", islice(_distinct(bench, ["echr"]), ENGLISH))
    theirs = _speed(bench, released, english, ENGLISH)
    ours = _speed(bench, SUBSUMO, english, ENGLISH, "--skip", "values")  # The release has no such step.
    what = f"`batch analyze` on {WORKERS} workers, {ENGLISH:,} English cases a second"
    yield Row(what, f"{ours:.1f}", f"The first release: {theirs:.1f}", f"{ours / theirs:.2f}")

    chinese = bench.written(f"chinese-{CHINESE}", islice(_distinct(bench, ["criminal", "civil"]), CHINESE))
    tagged, untagged = (_speed(bench, SUBSUMO, chinese, CHINESE, *skip) for skip in ((), ("--skip", "tag")))
    what = f"… {CHINESE:,} Chinese cases, with `--skip tag`"
    yield Row(what, f"{untagged:.1f}", f"With the tagger: {tagged:.1f}", f"{untagged / tagged:.2f}")


def _distinct(bench: Bench, sets: Sequence[str]) -> Iterator[Document]:
    """The sets' training cases, one of each in turn."""
    readers, seen = [subsumo.read_documents(bench.cases(name) / "train.jsonl.gz") for name in sets], set[str]()
    for document in chain.from_iterable(zip(*readers, strict=False)):
        if document.text not in seen:
            seen.add(document.text)
            yield document


def _speed(bench: Bench, subsumo_command: Sequence[str], path: Path, count: int, *options: str) -> float:
    """Documents a second."""
    with tempfile.TemporaryDirectory(dir=bench.work) as folder:
        usage = measured(*subsumo_command, "batch", "analyze", path, "-o", folder, "--workers", WORKERS, *options)
        rows = sum(shard.read_bytes().count(b"\n") for shard in Path(folder).glob("part-*.jsonl"))
    if rows != count:
        raise SystemExit(f"{path} gave {rows} rows for {count} documents.")
    return count / usage.seconds
