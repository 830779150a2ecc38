"""A Chinese criminal model's micro-F1 on the two older test sets, among the articles of each.

python benchmarks/prc_criminal.py ../shared/data [MODEL]
"""

import argparse
from pathlib import Path

import subsumo


def micro_f1(true: list[set[str]], predicted: list[set[str]]) -> float:
    pairs = list(zip(true, predicted, strict=True))
    return 2 * sum(len(a & b) for a, b in pairs) / sum(len(a) + len(b) for a, b in pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("model", nargs="?", default="prc-criminal")
    arguments = parser.parse_args()
    model = subsumo.load(arguments.model)
    for name in ("criminal", "cail"):
        folder = arguments.data / "cases" / name
        cases = list(subsumo.read_cases(folder / "test.jsonl.gz"))
        listed = {article.id for article in subsumo.read_catalogue(folder / "articles.jsonl")}
        predicted = [set(articles) for articles in model.predict(cases)]
        if name == "cail":  # It counts 133之一 as 133.
            predicted = [{article.partition("之")[0] for article in articles} for articles in predicted]
        print(f"{name}: micro-F1 {micro_f1([set(c.articles) for c in cases], [p & listed for p in predicted]):.3f}")


if __name__ == "__main__":
    main()
