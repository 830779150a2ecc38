"""The linear scorers of the default model: two SVMs, Rocchio, top-k log-lift and the definition cosine."""

from typing import TYPE_CHECKING

from subsumo._moved import released_names

if not TYPE_CHECKING:  # Or mypy would accept any name here.
    __getattr__ = released_names(__name__)
