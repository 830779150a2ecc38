"""Rebuild the two classifiers with which the router tells criminal from civil, and either from what is outside the law.

python scripts/build_case_types.py ../shared/data
"""

import argparse
import random
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from bundling import civil, convention, criminal
from bundling.sources import ROOT, opening, rows, written

from subsumo import Case
from subsumo.courts import jurisdiction_of
from subsumo.registry.case_types import FOLDER, OUTSIDE, CaseTypeClassifier, Labelled

# More real cases of each type gain nothing.
REAL_CASES = 4000
VALIDATION = {
    "prc": {"criminal": "criminal", "civil": "civil", "outside": OUTSIDE},
    "echr": {"echr": "human-rights", "outside": OUTSIDE},
}


def chinese(crimes: list[Case], disputes: list[Case]) -> Iterator[Labelled]:
    questions = [case for case in disputes if str(case.id).startswith("question")]
    yield from (Labelled(case.text, "civil") for case in questions)
    yield from _real("civil", [case for case in disputes if not str(case.id).startswith("question")])
    yield from chain(_real("criminal", crimes), _written("criminal", "criminal"), _written("civil", "civil"))
    for row in rows(*sorted(ROOT.glob("law/outside/zh-*.jsonl"))):
        for case_type in ("criminal", "civil") if row["kind"] == "both" else (OUTSIDE,):
            yield Labelled(row["text"], case_type, f"{row['kind']} {case_type}")


def english(judgments: list[Case], data: Path) -> Iterator[Labelled]:
    yield from chain(_real("human-rights", judgments), _written("convention", "human-rights"))
    yield from (Labelled(row["text"], OUTSIDE, row["kind"]) for row in rows(*sorted(ROOT.glob("law/outside/en*"))))
    # The file starts with its most legal articles, some of which are about the Convention.
    for row in islice(rows(data / "wikipedia/plain.jsonl.gz"), 1600, None, 5):
        yield Labelled(row["text"][:1500], OUTSIDE)


def _real(case_type: str, cases: list[Case]) -> Iterator[Labelled]:
    """Openings of various lengths, so that length does not give the type away."""
    draw = random.Random(0)
    for case in draw.sample(cases, min(REAL_CASES, len(cases))):
        yield Labelled(opening(case.text, draw.choice((200, 500, 1000, 3000))), case_type)


def _written(law: str, case_type: str) -> Iterator[Labelled]:
    for entry in written(law):
        texts = *entry.get("examples", ()), *entry.get("phrases", ())
        yield from (Labelled(text, case_type, entry["id"]) for text in texts)


def build(jurisdiction: str, labelled: Iterable[Labelled], folder: Path) -> None:
    """The validation texts are the invented validation matters in its language, and a tenth of the real texts."""
    training, validation = list[Labelled](), list[Labelled]()
    for number, row in enumerate(labelled):
        (training if row.article or number % 10 else validation).append(row)
    for name, case_type in VALIDATION[jurisdiction].items():
        texts = (row["text"] for row in rows(ROOT / f"benchmarks/matters/{name}-validation.jsonl"))
        validation += [Labelled(text, case_type) for text in texts if _is_of(jurisdiction, text)]
    folder.mkdir(exist_ok=True)
    CaseTypeClassifier.fit(training, validation).save(folder / f"{jurisdiction}.safetensors")


def _is_of(jurisdiction: str, text: str) -> bool:
    return (found := jurisdiction_of(text)) is not None and found.name == jurisdiction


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
