"""Similar cases beside BM25. It needs `pip install bm25s`.

python benchmarks/similar.py quality ../shared/data/cases/criminal --model MODEL --work /tmp/indexes
python benchmarks/similar.py speed ../shared/data/cases/cail --model MODEL --work /tmp/indexes

`quality` indexes `train`, asks with `test`, and gives the mean Jaccard between a query's articles and those of each
of its five nearest cases. `speed` times whole queries, from text to results, on cases recombined from `train`.
"""

import argparse
import random
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean

import bm25s

import subsumo
from subsumo import Case, Index
from subsumo.articles import ArticleModel
from subsumo.text import sentences, words

NEAREST, TIMED_QUERIES = 5, 200
Search = Callable[[str], list[set[str]]]


def searches(cases: list[Case], model: ArticleModel, path: Path) -> dict[str, Search]:
    """An index that is there already is kept."""
    index, peer = Index(path), bm25s.BM25()
    if not path.exists():
        index.add(cases, model)

    def tokens(text: str) -> list[str]:
        return [word for word in words(text) if word[:1].isalnum()]

    def by_bm25(text: str) -> list[set[str]]:
        [rows], _ = peer.retrieve([tokens(text)], k=NEAREST, show_progress=False)
        return [set(cases[row].articles) for row in rows]

    peer.index([tokens(case.text) for case in cases], show_progress=False)
    return {"subsumo": lambda text: [set(c.articles) for c in index.search(text, model, NEAREST)], "bm25s": by_bm25}


def recombined(cases: list[Case], count: int) -> Iterator[Case]:
    """The first half of one case's sentences, with the second half of another's."""
    luck, parts = random.Random(0), [[sentence.text for sentence in sentences(case.text)] for case in cases]
    for number in range(count):
        first, second = luck.sample(range(len(cases)), 2)
        text = "".join(parts[first][: (len(parts[first]) + 1) // 2] + parts[second][(len(parts[second]) + 1) // 2 :])
        yield Case(id=number, text=text, articles=cases[first].articles)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("task", choices=["quality", "speed"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", required=True)
    parser.add_argument("--work", type=Path, required=True, help="where the indexes are kept")
    parser.add_argument("--cases", type=int, default=100_000, help="for speed")
    arguments = parser.parse_args()
    train, test = (list(subsumo.read_cases(arguments.folder / f"{part}.jsonl.gz")) for part in ("train", "test"))
    model, path = subsumo.load(arguments.model), arguments.work / f"{arguments.folder.name}-{arguments.task}.index"
    if arguments.task == "quality":
        for name, search in searches(train, model, path).items():
            pairs = ((set(case.articles), found) for case in test for found in search(case.text))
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
