"""Rebuild the two classifiers with which the router tells criminal from civil, and either from what is outside the law.

python scripts/build_case_types.py ../shared/data
"""

import argparse
import random
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from bundling import civil, convention, criminal
from bundling.sources import ROOT, opening, rows, written

from subsumo import Case
from subsumo.registry.case_types import FOLDER, OUTSIDE, CaseTypeClassifier

Labelled = tuple[str, tuple[str, ...]]

# More real cases of each type gain nothing, and drown the few texts from outside.
REAL_CASES = 4000
MIN_CASES = 5
# A text from outside is repeated, as there are a twentieth as many. A term of it is then kept, however rare.
REPEATS = 5
ENCYCLOPAEDIA = 400


def chinese(crimes: list[Case], disputes: list[Case]) -> Iterator[Labelled]:
    questions = [case for case in disputes if str(case.id).startswith("question")]
    yield from ((case.text, ("civil",)) for case in questions)
    for case_type, cases in {"criminal": crimes, "civil": disputes}.items():
        yield from _real(case_type, [case for case in cases if not str(case.id).startswith("question")])
        yield from ((text, (case_type,)) for entry in written(case_type) for text in entry.get("examples", ()))
    for row in rows(*sorted(ROOT.glob("law/outside/zh-*.jsonl"))):
        yield from [(row["text"], ("criminal", "civil") if row["kind"] == "both" else (OUTSIDE,))] * REPEATS


def english(judgments: list[Case], data: Path) -> Iterator[Labelled]:
    yield from _real("human-rights", judgments)
    yield from ((text, ("human-rights",)) for entry in written("convention") for text in entry["examples"])
    yield from [(row["text"], (OUTSIDE,)) for row in rows(*sorted(ROOT.glob("law/outside/en*.jsonl")))] * 2
    # The file starts with its most legal articles, some of which are about the Convention.
    for row in islice(rows(data / "wikipedia/plain.jsonl.gz"), 1600, None, 2000 // ENCYCLOPAEDIA):
        yield row["text"][:1500], (OUTSIDE,)


def _real(case_type: str, cases: list[Case]) -> Iterator[Labelled]:
    """Openings of various lengths, so that length does not give the type away."""
    draw = random.Random(0)
    for case in draw.sample(cases, min(REAL_CASES, len(cases))):
        yield opening(case.text, draw.choice((200, 500, 1000, 3000))), (case_type,)


def build(jurisdiction: str, labelled: Iterable[Labelled], folder: Path) -> None:
    texts, case_types = zip(*labelled, strict=True)
    folder.mkdir(exist_ok=True)
    CaseTypeClassifier.fit(texts, case_types, MIN_CASES).save(folder / f"{jurisdiction}.safetensors")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=FOLDER)
    arguments = parser.parse_args()
    data = arguments.data
    disputes = civil.real_cases(data, {article.id for article in civil.catalogue(data)[0]})
    build("prc", chinese(criminal.real_cases(data), disputes), arguments.output)
    judgments = convention.real_cases(data, {article.id for article in convention.catalogue(data)})
    build("echr", english(judgments, data), arguments.output)


if __name__ == "__main__":
    main()
