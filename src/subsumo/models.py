"""Finding and loading models, bundled or the user's own."""

from functools import cache
from os import PathLike, fspath
from pathlib import Path

from subsumo import store
from subsumo.articles import METHODS, ArticleModel
from subsumo.errors import ModelError, ModelTooNewError

_BUNDLED = Path(__file__).parent / "bundled"


@cache
def bundled_names() -> list[str]:
    """The models that come with Subsumo."""
    return sorted(path.parent.name for path in _BUNDLED.glob(f"[!.]*/{store.MANIFEST}"))


def bundled_manifests() -> dict[str, store.Manifest]:
    return {name: store.read_manifest(_BUNDLED / name) for name in bundled_names()}


def load(name_or_path: str | PathLike[str]) -> ArticleModel:
    """A bundled model by its name, or the model in a folder. Write "./echr" for a folder with a bundled name."""
    names = bundled_names()
    folder = _BUNDLED / name_or_path if name_or_path in names else Path(name_or_path)
    if not folder.exists() and not store.holds_model(folder):
        raise ModelError(f"There is no model {name_or_path}. Name a model's folder, or one of: {', '.join(names)}.")
    manifest = store.read_manifest(folder)
    try:
        if manifest["method"] not in METHODS:
            raise ModelTooNewError(
                f"The model in {folder} is too new: this release has no method {manifest['method']}. Upgrade Subsumo."
            )
        return METHODS[manifest["method"]].from_store(
            fspath(name_or_path), manifest, store.read_arrays(folder, manifest)
        )
    except (AttributeError, IndexError, KeyError, TypeError, ValueError) as error:
        raise store.damaged(folder, f"its files do not fit together ({error})") from error


def shared(name_or_path: str | PathLike[str]) -> ArticleModel:
    """`load` for callers that will not change the model, so that a bundled one is read only once."""
    return _bundled(name_or_path) if name_or_path in bundled_names() else load(name_or_path)


_bundled = cache(load)
