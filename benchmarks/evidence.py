"""Whether the evidence is what the model relies on, and what a court relies on.

python benchmarks/evidence.py deletion prc-criminal ../shared/data/cases/criminal/test.jsonl.gz
python benchmarks/evidence.py cited echr ../shared/data/judgments/echr-gold.jsonl.gz

`deletion` takes out the top article's three evidence sentences, and for comparison random sentences of as many
characters: from the rest of the text, and from all of it.
`cited` asks how often they lie in a paragraph that the Court's reasoning points back to.
`--model-alone` leaves out the emphasis on paragraphs that the Court tends to rely on.
"""

import argparse
import random
import sys
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import mean

import numpy as np
from scipy.special import logit
from scipy.stats import sem

import subsumo
from subsumo import courts
from subsumo.articles import ArticleModel
from subsumo.courts.facts import Facts
from subsumo.text import sentences

sys.path.insert(0, str(Path(__file__).parents[1] / "scripts"))
from bundling.references import cited_sentences

DRAWS = 3

Spans = list[tuple[int, int]]


def without(text: str, spans: Spans) -> str:
    for start, end in sorted(spans, reverse=True):
        text = text[:start] + text[end:]
    return text


def of_length(spans: Spans, length: int, luck: random.Random) -> Spans:
    """Random spans, as near to `length` characters in all as whole ones come."""
    drawn = []
    for start, end in luck.sample(spans, len(spans)):
        if not drawn or abs(length - (end - start)) < abs(length):
            drawn.append((start, end))
            length -= end - start
    return drawn


def deletion(model: ArticleModel, path: str, count: int) -> None:
    luck, rows = random.Random(0), []
    for document in islice((d for d in subsumo.read_documents(path) if len(list(sentences(d.text))) > 3), count):
        text, column = document.text, int(model.predict_proba([document]).argmax())
        [evidence] = model.explain(text, [model.classes_[column]]).values()
        top, every = [(e.start, e.end) for e in evidence[:3]], [(s.start, s.end) for s in sentences(text)]
        length, rest = sum(end - start for start, end in top), [span for span in every if span not in top]
        drawn = [of_length(pool, length, luck) for pool in (rest, every) for _ in range(DRAWS)]
        texts = [text, *(without(text, spans) for spans in (top, *drawn))]
        whole, explained, *controls = logit(model.predict_proba(texts)[:, column].clip(1e-6, 1 - 1e-6))
        rows.append((length / len(text), whole - explained, *np.abs(whole - controls).reshape(2, DRAWS).mean(1)))
    share, fall, of_rest, of_every = np.mean(rows, axis=0)
    print(
        f"{len(rows)} cases. The evidence is {share:.0%} of the text, and without it the log-odds fall by {fall:.2f}: "
        f"{fall / of_rest:.1f} times the change from other sentences, {fall / of_every:.1f} times that from any."
    )


def cited(model: ArticleModel, path: str, count: int) -> None:
    rows = []
    for document in islice(subsumo.read_documents(path), count):
        if not (judgment := courts.read_judgment(document.text)):
            continue
        facts = Facts(document.text, judgment.facts, judgment.fact_spans)
        if flags := cited_sentences(facts):
            is_cited = {start: flag for (start, *_), flag in zip(facts.spans, flags, strict=True)}
            [found] = model.explain(facts, [model.classes_[int(model.predict_proba([facts.text]).argmax())]]).values()
            rows.append((mean(is_cited[evidence.start] for evidence in found[:3]), mean(flags)))
    top, by_chance = np.transpose(rows)
    print(
        f"{len(rows)} judgments: {top.mean():.1%} of the evidence is in a cited paragraph, against "
        f"{by_chance.mean():.1%} of all sentences. The difference has a standard error of {sem(top - by_chance):.1%}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("task", choices=["deletion", "cited"])
    parser.add_argument("model")
    parser.add_argument("cases")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--model-alone", action="store_true")
    arguments = parser.parse_args()
    model = subsumo.load(arguments.model)
    if arguments.model_alone:
        model.coverage_ = replace(model.coverage_, jurisdiction="")
    {"deletion": deletion, "cited": cited}[arguments.task](model, arguments.cases, arguments.count)


if __name__ == "__main__":
    main()
