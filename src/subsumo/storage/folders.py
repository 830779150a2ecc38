"""Model folders: a JSON manifest, safetensors arrays and a model card. Nothing is pickled."""

import glob
import hashlib
import json
import os
import shutil
from pathlib import Path
from secrets import token_hex
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from subsumo._core.compute import Arrays
from subsumo.errors import DamagedModelError, ModelError, ModelTooNewError, OutputError

FORMAT_VERSION = 2
MANIFEST, WEIGHTS, CARD = "manifest.json", "weights.safetensors", "README.md"
# File managers leave these in any folder that they show.
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}
_TYPES = {"BOOL": "?"} | {f"{kind}{8 * size}": f"<{kind.lower()}{size}" for kind in "FIU" for size in (1, 2, 4, 8)}

Manifest = dict[str, Any]


def check_target(folder: Path) -> None:
    """Refuse a path where saving would fail, or would destroy anything but an earlier model."""
    if folder.is_dir():
        names = {entry.name for entry in folder.iterdir()} - _LITTER
        if foreign := sorted(names - {MANIFEST, WEIGHTS, CARD} if {MANIFEST, WEIGHTS} <= names else names):
            raise OutputError(f"{folder} holds {foreign[0]}, which is not part of a model. Name a new or empty folder.")
    elif not (nearest := next(path for path in (folder, *folder.absolute().parents) if path.exists())).is_dir():
        raise OutputError(f"{nearest} is a file, and a model is a folder. Name a new or empty folder.")


def save(folder: Path, manifest: Manifest, arrays: Arrays, card: str) -> None:
    """Write a model beside `folder`, then rename it into place. An earlier model there survives any failure."""
    check_target(folder)
    folder = folder.resolve()
    staged, earlier = folder.with_name(f".{folder.name}.{token_hex(4)}.partial"), _set_aside(folder)
    weights = safetensors.numpy.save({name: np.ascontiguousarray(array) for name, array in arrays.items()})
    manifest = {"format_version": FORMAT_VERSION, **manifest, "weights_sha256": hashlib.sha256(weights).hexdigest()}
    try:
        staged.mkdir(parents=True)
        (staged / WEIGHTS).write_bytes(weights)
        (staged / MANIFEST).write_text(json.dumps(manifest, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
        (staged / CARD).write_text(card, encoding="utf-8")
        for path in staged.iterdir():
            with path.open("r+b") as file:
                os.fsync(file.fileno())  # Or a power cut could leave the new name with no content.
        if folder.exists():
            shutil.rmtree(earlier, ignore_errors=True)
            folder.rename(earlier)
        staged.rename(folder)
        for left_over in earlier, *folder.parent.glob(f".{glob.escape(folder.name)}.????????.partial"):
            shutil.rmtree(left_over, ignore_errors=True)
    except OSError as error:
        raise OutputError(f"Cannot save the model in {folder}: {error.strerror}.") from error
    finally:
        if earlier.exists() and not folder.exists():
            earlier.rename(folder)
        shutil.rmtree(staged, ignore_errors=True)


def read_manifest(folder: Path) -> Manifest:
    folder = _located(folder)
    try:
        manifest: Manifest = json.loads((folder / MANIFEST).read_bytes())
        too_new = manifest["format_version"] > FORMAT_VERSION
    except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
        raise damaged(folder, f"{MANIFEST} cannot be read") from error
    if too_new:
        raise ModelTooNewError(
            f"The model in {folder} is too new: it has format version {manifest['format_version']}, "
            f"and this release reads up to {FORMAT_VERSION}. Upgrade Subsumo."
        )
    return manifest


def read_arrays(folder: Path, manifest: Manifest) -> Arrays:
    folder = _located(folder)
    try:
        weights = _mapped(folder / WEIGHTS)
    except (OSError, ValueError) as error:
        raise damaged(folder, f"{WEIGHTS} cannot be read") from error
    if hashlib.sha256(weights.data).hexdigest() != manifest.get("weights_sha256"):
        raise damaged(folder, f"{WEIGHTS} is not the file that was saved")
    return _views(weights)


def _mapped(path: Path) -> NDArray[np.uint8]:
    # Windows cannot rename a mapped file, so there a loaded model could not be saved over.
    # Copy on write, because Numba compiles a kernel again for arrays that are read-only.
    return np.fromfile(path, np.uint8) if os.name == "nt" else np.asarray(np.memmap(path, np.uint8, "c"))


def _views(weights: NDArray[np.uint8]) -> Arrays:
    """The arrays of a safetensors file where they lie. The library's own reader copies them."""
    start = 8 + int.from_bytes(weights[:8].tobytes(), "little")
    header, content = json.loads(weights[8:start].tobytes()), weights[start:]
    return {
        name: content[slice(*entry["data_offsets"])].view(_TYPES[entry["dtype"]]).reshape(entry["shape"])
        for name, entry in header.items()
        if name != "__metadata__"
    }


def damaged(folder: Path, how: str) -> DamagedModelError:
    return DamagedModelError(f"The model in {folder} is damaged: {how}. Copy it again, or train it again.")


def holds_model(folder: Path) -> bool:
    return any((place / name).exists() for place in (folder, _set_aside(folder)) for name in (MANIFEST, WEIGHTS))


def _set_aside(folder: Path) -> Path:
    folder = folder.resolve()
    return folder.parent / f".{folder.name}.earlier"


def _located(folder: Path) -> Path:
    if not holds_model(folder):
        raise ModelError(f"{folder} is not a model folder: it has no {MANIFEST}.")
    # A process killed between the two renames of `save` leaves the earlier model set aside.
    return folder if folder.exists() else _set_aside(folder)
