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

_EXTENSION = ".checkpoint"


@dataclass(frozen=True)
class Checkpoints:
    """Where a long training saves its state, so that running it again resumes it. Give one to `fit`.

    A file's name is a hash of all that led to it, so other data or options never resume from it.

    Args:
        folder: Where the files go. Without one, nothing is saved.
        seconds: About how often to save. A training that is shorter than this saves nothing.

    Example:
        >>> from subsumo.entities import KNN
        >>> judge = subsumo.Mention(start=4, end=9, text="judge", labels={"label": "ROLE"})
        >>> corpus = [subsumo.Annotated(id=1, text="The judge rose.", entities=(judge,))]
        >>> KNN().fit(corpus, checkpoints=Checkpoints("unfinished", seconds=60)).classes_
        ['O', 'ROLE']
    """

    folder: str | PathLike[str] | None = None
    seconds: float = 30.0
    _key: str = field(default=__version__, repr=False)
    _started: float = field(default_factory=time.monotonic, repr=False)

    def of(self, *inputs: object) -> "Checkpoints":
        """The checkpoints of one part of the work.

        Args:
            *inputs: What else that part depends on: arrays, or values that `repr` shows in full.

        Returns:
            Checkpoints in the same folder, which find only what was saved with the same inputs.

        Example:
            >>> checkpoints = Checkpoints("unfinished", seconds=0)
            >>> checkpoints.of("fold", 1).save("weights", {"bias": np.zeros(2)})
            >>> checkpoints.of("fold", 2).load("weights")
            {}
        """
        digest = hashlib.sha256(self._key.encode())
        for part in inputs if self.folder else ():
            content = part.tobytes() if isinstance(part, np.ndarray) else ascii(part).encode()
            digest.update(b"%d:%b" % (len(content), content))
        return replace(self, _key=digest.hexdigest())

    def once(self, name: str, compute: Callable[[], Arrays]) -> Arrays:
        """Run a stage of training, unless its result was saved. Under `torchrun`, the leader runs it for all.

        Args:
            name: The stage's name.
            compute: Runs the stage, and returns its result as named arrays.

        Returns:
            The saved result, or else the new one.

        Example:
            >>> checkpoints = Checkpoints("unfinished", seconds=0)
            >>> first = checkpoints.once("vectors", lambda: {"table": np.ones(2)})
            >>> checkpoints.once("vectors", lambda: {"table": np.zeros(2)})
            {'table': array([1., 1.])}
        """

        def read_or_computed() -> Arrays:
            if not (arrays := self._read(name)):
                self.save(name, arrays := compute())
            return arrays

        return process_group.current().from_leader(read_or_computed)

    def load(self, name: str) -> Arrays:
        """Read a checkpoint.

        Args:
            name: The name that `save` was given.

        Returns:
            Its arrays. They are empty if there is no such checkpoint, or with a warning if it is damaged.

        Example:
            >>> Checkpoints("unfinished").load("weights")
            {}
        """
        return process_group.current().from_leader(lambda: self._read(name))

    def is_due(self, last: float) -> bool:
        """Whether it is time to save.

        Args:
            last: When the last checkpoint was saved, by `time.monotonic`.

        Returns:
            True if there is a folder, this process is the leader, and `seconds` have passed.

        Example:
            >>> Checkpoints("unfinished", seconds=30).is_due(time.monotonic() - 60)
            True
        """
        return bool(self.folder) and process_group.current().is_leader and time.monotonic() - last >= self.seconds

    def save(self, name: str, arrays: Arrays) -> None:
        """Replace a checkpoint atomically, once the training has run for `seconds`.

        A failure to write is only a warning, because the training can still finish.

        Args:
            name: The checkpoint's name.
            arrays: The state to save.

        Example:
            >>> checkpoints = Checkpoints("unfinished", seconds=0)
            >>> checkpoints.save("weights", {"bias": np.zeros(2)})
            >>> checkpoints.load("weights")
            {'bias': array([0., 0.])}
        """
        if not self.is_due(self._started):
            return
        path = self._path(name)
        partial = path.with_suffix(f".partial{_EXTENSION}")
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
        """Remove every checkpoint in the folder, and the folder if that empties it.

        Example:
            >>> checkpoints = Checkpoints("unfinished", seconds=0)
            >>> checkpoints.save("weights", {"bias": np.zeros(2)})
            >>> checkpoints.clear()
            >>> Path("unfinished").exists()
            False
        """
        if self.folder:
            for path in Path(self.folder).glob(f"*{_EXTENSION}"):
                path.unlink()
            with suppress(OSError):
                Path(self.folder).rmdir()

    def _path(self, name: str) -> Path:
        return Path(self.folder or "", f"{name.replace(' ', '-')}-{self._key[:16]}{_EXTENSION}")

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
