"""Similar cases beside BM25. It needs `pip install bm25s`.

python benchmarks/similar.py quality ../shared/data/cases/criminal --model MODEL --work /tmp/indexes
python benchmarks/similar.py graded ../shared/data/cases/precedents --model prc-criminal --work /tmp/indexes
python benchmarks/similar.py speed ../shared/data/cases/cail --model MODEL --work /tmp/indexes

`quality` indexes `train`, asks with `test`, and gives the mean Jaccard between a query's articles and those of each
of its five nearest cases. `graded` ingests and indexes each query's thirty judgments, ranks them, and gives NDCG@10
with the experts' grade as the gain. `speed` times whole queries, from text to results, on recombined cases.
"""

import argparse
import gzip
import json
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import log2
from pathlib import Path
from statistics import mean

import bm25s
from scipy.stats import sem

import subsumo
from subsumo import Case, Index, courts
from subsumo.articles import ArticleModel
from subsumo.courts.facts import facts_or_text
from subsumo.text import sentences, words

NEAREST, TIMED_QUERIES, GRADED = 5, 200, 10
Search = Callable[[str], list[Case]]


def searches(cases: list[Case], model: ArticleModel, path: Path, count: int = NEAREST) -> dict[str, Search]:
    """An index that is there already is kept."""
    index, peer, by_id = Index(path), bm25s.BM25(), {case.id: case for case in cases}
    if not path.exists():
        index.add(cases, model)

    def tokens(text: str) -> list[str]:
        return [word for word in words(text) if word[:1].isalnum()]

    def by_bm25(text: str) -> list[Case]:
        [rows], _ = peer.retrieve([tokens(text)], k=count, show_progress=False)
        return [cases[row] for row in rows]

    peer.index([tokens(case.text) for case in cases], show_progress=False)
    return {"subsumo": lambda text: [by_id[c.id] for c in index.search(text, model, count)], "bm25s": by_bm25}


def ingested(id_: str, text: str) -> Case:
    """The facts and articles that `ingest` reads. A judgment that it would skip is graded too, so it stays."""
    judgment = courts.read_judgment(text)
    facts = courts.mask_numbers(facts_or_text(judgment, text))
    return Case(id=id_, text=facts, articles=judgment.articles if judgment else ())


def discounted_gain(grades: Sequence[int]) -> float:
    return sum(grade / log2(rank + 1) for rank, grade in enumerate(grades[:GRADED], 1))


def graded(folder: Path, model: ArticleModel, work: Path) -> None:
    scores = defaultdict(list)
    with gzip.open(folder / "test.jsonl.gz", "rt", encoding="utf-8") as file:
        for query in map(json.loads, file):
            cases = [ingested(candidate["id"], candidate["text"]) for candidate in query["candidates"]]
            grades = {candidate["id"]: candidate["grade"] for candidate in query["candidates"]}
            ideal = discounted_gain(sorted(grades.values(), reverse=True))
            for name, search in searches(cases, model, work / f"graded-{query['id']}.index", GRADED).items():
                scores[name].append(discounted_gain([grades[case.id] for case in search(query["text"])]) / (ideal or 1))
    for name, own in scores.items():
        print(f"{name}: NDCG@10 {mean(own):.3f} on {len(own)} queries, standard error {sem(own):.3f}")


def recombined(cases: list[Case], count: int) -> Iterator[Case]:
    """The first half of one case's sentences, with the second half of another's."""
    luck, parts = random.Random(0), [[sentence.text for sentence in sentences(case.text)] for case in cases]
    for number in range(count):
        first, second = luck.sample(range(len(cases)), 2)
        text = "".join(parts[first][: (len(parts[first]) + 1) // 2] + parts[second][(len(parts[second]) + 1) // 2 :])
        yield Case(id=number, text=text, articles=cases[first].articles)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("task", choices=["quality", "graded", "speed"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", required=True)
    parser.add_argument("--work", type=Path, required=True, help="where the indexes are kept")
    parser.add_argument("--cases", type=int, default=100_000, help="for speed")
    parser.add_argument("--every", type=int, default=1, help="for quality: ask with one test case in so many")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    if arguments.task == "graded":
        graded(arguments.folder, subsumo.load(arguments.model), arguments.work)
        return
    train, test = (list(subsumo.read_cases(arguments.folder / f"{part}.jsonl.gz")) for part in ("train", "test"))
    model, path = subsumo.load(arguments.model), arguments.work / f"{arguments.folder.name}-{arguments.task}.index"
    if arguments.task == "quality":
        for name, search in searches(train, model, path).items():
            pairs = ((set(q.articles), set(c.articles)) for q in test[:: arguments.every] for c in search(q.text))
            print(arguments.folder.name, name, f"{mean(len(a & b) / len(a | b) for a, b in pairs):.3f}", flush=True)
        return
    seconds = {}
    for name, search in searches(list(recombined(train, arguments.cases)), model, path).items():
        search(test[-1].text)
        start = time.perf_counter()
        for case in test[:TIMED_QUERIES]:
            search(case.text)
        seconds[name] = (time.perf_counter() - start) / TIMED_QUERIES
        print(f"{name}: {1000 * seconds[name]:.1f} ms a query")
    print(f"A query takes {seconds['subsumo'] / seconds['bm25s']:.2f} times the peer's.")


if __name__ == "__main__":
    main()
