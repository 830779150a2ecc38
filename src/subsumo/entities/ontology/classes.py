"""The classes of entities: each YAGO class has one LKIF class, and each LKIF class one NERC class."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Self

from subsumo.errors import InputError, OptionError
from subsumo.formats.readers import PathName, Reader
from subsumo.formats.tables.rows import Columns, Row, plain_name
from subsumo.messages import Message

LEVELS = ("nerc", "lkif", "yago")
FLAT = "label"

Lineage = tuple[str, ...]

_NAME = re.compile(r"(?:wordnet|wikipedia|wikicat|mirel|lkif)_(.+?)(?:_\d{9}|_\(.*\))?")


@dataclass(frozen=True)
class Ontology:
    """A table of entity classes at three levels: NERC, LKIF and YAGO. `load` makes one.

    Args:
        classes: Each YAGO class's lineage, which is its NERC class, its LKIF class and itself.
        spellings: The YAGO class for each other name that a corpus gives it.

    Example:
        >>> Ontology([("Person", "Legal_Role", "notary")], {}).labels("notary")
        {'nerc': 'Person', 'lkif': 'Legal_Role', 'yago': 'notary'}
    """

    classes: Sequence[Lineage]
    spellings: Mapping[str, str]

    @staticmethod
    def load(path: PathName | None = None) -> "Ontology":
        """Read a table of classes.

        Args:
            path: A table with the columns yago, lkif and nerc, and optionally spelled_in_corpus. By default, Subsumo's.

        Returns:
            The ontology. A class with two parents raises `InputError`.

        Example:
            >>> len(Ontology.load().at("nerc"))
            5
        """
        return _bundled() if path is None else Ontology._read(path)

    @classmethod
    def _read(cls, path: PathName, rows: Iterable[Row] | None = None) -> Self:
        parents: dict[tuple[int, str], str] = {}
        classes: dict[Lineage, None] = {}
        spellings: dict[str, str] = {}
        for row in rows or Reader(Columns(text="yago")).rows(path):
            values = {plain_name(name): str(value).strip() for name, value in row.values.items()}
            if missing := [level for level in LEVELS if not values.get(level)]:
                raise InputError(Message("class_missing", place=row.place, missing=missing[0]))
            lineage = tuple(values[level] for level in LEVELS)
            for depth in (1, 2):
                if (parent := parents.setdefault((depth, lineage[depth]), lineage[depth - 1])) != lineage[depth - 1]:
                    raise InputError(
                        Message("class_has_two_parents", place=row.place, lineage=lineage[depth], parent=parent)
                    )
            classes[lineage] = None
            spellings |= dict.fromkeys(values.get("spelledincorpus", "").split(), lineage[-1])
        if not classes:
            raise InputError(Message("no_classes", path=path))
        return cls(list(classes), spellings)

    @cached_property
    def _lineages(self) -> list[dict[str, Lineage]]:
        by_level = [{lineage[depth]: lineage[: depth + 1] for lineage in self.classes} for depth in range(len(LEVELS))]
        by_level[-1] |= {spelling: by_level[-1][name] for spelling, name in self.spellings.items()}
        return by_level

    def at(self, level: str) -> list[Lineage]:
        """List the classes of a level.

        Args:
            level: "nerc", "lkif" or "yago".

        Returns:
            Each class's lineage down to that level, sorted.

        Example:
            >>> ("Person", "Legal_Role") in Ontology.load().at("lkif")
            True
        """
        if level not in LEVELS:
            raise OptionError(Message("unknown_level", level=level, levels=", ".join(LEVELS)))
        return sorted(set(self._lineages[LEVELS.index(level)].values()))

    def lineage(self, name: str, level: str | None = None) -> Lineage | None:
        """Find a class's ancestors.

        Args:
            name: The class.
            level: Its level. By default, the finest that has the name.

        Returns:
            Its ancestors, coarsest first, and then itself; or None if there is no such class.

        Example:
            >>> Ontology.load().lineage("wordnet_applicant_109607280")
            ('Person', 'Legal_Role', 'wordnet_applicant_109607280')
        """
        levels = self._lineages[::-1] if level is None else [self._lineages[LEVELS.index(level)]]
        return next((classes[name] for classes in levels if name in classes), None)

    def labels(self, name: str) -> dict[str, str]:
        """The labels of a mention of some class.

        Args:
            name: The class, at any level.

        Returns:
            The class and its ancestors, by level. It is empty if there is no such class.

        Example:
            >>> Ontology.load().labels("Legal_Role")
            {'nerc': 'Person', 'lkif': 'Legal_Role'}
        """
        return dict(zip(LEVELS, self.lineage(name) or (), strict=False))


def plain_words(name: str) -> str:
    """A class's name as a text would write it: "trial court" for wordnet_trial_court_108336490."""
    return (found[1] if (found := _NAME.fullmatch(name)) else name).replace("_", " ").lower()


def chinese_name(name: str) -> str:
    """A class's name in Chinese, at any level. The names are model-written, and a user's own class stays as it is."""
    return _chinese().get(name) or _chinese().get(plain_words(name), name)


@cache
def _chinese() -> dict[str, str]:
    lines = Path(__file__).with_name("chinese.tsv").read_text(encoding="utf-8").splitlines()[1:]
    return dict(line.split("\t") for line in lines)


@cache
def _bundled() -> Ontology:
    # Not through the `Reader`, whose guessing of the encoding would add a seventh of a second to each start.
    path = Path(__file__).with_name("classes.tsv")
    rows = csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t", restval="")
    return Ontology._read(path, (Row(path.name, values, Columns()) for values in rows))
