"""The terms of DPAM's objective (Wang et al., 2018), each as a loss to minimise.

Scores have a column for each article and a last one for the null label, the partner of a lone article.
"""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

# Stands for minus infinity, whose gradient through logcumsumexp is not a number.
_IMPOSSIBLE = -1e4
_ATTENTION_FLOOR = 1e-6  # Keeps Eq. 1's division and logarithm defined where two definitions have nothing in common.


class Pairs(NamedTuple):
    """E(Y) of Eq. 2 for a batch: the row of each pair's case, and its two columns."""

    case: Tensor
    first: Tensor
    second: Tensor


def pair_log_likelihood(scores: Tensor, pairs: Pairs, known: Tensor) -> Tensor:
    """log P(y_i, y_j | x) of each pair: a softmax over all pairs of labels that are known for its case."""
    scores = scores.masked_fill(~functional.pad(known, (0, 1), value=True), _IMPOSSIBLE)
    # The sum over i < j of exp(s_i + s_j) is the sum over j of exp(s_j) times a running sum: linear, and stable.
    normaliser = torch.logsumexp(scores[:, 1:] + torch.logcumsumexp(scores, 1)[:, :-1], 1)
    return scores[pairs.case, pairs.first] + scores[pairs.case, pairs.second] - normaliser[pairs.case]


def sampled_log_likelihood(scores: Tensor, pairs: Pairs, noise: Tensor, usable: Tensor) -> Tensor:
    """The negative-sampling objective of §3.3. `noise[p, n]` holds the two columns of pair p's nth negative."""
    true = scores[pairs.case, pairs.first] + scores[pairs.case, pairs.second]
    false = scores[pairs.case[:, None, None], noise].sum(2)
    return functional.logsigmoid(true) + (functional.logsigmoid(-false) * usable).sum(1)


def attention_matrix(definitions: Tensor) -> Tensor:
    """P(l_i, l_j) of Eq. 1, from non-negative encodings of the definitions. The diagonal is 0."""
    similarity = (definitions @ definitions.T).clamp_min(_ATTENTION_FLOOR)
    similarity = similarity * (1 - torch.eye(len(definitions), device=definitions.device))
    return similarity / similarity.sum(1, keepdim=True).clamp_min(_ATTENTION_FLOOR)


def pair_attention(attention: Tensor, pairs: Pairs) -> Tensor:
    """Each pair's attention, relative to uniform attention. So 1 is neutral, which is its value during burn-in.

    Eq. 1 is not symmetric and a pair has no order, so both directions are averaged. The null label has no
    definition, and its pairs stay at 1.
    """
    first, second = pairs.first, pairs.second.clamp_max(len(attention) - 1)
    relative = (attention[first, second] + attention[second, first]) / 2 * (len(attention) - 1)
    return torch.where(pairs.second < len(attention), relative, 1.0)


def margins(scores: Tensor, log_thresholds: Tensor, sharpness: float, known: Tensor | None = None) -> Tensor:
    """k (log p - log t): Eq. 3 in log space, without its sign. An article is chosen where this is positive."""
    scores = scores[:, :-1]
    if known is not None:
        # An article whose label is unknown stays in the softmax, as it will in prediction, but gets no gradient.
        scores = torch.where(known, scores, scores.detach())
    return sharpness * (torch.log_softmax(scores, 1) - log_thresholds)


def threshold_loss(margins: Tensor, applied: Tensor, known: Tensor) -> Tensor:
    """Eq. 4, summed over every known article and not only the true ones."""
    return (functional.softplus(torch.where(applied, -margins, margins)) * known).sum()


def printed_threshold_loss(scores: Tensor, thresholds: Tensor, applied: Tensor) -> Tensor:
    """Eq. 3 and 4 as printed: the margin p - t, over the true articles alone. The thresholds fall without bound."""
    return (functional.softplus(thresholds - torch.softmax(scores[:, :-1], 1)) * applied).sum()
