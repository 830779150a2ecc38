"""The arguments that every script which builds an article model takes."""

import argparse
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from bundling.sources import ROOT
from subsumo import Article, Case
from subsumo.formats.output import json_line, open_output
from subsumo.training.checkpoints import Checkpoints

BUNDLED = ROOT / "src/subsumo/bundled"


def parse_arguments(name: str, description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=BUNDLED / name)
    parser.add_argument("--cases", type=Path, help="also keep the cases and the catalogue here, for a peer")
    parser.add_argument("--checkpoints", type=Checkpoints, default=None, help="a folder from which a rerun resumes")
    return parser.parse_args()


def keep_for_a_peer(folder: Path | None, cases: Iterable[Case], catalogue: list[Article]) -> None:
    """Write the rows that the model learns from, its catalogue's examples among them."""
    if folder:
        examples = [Case(id=a.id, text=text, articles=(a.id,)) for a in catalogue for text in a.examples]
        bare = [replace(article, examples=()) for article in catalogue]
        for name, records in {"train.jsonl.gz": [*cases, *examples], "articles.jsonl": bare}.items():
            with open_output(folder / name) as stream:
                stream.writelines(json_line(record.to_dict()) for record in records)
