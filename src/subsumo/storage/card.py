"""The model card that is saved in every model's folder."""

from collections.abc import Mapping
from typing import NamedTuple


class Card(NamedTuple):
    """A heading, what the model does, a table of facts about it, and what a user must know of it."""

    title: str
    purpose: str
    facts: Mapping[str, str]
    caveats: str

    def to_markdown(self, notes: str = "") -> str:
        """`notes` is the author's own Markdown, such as the data's source and terms."""
        table = "\n".join(["| | |", "|---|---|", *(f"| {name} | {fact} |" for name, fact in self.facts.items())])
        return "\n\n".join(filter(None, [f"# {self.title}", self.purpose, table, self.caveats, notes.strip()])) + "\n"
