"""A pretrained transformer, frozen, as a source of vectors: for word pieces, and for words in their context."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError

from subsumo import progress
from subsumo._core.compute import Floats, batched
from subsumo.embeddings.pieces import CONTINUES, Pieces
from subsumo.errors import ModelError, require_extra
from subsumo.messages import Message

_LONGEST_INPUT, _BATCH_PIECES = 256, 2_048
_WORD_STARTS = "▁Ġ"  # SentencePiece's mark, and that of byte-level BPE.


class PretrainedEncoder:
    """Any model that `transformers` loads from safetensors. It needs the `encoder` extra.

    Args:
        name: Its name on the Hugging Face Hub, or its folder.
        layers: Load only so many of its lowest layers.

    Raises:
        ModelError: It cannot be found, or its weights are cut short or are not those that its configuration names.
    """

    def __init__(self, name: str, layers: int | None = None) -> None:
        require_extra("encoder", Message("task.encoder"), "torch", "transformers")
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
            if layers:
                config.num_hidden_layers = min(layers, config.num_hidden_layers)
            self.model, loading = transformers.AutoModel.from_pretrained(
                name,
                config=config,
                use_safetensors=True,
                trust_remote_code=False,
                ignore_mismatched_sizes=True,
                output_loading_info=True,
            )
        except SafetensorError as error:
            reason = Message("encoder_weights_damaged")
            raise ModelError(Message("encoder_unloadable", name=name, error=reason)) from error
        except (OSError, ValueError, ImportError) as error:
            raise ModelError(Message("encoder_unloadable", name=name, error=str(error).splitlines()[0])) from error
        if unset := _left_random(loading):
            reason = Message("encoder_weights_missing", count=len(unset), first=unset[0])
            raise ModelError(Message("encoder_unloadable", name=name, error=reason))
        self.name = str(Path(name).resolve()) if Path(name).is_dir() else name
        self.model.eval().float()

    def unknown_share(self, words: Sequence[str]) -> float:
        """The share of `words` that it has no pieces for."""
        return float(np.mean([self.tokenizer.unk_token_id in pieces for pieces in self._pieces(words)]))

    def piece_vectors(self, alphabet: set[str]) -> tuple[Pieces, Floats]:
        """The pieces that can be written in `alphabet`, and the vector with which each enters the encoder."""
        vocabulary = self.tokenizer.get_vocab()
        marks_starts = sum(piece[0] in _WORD_STARTS for piece in vocabulary) > len(vocabulary) / 10
        letters = set("".join(alphabet).lower() + "".join(alphabet).upper())
        rows = {}
        for piece, row in sorted(vocabulary.items(), key=lambda entry: entry[1]):
            if marks_starts:
                piece = piece[1:] if piece[0] in _WORD_STARTS else CONTINUES + piece
            written = piece.removeprefix(CONTINUES)
            if written.split() == [written] and (len(written) == 1 or (written.isalnum() and set(written) <= letters)):
                rows[piece] = row
        table = self.model.get_input_embeddings().weight.detach().float().cpu().numpy()[list(rows.values())]
        table -= table.mean(0)
        lower, upper = self._pieces(["a", "A"])
        return Pieces(list(rows), is_cased=lower != upper), table / np.linalg.norm(table, axis=1, keepdims=True)

    def contextual(self, lines: Sequence[Sequence[str]], *, device: str = "cpu", exact: bool = True) -> Floats:
        """A half-precision vector for each word of each line: its first piece's, in the middle and last layers.

        A long line is read in parts. Unless `exact`, it computes in 16 bits where the processor is faster so.
        """
        import torch

        from subsumo._core.devices import half_precision

        parts = sorted(self._parts(lines), key=lambda part: len(part[1]))
        vectors = np.zeros((sum(map(len, lines)), 2 * self.model.config.hidden_size), np.float16)
        model = self.model.to(device)
        batches = list(batched(parts, _BATCH_PIECES, _BATCH_PIECES, size=lambda part: len(part[1])))
        with torch.inference_mode(), half_precision(torch.device(device), wanted=not exact):
            for batch in batches if exact else progress.tracked("Reading with the encoder", batches):
                ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(part[1]) for part in batch], batch_first=True)
                mask = torch.arange(ids.shape[1]) < torch.tensor([[len(part[1])] for part in batch])
                layers = model(ids.to(device), attention_mask=mask.to(device), output_hidden_states=True).hidden_states
                chosen = [torch.layer_norm(layers[n].float(), layers[n].shape[-1:]) for n in (len(layers) // 2, -1)]
                for states, (start, _, firsts) in zip(torch.cat(chosen, -1).cpu().numpy(), batch, strict=True):
                    vectors[start : start + len(firsts)] = states[firsts]
        return vectors

    def _pieces(self, words: Sequence[str]) -> list[list[int]]:
        pieces = self.tokenizer([f" {word}" for word in words], add_special_tokens=False)["input_ids"]
        return [own or [self.tokenizer.unk_token_id or 0] for own in pieces]

    def _parts(self, lines: Sequence[Sequence[str]]) -> Iterator[tuple[int, list[int], list[int]]]:
        """Each input: the number of its first word, its piece ids, and where each word starts among them."""
        distinct = list({word for line in lines for word in line})
        pieces = dict(zip(distinct, self._pieces(distinct), strict=True))
        *opening, closing = self.tokenizer("")["input_ids"] or [0]
        room = min(_LONGEST_INPUT, getattr(self.model.config, "max_position_embeddings", _LONGEST_INPUT) - 2) // 4
        start = 0
        for line in lines:
            for words in batched(line, 3 * room, 3 * room - 2, size=lambda word: len(pieces[word])):
                ids, firsts = list(opening), []
                for word in words:
                    firsts.append(len(ids))
                    ids += pieces[word][:room]
                yield start, [*ids, closing], firsts
                start += len(words)


def _left_random(loading: dict[str, Any]) -> list[str]:
    """The weights that `transformers` made up. The pooler's do not count: it is not used, and many files lack it."""
    misshapen = (entry if isinstance(entry, str) else entry[0] for entry in loading["mismatched_keys"])
    return sorted(name for name in (*loading["missing_keys"], *misshapen) if "pooler." not in name)
