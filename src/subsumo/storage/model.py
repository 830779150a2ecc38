"""The life cycle that article models and taggers share: fit, save, load, card and fingerprint."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Self

from subsumo._core.compute import Arrays
from subsumo._core.estimator import Estimator
from subsumo._core.references import expect_long_work
from subsumo.errors import ModelError
from subsumo.messages import Message
from subsumo.storage import folders
from subsumo.storage.arrays import fingerprint, packed_words
from subsumo.storage.card import Card


@dataclass(kw_only=True, eq=False)
class StoredModel(Estimator, ABC):
    """An estimator that is saved as a folder. `subsumo.load` finds its class by `kind` and `method`.

    Attributes:
        kind: "articles" or "entities".
        method: Its name after `--method`, and in a saved model.
        name_: The name or path by which it was loaded, or else its method.
        training_: Figures about its training data.
        validation_: Its scores on held-out data.
    """

    kind: ClassVar[str]
    method: ClassVar[str]
    source_ = ""  # The bundled name or the absolute path by which it was loaded.

    @property
    @abstractmethod
    def classes_(self) -> list[str]:
        """What it tells apart, in the order of `predict_proba`'s columns."""

    @abstractmethod
    def _manifest(self) -> folders.Manifest:
        """What it has learned that is not an array."""

    @abstractmethod
    def _all_arrays(self) -> Arrays:
        """What it has learned, as named arrays."""

    @abstractmethod
    def _load(self, manifest: folders.Manifest, arrays: Arrays) -> None:
        """The inverse of `_manifest` and `_all_arrays`."""

    @abstractmethod
    def _card(self, manifest: folders.Manifest) -> Card:
        """The model card, which says what the manifest holds in words."""

    def save(self, folder: str | PathLike[str], *, notes: str = "") -> None:
        """Write the model's folder. An earlier model there survives any failure.

        Args:
            folder: A new or empty folder, or one that holds a model.
            notes: Markdown for its card, such as the data's source and terms.

        Example:
            >>> subsumo.load("legal-en").save("my-copy")
            >>> subsumo.load("my-copy").method
            'distilled'
        """
        self._check_trained()
        manifest = {"kind": self.kind, "method": self.method, "options": self.get_params(), **self._manifest()}
        folders.save(Path(folder), manifest, self._all_arrays(), self._card(manifest).to_markdown(notes))

    @classmethod
    def from_store(cls, name: str, manifest: folders.Manifest, arrays: Arrays) -> Self:
        """Rebuild a model from what `save` wrote. Programs call `subsumo.load`, which finds the class and calls this.

        Args:
            name: Becomes the model's `name_`.
            manifest: The content of manifest.json.
            arrays: The content of weights.safetensors.

        Returns:
            The trained model.

        Example:
            >>> from subsumo.entities import Distilled
            >>> from subsumo.storage import folders
            >>> subsumo.load("legal-en").save(folder := Path("my-copy"))
            >>> manifest = folders.read_manifest(folder)
            >>> Distilled.from_store("mine", manifest, folders.read_arrays(folder, manifest)).name_
            'mine'
        """
        model = cls.with_stored(manifest["options"])
        model._start(name, manifest["training"], manifest["validation"])
        model._load(manifest, arrays)
        return model

    @cached_property
    def fingerprint_(self) -> str:
        """A hash of what the model has learned. It is the same after saving and loading."""
        return fingerprint(self._all_arrays() | {"classes": packed_words(self.classes_)})

    def _fitted(self, learn: Callable[[Self], None]) -> Self:
        """Train a clone with `learn`, and then adopt its state. So a failure or an interruption changes nothing."""
        expect_long_work()
        model = self.clone()
        model._start(self.method, {}, {})
        learn(model)
        self.__dict__ = vars(model)
        return self

    def _start(self, name: str, training: dict[str, Any], validation: dict[str, Any]) -> None:
        self.name_, self.training_, self.validation_ = name, training, validation

    def _check_trained(self) -> None:
        if not hasattr(self, "name_"):
            raise ModelError(Message("not_trained", kind=type(self).__name__))
