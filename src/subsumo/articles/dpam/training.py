"""Algorithm 1: the pair softmax, the attention and the thresholds, trained together."""

import math
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from functools import partial
from threading import Event
from typing import TYPE_CHECKING

import numpy as np
import torch
from sklearn.metrics import average_precision_score
from threadpoolctl import threadpool_limits

from subsumo import progress
from subsumo._core.compute import Arrays, Floats, Ints, cores
from subsumo._core.devices import is_faster_in_16_bits, torch_device
from subsumo._moved import released_names
from subsumo.articles.dpam.encoder import Batch
from subsumo.articles.dpam.network import Network
from subsumo.articles.dpam.objective import Objective
from subsumo.articles.dpam.options import NetworkOptions
from subsumo.articles.dpam.textcnn import Speed
from subsumo.articles.training_set import Examples, TrainingSet
from subsumo.embeddings.skipgram import vectors_for_ids
from subsumo.errors import InputError, OptionError, SubsumoWarning
from subsumo.messages import Message
from subsumo.storage.arrays import nested, unnested
from subsumo.training import process_group
from subsumo.training.checkpoints import Checkpoints
from subsumo.training.trainer import Trainer

_EPOCHS = 16  # Raised from 12, in a change that gained in cross-validation on all four benchmark sets.
# A large set needs fewer: with 9,000 cases of `civil-large`, 6 epochs did as well as 16 on the later ones.
_MOST_CASES_SEEN, _FEWEST_EPOCHS = 75_000, 6
_PAPER_BURN_IN = 1000  # The paper's n_burn.
# Each epoch sees a random half of a long text's passages. That was twice as fast, at the same validation score.
_LONG_TEXT = 1000  # In words.
_PASSAGE = 50  # In words.
# No tuning is recorded for the values below.
_FEWEST_STEPS = 300  # A small training set gets more epochs, so that it still takes this many steps.
_VECTOR_LENGTH = 4.0  # The norm of every word vector at the start, which sets the scale of the filters' responses.
_MOST_MISSING = 0.9  # Given vectors that lack more of the vocabulary than this are refused.


def train_by_fold(
    training: TrainingSet, folds: Ints, wanted: Sequence[int], options: NetworkOptions, vectors: Floats | None = None
) -> tuple[list[Network], Floats]:
    """A network without each of the `wanted` folds, and its margins on that fold. Other folds' margins are 0."""
    examples = training.examples
    splits = [(examples[folds != fold], training.validation or examples[folds == fold]) for fold in wanted]
    own = replace(training, checkpoints=training.checkpoints.of(list(wanted)))
    networks = train_networks(own, splits, options, vectors=vectors)
    margins = np.zeros(examples.labels.applied.shape, np.float32)
    for fold, network in zip(wanted, networks, strict=True):
        margins[folds == fold] = network.margins(examples[folds == fold].words)
    return networks, margins


def train_networks(
    training: TrainingSet,
    splits: Sequence[tuple[Examples, Examples]],
    options: NetworkOptions,
    kind: type[Objective] = Objective,
    vectors: Floats | None = None,
) -> list[Network]:
    """A network for each of `splits`, which pairs training examples with those for early stopping.

    The networks train in parallel. `vectors` has a row for each word id. By default they are learned from the texts.
    """
    device = torch_device(options.device)
    vectors = starting_vectors(training, options) if vectors is None else vectors
    definitions = [features.words for features in training.definitions]
    # All processes must synchronise their gradients in the same order, so under torchrun the networks train in turn.
    runs, processes = [], process_group.current()
    side_by_side = len(splits) if processes.count == 1 else 1
    for number, (examples, held_out) in enumerate(splits):
        seed = options.seed * len(splits) + number
        objective = kind(vectors, definitions, examples.labels, options, seed).to(device)
        objective.encoder.speed = Speed(
            max(cores() // (side_by_side * processes.neighbours), 1), is_faster_in_16_bits()
        )
        runs.append(
            NetworkTraining(objective, examples, held_out, np.random.default_rng(seed), training.checkpoints, number)
        )
    if options.attention != "none" and runs[0].burn_in >= runs[0].steps:
        message = Message("attention_unused", steps=runs[0].steps)
        warnings.warn(message, SubsumoWarning, stacklevel=2)

    advance = progress.task("Training the network", sum(run.steps for run in runs))
    with _one_thread_a_library(), ThreadPoolExecutor(side_by_side, initializer=_prepare_thread) as pool:
        try:
            if side_by_side == 1:  # The next must not start if one fails.
                return [pool.submit(run.train, advance).result() for run in runs]
            return list(pool.map(lambda run: run.train(advance), runs))
        finally:
            for run in runs:
                run.stop.set()


@dataclass
class NetworkTraining:
    """The training of one network, with early stopping on `held_out`. Setting `stop` ends it from another thread."""

    objective: Objective
    examples: Examples
    held_out: Examples
    random: np.random.Generator
    checkpoints: Checkpoints = field(default_factory=Checkpoints)
    number: int = 0
    stop: Event = field(default_factory=Event)

    def __post_init__(self) -> None:
        options = self.objective.options
        self.batches = math.ceil(len(self.examples) / options.batch_size)
        epochs = min(_EPOCHS, max(math.ceil(_MOST_CASES_SEEN / len(self.examples)), _FEWEST_EPOCHS))
        self.steps = self.batches * (options.epochs or max(epochs, math.ceil(_FEWEST_STEPS / self.batches)))
        self.burn_in = min(_PAPER_BURN_IN, self.steps // 3) if options.burn_in is None else options.burn_in
        trained = [parameter for parameter in self.objective.parameters() if parameter.requires_grad]
        # Weight decay adds the gradient of Eq. 5's L2 term.
        optimiser = torch.optim.Adam(trained, options.learning_rate, weight_decay=options.l2, fused=True)
        generators, name = (self.random, self.objective.random), f"network {self.number + 1}"
        self._trainer = Trainer([self.objective], optimiser, generators, self.checkpoints, name)

    def train(self, advance: progress.Advance) -> Network:
        trainer, words = self._trainer, self.examples.words
        for _ in range(trainer.steps):
            advance()
        while not self._is_finished():
            self.objective.start_epoch()
            for rows in np.array_split(self.random.permutation(len(words)), self.batches):
                if self.stop.is_set():
                    return self.objective.network()
                # Every process subsamples every text, even another's, so that their random generators stay in step.
                texts = [self._subsampled(words[row]) for row in rows]
                trainer.step(min(1, 2 * (1 - trainer.steps / self.steps)), partial(self._loss, rows, texts))
                advance()
            # Early stopping begins only once the attention is on and the learning rate has started to fall.
            if trainer.steps == self.steps or trainer.steps > max(self.burn_in, self.steps // 2):
                trainer.notes = self._best(trainer.notes)
            trainer.keep(is_last=self._is_finished())
        for _ in range(trainer.steps, self.steps):
            advance()
        return Network(**unnested(trainer.notes, "best"))

    def _is_finished(self) -> bool:
        return (
            self._trainer.steps >= self.steps
            or int(self._trainer.notes.get("stale", 0)) >= self.objective.options.patience
        )

    def _loss(self, rows: Ints, texts: Sequence[Ints]) -> torch.Tensor:
        processes = process_group.current()
        own = processes.own(np.arange(len(rows)))
        batch, labels = Batch.of([texts[n] for n in own.tolist()]), self.examples.labels[rows[own]]
        loss: torch.Tensor = self.objective(batch, labels, attend=self._trainer.steps >= self.burn_in)
        return loss * processes.weight(rows, len(own) / len(rows))

    def _best(self, earlier: Arrays) -> Arrays:
        """The best network so far, its validation score, and the number of epochs since it was found."""
        network = self.objective.network()
        judged = process_group.current().from_leader(lambda: {"merit": np.array(self._validation_score(network))})
        if earlier and judged["merit"] < earlier["merit"]:
            return earlier | {"stale": earlier["stale"] + 1}
        weights = {part.name: getattr(network, part.name) for part in fields(network)}
        return judged | {"stale": np.array(0)} | nested(best=weights)

    def _subsampled(self, words: Ints) -> Ints:
        if len(words) < _LONG_TEXT:
            return words
        kept = self.random.random(len(words) // _PASSAGE + 1) < 0.5
        return words[kept.repeat(_PASSAGE)[: len(words)]]

    def _validation_score(self, network: Network) -> float:
        """Average precision on the held-out cases, which needs no threshold."""
        labels = self.held_out.labels
        margins = network.margins(self.held_out.words)
        if not np.isfinite(margins).all():
            raise OptionError(Message("network_diverged"))
        true = labels.applied[labels.known]
        return float(average_precision_score(true, margins[labels.known])) if true.any() else 0.0


def starting_vectors(training: TrainingSet, options: NetworkOptions) -> Floats:
    """Word vectors, centred and of equal norm, so that a rare word can be a filter's argmax as easily as any."""
    vocabulary = training.vectoriser.vocabulary
    if training.embeddings:
        vectors, missing = training.embeddings.of(vocabulary.words), training.embeddings.rows(vocabulary.words) < 0
        if missing.mean() > _MOST_MISSING:
            raise InputError(Message("vectors_lack_words", missing=missing.mean()))
        # A word that the given vectors lack gets a random one, so that the network can still tell it from others.
        vectors[missing] = np.random.default_rng(options.seed).normal(0, vectors.std(), vectors[missing].shape)
    else:
        texts = [*training.examples.words, *(features.words for features in training.definitions), *training.unlabelled]
        learn = partial(vectors_for_ids, texts, len(vocabulary), options.embedding_width, options.seed)
        vectors = training.checkpoints.once("word vectors", lambda: {"vectors": learn()})["vectors"]
    vectors -= vectors.mean(0)
    return np.asarray(_VECTOR_LENGTH * vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9))


def _prepare_thread() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # Adam's moments for unused words decay into denormals, which slow every step.


@contextmanager
def _one_thread_a_library() -> Iterator[None]:
    """The steps are small, and idle BLAS and OpenMP threads spin on the cores that the folds need."""
    before = torch.get_num_threads()
    try:
        with threadpool_limits(1):
            yield
    finally:
        torch.set_num_threads(before)


if not TYPE_CHECKING:  # Or mypy would accept any name here.
    __getattr__ = released_names(__name__)
