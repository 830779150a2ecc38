"""The bundled models as a lawyer meets them: `analyze` with no options, scored by the independent `score_law.py`.

python benchmarks/law_in_force.py ../shared [SET ...] [--model MODEL] [--misses]
"""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import Any

import opencc

import subsumo
from subsumo._core.calibration import calibration_bins, calibration_error
from subsumo.errors import InputError

MATTERS = Path(__file__).with_name("matters")
REAL = "offences", "offences-traditional", "defendants", "civil-code", "questions"
INVENTED = "criminal-test", "civil-test", "echr-test", "outside-test"
# The model that should answer first, by how a set's name starts.
RIGHT_MODEL = {"offences": "prc-criminal", "criminal": "prc-criminal", "civil": "prc-civil", "echr": "echr"}

Row = dict[str, Any]


def analyses(cases: list[Row], model: str | None) -> Iterator[subsumo.Analysis]:
    analyzer = subsumo.Analyzer(model)
    del analyzer.steps["tag"], analyzer.steps["cite"]
    for case in cases:
        document = subsumo.Document(id=case["id"], text=case["text"])
        try:
            analysis = analyzer(document)
        except InputError as reason:
            analysis = subsumo.Analysis.refused(document, reason)
        # The scorer knows a Chinese model by its name.
        yield replace(analysis, model="prc") if model and "echr" not in model else analysis


def further_scores(name: str, pairs: list[tuple[Row, subsumo.Analysis]]) -> Iterator[tuple[str, float]]:
    yield "nothing_chosen", mean(not any(a.core for a in found.articles) for _, found in pairs)
    yield "warned", mean(bool(found.warnings) for _, found in pairs)
    if right := RIGHT_MODEL.get(name.partition("-")[0]):
        yield "routed", mean(found.model == right and found.case_type != "outside" for _, found in pairs)
    chosen = [(a.probability, a.id in case["articles"]) for case, found in pairs for a in found.articles if a.core]
    yield "calibration_error", calibration_error(calibration_bins(*zip(*chosen, strict=True)))
    if "charges" in pairs[0][0]:
        firsts = [(case, [*found.articles, *found.near_misses][:1]) for case, found in pairs]
        yield (
            "charge_first",
            mean(any(c.name in case["charges"] for a in one for c in a.charges[:1]) for case, one in firsts),
        )
    if "general" in pairs[0][0]:
        has_67 = [("67" in case["general"], any(a.id == "67" for a in found.articles)) for case, found in pairs]
        yield "67_without_ground", mean(is_chosen for has_ground, is_chosen in has_67 if not has_ground)
        yield "grounds_found", mean(id_ in [a.id for a in f.articles] for case, f in pairs for id_ in case["general"])


def defendant_scores(pairs: list[tuple[Row, subsumo.Analysis]]) -> dict[str, float]:
    """A defendant whom the analysis does not name counts as wrong."""
    marks = []
    for case, found in pairs:
        firsts = {accused.name: charge.name for accused in found.defendants for charge in accused.charges[:1]}
        differ = len({tuple(defendant["charges"]) for defendant in case["defendants"]}) > 1
        marks += [(d["name"] in firsts, firsts.get(d["name"]) in d["charges"], differ) for d in case["defendants"]]
    return {
        "named": mean(named for named, _, _ in marks),
        "first": mean(right for _, right, _ in marks),
        "first_where_they_differ": mean(right for _, right, differ in marks if differ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("sets", nargs="*", default=REAL + INVENTED)
    parser.add_argument("--model", help="instead of the router's choice")
    parser.add_argument("--misses", action="store_true", help="print the wrong answers, for a validation set")
    arguments = parser.parse_args()
    sys.path.insert(0, str(arguments.shared / "tools"))
    from score import read_rows
    from score_law import score_law

    for name in arguments.sets:
        real = arguments.shared / "data/cases" / name.removesuffix("-traditional") / "test.jsonl.gz"
        cases = read_rows(real if name in REAL else MATTERS / f"{name}.jsonl")
        if name.endswith("-traditional"):
            convert = opencc.OpenCC("s2t").convert
            cases = [case | {"text": convert(case["text"])} for case in cases]
        pairs = list(zip(cases, analyses(cases, arguments.model), strict=True))
        if name == "defendants":
            scores = defendant_scores(pairs)
        elif name.startswith("outside"):
            scores = {"answered_without_warning": sum(bool(f.articles and not f.warnings) for _, f in pairs)}
            scores["called_outside"] = sum(found.case_type == "outside" for _, found in pairs)
        else:
            scores = score_law(cases, [found.to_dict() for _, found in pairs]) | dict(further_scores(name, pairs))
        print(
            f"{name} ({len(cases)}):",
            ", ".join(f"{key} {round(value, 3)}" for key, value in scores.items()),
            flush=True,
        )
        for case, found in pairs if arguments.misses else ():
            if found.warnings if case["articles"] == [] else {a.id for a in found.articles[:1]} & {*case["articles"]}:
                continue
            answers = [f"{a.id} {a.probability:.2f}" for a in [*found.articles, *found.near_misses][:3]]
            print(" ", case["articles"], found.case_type, answers, case["text"][:150])


if __name__ == "__main__":
    main()
