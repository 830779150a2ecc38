"""`prc-criminal` predicting beside LibMultiLabel with bigrams, trained on the same rows and labels.

python scripts/build_prc_criminal.py ../shared/data -o /tmp/trial --cases /tmp/rows
python benchmarks/criminal_speed.py ../shared /tmp/rows PEER_PYTHON

Ours is a whole process that loads, reads and writes, and the peer is timed in memory. The peer's thresholds are not
tuned, as that would take half an hour, and it changes nothing but the biases.
"""

import argparse
import json
import subprocess
from itertools import cycle, islice
from pathlib import Path

from speed.against_peers import compile_as_installed
from speed.bench import SUBSUMO, Bench, measured

import subsumo

CASES = 16_000
PEER = """
import runpy, sys
from libmultilabel import linear
linear.train_thresholding = linear.train_1vsrest
sys.path.insert(0, tools := sys.argv.pop(1))
runpy.run_path(f"{tools}/peers.py", run_name="__main__")
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("shared", "rows", "peer_python"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    bench = Bench(arguments.shared, arguments.rows, arguments.peer_python)
    cases = bench.written("timed", islice(cycle(subsumo.read_cases(bench.cases("offences") / "test.jsonl.gz")), CASES))
    options = bench.shared / "tools", bench.work, "--only", "libmultilabel-bigram", "--test", cases
    peer = subprocess.run([arguments.peer_python, "-B", "-c", PEER, *options], stdout=subprocess.PIPE, check=True)
    theirs = json.loads(peer.stdout)["cases_per_s"]
    command = *SUBSUMO, "articles", "predict", "prc-criminal", cases, "-o", bench.work / "predicted.jsonl"
    compile_as_installed()
    measured(*command)
    for cores, alone in ("all cores", False), ("one core", True):
        ours = CASES / measured(*command, one_core=alone).seconds
        print(f"{cores}: {ours:,.0f} cases a second, LibMultiLabel {theirs:,}: {ours / theirs:.1f} times")


if __name__ == "__main__":
    main()
