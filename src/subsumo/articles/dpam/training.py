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

_EPOCHS, _FEWEST_STEPS, _PAPER_BURN_IN = 16, 300, 1000
_VECTOR_LENGTH = 4.0
_MOST_MISSING = 0.9
# Each epoch sees a long text as a different half of its passages: twice as fast, and no less accurate.
_LONG_TEXT, _PASSAGE = 1000, 50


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
    """A network for each pair of examples to learn from and examples to stop by. They train side by side.

    `vectors` has a row for each word id. By default they are learned from the texts.
    """
    device = torch_device(options.device)
    vectors = _starting_vectors(training, options) if vectors is None else vectors
    definitions = [features.words for features in training.definitions]
    # Processes must meet in one order, so with several the networks take turns.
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
        self.steps = self.batches * (options.epochs or max(_EPOCHS, math.ceil(_FEWEST_STEPS / self.batches)))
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
            for rows in np.array_split(self.random.permutation(len(words)), self.batches):
                if self.stop.is_set():
                    return self.objective.network()
                # Every process thins every text, so that their generators keep in step.
                texts = [self._thinned(words[row]) for row in rows]
                trainer.step(min(1, 2 * (1 - trainer.steps / self.steps)), partial(self._loss, rows, texts))
                advance()
            # Stopping waits for the attention, and for the learning rate to start falling.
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
        """The best network so far, its merit, and for how many epochs it has stood."""
        network = self.objective.network()
        judged = process_group.current().from_leader(lambda: {"merit": np.array(self._validation_score(network))})
        if earlier and judged["merit"] < earlier["merit"]:
            return earlier | {"stale": earlier["stale"] + 1}
        weights = {part.name: getattr(network, part.name) for part in fields(network)}
        return judged | {"stale": np.array(0)} | nested(best=weights)

    def _thinned(self, words: Ints) -> Ints:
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


def _starting_vectors(training: TrainingSet, options: NetworkOptions) -> Floats:
    """Skip-gram vectors, centred and of one length, so that a rare word can win a filter as a common one can."""
    vocabulary = training.vectoriser.vocabulary
    if training.embeddings:
        vectors, missing = training.embeddings.of(vocabulary.words), training.embeddings.rows(vocabulary.words) < 0
        if missing.mean() > _MOST_MISSING:
            raise InputError(Message("vectors_lack_words", missing=missing.mean()))
        # Any direction of its own tells a missing word from the others.
        vectors[missing] = np.random.default_rng(options.seed).normal(0, vectors.std(), vectors[missing].shape)
    else:
        texts = [*training.examples.words, *(features.words for features in training.definitions), *training.unlabelled]
        learn = partial(vectors_for_ids, texts, len(vocabulary), options.embedding_width, options.seed)
        vectors = training.checkpoints.once("word vectors", lambda: {"vectors": learn()})["vectors"]
    vectors -= vectors.mean(0)
    return np.asarray(_VECTOR_LENGTH * vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9))


def _prepare_thread() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # Adam's moments for unused words decay into them, and slow every step.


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
