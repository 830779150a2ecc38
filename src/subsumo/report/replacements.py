"""The page on which a person checks an anonymised copy: the original, with every replacement shown in its place."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from subsumo.anonymization.key import KIND_NAMES
from subsumo.records import Replacement, RowId
from subsumo.report.html import environment
from subsumo.text import language_of


class Checked(NamedTuple):
    """A document's new id, its original parts, and the replacements in each."""

    id: RowId
    parts: Sequence[str]
    replacements: Sequence[Sequence[Replacement]]

    def pieces(self) -> Iterator[list[tuple[str, Replacement | None]]]:
        """Each part that has text, cut into what stays and what is replaced."""
        for part, replacements in zip(self.parts, self.replacements, strict=True):
            pieces, done = list[tuple[str, Replacement | None]](), 0
            for one in replacements:
                pieces += [(part[done : one.start], None), (part[one.start : one.end], one)]
                done = one.end
            if part.strip():
                yield [*pieces, (part[done:], None)]

    def summary(self) -> list[tuple[str, str, str, int]]:
        """Each replacement with its kind, the words that it stands for, and its count."""
        originals = dict[tuple[str, str], Counter[str]]()
        for original, one in (piece for pieces in self.pieces() for piece in pieces):
            if one:
                originals.setdefault((one.kind, one.replacement.strip()), Counter())[original] += 1
        order = list(KIND_NAMES)
        rows = [(kind, new, " / ".join(old), old.total()) for (kind, new), old in originals.items()]
        return sorted(rows, key=lambda row: (row[0] != "person", order.index(row[0])))


def check_page(documents: Iterable[Checked]) -> Iterator[str]:
    """The page, in parts as the documents arrive. It opens in the first one's language."""
    rest = iter(documents)
    first = list(islice(rest, 1))
    language = language_of("\n".join(first[0].parts)) if first else None
    template = environment().get_template("replacements.html")
    return template.generate(documents=chain(first, rest), title="", language=language, kinds=KIND_NAMES)
