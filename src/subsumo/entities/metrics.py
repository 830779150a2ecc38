"""The paper's token measures, exact-span F1 and Cohen's kappa."""

import warnings
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from subsumo._core.calibration import Bin, calibration_bins
from subsumo.entities.ontology.classes import Ontology
from subsumo.entities.ontology.scheme import Scheme
from subsumo.entities.tokens import lines_of
from subsumo.errors import InputError, SubsumoWarning
from subsumo.messages import Message
from subsumo.records import Annotated, Record

_OUTSIDE = "O"
_CONFUSIONS = 20  # How many of the commonest are listed. It affects no score.
FIGURES = ("accuracy", "macro_p", "macro_r", "macro_f1", "entity_micro_f1", "span_p", "span_r", "span_f1", "kappa")


@dataclass(frozen=True, kw_only=True)
class ClassScore:
    """`tokens` and `entities` are counted in the gold. Precision, recall and F1 are over tokens."""

    name: str
    tokens: int
    entities: int
    precision: float
    recall: float
    f1: float
    span_f1: float


@dataclass(frozen=True, kw_only=True)
class Confusion:
    gold: str
    predicted: str
    tokens: int


@dataclass(frozen=True, kw_only=True)
class LevelScore:
    """The scores at one level of classes.

    The macro averages cover O and each class in the gold or the prediction. `entity_micro_f1` leaves O out.
    `calibration` bins the mentions by score, with the fraction of each bin that has the exact span and the right class.
    """

    level: str
    accuracy: float
    macro_p: float
    macro_r: float
    macro_f1: float
    entity_micro_f1: float
    span_p: float
    span_r: float
    span_f1: float
    kappa: float
    classes: tuple[ClassScore, ...]
    confusions: tuple[Confusion, ...]
    calibration: tuple[Bin, ...] = ()


@dataclass(frozen=True, kw_only=True)
class EntityEvaluation(Record):
    """A tagger's scores, as `Tagger.evaluate`, `cross_validate` and `compare` give them.

    Attributes:
        documents: How many documents were scored.
        tokens: How many tokens they have.
        levels: The scores at each level, coarsest first: the figures of `headline`, and a table by class.
        folds: After cross-validation, each fold's own scores. The figures in `levels` are then their means.

    Example:
        >>> judge = subsumo.Mention(start=4, end=9, text="judge", labels={"nerc": "Person"})
        >>> gold = [subsumo.Annotated(id=1, text="The judge rose.", entities=(judge,))]
        >>> scores = subsumo.load("legal-en").evaluate(gold)
        >>> scores.tokens, [row.level for row in scores.levels]
        (4, ['nerc'])
    """

    documents: int
    tokens: int
    levels: tuple[LevelScore, ...]
    folds: tuple["EntityEvaluation", ...] = ()

    def headline(self) -> dict[str, dict[str, float]]:
        """The figures that are single numbers.

        Returns:
            For each level, each figure by its name, rounded to four places.

        Example:
            >>> judge = subsumo.Mention(start=4, end=9, text="judge", labels={"nerc": "Person"})
            >>> gold = [subsumo.Annotated(id=1, text="The judge rose.", entities=(judge,))]
            >>> list(compare(gold, gold).headline()["nerc"])
            ['accuracy', 'macro_p', 'macro_r', 'macro_f1', 'entity_micro_f1', 'span_p', 'span_r', 'span_f1', 'kappa']
        """
        return {row.level: {name: round(getattr(row, name), 4) for name in FIGURES} for row in self.levels}


def score(gold: Sequence[Annotated], predicted: Sequence[Annotated], scheme: Scheme) -> EntityEvaluation:
    """Each pair must have the same text. The levels are those of `scheme` that the gold has."""
    if not any(document.text.strip() for document in gold):
        raise InputError(Message("no_text_to_evaluate"))
    depth = min((len(scheme.lineage(d, m)) for d in gold for m in d.entities), default=len(scheme.levels))
    starts = [_token_starts(document) for document in gold]
    levels = []
    for number, level in enumerate(scheme.levels[:depth]):
        wanted, given = (
            [{(m.start, m.end, scheme.lineage(d, m)[number]) for m in d.entities} for d in side]
            for side in (gold, predicted)
        )
        pairs: Counter[tuple[str, str]] = Counter()
        for tokens, first, second in zip(starts, wanted, given, strict=True):
            pairs.update(zip(_token_labels(tokens, first), _token_labels(tokens, second), strict=True))
        spans = [wanted, given, [first & second for first, second in zip(wanted, given, strict=True)]]
        figures = _level(level, pairs, *(Counter(s[2] for text in side for s in text) for side in spans))
        found = [(d, m, true) for d, true in zip(predicted, wanted, strict=True) for m in d.entities]
        right = [(m.start, m.end, scheme.lineage(d, m)[number]) in true for d, m, true in found]
        levels.append(replace(figures, calibration=calibration_bins([m.score for _, m, _ in found], right)))
    return EntityEvaluation(documents=len(gold), tokens=sum(map(len, starts)), levels=tuple(levels))


def compare(
    gold: Iterable[Annotated], other: Iterable[Annotated], ontology: Ontology | None = None
) -> EntityEvaluation:
    """Score one annotation against another, on the lines of text that both have.

    Args:
        gold: The annotation that counts as right.
        other: Another annotation of the same texts, which may be tokenised differently.
        ontology: The table of classes. By default, Subsumo's.

    Returns:
        The scores, with Cohen's kappa. A warning counts any texts and lines that were left out.

    Example:
        >>> judge = subsumo.Mention(start=4, end=9, text="judge", labels={"label": "ROLE"})
        >>> first = subsumo.Annotated(id=1, text="The judge rose.", entities=(judge,))
        >>> second = subsumo.Annotated(id=1, text="The judge rose.")
        >>> compare([first], [second]).levels[0].accuracy
        0.75
    """
    gold, other = list(gold), list(other)
    theirs: dict[str, list[Annotated]] = {}
    for line in (line for document in reversed(other) for line in reversed(list(_lines(document)))):
        theirs.setdefault(line.text, []).append(line)
    pairs: list[tuple[Annotated, Annotated]] = []
    documents = alone = 0
    for document in gold:
        lines = list(_lines(document))
        # Any two judgments have a few lines in common, such as paragraph numbers. So over half the text must match.
        if sum(len(line.text) for line in lines if theirs.get(line.text)) > sum(len(line.text) for line in lines) / 2:
            shared = [(line, theirs[line.text].pop()) for line in lines if theirs.get(line.text)]
            pairs += shared
            documents, alone = documents + 1, alone + len(lines) - len(shared)
    if not pairs:
        raise InputError(Message("annotations_differ"))
    if alone or documents < len(gold):
        message = Message("texts_left_out", texts=len(gold) - documents, lines=alone)
        warnings.warn(message, SubsumoWarning, stacklevel=2)
    first, second = zip(*pairs, strict=True)
    return replace(score(first, second, Scheme.of([*gold, *other], ontology)), documents=documents)


def _lines(document: Annotated) -> Iterator[Annotated]:
    """Each line without its white space, so that two tokenisations of it are alike."""
    text, starts = document.text, _token_starts(document)
    kept = np.cumsum([0, *(not character.isspace() for character in text)]).tolist()
    entities = sorted(document.entities, key=lambda mention: mention.start)
    firsts, start = [mention.start for mention in entities], 0
    for line in text.splitlines(keepends=True):
        end, zero = start + len(line), kept[start]
        own = entities[bisect_left(firsts, start) : bisect_left(firsts, end)]
        moved = (replace(m, start=kept[m.start] - zero, end=kept[m.end] - zero) for m in own)
        tokens = ((kept[at] - zero,) * 2 for at in starts[bisect_left(starts, start) : bisect_left(starts, end)])
        if line.strip():
            yield Annotated(id=document.id, text="".join(line.split()), entities=tuple(moved), tokens=tuple(tokens))
        start = end


def _token_starts(document: Annotated) -> list[int]:
    spans = document.tokens or (span for line in lines_of(document.text, 0, placeholders=False) for span in line.spans)
    return [start for start, _ in spans]


def _token_labels(starts: Sequence[int], spans: Iterable[tuple[int, int, str]]) -> list[str]:
    """A token has the class of the longest entity that covers its first character."""
    labels = [_OUTSIDE] * len(starts)
    for start, end, name in sorted(spans, key=lambda span: (span[1] - span[0], span)):
        first, last = bisect_left(starts, start), bisect_left(starts, end)
        labels[first:last] = [name] * (last - first)
    return labels


def _level(
    level: str, pairs: Counter[tuple[str, str]], spans: Counter[str], found: Counter[str], exact: Counter[str]
) -> LevelScore:
    wanted: Counter[str] = Counter()
    given: Counter[str] = Counter()
    for (gold, predicted), count in pairs.items():
        wanted[gold] += count
        given[predicted] += count
    classes = [
        ClassScore(
            name=name,
            tokens=wanted[name],
            entities=spans[name],
            precision=_ratio(pairs[name, name], given[name]),
            recall=_ratio(pairs[name, name], wanted[name]),
            f1=_ratio(2 * pairs[name, name], wanted[name] + given[name]),
            span_f1=_ratio(2 * exact[name], spans[name] + found[name]),
        )
        for name in sorted(wanted | given, key=lambda name: (-wanted[name], name))
    ]
    total, right = pairs.total(), sum(pairs[name, name] for name in wanted)
    by_chance = sum(wanted[name] * given[name] for name in wanted) / total**2
    wrong = [Confusion(gold=a, predicted=b, tokens=count) for (a, b), count in pairs.most_common() if a != b]
    return LevelScore(
        level=level,
        accuracy=right / total,
        macro_p=sum(row.precision for row in classes) / len(classes),
        macro_r=sum(row.recall for row in classes) / len(classes),
        macro_f1=sum(row.f1 for row in classes) / len(classes),
        entity_micro_f1=_ratio(2 * (right - pairs[_OUTSIDE, _OUTSIDE]), 2 * total - wanted[_OUTSIDE] - given[_OUTSIDE]),
        span_p=_ratio(exact.total(), found.total()),
        span_r=_ratio(exact.total(), spans.total()),
        span_f1=_ratio(2 * exact.total(), spans.total() + found.total()),
        kappa=(right / total - by_chance) / (1 - by_chance) if by_chance < 1 else 1.0,
        classes=tuple(classes),
        confusions=tuple(wrong[:_CONFUSIONS]),
    )


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0
