"""Speed and memory, each beside its peer in the same run, as the table in docs/results.md.

python benchmarks/speed ../shared --peer-python PEERS/bin/python --released OLD/src --work /tmp/models

The peers need an environment of their own; the head of tools/peers.py says how to make it. It takes about an hour on
two cores, and keeps its models, inputs and peers' runs in --work: give a new folder to measure those anew. Run nothing
else meanwhile. Linux only.
OLD is a checkout of the first release, af3dd91.
"""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))  # Run as a folder, this is not yet part of its package.

from speed import against_peers, against_release, at_size, installs
from speed.bench import Bench

PARTS = {
    part.__name__: part
    for part in (
        against_peers.predict,
        against_peers.train,
        against_peers.tagger,
        against_peers.start,
        against_release.analysis,
        at_size.growth,
        at_size.training,
        at_size.cluster,
        installs.installs,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser("speed", description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--peer-python", type=Path)
    parser.add_argument("--released", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    arguments = parser.parse_args()
    bench = Bench(arguments.shared, arguments.work.resolve(), arguments.peer_python, arguments.released)
    bench.work.mkdir(parents=True, exist_ok=True)
    print("| | Subsumo | Beside | Ratio |\n|---|---|---|---|")
    for name in arguments.only:
        for row in PARTS[name](bench):
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
