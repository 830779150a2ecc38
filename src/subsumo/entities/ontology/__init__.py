"""The classes of entities at three levels, their names, and the labels that a tagger gives."""

from typing import TYPE_CHECKING

from subsumo._moved import released_names

if not TYPE_CHECKING:  # Or mypy would accept any name here.
    __getattr__ = released_names(__name__)
