"""Readers of files that hold rows: CSV, Excel and JSON."""

from typing import TYPE_CHECKING

from subsumo._moved import released_names

if not TYPE_CHECKING:  # Or mypy would accept any name here.
    __getattr__ = released_names(__name__)
