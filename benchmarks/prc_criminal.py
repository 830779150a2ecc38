"""The bundled `prc-criminal` on the two test sets, beside the models that `articles.py` trained on each alone.

python benchmarks/prc_criminal.py ../shared/data --work /tmp/models
"""

import argparse
from pathlib import Path

import subsumo

LAST_OF_GENERAL_PART = 101


def offences(articles: set[str]) -> set[str]:
    return {article for article in articles if int(article.partition("之")[0]) > LAST_OF_GENERAL_PART}


def micro_f1(true: list[set[str]], predicted: list[set[str]]) -> float:
    pairs = list(zip(true, predicted, strict=True))
    return 2 * sum(len(a & b) for a, b in pairs) / sum(len(a) + len(b) for a, b in pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    arguments, model = parser.parse_args(), subsumo.load("prc-criminal")
    for name in ("criminal", "cail", "civil"):
        cases = list(subsumo.read_cases(arguments.data / "cases" / name / "test.jsonl.gz"))
        predictions = list(model.suggest(cases))
        print(f"{name}: warns on {sum(bool(p.warnings) for p in predictions) / len(cases):.1%}")
        if name == "civil":
            continue
        alone = subsumo.load(arguments.work / name)
        own, true = set(alone.classes_), [set(case.articles) for case in cases]
        predicted = [{article.id for article in prediction.articles} for prediction in predictions]
        found = [bool(offences(a) & b) for a, b in zip(true, predicted, strict=True) if offences(a)]
        print(f"  a right offence in {sum(found) / len(found):.1%} of the cases that have one")
        print(f"  micro-F1 {micro_f1(true, [p & own for p in predicted]):.3f}; trained alone {alone.score(cases):.3f}")
        if name == "cail":
            folded = [{article.partition("之")[0] for article in p} & own for p in predicted]
            print(f"  micro-F1 {micro_f1(true, folded):.3f} with 133之一 counted as 133, as this set counts it")


if __name__ == "__main__":
    main()
