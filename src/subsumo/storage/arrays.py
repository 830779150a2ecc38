"""A model as named arrays: nesting its parts, packing strings, and hashing the whole."""

import hashlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from subsumo._core.compute import Arrays


def fingerprint(arrays: Arrays) -> str:
    """A hash of the arrays' bytes. Indexes store it, so it must not change from one release to the next."""
    digest = hashlib.sha256()
    for name in sorted(arrays):
        digest.update(np.ascontiguousarray(arrays[name]).tobytes())
    return digest.hexdigest()


def nested(**parts: Arrays) -> Arrays:
    """The arrays of several parts of a model, each name prefixed with its part's."""
    return {f"{prefix}.{name}": array for prefix, arrays in parts.items() for name, array in arrays.items()}


def unnested(arrays: Arrays, prefix: str) -> Arrays:
    """Undo `nested` for one part."""
    return {name.removeprefix(f"{prefix}."): array for name, array in arrays.items() if name.startswith(f"{prefix}.")}


def packed_words(words: Iterable[str]) -> NDArray[np.uint8]:
    """Strings as an array. None may hold a line break."""
    return np.frombuffer("".join(f"{word}\n" for word in words).encode(errors="surrogatepass"), np.uint8)


def unpacked_words(array: NDArray[np.uint8]) -> list[str]:
    """Undo `packed_words`."""
    return array.tobytes().decode(errors="surrogatepass").split("\n")[:-1]
