"""A text of any length as a vector for each short passage, from a pretrained encoder that reads it in chunks."""

import copy
import math
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from subsumo._core.compute import Arrays, Floats, Ints
from subsumo._core.devices import is_faster_in_8_bits
from subsumo.embeddings.pretrained import PretrainedEncoder

# No tuning is recorded for these.
_CHUNK_PIECES = 126  # 128 with the two special tokens. Longer chunks give more context, and attention costs more.
_PASSAGE_PIECES = 16  # Shorter passages place the evidence more exactly, and take more memory.
_BATCH_CHUNKS = 8  # Bounds the memory of one forward pass.


class Chunked(NamedTuple):
    """The word pieces of each chunk, and the offset in the text at which each passage starts."""

    chunks: list[Ints]
    starts: Ints


class PassageEncoder(nn.Module):
    """Calling it on some chunks gives the mean of the last layer over each of their passages."""

    def __init__(self, pretrained: PretrainedEncoder) -> None:
        super().__init__()
        self.name, self._tokenizer, self.model = pretrained.name, pretrained.tokenizer, pretrained.model
        self.width: int = self.model.config.hidden_size
        marks: list[int] = self._tokenizer("")["input_ids"] or [0]
        self._opening, self._closing = marks[:-1], marks[-1]
        self._room = min(_CHUNK_PIECES, getattr(self.model.config, "max_position_embeddings", 512) - 4)

    def chunked(self, text: str) -> Chunked:
        """Split a text into chunks of almost equal length, so that a batch of them needs almost no padding."""
        legible = text.encode(errors="replace").decode()  # The tokenizer refuses half a surrogate pair.
        pieces = self._tokenizer(legible, add_special_tokens=False, return_offsets_mapping=True)
        ids = np.array(pieces["input_ids"] or [self._closing], np.int32)
        offsets = np.array([start for start, _ in pieces["offset_mapping"]] or [0])
        count = math.ceil(len(ids) / self._room)
        starts = [passage[0] for chunk in np.array_split(offsets, count) for passage in _passages(chunk)]
        return Chunked(np.array_split(ids, count), np.array(starts))

    def forward(self, chunks: list[Ints]) -> Tensor:
        rows = [torch.tensor([*self._opening, *chunk.tolist(), self._closing]) for chunk in chunks]
        ids = nn.utils.rnn.pad_sequence(rows, batch_first=True).to(self.model.device)
        mask = nn.utils.rnn.pad_sequence([torch.ones_like(row) for row in rows], batch_first=True).to(ids.device)
        states = self.model(ids, attention_mask=mask).last_hidden_state[:, len(self._opening) :]
        parts = (
            own[: len(chunk)].tensor_split(len(_passages(chunk))) for own, chunk in zip(states, chunks, strict=True)
        )
        return torch.stack([passage.mean(0) for passages in parts for passage in passages])

    @torch.inference_mode()
    def vectors(self, text: str) -> Floats:
        """A half-precision vector for each passage. A text is batched alone, so other texts cannot affect it."""
        chunks = self.chunked(text).chunks
        batches = (self(chunks[start : start + _BATCH_CHUNKS]) for start in range(0, len(chunks), _BATCH_CHUNKS))
        return torch.cat(list(batches)).half().cpu().numpy()

    def with_weights(self, weights: Arrays) -> "PassageEncoder":
        """A copy, in which `weights` replace those of the same names."""
        twin = copy.deepcopy(self, {id(self._tokenizer): self._tokenizer})
        twin.load_state_dict({name: torch.tensor(array) for name, array in weights.items()}, strict=False)
        return twin

    def frozen_on(self, device: torch.device) -> "PassageEncoder":
        """Freeze it for inference on `device`. On a CPU where int8 is faster, its linear layers are quantised."""
        frozen = self.requires_grad_(False).to(device)
        for parent in list(frozen.modules()) if device.type == "cpu" and is_faster_in_8_bits() else ():
            for name, child in parent.named_children():
                if isinstance(child, nn.Linear):
                    setattr(parent, name, _EightBitLinear(child))
        return frozen


class _EightBitLinear(nn.Module):
    """A linear layer in int8, with a scale for each token.

    PyTorch's own dynamic quantisation is deprecated, and is less accurate because all tokens share one scale.
    """

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        rounded, scales = _in_8_bits(linear.weight)
        self.weight, self.scales = rounded.T, scales.T
        self.bias = torch.zeros(1) if linear.bias is None else linear.bias

    def forward(self, states: Tensor) -> Tensor:
        rounded, scales = _in_8_bits(states.flatten(0, -2))
        product = torch._int_mm(rounded, self.weight) * scales
        return torch.addcmul(self.bias, product, self.scales).view(*states.shape[:-1], -1)


def _in_8_bits(rows: Tensor) -> tuple[Tensor, Tensor]:
    scales = rows.abs().amax(1, keepdim=True).clamp_min(1e-9) / 127
    return (rows / scales).round_().to(torch.int8), scales


def _passages(chunk: Ints) -> list[Ints]:
    return np.array_split(chunk, math.ceil(len(chunk) / _PASSAGE_PIECES))
