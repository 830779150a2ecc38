"""The paper's protocol: leave one document out."""

from collections.abc import Iterable
from dataclasses import replace
from statistics import mean

from subsumo import progress
from subsumo.embeddings.vectors import WordVectors
from subsumo.entities.metrics import FIGURES, EntityEvaluation, score
from subsumo.entities.ontology.classes import Ontology
from subsumo.entities.ontology.scheme import Scheme
from subsumo.entities.tagger import Tagger
from subsumo.errors import InputError, OptionError
from subsumo.messages import Message
from subsumo.records import Annotated, Texts

MOST_FOLDS = 20  # Each fold is a whole training, so leave-one-out on a large corpus is refused.


def cross_validate(
    tagger: Tagger,
    corpus: Iterable[Annotated],
    *,
    folds: int | None = None,
    ontology: Ontology | None = None,
    unlabelled: Texts = (),
    embeddings: WordVectors | None = None,
    recall_bias: float = 0.0,
) -> EntityEvaluation:
    """Train a clone of a tagger without each fold of documents, and score it on that fold.

    Args:
        tagger: Gives the method and the options. It is not changed.
        corpus: At least two annotated documents.
        folds: How many folds, from 2 to 20. By default each document is one.
        ontology: As for `Tagger.fit`.
        unlabelled: As for `Tagger.fit`.
        embeddings: As for `Tagger.fit`.
        recall_bias: As for `Tagger.tag`.

    Returns:
        The scores. The figures are means over the folds, and the table of classes pools them.

    Example:
        >>> from subsumo.entities import KNN
        >>> judge = subsumo.Mention(start=4, end=9, text="judge", labels={"label": "ROLE"})
        >>> corpus = [subsumo.Annotated(id=n, text="The judge rose.", entities=(judge,)) for n in range(3)]
        >>> scores = cross_validate(KNN(neighbours=1), corpus)
        >>> len(scores.folds), scores.levels[0].span_f1
        (3, 1.0)
    """
    documents, unlabelled = list(corpus), list(unlabelled)
    if len(documents) < 2:
        raise InputError(Message("too_few_documents"))
    count = min(len(documents), folds) if folds is not None else len(documents)
    if not 2 <= count <= MOST_FOLDS:
        raise OptionError(Message("folds_out_of_range", count=count, limit=MOST_FOLDS))
    scheme = Scheme.of(documents, ontology, tagger.level)
    gold, predicted, scores = [], [], []
    for fold in progress.tracked("Folds", range(count)):
        rest, tested = [d for n, d in enumerate(documents) if n % count != fold], documents[fold::count]
        trained = tagger.clone().set_params(level=scheme.levels[-1])
        trained.fit(rest, ontology=ontology, unlabelled=unlabelled, embeddings=embeddings)
        found = list(trained.tag(tested, recall_bias=recall_bias))
        gold += tested
        predicted += found
        scores.append(score(tested, found, scheme))
    pooled = score(gold, predicted, scheme)
    levels = (
        replace(level, **{name: mean(getattr(fold.levels[n], name) for fold in scores) for name in FIGURES})
        for n, level in enumerate(pooled.levels)
    )
    return replace(pooled, levels=tuple(levels), folds=tuple(scores))
