"""The state of a long training on disk, so that the same training can go on from it."""

import hashlib
import os
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path

import numpy as np
import safetensors.numpy

from subsumo import progress
from subsumo._core.compute import Arrays
from subsumo.errors import SubsumoWarning
from subsumo.messages import Message
from subsumo.training import process_group
from subsumo.version import __version__

_ENDING = ".checkpoint"


@dataclass(frozen=True)
class Checkpoints:
    """Kept in `folder`, about every `seconds`. A shorter training keeps none, and neither does one with no folder.

    A file's name is a hash of all that led to it, so other data or options never resume from it.
    """

    folder: str | PathLike[str] | None = None
    seconds: float = 30.0
    _key: str = field(default=__version__, repr=False)
    _started: float = field(default_factory=time.monotonic, repr=False)

    def of(self, *inputs: object) -> "Checkpoints":
        """Those of a part of the work that also depends on `inputs`: arrays, or what `repr` shows whole."""
        digest = hashlib.sha256(self._key.encode())
        for part in inputs if self.folder else ():
            content = part.tobytes() if isinstance(part, np.ndarray) else ascii(part).encode()
            digest.update(b"%d:%b" % (len(content), content))
        return replace(self, _key=digest.hexdigest())

    def once(self, name: str, compute: Callable[[], Arrays]) -> Arrays:
        """The result of a stage, computed by the leading process unless it was kept."""

        def read_or_computed() -> Arrays:
            if not (arrays := self._read(name)):
                self.save(name, arrays := compute())
            return arrays

        return process_group.current().from_leader(read_or_computed)

    def load(self, name: str) -> Arrays:
        """What was last saved, or nothing."""
        return process_group.current().from_leader(lambda: self._read(name))

    def is_due(self, last: float) -> bool:
        """`last` is by `time.monotonic`."""
        return bool(self.folder) and process_group.current().is_leader and time.monotonic() - last >= self.seconds

    def save(self, name: str, arrays: Arrays) -> None:
        """The earlier one stays until this is whole. Training is worth more than its checkpoint, so it goes on."""
        if not self.is_due(self._started):
            return
        path = self._path(name)
        partial = path.with_suffix(f".partial{_ENDING}")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with partial.open("wb") as file:
                file.write(process_group.packed_arrays(arrays))
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        except OSError as error:
            warnings.warn(
                Message("cannot_save_checkpoint", folder=self.folder, reason=error.strerror), SubsumoWarning, 2
            )
            with suppress(OSError):
                partial.unlink()

    def clear(self) -> None:
        """Remove every checkpoint in the folder, and the folder if that empties it."""
        if self.folder:
            for path in Path(self.folder).glob(f"*{_ENDING}"):
                path.unlink()
            with suppress(OSError):
                Path(self.folder).rmdir()

    def _path(self, name: str) -> Path:
        return Path(self.folder or "", f"{name.replace(' ', '-')}-{self._key[:16]}{_ENDING}")

    def _read(self, name: str) -> Arrays:
        if not self.folder or not (path := self._path(name)).is_file():
            return {}
        try:
            arrays = safetensors.numpy.load(path.read_bytes())
        except safetensors.SafetensorError:
            warnings.warn(Message("checkpoint_damaged", path=path), SubsumoWarning, 2)
            return {}
        progress.task(f"Resuming from the checkpoint of {name}", 1)()
        return arrays
