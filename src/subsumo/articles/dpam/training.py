"""Algorithm 1: the pair softmax, the attention and the thresholds, trained together."""

import math
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event

import numpy as np
import torch
from sklearn.metrics import average_precision_score
from threadpoolctl import threadpool_limits

from subsumo import progress
from subsumo.articles.dpam.encoder import Batch
from subsumo.articles.dpam.network import Network
from subsumo.articles.dpam.objective import Objective
from subsumo.articles.dpam.options import NetworkOptions
from subsumo.articles.dpam.textcnn import Speed
from subsumo.articles.training_set import Examples, TrainingSet
from subsumo.compute import Floats, Ints, cores
from subsumo.embeddings.skipgram import vectors_for_ids
from subsumo.errors import InputError, OptionError, SubsumoWarning
from subsumo.torch_devices import is_faster_in_16_bits, torch_device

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
    networks = train_networks(training, splits, options, vectors=vectors)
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
    definitions = [reading.words for reading in training.definitions]
    trainers = []
    for number, (examples, held_out) in enumerate(splits):
        seed = options.seed * len(splits) + number
        objective = kind(vectors, definitions, examples.labels, options, seed).to(device)
        objective.encoder.speed = Speed(max(cores() // len(splits), 1), is_faster_in_16_bits())
        trainers.append(Trainer(objective, examples, held_out, np.random.default_rng(seed)))
    if options.attention != "none" and trainers[0].burn_in >= trainers[0].steps:
        message = f"The attention is never used: training takes {trainers[0].steps} steps, all within the burn-in."
        warnings.warn(message, SubsumoWarning, stacklevel=2)

    advance = progress.task("Training the network", sum(trainer.steps for trainer in trainers))
    with _one_thread_a_library(), ThreadPoolExecutor(len(trainers), initializer=_prepare_thread) as pool:
        try:
            return list(pool.map(lambda trainer: trainer.run(advance), trainers))
        finally:
            for trainer in trainers:
                trainer.stop.set()


@dataclass
class Trainer:
    objective: Objective
    examples: Examples
    held_out: Examples
    random: np.random.Generator
    stop: Event = field(default_factory=Event)

    def __post_init__(self) -> None:
        options = self.objective.options
        self.batches = math.ceil(len(self.examples) / options.batch_size)
        self.steps = self.batches * (options.epochs or max(_EPOCHS, math.ceil(_FEWEST_STEPS / self.batches)))
        self.burn_in = min(_PAPER_BURN_IN, self.steps // 3) if options.burn_in is None else options.burn_in

    def run(self, advance: progress.Advance) -> Network:
        options, words = self.objective.options, self.examples.words
        trained = [parameter for parameter in self.objective.parameters() if parameter.requires_grad]
        # Weight decay adds the gradient of Eq. 5's L2 term.
        optimiser = torch.optim.Adam(trained, options.learning_rate, weight_decay=options.l2, fused=True)
        best, best_merit, stale, step = None, -1.0, 0, 0
        while step < self.steps and stale < options.patience:
            for rows in np.array_split(self.random.permutation(len(words)), self.batches):
                if self.stop.is_set():
                    return self.objective.network()
                optimiser.param_groups[0]["lr"] = options.learning_rate * min(1, 2 * (1 - step / self.steps))
                optimiser.zero_grad()
                batch = Batch.of([self._thinned(words[row]) for row in rows])
                self.objective(batch, self.examples.labels[rows], attend=step >= self.burn_in).backward()
                optimiser.step()
                step += 1
                advance()
            # Stopping waits for the attention, and for the learning rate to start falling.
            if step == self.steps or step > max(self.burn_in, self.steps // 2):
                merit = self._merit(self.objective.network())
                stale += 1
                if merit >= best_merit:
                    best, best_merit, stale = self.objective.network(), merit, 0
        for _ in range(step, self.steps):
            advance()
        assert best is not None
        return best

    def _thinned(self, words: Ints) -> Ints:
        if len(words) < _LONG_TEXT:
            return words
        kept = self.random.random(len(words) // _PASSAGE + 1) < 0.5
        return words[kept.repeat(_PASSAGE)[: len(words)]]

    def _merit(self, network: Network) -> float:
        """Average precision on the held-out cases, which needs no threshold."""
        labels = self.held_out.labels
        margins = network.margins(self.held_out.words)
        if not np.isfinite(margins).all():
            raise OptionError("Training diverged. Lower learning_rate or sharpness.")
        true = labels.applied[labels.known]
        return float(average_precision_score(true, margins[labels.known])) if true.any() else 0.0


def _starting_vectors(training: TrainingSet, options: NetworkOptions) -> Floats:
    """Skip-gram vectors, centred and of one length, so that a rare word can win a filter as a common one can."""
    vocabulary = training.lexicon.vocabulary
    if training.embeddings:
        vectors, missing = training.embeddings.of(vocabulary.words), training.embeddings.rows(vocabulary.words) < 0
        if missing.mean() > _MOST_MISSING:
            raise InputError(
                f"The word vectors lack {missing.mean():.0%} of the cases' words. Are they of this language?"
            )
        # Any direction of its own tells a missing word from the others.
        vectors[missing] = np.random.default_rng(options.seed).normal(0, vectors.std(), vectors[missing].shape)
    else:
        texts = [*training.examples.words, *(reading.words for reading in training.definitions), *training.unlabelled]
        vectors = vectors_for_ids(texts, len(vocabulary), options.embedding_width, options.seed)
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
