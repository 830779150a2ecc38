"""Training the network, on gold tags, on a teacher's probabilities, or on both."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Self

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn import functional

from subsumo import progress
from subsumo._core.compute import Floats, Ints
from subsumo._core.devices import half_precision, torch_device
from subsumo.entities.examples import OUTSIDE, Examples
from subsumo.entities.neural.dilated_cnn import DILATIONS, DilatedCNN
from subsumo.entities.neural.options import NetworkOptions
from subsumo.entities.neural.orthography import SHAPE, WORD, OrthographicFeatures
from subsumo.entities.neural.tags import PLACES, Tags, marginals
from subsumo.entities.tokens import Tokens
from subsumo.errors import OptionError
from subsumo.messages import Message
from subsumo.training import process_group
from subsumo.training.checkpoints import Checkpoints
from subsumo.training.trainer import Trainer

# No tuning is recorded for these.
_BATCH_TOKENS = 1_024  # Larger batches are faster, and give fewer steps.
# A corpus has a sentence on each line, and a user's text a paragraph. So training merges this fraction of the lines.
_MERGED_LINES = 0.3
_WORD_DROPOUT = 0.3  # The fraction of a batch's words that lose their identity, and keep their shape and affixes.
_AFFIX_DROPOUT = 0.05  # The fraction that lose their affixes and word-piece vectors too.
_WARM_UP = 0.05  # The fraction of the steps over which the learning rate rises.
_BETAS = (0.9, 0.98)  # AdamW's.
_WEIGHT_DECAY = 0.05  # More overfits less, and may underfit.


@dataclass(frozen=True)
class Targets:
    """What the network is to learn. `tags` and `classes` have a row of probabilities a token; an empty row has no loss.

    `texts` has the number of each line's text, and `repeats` says how often an epoch sees the line.
    """

    tokens: Tokens
    texts: Ints
    repeats: Ints
    tags: sparse.csr_array
    classes: sparse.csr_array

    @classmethod
    def of(cls, examples: Examples) -> Self:
        tags = Tags(examples.classes)
        wanted = sparse.diags_array(examples.counted.astype(np.float32)) @ _one_hot(tags.of(examples), len(tags))
        classes = _one_hot(examples.labels, len(examples.classes) + 1)[:, OUTSIDE + 1 :]
        return cls(examples.tokens, examples.texts, np.ones_like(examples.texts), wanted.tocsr(), classes)

    def joined_with(self, other: "Targets", repeats: int) -> "Targets":
        """Both sets of targets, with this one's lines seen `repeats` times as often."""
        return Targets(
            Tokens.of([*self.tokens, *other.tokens]),
            np.concatenate([self.texts, other.texts + self.texts.max() + 1]),
            np.concatenate([self.repeats * repeats, other.repeats]),
            sparse.vstack([self.tags, other.tags], format="csr"),
            sparse.vstack([self.classes, other.classes], format="csr"),
        )


class Trained(NamedTuple):
    """`features` has a vector for each orthographic feature. `projection` maps pretrained vectors to the same space."""

    features: Floats
    projection: Floats
    cnn: DilatedCNN


class _Network(nn.Module):
    def __init__(self, features: int, given: int, tags: Tags, options: NetworkOptions, seed: int) -> None:
        super().__init__()
        self.random, self.dropout, width = torch.Generator().manual_seed(seed), options.dropout, options.width

        def normal(scale: float, *shape: int) -> nn.Parameter:
            return nn.Parameter(scale * torch.randn(shape, generator=self.random))

        self.features, self.projection = normal(0.1, features, width), normal(0.5 / max(given, 1) ** 0.5, given, width)
        self.filters = normal(0.5 / (3 * width) ** 0.5, len(DILATIONS), width, 3 * width)
        self.biases = normal(0, len(DILATIONS), width)
        # Output weights are sums of shared parts, so that a rare label learns from its relatives. A tag has its own
        # part, its group's and its place's. A class has its own and those of its ancestors.
        groups, places = np.divmod(np.arange(len(tags)) + PLACES - 1, PLACES)
        self.tag_parts = nn.Buffer(_parts([np.arange(len(tags)), groups, np.where(groups > 0, places, PLACES)]))
        self.class_parts = nn.Buffer(_parts(list(tags.ancestors)))
        self.tag_weights, self.tag_bias = normal(0, width, len(self.tag_parts)), normal(0, len(tags))
        self.class_weights, self.class_bias = normal(0, width, len(self.class_parts)), normal(0, len(tags.classes))
        # Dropout masks are random slices of one buffer, since drawing new ones would take as long as the convolutions.
        kept = torch.rand(1 << 22, generator=self.random) >= options.dropout
        self.noise = nn.Buffer(kept / (1 - options.dropout))

    def dropped(self, values: Tensor) -> Tensor:
        if values.numel() >= len(self.noise):
            return torch.cat([self.dropped(part) for part in values.chunk(2)])
        start = int(torch.randint(len(self.noise) - values.numel(), (), generator=self.random))
        return values * self.noise[start : start + values.numel()].view(values.shape).to(values.dtype)

    def forward(self, inputs: Tensor, lines: Tensor) -> Tensor:
        state, width = self.dropped(inputs), inputs.shape[1]
        for step, filters, bias in zip(DILATIONS, self.filters, self.biases, strict=True):
            before, own, after = (_normalised(state) @ filters).split(width, 1)
            # `roll` wraps around, so the padding marks the first tokens as having no token before them.
            has_before = functional.pad(lines[step:] == lines[:-step], (min(step, len(lines)), 0))[:, None].to(
                own.dtype
            )
            mixed = own + bias.to(own.dtype) + before.roll(step, 0) * has_before
            mixed = mixed + (after * has_before).roll(-step, 0)
            state = state + self.dropped(mixed.relu())
        return self.dropped(_normalised(state))

    def loss(self, encoded: Tensor, bounds: Ints, tags: Floats, classes: sparse.csr_array) -> Tensor:
        """A surrogate whose gradient is that of a CRF's loss for the tags, plus the cross-entropy for the classes."""
        tag_scores = encoded @ (self.tag_weights @ self.tag_parts) + self.tag_bias
        excess = marginals(tag_scores.detach().cpu().numpy(), bounds) * tags.sum(1, keepdims=True) - tags
        inside = np.flatnonzero(np.diff(classes.indptr))
        class_scores = encoded[inside] @ (self.class_weights @ self.class_parts) + self.class_bias
        misfit = -(encoded.new_tensor(classes[inside].toarray()) * class_scores.log_softmax(1)).sum()
        return ((encoded.new_tensor(excess) * tag_scores).sum() + misfit) / len(tags)

    def trained(self, given_scale: float) -> Trained:
        def array(tensor: Tensor) -> Floats:
            if not tensor.isfinite().all():
                raise OptionError(Message("tagger_diverged"))
            return tensor.detach().cpu().numpy()

        outputs = (
            self.tag_weights @ self.tag_parts,
            self.tag_bias,
            self.class_weights @ self.class_parts,
            self.class_bias,
        )
        cnn = DilatedCNN(np.array(DILATIONS), *map(array, (self.filters, self.biases, *outputs)))
        return Trained(array(self.features), array(self.projection) * given_scale, cnn)


def train_network(
    targets: Targets,
    tags: Tags,
    orthography: OrthographicFeatures,
    given: Floats,
    options: NetworkOptions,
    *,
    epochs: int,
    seed: int,
    in_context: bool,
    checkpoints: Checkpoints | None = None,
) -> Trained:
    """`given` has a pretrained vector for each token if `in_context`, and else for each distinct word."""
    device, random = torch_device(options.device), np.random.default_rng(seed)
    network = _Network(len(orthography), given.shape[1], tags, options, seed).to(device)
    optimiser = torch.optim.AdamW(
        network.parameters(), options.learning_rate, _BETAS, weight_decay=_WEIGHT_DECAY, fused=True
    )
    features, batches = (
        orthography.rows(targets.tokens.words),
        [b for _ in range(epochs) for b in _batches(targets, random)],
    )
    given_scale = 1 / float(np.std(given[:: len(given) // 1000 + 1], dtype=np.float64) + 1e-9) if given.size else 1.0

    def tensor(array: np.ndarray) -> Tensor:
        return torch.as_tensor(array, device=device)

    def loss(batch: Ints) -> Tensor:
        lines = process_group.current().own(batch)
        sizes = lengths[lines]
        rows = np.arange(sizes.sum()) + np.repeat(targets.tokens.bounds[lines] - (sizes.cumsum() - sizes), sizes)
        words, own = np.unique(targets.tokens.ids[rows], return_inverse=True)
        # Word dropout, so that the network learns to handle words that it has never seen.
        seen, draws = features[words], random.random(len(words))
        seen[draws < _WORD_DROPOUT, WORD] = 0
        seen[draws < _AFFIX_DROPOUT, SHAPE + 1 :] = 0
        vectors = given[rows] if in_context else given[words] * (draws >= _AFFIX_DROPOUT)[:, None]
        with half_precision(device):
            projected = network.dropped(tensor(vectors).float()) @ (given_scale * network.projection)
            inputs = functional.embedding_bag(tensor(seen), network.features, mode="sum").index_select(0, tensor(own))
            inputs = inputs + (projected if in_context else projected.float().index_select(0, tensor(own)))
            encoded = network(inputs, tensor(np.repeat(np.cumsum(random.random(len(lines)) > _MERGED_LINES), sizes)))
        mean = network.loss(encoded, np.append(0, sizes.cumsum()), targets.tags[rows].toarray(), targets.classes[rows])
        return mean * process_group.current().weight(batch, len(rows) / lengths[batch].sum())

    lengths, kept = np.diff(targets.tokens.bounds), (checkpoints or Checkpoints()).of(seed, in_context)
    trainer = Trainer([network], optimiser, (random, network.random), kept, "the network")
    for batch in progress.tracked("Training the network", batches[trainer.steps :]):
        rise, fall = (trainer.steps + 1) / (_WARM_UP * len(batches)), 1 - trainer.steps / len(batches)
        trainer.step(min(rise, fall / (1 - _WARM_UP)), partial(loss, batch))
        trainer.keep(is_last=trainer.steps == len(batches))
    return network.trained(given_scale)


def _batches(targets: Targets, random: np.random.Generator) -> Iterator[Ints]:
    """One epoch's lines. A small corpus has small batches, so that it still takes enough steps."""
    lines = random.permutation(np.repeat(np.arange(len(targets.repeats)), targets.repeats))
    ends = np.diff(targets.tokens.bounds)[lines].cumsum()
    yield from np.split(lines, np.flatnonzero(np.diff(ends // min(_BATCH_TOKENS, max(ends[-1] // 32, 64)))) + 1)


def _one_hot(columns: Ints, width: int) -> sparse.csr_array:
    layout = columns, np.arange(len(columns) + 1)
    return sparse.csr_array((np.ones(len(columns), np.float32), *layout), shape=(len(columns), width))


def _parts(owners: list[Ints]) -> Tensor:
    """A row for each shared part and a column for each output, with 1 where the output has that part."""
    return torch.tensor(np.vstack([np.unique(row)[:, None] == row for row in owners]), dtype=torch.float32)


def _normalised(state: Tensor) -> Tensor:
    return functional.layer_norm(state, state.shape[1:])
