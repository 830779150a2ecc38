"""What the entity experiments learn from: the annotated judgments, Wikipedia's mentions, and four sets of vectors."""

import json
import random
from itertools import accumulate, islice, takewhile
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

import subsumo
from subsumo import Annotated
from subsumo.embeddings import WordVectors, train_embeddings
from subsumo.entities import wikipedia_corpus
from subsumo.text import words

from .lab import Lab

ANNOTATED, SECOND_ANNOTATOR = "entities/echr/*", "entities/echr-second-annotator/*"
JUDGMENTS, DUMPS, PAGES = "judgments/echr-[0-9]*", "wikipedia/*.xml*", "wikipedia/plain.*"
EVERYTHING = ANNOTATED, JUDGMENTS, DUMPS, PAGES

_SOURCES = {"wiki": (PAGES,), "echr": (JUDGMENTS,), "mix": (JUDGMENTS, PAGES)}
_JUDGMENTS_TO_RESEMBLE = 200


def annotated(lab: Lab) -> list[Annotated]:
    return list(subsumo.read_corpus(*lab.find(ANNOTATED)))


def vectors(lab: Lab, name: str, width: int, epochs: int) -> WordVectors:
    """The paper's three, or "joined": a word's Wikipedia and judgment vectors side by side."""
    if name == "joined":
        parts = [vectors(lab, part, width, epochs) for part in ("echr", "wiki")]
        either = list(dict.fromkeys(word for part in parts for word in part.words))
        return WordVectors(either, np.hstack([part.of(either) for part in parts]))

    def train(path: Path) -> None:
        texts = (subsumo.read_documents(*lab.find(pattern)) for pattern in _SOURCES[name])
        train_embeddings(*texts, width=width, epochs=epochs, workers=1).save(path)

    return WordVectors.load(lab.file(f"{name}-{width}-{epochs}.bin", train, _SOURCES[name]))


def wikipedia(lab: Lab, tokens: int, *, alike: bool = False) -> list[Annotated]:
    """The dumps' pages, and others up to `tokens`: drawn at random, or the most like the judgments."""
    linked, plain = _labelled(lab, "linked", DUMPS), _labelled(lab, "plain", PAGES)
    random.Random(0).shuffle(plain)
    pages = [*linked, *(_by_likeness(lab, plain) if alike else plain)]
    sizes = accumulate((len(words(page.text)) for page in pages), initial=0)
    return pages[: sum(1 for _ in takewhile(lambda size: size < tokens, sizes))]


def _labelled(lab: Lab, name: str, pattern: str) -> list[Annotated]:
    def label(path: Path) -> None:
        with path.open("w", encoding="utf-8") as file:
            file.writelines(json.dumps(page.to_dict()) + "\n" for page in wikipedia_corpus(*lab.find(pattern)))

    return list(subsumo.read_corpus(lab.file(f"wikipedia-{name}.jsonl", label, [pattern])))


def _by_likeness(lab: Lab, pages: list[Annotated]) -> list[Annotated]:
    """By TF-IDF cosine with the mean of unlabelled judgments, which the annotated ones are not among."""
    judgments = islice(subsumo.read_documents(*lab.find(JUDGMENTS)), _JUDGMENTS_TO_RESEMBLE)
    tfidf = TfidfVectorizer(sublinear_tf=True)
    of_pages = tfidf.fit_transform(page.text for page in pages)
    likeness = of_pages @ np.asarray(tfidf.transform(judgment.text for judgment in judgments).mean(0)).ravel()
    return [pages[n] for n in np.argsort(-likeness, kind="stable")]
