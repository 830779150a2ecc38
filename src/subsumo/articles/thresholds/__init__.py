"""From scores to a chosen set of articles."""

from typing import TYPE_CHECKING

from subsumo._moved import released_names

if not TYPE_CHECKING:  # Or mypy would accept any name here.
    __getattr__ = released_names(__name__)
