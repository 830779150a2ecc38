"""Rerun the experiments of both papers, and write a page for each.

python benchmarks/reproduce ../shared/data --jobs 2
python benchmarks/reproduce my-data --sets contracts --only dpam --out my-results
python benchmarks/reproduce

Without a data folder, it only rewrites the pages from the stored results. A finished run is never made again, so it
can be stopped at any time. docs/papers/README.md describes the folder.
"""

import argparse
import multiprocessing
import os
import shlex
import sys
from dataclasses import replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))  # Run as a folder, this is not yet part of its package.

from reproduce import article_runs, attention_runs, entity_runs
from reproduce.lab import Lab, MissingError, Scale
from reproduce.pages import PAGES, write_page
from subsumo import SubsumoError

ROOT = Path(__file__).parents[2]
PARTS = {
    "dpam": {
        "variants": article_runs.repeated,
        "attention": attention_runs.at_full_size,
        "curve": attention_runs.by_size,
        "widths": article_runs.by_width,
        "burn-in": article_runs.by_burn_in,
        "groups": article_runs.by_group,
        "readings": article_runs.readings,
        "default-model": article_runs.default_model,
    },
    "entities": {
        "taggers": entity_runs.tables,
        "future-work": entity_runs.extras,
        "default-tagger": entity_runs.default_tagger,
    },
}
QUICK = Scale(
    sizes=(30,),
    at_scale={"epochs": 3, "embedding_width": 8, "filters": 4},
    seeds=2,
    widths=(9, 12),
    burn_ins=(0, 4),
    group=3,
    candidates=1,
    vector_width=8,
    vector_epochs=1,
    wikipedia_tokens=500,
    is_quick=True,
)


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser("reproduce", description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parts = [*PARTS, *(part for own in PARTS.values() for part in own)]
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(PARTS), metavar="PART", help=", ".join(parts))
    parser.add_argument("--sets", nargs="+", default=Scale.sets, help="folders of cases; the figures use the first")
    parser.add_argument("--large-sets", nargs="+", help="those that test the attention; with --sets, none by default")
    parser.add_argument("--seeds", type=int, help=f"{Scale.seeds} by default; the paper has 20")
    parser.add_argument("--wikipedia-tokens", type=int, help=f"{Scale.wikipedia_tokens:,} by default")
    parser.add_argument("--quick", action="store_true", help="tiny models, to see that everything runs; needs --out")
    parser.add_argument("--jobs", type=int, default=1, help="parts to run at once")
    parser.add_argument("--out", type=Path, help="for the results and the pages, in place of the project's own")
    parser.add_argument("--work", type=Path, default=ROOT / "build/reproduce", help="for word vectors and corpora")
    parser.add_argument("--peers", default="", metavar="COMMAND", help="such as 'PEERS/bin/python tools/peers.py'")
    arguments = parser.parse_args()
    if arguments.quick and not arguments.out:
        parser.error("--quick needs --out, so that it does not replace the project's results")
    if min(n for n in (arguments.seeds, arguments.wikipedia_tokens, arguments.jobs) if n is not None) < 1:
        parser.error("--seeds, --wikipedia-tokens and --jobs must be at least 1")
    return arguments


def main() -> None:
    arguments = parse()
    sizes = {name: value for name in ("seeds", "wikipedia_tokens") if (value := getattr(arguments, name))}
    sets = tuple(arguments.sets)
    large_sets = tuple(arguments.large_sets or (Scale.large_sets if sets == Scale.sets else ()))
    scale = replace(QUICK if arguments.quick else Scale(), sets=sets, large_sets=large_sets, **sizes)
    out, only = arguments.out, set(arguments.only)
    results, pages = (out / "results", out) if out else (ROOT / "benchmarks/results", ROOT / "docs/papers")
    lab = Lab(arguments.data, results, arguments.work, scale, shlex.split(arguments.peers))
    wanted = [part for page, parts in PARTS.items() for name, part in parts.items() if only & {page, name}]
    wanted = wanted if lab.data else []
    if arguments.jobs > 1:
        os.environ["OMP_NUM_THREADS"] = str(max((os.cpu_count() or 1) // arguments.jobs, 1))
        with multiprocessing.get_context("spawn").Pool(arguments.jobs) as pool:
            for job in [pool.apply_async(part, [lab]) for part in wanted]:
                job.get()
    else:
        for part in wanted:
            part(lab)
    for page in PAGES.keys() & only:
        write_page(lab, page, pages)
        print(pages / f"{page}.md")


if __name__ == "__main__":
    try:
        main()
    except (MissingError, SubsumoError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from here.")
