"""Training a pretrained encoder's layers on cases, under DPAM's loss. It is meant for a GPU."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from subsumo import progress
from subsumo._core.compute import Arrays
from subsumo._core.devices import torch_device
from subsumo.articles.dpam.objective import Objective
from subsumo.articles.dpam.options import NetworkOptions
from subsumo.articles.training_set import Examples
from subsumo.embeddings.passages import PassageEncoder
from subsumo.errors import OptionError
from subsumo.messages import Message
from subsumo.training import process_group
from subsumo.training.checkpoints import Checkpoints
from subsumo.training.trainer import Trainer

# None of these was tuned: fine-tuning has only been tested with a tiny encoder.
_ENCODER_RATE = 5e-5  # A usual learning rate for fine-tuning BERT.
_BATCH = 8  # Cases in a step. Their gradients are accumulated one by one, so it does not affect the memory.
_WARM_UP = 0.1  # The fraction of the steps over which the learning rate rises.
_MOST_CHUNKS = 64  # A step sees a random sample of so many chunks of a longer case, which bounds the memory.


def fine_tuned(
    encoder: PassageEncoder,
    examples: Examples,
    options: NetworkOptions,
    epochs: int,
    checkpoints: Checkpoints | None = None,
) -> Arrays:
    """The encoder's weights after fine-tuning. Its embeddings stay frozen, as they are most of a small model's size."""
    device, random = torch_device(options.device), np.random.default_rng(options.seed)
    tuned = encoder.with_weights({}).to(device)
    tuned.model.get_input_embeddings().requires_grad_(False)
    no_words = np.zeros((1, encoder.width), np.float32)
    no_definitions = [np.zeros(1, np.int32)] * examples.labels.applied.shape[1]
    head = Objective(no_words, no_definitions, examples.labels, replace(options, widths=(1,)), options.seed).to(device)
    weights = {name: weight for name, weight in tuned.named_parameters() if weight.requires_grad}
    groups: list[dict[str, Any]] = [
        {"params": list(weights.values()), "lr": _ENCODER_RATE},
        {"params": list(head.parameters())},
    ]
    optimiser = torch.optim.AdamW(groups, options.learning_rate)

    texts, count = [encoder.chunked(features.text).chunks for features in examples.features], len(examples)
    steps = [
        rows for _ in range(epochs) for rows in np.array_split(random.permutation(count), math.ceil(count / _BATCH))
    ]
    trainer = Trainer([tuned, head], optimiser, (random, head.random), checkpoints or Checkpoints(), "the encoder")

    def loss(row: int, weight: float) -> torch.Tensor:
        passages = tuned([texts[row][n] for n in random.permutation(len(texts[row]))[:_MOST_CHUNKS]])
        responses = functional.layer_norm(passages, passages.shape[1:]) @ head.encoder.weights.T
        encoded = torch.relu(responses.amax(0, keepdim=True) + head.encoder.bias)
        return weight * head.loss(encoded, examples.labels[np.array([row])], attend=False)

    for rows in progress.tracked("Fine-tuning the encoder", steps[trainer.steps :]):
        rate = min((trainer.steps + 1) / (_WARM_UP * len(steps)), 1 - trainer.steps / len(steps))
        weight = process_group.current().weight(rows, 1 / len(rows))
        trainer.step(rate, *(partial(loss, row, weight) for row in process_group.current().own(rows).tolist()))
        trainer.keep(is_last=trainer.steps == len(steps))
    if not all(weight.isfinite().all() for weight in weights.values()):
        raise OptionError(Message("fine_tuning_diverged"))
    return {name: weight.detach().half().cpu().numpy() for name, weight in weights.items()}
