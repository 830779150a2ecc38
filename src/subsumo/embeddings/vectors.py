"""A table of word vectors, and the word2vec files that hold one."""

import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from os import PathLike, fspath
from pathlib import Path
from typing import Self

import numpy as np

from subsumo._core.compute import Floats, Ints
from subsumo.errors import InputError
from subsumo.formats.extensions import extension
from subsumo.formats.output import open_output
from subsumo.formats.source import Source, open_source
from subsumo.messages import Message

_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*+(\d{1,10}) ++(\d{1,5})\s*+")
_NOT_IN_TEXT = re.compile(rb"[\0-\x08\x0e-\x1f]")
_LONGEST_WORD = 10_000  # In bytes. It keeps a damaged binary file from being read as one word.


@dataclass(frozen=True)
class WordVectors:
    """A table of word vectors, which `fit` takes as `embeddings`.

    Args:
        words: The words, commonest first.
        vectors: An array of shape (words, width).

    Example:
        >>> WordVectors(["court", "judge"], np.eye(2)).of(["judge"])
        array([[0., 1.]])
    """

    words: list[str]
    vectors: Floats

    @cached_property
    def _rows(self) -> dict[str, int]:
        commonest_last = list(enumerate(self.words))[::-1]
        return {word.lower(): row for row, word in commonest_last} | {word: row for row, word in commonest_last}

    def rows(self, words: Iterable[str]) -> Ints:
        """Find words in the table.

        Args:
            words: The words to look up.

        Returns:
            Each word's row; or else that of its commonest spelling in another letter case; or else -1.

        Example:
            >>> WordVectors(["court", "judge"], np.eye(2)).rows(["Judge", "jury"]).tolist()
            [1, -1]
        """
        return np.array([self._rows.get(word, self._rows.get(word.lower(), -1)) for word in words], np.int64)

    def of(self, words: Iterable[str]) -> Floats:
        """The vectors of some words.

        Args:
            words: The words, which are looked up as by `rows`.

        Returns:
            An array of shape (words, width), with zeros for a word that the table lacks.

        Example:
            >>> WordVectors(["court", "judge"], np.eye(2)).of(["court", "jury"]).tolist()
            [[1.0, 0.0], [0.0, 0.0]]
        """
        rows = self.rows(words)
        return np.where(rows[:, None] >= 0, self.vectors[rows], 0)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Read a file of word vectors.

        Args:
            path: A file in word2vec's text or binary format, or in GloVe's, gzipped or not.

        Returns:
            Its words and their vectors.

        Example:
            >>> WordVectors(["court", "judge"], np.eye(2)).save("vectors.bin")
            >>> WordVectors.load("vectors.bin").words
            ['court', 'judge']
        """
        with open_source(fspath(path)) as source:
            first, _, rest = source.head(4096).partition(b"\n")
            header = _HEADER.fullmatch(first)
            if header and _NOT_IN_TEXT.search(rest):
                words, vectors = _read_binary(source, int(header[1]), int(header[2]))
            else:
                words, vectors = _read_text(source)
            source.line = 0
            if not words or not np.isfinite(table := np.array(vectors, np.float32)).all():
                raise InputError(Message("number_not_finite" if words else "no_vectors"))
            if header and len(words) != int(header[1]):
                raise InputError(Message("vectors_cut_short", header=int(header[1]), count=len(words)))
        return cls(words, table)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the table in word2vec's format.

        Args:
            path: The file. It is binary if the name ends in .bin, and otherwise text.

        Example:
            >>> WordVectors(["court"], np.array([[0.5, 1.0]])).save("vectors.txt")
            >>> Path("vectors.txt").read_text().splitlines()
            ['1 2', 'court 0.5 1']
        """
        with open_output(Path(path)) as stream:
            assert isinstance(stream, io.TextIOWrapper)
            print(*self.vectors.shape, file=stream, flush=True)
            for word, vector in zip(self.words, self.vectors.astype("<f4"), strict=True):
                if extension(fspath(path)) == ".bin":
                    stream.buffer.write(word.encode() + b" " + vector.tobytes() + b"\n")
                else:
                    print(word, *(f"{value:.6g}" for value in vector.tolist()), file=stream)


def _read_text(source: Source) -> tuple[list[str], list[Floats]]:
    words: list[str] = []
    vectors: list[Floats] = []
    width = 0
    for line in filter(None, (line.strip(" \t\r\n").replace("\t", " ") for line in source.lines())):
        if not width and (header := _HEADER.fullmatch(line.encode())):
            width = int(header[2])
            continue
        width = width or max(line.count(" "), 1)
        word, *numbers = line.rsplit(" ", width)
        try:
            vectors.append(np.array(numbers, np.float32).reshape(width))
        except ValueError:
            raise InputError(Message("not_a_vector", width=width)) from None
        words.append(word)
    return words, vectors


def _read_binary(source: Source, count: int, width: int) -> tuple[list[str], list[Floats]]:
    words, vectors, stream = [], [], source.stream
    stream.readline()
    for _ in range(count):
        word = bytearray()
        while (byte := stream.read(1)) not in b" " and len(word) < _LONGEST_WORD:
            word += byte
        if len(packed := stream.read(4 * width)) < 4 * width:
            break
        # The original tool cuts long words in mid-character.
        words.append(word.lstrip(b"\n").decode(errors="backslashreplace"))
        vectors.append(np.frombuffer(packed, "<f4"))
    return words, vectors
