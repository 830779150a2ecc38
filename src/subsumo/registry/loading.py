"""Finding and loading models, bundled or the user's own."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any

from subsumo.articles import ArticleModel
from subsumo.errors import ModelError, ModelTooNewError
from subsumo.formats import remote
from subsumo.formats.source import open_source
from subsumo.messages import Message
from subsumo.storage import folders
from subsumo.storage.model import StoredModel

if TYPE_CHECKING:
    from subsumo.entities import Tagger

Name = str | PathLike[str]

_BUNDLED = Path(__file__).parents[1] / "bundled"
_KINDS = "articles", "entities"  # Each is a package with `METHODS`, which is imported only for a model of its kind.


@cache
def bundled_names() -> list[str]:
    """The models that come with Subsumo."""
    return sorted(path.parent.name for path in _BUNDLED.glob(f"[!.]*/{folders.MANIFEST}"))


def bundled_manifests() -> dict[str, folders.Manifest]:
    return {name: folders.read_manifest(_BUNDLED / name) for name in bundled_names()}


def is_model(name_or_path: Name) -> bool:
    return name_or_path in bundled_names() or folders.holds_model(Path(name_or_path))


def load(name_or_path: Name) -> Any:
    """Open a model.

    Args:
        name_or_path: A bundled model's name, a model's folder, or its URL. Write "./echr" for a folder that has a
            bundled name.

    Returns:
        An `ArticleModel` or a `Tagger`.

    Example:
        >>> load("echr").kind, load("legal-en").kind
        ('articles', 'entities')
    """
    with _folder_of(name_or_path) as folder:
        manifest = folders.read_manifest(folder)
        try:
            methods = import_module(f"subsumo.{manifest['kind']}").METHODS if manifest["kind"] in _KINDS else {}
            if not (kind := methods.get(manifest["method"])):
                raise ModelTooNewError(Message("method_too_new", folder=folder, manifest=manifest["method"]))
            model: Any = kind.from_store(fspath(name_or_path), manifest, folders.read_arrays(folder, manifest))
        except (AttributeError, IndexError, KeyError, TypeError, ValueError) as error:
            raise folders.damaged(folder, Message("files_do_not_fit", error=error)) from error
    model.source_ = source_of(name_or_path)
    return model


def source_of(name: Name) -> str:
    """The name by which it is found from any working folder."""
    return fspath(name) if name in bundled_names() or remote.is_url(name) else str(Path(name).resolve())


def manifest_of(name: Name) -> folders.Manifest:
    with _folder_of(name, [folders.MANIFEST]) as folder:
        return folders.read_manifest(folder)


@contextmanager
def _folder_of(name: Name, needed: Iterable[str] = (folders.MANIFEST, folders.WEIGHTS)) -> Iterator[Path]:
    if remote.is_url(name):
        with tempfile.TemporaryDirectory() as copy:
            for file in needed:
                with open_source(f"{fspath(name).rstrip('/')}/{file}") as source, Path(copy, file).open("wb") as own:
                    shutil.copyfileobj(source.stream, own)
            yield Path(copy)
        return
    names = bundled_names()
    folder = _BUNDLED / name if name in names else Path(name)
    if not folder.exists() and not folders.holds_model(folder):
        raise ModelError(Message("no_such_model", name=name, names=", ".join(names)))
    yield folder


def load_article_model(model: Name | ArticleModel) -> ArticleModel:
    """For callers that will not change the model, so that a bundled one is read only once."""
    if not isinstance(loaded := _shared(model), ArticleModel):
        raise ModelError(Message("article_model_expected", name=loaded.name_))
    return loaded


def load_tagger(model: "Name | Tagger") -> "Tagger":
    """As `load_article_model`, for a tagger."""
    from subsumo.entities import Tagger

    if not isinstance(loaded := _shared(model), Tagger):
        raise ModelError(Message("tagger_expected", name=loaded.name_))
    return loaded


def _shared(model: Name | StoredModel) -> Any:
    if isinstance(model, StoredModel):
        return model
    return _bundled(model) if model in bundled_names() else load(model)


_bundled = cache(load)
