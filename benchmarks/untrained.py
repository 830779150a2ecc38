"""Articles that a model never saw: how often the right one is among its first five untrained suggestions.

python benchmarks/untrained.py ../shared/data

For each seed, twenty articles of `cail` are drawn, and all their cases are removed from training. Every other untrained
article from 102 to 451 of the 2023 Criminal Law competes, with 之一 folded. Plain TF-IDF cosine stands beside it.
"""

import argparse
from collections.abc import Iterable
from pathlib import Path
from statistics import mean

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

import subsumo
from subsumo import Article, Case
from subsumo.articles import Joined, Matcher
from subsumo.text import words

REMOVED, FIRST, OFFENCES = 20, 5, range(102, 452)


def parent(article: str) -> str:
    return article.partition("之")[0]


def is_found(case: Case, ranked: Iterable[str]) -> bool:
    return not set(case.articles).isdisjoint(list(dict.fromkeys(map(parent, ranked)))[:FIRST])


def measure(folder: Path, offences: list[Article], seed: int) -> tuple[float, float]:
    catalogue = subsumo.read_catalogue(folder / "articles.jsonl")
    removed = {catalogue[n].id for n in np.random.default_rng(seed).choice(len(catalogue), REMOVED, replace=False)}
    train = [case for case in subsumo.read_cases(folder / "train.jsonl.gz") if removed.isdisjoint(case.articles)]
    test = [case for case in subsumo.read_cases(folder / "test.jsonl.gz") if not removed.isdisjoint(case.articles)]
    model = Joined().fit(train, catalogue=[article for article in catalogue if article.id not in removed])

    untrained = [article for article in offences if parent(article.id) not in model.classes_]
    matcher = Matcher(model, [article for article in offences if article in untrained or article.id in model.classes_])
    predictions = model.suggest(test, all_articles=True)
    ours = [[m.id for m in matcher.closest(c.text, p, 4 * FIRST)] for c, p in zip(test, predictions, strict=True)]

    definitions = [article.definition for article in untrained]
    tfidf = TfidfVectorizer(analyzer=words, sublinear_tf=True).fit([*(case.text for case in train), *definitions])
    cosines = (tfidf.transform(case.text for case in test) @ tfidf.transform(definitions).T).toarray()
    plain = [[untrained[n].id for n in row] for row in np.argsort(-cosines, axis=1)]
    figures = mean(map(is_found, test, ours)), mean(map(is_found, test, plain))
    print(f"seed {seed}, {len(test)} cases: Subsumo {figures[0]:.3f}, TF-IDF {figures[1]:.3f}", flush=True)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    arguments = parser.parse_args()
    statute = subsumo.read_catalogue(arguments.data / "statutes/中华人民共和国刑法（2023）.md")
    offences = [article for article in statute if int(parent(article.id)) in OFFENCES]
    rows = [measure(arguments.data / "cases/cail", offences, seed) for seed in arguments.seeds]
    print("mean: Subsumo {:.3f}, TF-IDF {:.3f}".format(*np.mean(rows, axis=0)))


if __name__ == "__main__":
    main()
