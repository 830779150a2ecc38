"""Whether the evidence is what the model relies on, and what a court relies on.

python benchmarks/evidence.py deletion prc-criminal ../shared/data/cases/criminal/test.jsonl.gz
python benchmarks/evidence.py cited echr ../shared/data/judgments/echr-gold.jsonl.gz

`deletion` takes out the top article's three evidence sentences, and for comparison random sentences of as many
characters: from the rest of the text, and from all of it.
`cited` asks how often they lie in a paragraph that the Court's reasoning points back to.
"""

import argparse
import random
import re
from bisect import bisect_right
from itertools import islice
from statistics import mean

import numpy as np
from scipy.special import logit

import subsumo
from subsumo import courts
from subsumo.articles import ArticleModel
from subsumo.courts.facts import Facts
from subsumo.text import sentences

DRAWS = 3
NUMBERED = re.compile(r"(\d{1,3})\.\s")
REFERENCE = re.compile(r"paragraphs?\s+((?:\d{1,3}(?:\s*(?:[-‑–,]|and|to)\s*)*)+)\s*above")
LONGEST_RANGE = 5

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


def referred_to(reasoning: str) -> set[int]:
    numbers = set()
    for listed in REFERENCE.findall(reasoning):
        for first, last in re.findall(r"(\d+)(?:\s*(?:[-‑–]|to)\s*(\d+))?", listed):
            if int(last or first) - int(first) < LONGEST_RANGE:
                numbers.update(range(int(first), int(last or first) + 1))
    return numbers


def cited(model: ArticleModel, path: str, count: int) -> None:
    rows = []
    for document in islice(subsumo.read_documents(path), count):
        text, judgment = document.text, courts.read_judgment(document.text)
        if not (judgment and judgment.facts):
            continue
        spans, article = judgment.fact_spans, model.classes_[int(model.predict_proba([judgment.facts]).argmax())]
        paragraphs = {start: int(found[1]) for start, *_ in spans if (found := NUMBERED.match(text, start))}
        starts, decisive = list(paragraphs), referred_to(text[spans[-1][1] :]) & set(paragraphs.values())
        if decisive and len(paragraphs) >= 10:
            is_cited = {s: paragraphs[starts[max(bisect_right(starts, s) - 1, 0)]] in decisive for s, *_ in spans}
            [found] = model.explain(Facts(text, judgment.facts, spans), [article]).values()
            top = mean(is_cited[evidence.start] for evidence in found[:3])
            rows.append((top, mean(is_cited.values()), len(decisive) / len(paragraphs)))
    top, by_sentence, by_paragraph = np.mean(rows, axis=0)
    print(
        f"{len(rows)} judgments: {top:.1%} of the evidence is in a cited paragraph, "
        f"against {by_sentence:.1%} of all sentences and {by_paragraph:.1%} of all paragraphs"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("task", choices=["deletion", "cited"])
    parser.add_argument("model")
    parser.add_argument("cases")
    parser.add_argument("--count", type=int, default=200)
    arguments = parser.parse_args()
    {"deletion": deletion, "cited": cited}[arguments.task](
        subsumo.load(arguments.model), arguments.cases, arguments.count
    )


if __name__ == "__main__":
    main()
