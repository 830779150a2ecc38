"""What each further source of signal gives the default model on a Chinese set, beside a peer with the same extra rows.

python benchmarks/more_signal.py ../shared --peer-python PEERS/bin/python --work /tmp/signal --set criminal

A finished run is kept in --work, and is not made again. The rows without any are those of `articles.py`.
"""

import argparse
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from speed.bench import Bench

import subsumo
from subsumo import Article, Case
from subsumo.articles import ArticleModel, Joined
from subsumo.articles.distant.citations import cited_cases
from subsumo.formats.output import json_line, open_output

sys.path.insert(0, str(Path(__file__).parents[1] / "scripts"))
from bundling import criminal
from bundling.sources import with_written_law

FIGURES = "macro_f1", "micro_f1", "jaccard"
Trained = tuple[ArticleModel, list[Case]]  # With the rows that it had besides the set's own.


def examples(data: Path, kind: str, train: list[Case], catalogue: list[Article]) -> Trained:
    written = with_written_law(catalogue, kind)
    core = tuple(article.id for article in catalogue if kind == "criminal" and article.id in criminal.OFFENCES)
    return Joined(core_articles=core).fit(train, catalogue=written), _as_rows(written)


def unlabelled(data: Path, kind: str, train: list[Case], catalogue: list[Article]) -> Trained:
    texts = [own.text for own in subsumo.read_documents(*sorted(data.glob(f"judgments/prc-{kind}-*")))]
    cited = cited_cases(texts, train, [], [article.id for article in catalogue])
    # The other judgments would only teach the word vectors, of which the peer has none.
    model = Joined().fit(train, catalogue=catalogue, unlabelled=[texts[place] for place in cited])
    return model, list(cited.values())


def bundled(data: Path, kind: str, train: list[Case], catalogue: list[Article]) -> Trained:
    """`prc-criminal` has already learned from the training cases of `criminal` and `cail`, though from no test case."""
    cases, own = criminal.real_cases(data), {case.id for case in train}
    rows = [*(case for case in cases if case.id not in own), *_as_rows(criminal.catalogue(data, cases))]
    return subsumo.load("prc-criminal").adapted(train), rows


SOURCES: dict[str, Callable[..., Trained]] = {own.__name__: own for own in (examples, unlabelled, bundled)}


def _as_rows(catalogue: Iterable[Article]) -> list[Case]:
    return [Case(id=a.id, text=text, articles=(a.id,)) for a in catalogue for text in a.examples]


def measure(bench: Bench, name: str, source: str) -> dict[str, object]:
    folder, work = bench.cases(name), bench.work / f"{name}-{source}"
    train, catalogue = list(subsumo.read_cases(folder / "train.jsonl.gz")), folder / "articles.jsonl"
    articles = subsumo.read_catalogue(catalogue)
    kind, listed = "civil" if name.startswith("civil") else "criminal", {article.id for article in articles}
    model, extra = SOURCES[source](bench.shared / "data", kind, train, articles)

    # The peer cannot be told that an article is unknown, so it takes each as absent.
    extra = [replace(case, articles=own) for case in extra if (own := tuple(a for a in case.articles if a in listed))]
    test = list(subsumo.read_cases(folder / "test.jsonl.gz"))
    for file, records in {
        "train.jsonl.gz": [*train, *extra],
        "test.jsonl.gz": test,
        "articles.jsonl": articles,
    }.items():
        with open_output(work / file) as stream:
            stream.writelines(json_line(record.to_dict()) for record in records)
    with open_output(predicted := work / "predicted.jsonl") as stream:
        for case, chosen in zip(test, model.predict(test), strict=True):
            stream.write(json_line({"id": case.id, "articles": [id_ for id_ in chosen if id_ in listed]}))
    ours = bench.tool("score.py", "articles", work / "test.jsonl.gz", predicted, "--catalogue", catalogue)
    peer = bench.tool("peers.py", work, "--only", "libmultilabel-bigram", python=bench.peer_python)
    return {"extra rows": len(extra), "subsumo": [ours[f] for f in FIGURES], "peer": [peer[f] for f in FIGURES]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--peer-python", type=Path, required=True)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--set", default="criminal")
    parser.add_argument("--only", nargs="+", choices=SOURCES, default=list(SOURCES))
    arguments = parser.parse_args()
    bench = Bench(arguments.shared, arguments.work.resolve(), arguments.peer_python)
    for source in arguments.only:
        figures = bench.kept(f"{arguments.set}-{source}", partial(measure, bench, arguments.set, source))
        print(arguments.set, source, figures, flush=True)


if __name__ == "__main__":
    main()
