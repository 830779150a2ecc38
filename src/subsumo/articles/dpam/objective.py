"""DPAM's parameters and its joint objective, Eq. 5."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from subsumo._core.compute import Bools, Floats, Ints
from subsumo.articles.dpam import losses
from subsumo.articles.dpam.encoder import Batch
from subsumo.articles.dpam.losses import Pairs
from subsumo.articles.dpam.network import Network
from subsumo.articles.dpam.options import NetworkOptions
from subsumo.articles.dpam.textcnn import TextCNN
from subsumo.articles.labels import Labels

# Stands for a threshold of 0 or less, which has no logarithm.
_LEAST_THRESHOLD = 1e-30
# Definitions with examples may be many times as long as a batch of cases. Past this, they are read once an epoch.
_WORDS_AT_EVERY_STEP = 50_000


def enumerate_pairs(applied: Bools) -> Ints:
    """A row (case, first, second) for every two articles of a case. A lone article is paired with the null label."""
    with_null = np.column_stack([applied, applied.sum(1) == 1])
    cases, columns = np.nonzero(with_null)
    partners = np.searchsorted(cases, cases, side="right") - np.arange(len(cases)) - 1
    first = np.repeat(np.arange(len(cases)), partners)
    second = first + 1 + np.arange(len(first)) - np.repeat(np.cumsum(partners) - partners, partners)
    return np.column_stack([cases[first], columns[first], columns[second]])


class Objective(nn.Module):
    """Calling it gives the loss of a batch, per case."""

    def __init__(
        self, vectors: Floats, definitions: Sequence[Ints], labels: Labels, options: NetworkOptions, seed: int
    ) -> None:
        super().__init__()
        self.options = options
        self.random = torch.Generator().manual_seed(seed)
        self.definitions = Batch.of(definitions)
        self._attention: Tensor | None = None
        self.noise_pairs = torch.from_numpy(enumerate_pairs(labels.applied)[:, 1:])
        self.encoder = TextCNN(vectors, options.widths, options.filters, self.random)
        self.encoder.vectors.requires_grad_(options.tune_vectors)
        width, articles = len(self.encoder.bias), len(definitions)
        prior = torch.tensor((labels.applied.sum(0) + 0.5) / (labels.known.sum(0) + 1), dtype=torch.float32)
        # Start from the prior: an article's score is its log frequency, and its margin is that frequency's log-odds.
        self.scores = nn.Parameter(torch.zeros(width, articles + 1))
        self.score_bias = nn.Parameter(nn.functional.pad(prior.log(), (0, 1)))
        self.log_thresholds = nn.Parameter((prior / prior.sum()).log() - prior.logit() / options.sharpness)
        if options.cut or options.thresholds == "printed":
            self.log_thresholds = nn.Parameter(torch.zeros(articles), requires_grad=False)
        self.printed_thresholds = nn.Parameter(prior / prior.sum(), requires_grad=options.thresholds == "printed")
        self.threshold_shifts = nn.Parameter(torch.zeros(width, articles), requires_grad=options.thresholds == "case")

    def forward(self, facts: Batch, labels: Labels, *, attend: bool) -> Tensor:
        return self.loss(self.encoder(facts), labels, attend=attend)

    def loss(self, encoded: Tensor, labels: Labels, *, attend: bool) -> Tensor:
        """The same loss, for facts that are already encoded."""
        device = self.scores.device
        applied, known = torch.as_tensor(labels.applied, device=device), torch.as_tensor(labels.known, device=device)
        pairs = Pairs(*torch.as_tensor(enumerate_pairs(labels.applied), device=device).T)
        encoded = self._dropout(encoded)
        scores = encoded @ self.scores + self.score_bias

        likelihood = self._pair_likelihood(scores, pairs, applied, known)
        if attend and self.options.attention != "none":
            likelihood = self._attend(likelihood, pairs)
        loss = -likelihood.sum()
        if self.options.thresholds == "printed":
            loss = loss + losses.printed_threshold_loss(scores, self.printed_thresholds, applied)
        elif not self.options.cut:
            log_thresholds = self.log_thresholds + encoded @ self.threshold_shifts
            margins = losses.margins(scores, log_thresholds, self.options.sharpness, known)
            loss = loss + losses.threshold_loss(margins, applied, known)
        return loss / len(labels)

    def start_epoch(self) -> None:
        """Have the definitions read anew."""
        self._attention = None

    def network(self) -> Network:
        """A copy of the present weights, for prediction."""

        def copied(parameter: Tensor) -> Floats:
            return parameter.detach().cpu().numpy().copy()

        log_thresholds: Tensor = self.log_thresholds
        if self.options.thresholds == "printed":
            log_thresholds = self.printed_thresholds.clamp_min(_LEAST_THRESHOLD).log()
        return Network(
            vectors=copied(self.encoder.vectors),
            widths=np.array(self.encoder.widths),
            weights=copied(self.encoder.weights),
            bias=copied(self.encoder.bias),
            scores=copied(self.scores[:, :-1]),
            score_bias=copied(self.score_bias[:-1]),
            log_thresholds=copied(log_thresholds),
            threshold_shifts=copied(self.threshold_shifts),
            sharpness=np.array([self.options.sharpness], np.float32),
        )

    def _dropout(self, encoded: Tensor) -> Tensor:
        # Drawn from this model's own generator, so that folds trained side by side still repeat.
        kept = torch.rand(encoded.shape, generator=self.random) >= self.options.dropout
        return encoded * kept.to(encoded.device) / (1 - self.options.dropout)

    def _pair_likelihood(self, scores: Tensor, pairs: Pairs, applied: Tensor, known: Tensor) -> Tensor:
        if not self.options.negatives or not len(pairs.case):
            return losses.pair_log_likelihood(scores, pairs, known)
        shape = len(pairs.case), self.options.negatives
        noise = self.noise_pairs[torch.randint(len(self.noise_pairs), shape, generator=self.random)].to(scores.device)
        # A drawn pair is a negative only if one of its labels is known to be wrong for the case.
        wrong = torch.column_stack([known & ~applied, applied.sum(1) > 1])
        return losses.sampled_log_likelihood(scores, pairs, noise, wrong[pairs.case[:, None, None], noise].any(2))

    def _attend(self, likelihood: Tensor, pairs: Pairs) -> Tensor:
        added = self.options.attention == "added"
        if added or self._attention is None or len(self.definitions.rows) <= _WORDS_AT_EVERY_STEP:
            # As a weight, the attention gets no gradient. Otherwise the model would learn to ignore its hard pairs.
            with torch.set_grad_enabled(added):
                self._attention = losses.attention_matrix(self.encoder(self.definitions))
        attention = losses.pair_attention(self._attention, pairs)
        return likelihood + attention.log() if added else likelihood * attention
