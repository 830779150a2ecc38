"""Build `prc-criminal` without the written law and without DPAM, for `law_in_force.py --model` to score.

python benchmarks/criminal_ablations.py ../shared/data /tmp/ablations
"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

import subsumo
from subsumo._core.compute import Floats
from subsumo.articles import Joined

sys.path.insert(0, str(Path(__file__).parents[1] / "scripts"))
from bundling import criminal


class WithoutNetwork(Joined):
    """Its stacker is fitted with the network's scores set to zero, so they get no weight."""

    def _fit_stacker(self, without: str = "network") -> Floats:
        return super()._fit_stacker(without)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--checkpoints", type=subsumo.Checkpoints, help="those of the bundled model's build")
    arguments = parser.parse_args()
    cases, options = criminal.real_cases(arguments.data), subsumo.load("prc-criminal").get_params()
    written = criminal.catalogue(arguments.data, cases)
    # The charges' names stand in for a summary, so that the method stays the same.
    bare = [replace(article, summary=article.title, examples=(), phrases=()) for article in written]
    for name, kind, catalogue in ("without-dpam", WithoutNetwork, written), ("without-examples", Joined, bare):
        model = kind(**options).fit(cases, catalogue=catalogue, checkpoints=arguments.checkpoints)
        criminal.add_heads(model, arguments.data, cases)
        model.save(arguments.output / name)


if __name__ == "__main__":
    main()
