"""The network's two outputs for a token: a tag, and its class if it is in an entity.

A tag is O, or a place (B, I, E or S) in an entity of a group. The groups are the coarsest classes, so there are 21
tags where YAGO's classes would need over a thousand.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from subsumo._core.compute import Floats, Ints, kernel
from subsumo._core.references import with_reference
from subsumo.entities.examples import OUTSIDE, Examples
from subsumo.entities.ontology.classes import Lineage

PLACES = 4
_BEGIN, _INSIDE, _END, _SINGLE = range(PLACES)
_TOKENS_WITHOUT_KERNELS = 50_000


@dataclass(frozen=True)
class Tags:
    """The tag set for some classes: O, and then B, I, E and S for each group."""

    classes: Sequence[Lineage]

    @cached_property
    def ancestors(self) -> Ints:
        """An array of shape (levels, classes), coarsest level first, with the number of each class's ancestor there."""
        return np.array([np.unique(names, return_inverse=True)[1] for names in zip(*self.classes, strict=True)])

    @cached_property
    def _members(self) -> list[Floats]:
        """For each level below the groups, a row a class with 1 at its ancestor."""
        return [np.eye(ancestors.max() + 1, dtype=np.float32)[ancestors] for ancestors in self.ancestors[1:]]

    @property
    def groups(self) -> Ints:
        return np.asarray(self.ancestors[0])

    def __len__(self) -> int:
        return 1 + PLACES * (int(self.groups.max()) + 1)

    def of(self, examples: Examples) -> Ints:
        begins, ends = examples.begins, examples.ends
        places = np.where(begins, np.where(ends, _SINGLE, _BEGIN), np.where(ends, _END, _INSIDE))
        return np.where(examples.labels == OUTSIDE, 0, 1 + PLACES * self.groups[examples.labels - 1] + places)

    def by_group(self, probabilities: Floats) -> Floats:
        """Tag probabilities summed over the places, without O."""
        return np.asarray(sum(probabilities[:, 1 + place :: PLACES] for place in range(PLACES)))

    def best_classes(self, groups: Ints, probabilities: Floats) -> Ints:
        """Go down from each entity's group, each time to the child that holds the most probability."""
        allowed = self.groups == groups[:, None]
        for ancestors, members in zip(self.ancestors[1:], self._members, strict=True):
            totals = ((probabilities + 1e-30) * allowed) @ members
            allowed = ancestors == totals.argmax(1)[:, None]
        return np.asarray(allowed.argmax(1))


def favour_entities(scores: Floats, log_odds: float, for_a_token: float = 0.0) -> None:
    """Bias the tag scores in place, by `log_odds` for each entity and `for_a_token` for each token in one."""
    bias = np.zeros(scores.shape[1], scores.dtype)
    bias[0], bias[1 + _BEGIN :: PLACES], bias[1 + _SINGLE :: PLACES] = -for_a_token, log_odds, log_odds
    scores += bias


def _viterbi(scores: Floats, bounds: Ints) -> Ints:
    """Viterbi decoding: a row (first, last, group) for each entity on each line's best well-formed path.

    Transitions have no weights, so a token costs time in proportion to the groups, and not to their square.
    """
    groups = (scores.shape[1] - 1) // PLACES
    # Back-pointers. Of the best path that ends at a token, they give the last entity's first token and its group, or
    # -1 if that token is O. `opened` has the best score with an entity of each group still open, `closed` with none.
    firsts, kinds = np.zeros(len(scores), np.int64), np.zeros(len(scores), np.int64)
    opened, opened_at = np.empty(groups), np.zeros(groups, np.int64)
    for line in range(len(bounds) - 1):
        closed = 0.0
        opened[:] = -1e30
        for token in range(bounds[line], bounds[line + 1]):
            best, firsts[token], kinds[token] = closed + scores[token, 0], token, -1
            for group in range(groups):
                own = scores[token, 1 + PLACES * group : 1 + PLACES * (group + 1)]
                if closed + own[_SINGLE] > best:
                    best, firsts[token], kinds[token] = closed + own[_SINGLE], token, group
                if opened[group] + own[_END] > best:
                    best, firsts[token], kinds[token] = opened[group] + own[_END], opened_at[group], group
                opened[group] += own[_INSIDE]
                if closed + own[_BEGIN] > opened[group]:
                    opened[group], opened_at[group] = closed + own[_BEGIN], token
            closed = best
    entities, count, token = np.empty((len(scores), 3), np.int64), 0, len(scores) - 1
    while token >= 0:
        if kinds[token] >= 0:
            entities[count, 0], entities[count, 1], entities[count, 2] = firsts[token], token + 1, kinds[token]
            count += 1
        token = firsts[token] - 1
    return entities[:count][::-1].copy()


def _viterbi_reference(scores: Floats, bounds: Ints) -> Ints:
    """The same loop, interpreted. Compiled, it adds in float64 of its own accord."""
    return _viterbi(scores.astype(np.float64), bounds)


best_entities = with_reference(
    _viterbi_reference, size=lambda scores, _: len(scores), allowance=_TOKENS_WITHOUT_KERNELS
)(kernel(_viterbi))


def _marginals_reference(scores: Floats, bounds: Ints) -> Floats:
    groups = (scores.shape[1] - 1) // PLACES
    weights = np.exp((scores - scores.max(1, keepdims=True)).astype(np.float64).clip(-60))
    # Each tag leads from a state to a state: the group whose entity is open, or the last one for none.
    source, target = np.full((2, scores.shape[1]), groups)
    source[1 + _INSIDE :: PLACES] = source[1 + _END :: PLACES] = range(groups)
    target[1 + _BEGIN :: PLACES] = target[1 + _INSIDE :: PLACES] = range(groups)
    states = np.eye(groups + 1)
    transitions = (states[source].T * weights[:, None]) @ states[target]
    before, after = np.tile(states[groups], (2, len(scores), 1))
    for start, end in pairwise(bounds.tolist()):
        for token in range(start, end - 1):
            forward, back = before[token] @ transitions[token], start + end - 1 - token
            backward = transitions[back] @ after[back]
            before[token + 1], after[back - 1] = forward / forward.sum(), backward / backward.sum()
    weights *= before[:, source] * after[:, target]
    return np.asarray(weights / weights.sum(1, keepdims=True), np.float32)


@with_reference(_marginals_reference, size=lambda scores, _: len(scores), allowance=_TOKENS_WITHOUT_KERNELS)
@kernel
def marginals(scores: Floats, bounds: Ints) -> Floats:
    """Each tag's probability over all well-formed paths: forward-backward, rescaled at each token."""
    groups = (scores.shape[1] - 1) // PLACES
    weights, probabilities = np.empty(scores.shape), np.empty(scores.shape, np.float32)
    # The forward weights before each token: a column for each group's open entity, and a last one for none open.
    before, state = np.empty((len(scores), groups + 1)), np.empty(groups + 1)
    for line in range(len(bounds) - 1):
        state[:groups], state[groups] = 0, 1
        for token in range(bounds[line], bounds[line + 1]):
            own, most = weights[token], scores[token, 0]
            for tag in range(len(own)):
                most = max(most, scores[token, tag])
            for tag in range(len(own)):
                own[tag] = np.exp(max(scores[token, tag] - most, -60.0))
            closed, opened = state[groups] * own[0], 0.0
            for group in range(groups):
                at, before[token, group] = 1 + PLACES * group, state[group]
                closed += state[groups] * own[at + _SINGLE] + state[group] * own[at + _END]
                state[group] = state[groups] * own[at + _BEGIN] + state[group] * own[at + _INSIDE]
                opened += state[group]
            before[token, groups], state[groups], scale = state[groups], closed, 1 / (closed + opened)
            for group in range(groups + 1):
                state[group] *= scale
        state[:groups], state[groups] = 0, 1
        for token in range(bounds[line + 1] - 1, bounds[line] - 1, -1):
            own = weights[token]
            closed, opened, total = own[0] * state[groups], 0.0, 0.0
            own[0] = before[token, groups] * closed
            for group in range(groups):
                at = 1 + PLACES * group
                begin, inside = own[at + _BEGIN] * state[group], own[at + _INSIDE] * state[group]
                end, single = own[at + _END] * state[groups], own[at + _SINGLE] * state[groups]
                own[at + _BEGIN], own[at + _SINGLE] = before[token, groups] * begin, before[token, groups] * single
                own[at + _INSIDE], own[at + _END] = before[token, group] * inside, before[token, group] * end
                closed, state[group] = closed + begin + single, inside + end
                opened += state[group]
            state[groups], scale = closed, 1 / (closed + opened)
            for group in range(groups + 1):
                state[group] *= scale
            for tag in range(len(own)):
                total += own[tag]
            for tag in range(len(own)):
                probabilities[token, tag] = own[tag] / total
    return probabilities
