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
from subsumo.messages import Message

FORMAT_VERSION = 3
MANIFEST, WEIGHTS, CARD = "manifest.json", "weights.safetensors", "README.md"
# File managers leave these in any folder that they show.
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}
_TYPES = {"BOOL": "?"} | {f"{kind}{8 * size}": f"<{kind.lower()}{size}" for kind in "FIU" for size in (1, 2, 4, 8)}

Manifest = dict[str, Any]


def check_target(folder: Path) -> None:
    """Refuse a path where saving would fail, or would destroy anything but an earlier model."""
    if (earlier := _set_aside(folder)).is_dir() and (foreign := _foreign(earlier)):
        raise OutputError(Message("folder_in_use", folder=earlier, foreign=foreign[0]))
    if folder.is_dir():
        names = {entry.name for entry in folder.iterdir()} - _LITTER
        if foreign := _foreign(folder) if {MANIFEST, WEIGHTS} <= names else sorted(names):
            raise OutputError(Message("folder_in_use", folder=folder, foreign=foreign[0]))
    elif not (nearest := next(path for path in (folder, *folder.absolute().parents) if path.exists())).is_dir():
        raise OutputError(Message("model_path_is_file", nearest=nearest))


def _foreign(folder: Path) -> list[str]:
    """What a folder holds besides a model's files."""
    return sorted({entry.name for entry in folder.iterdir()} - _LITTER - {MANIFEST, WEIGHTS, CARD})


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
        for left_over in earlier, *folder.parent.glob(f".{glob.escape(folder.name)}.{'[0-9a-f]' * 8}.partial"):
            if left_over.is_dir() and not _foreign(left_over):
                shutil.rmtree(left_over, ignore_errors=True)
    except OSError as error:
        raise OutputError(Message("cannot_save_model", folder=folder, reason=error.strerror)) from error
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
        raise damaged(folder, Message("file_unreadable", name=MANIFEST)) from error
    if too_new:
        raise ModelTooNewError(
            Message("model_too_new", folder=folder, manifest=manifest["format_version"], format_version=FORMAT_VERSION)
        )
    return _for_this_machine(manifest)


def _for_this_machine(manifest: Manifest) -> Manifest:
    """The GPU that a model was trained on is not part of it: it runs on whatever it finds."""
    if isinstance(options := manifest.get("options"), dict) and options.get("device", "cpu") != "cpu":
        options["device"] = "auto"
    return manifest


def read_arrays(folder: Path, manifest: Manifest) -> Arrays:
    folder = _located(folder)
    try:
        weights = _mapped(folder / WEIGHTS)
    except (OSError, ValueError) as error:
        raise damaged(folder, Message("file_unreadable", name=WEIGHTS)) from error
    if hashlib.sha256(weights.data).hexdigest() != manifest.get("weights_sha256"):
        raise damaged(folder, Message("file_altered", name=WEIGHTS))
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
    return DamagedModelError(Message("model_damaged", folder=folder, how=how))


def holds_model(folder: Path) -> bool:
    return any((place / name).exists() for place in (folder, _set_aside(folder)) for name in (MANIFEST, WEIGHTS))


def _set_aside(folder: Path) -> Path:
    folder = folder.resolve()
    return folder.parent / f".{folder.name}.earlier"


def _located(folder: Path) -> Path:
    if not holds_model(folder):
        raise ModelError(Message("not_a_model", folder=folder, manifest=MANIFEST))
    # A process killed between the two renames of `save` leaves the earlier model set aside.
    return folder if folder.exists() else _set_aside(folder)
