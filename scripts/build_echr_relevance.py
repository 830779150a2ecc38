"""Rebuild the weights that say which paragraphs of the facts the Strasbourg Court's reasoning tends to refer to.

python scripts/build_echr_relevance.py ../shared/data

It is a ridge regression on the paragraphs of `judgments/echr-0..3`, each compared with the others of its own judgment.
A judgment with the application number of one in `echr-gold` is left out, as the evidence is measured there.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from bundling.references import cited_sentences
from bundling.sources import ROOT, rows
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, lsqr
from sklearn.feature_extraction import DictVectorizer

from subsumo import courts
from subsumo.courts.echr.relevance import paragraph_features
from subsumo.courts.facts import Facts

TARGET = ROOT / "src/subsumo/courts/echr/relevance/relevance.tsv"
FEWEST_JUDGMENTS = 30  # That have a word. Not tuned.
# On a quarter of the judgments, held out, 200 words did within a point as well as 600. The damping mattered less.
WORDS, DAMPING = 200, 0.7

Paragraphs = list[tuple[dict[str, float], bool]]


def labelled(data: Path) -> Iterator[Paragraphs]:
    """For each judgment, once: its paragraphs' features, and whether the reasoning refers to them."""
    measured = (courts.read_judgment(row["text"]) for row in rows(data / "judgments/echr-gold.jsonl.gz"))
    seen = {judgment.number for judgment in measured if judgment and judgment.number}
    for row in rows(*sorted(data.glob("judgments/echr-[0-9].jsonl.gz"))):
        if not (judgment := courts.read_judgment(row["text"])) or judgment.number in seen:
            continue
        facts = Facts(row["text"], judgment.facts, judgment.fact_spans)
        if (flags := cited_sentences(facts)) and (paragraphs := paragraph_features(facts)):
            seen.add(judgment.number or row["id"])
            is_cited = {at: flag for (*_, at), flag in zip(facts.spans, flags, strict=True)}
            yield [(features, is_cited[at]) for at, features in paragraphs]


def fit(features: sparse.csr_array, cited: np.ndarray, judgments: np.ndarray) -> np.ndarray:
    """Taking off each judgment's mean leaves what tells its paragraphs apart. All judgments weigh the same."""
    sizes = np.bincount(judgments)[judgments]

    def centred(values: np.ndarray) -> np.ndarray:
        return (values - np.bincount(judgments, values)[judgments] / sizes) / np.sqrt(sizes)

    design = LinearOperator(features.shape, lambda w: centred(features @ w), lambda r: features.T @ centred(r))
    return lsqr(design, centred(cited), damp=DAMPING)[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    judgments = list(labelled(parser.parse_args().data))
    counts = Counter(name for own in judgments for name in {name for features, _ in own for name in features})
    vectoriser = DictVectorizer()
    features = vectoriser.fit_transform(features for own in judgments for features, _ in own)
    cited = np.array([flag for own in judgments for _, flag in own], float)
    owners = np.repeat(np.arange(len(judgments)), [len(own) for own in judgments])

    names = vectoriser.get_feature_names_out()
    common = np.flatnonzero([counts[name] >= FEWEST_JUDGMENTS for name in names])
    names, features = names[common], features[:, common]
    is_word = np.array([name.isalpha() for name in names])
    effects = np.abs(fit(features, cited, owners)) * np.sqrt(features.getnnz(0)) * is_word
    kept = np.union1d(np.argsort(-effects)[:WORDS], np.flatnonzero(~is_word))
    weights = zip(names[kept], fit(features[:, kept], cited, owners), strict=True)
    lines = [f"{name}\t{weight:.3f}" for name, weight in sorted(weights, key=lambda w: (w[0].isalpha(), -w[1]))]
    TARGET.write_text("\n".join(["feature\tweight", *lines, ""]), encoding="utf-8")
    print(f"{len(lines)} weights, from {len(cited):,} paragraphs of {len(judgments):,} judgments")


if __name__ == "__main__":
    main()
