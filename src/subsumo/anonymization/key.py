"""The mapping from identifiers to their replacements, and the file that keeps it."""

import json
import os
import re
import tempfile
from collections.abc import Container, Iterator
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Self

from subsumo.anonymization.identifiers import Kind, Level
from subsumo.entities.people import chinese_names as names
from subsumo.errors import InputError, OutputError
from subsumo.messages import Message
from subsumo.text.normalisation import normalised
from subsumo.text.tokenizer import HAN

_FORMAT, _VERSION = "subsumo-key", 1
_HAN = re.compile(f"[{HAN}]")
KIND_NAMES: dict[str, str] = {
    Kind.EMAIL: "placeholder.email",
    Kind.ID_NUMBER: "placeholder.id_number",
    Kind.PHONE: "placeholder.phone",
    Kind.ACCOUNT: "placeholder.account",
    Kind.PLATE: "placeholder.plate",
    Kind.BIRTH_DATE: "placeholder.birth_date",
    Kind.ADDRESS: "placeholder.address",
    Kind.PERSON: "placeholder.person",
    Kind.CASE_NUMBER: "placeholder.case_number",
    Kind.DATE: "placeholder.date",
    Kind.ORGANIZATION: "placeholder.organization",
    Kind.PLACE: "placeholder.place",
    Kind.AMOUNT: "placeholder.amount",
    Kind.DETAIL: "placeholder.detail",
    Kind.WORD: "placeholder.word",
}


class Key:
    """Which replacement each identifier has. Documents that share a key call the same person by the same pseudonym.

    A key undoes the anonymisation, so it must be kept as the originals are.

    Example:
        >>> anonymizer = subsumo.Anonymizer(key=Key())
        >>> anonymizer("Mr John Smith sued.").text, anonymizer("Ms Jane Stone answered John Smith.").text
        ('Mr J.S. sued.', 'Ms J.S.2 answered J.S.')
    """

    def __init__(self) -> None:
        self._entries: dict[tuple[Level, Kind, str], str] = {}
        self._used: set[str] = set()
        self._counts: dict[str, int] = {}

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Read a key.

        Args:
            path: A file that `save` wrote. If there is none, or it is empty, the key is a new one.

        Returns:
            The key. Any other file raises `InputError`.

        Example:
            >>> Key.load("new-key.json").save("new-key.json")
        """
        key, file = cls(), Path(path)
        try:
            if file.exists() and (content := file.read_bytes()):
                stored = json.loads(content)
                if (stored["format"], stored["version"]) != (_FORMAT, _VERSION):
                    raise ValueError(stored["format"])
                for entry in stored["entries"]:
                    key._add(
                        (Level(entry["level"]), Kind(entry["kind"]), entry["original"] + ""), entry["replacement"] + ""
                    )
        except (KeyError, TypeError, ValueError, RecursionError) as error:
            raise InputError(Message("not_a_key", path=file)) from error
        except OSError as error:
            raise InputError(Message("system_error", name=file, reason=error.strerror)) from error
        return key

    def save(self, path: str | PathLike[str]) -> None:
        """Write the key as JSON that only its owner can read. An earlier file is replaced only by a whole one.

        Args:
            path: The file.

        Example:
            >>> Key().save("key.json")
        """
        file = Path(path).resolve()
        entries = [
            {"level": level, "kind": kind, "original": original, "replacement": replacement}
            for (level, kind, original), replacement in self._entries.items()
        ]
        content = json.dumps({"format": _FORMAT, "version": _VERSION, "entries": entries}, ensure_ascii=False, indent=1)
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            descriptor, partial = tempfile.mkstemp(".partial", f".{file.name}.", file.parent)  # Its mode is 600.
            try:
                with os.fdopen(descriptor, "w", encoding="utf-8", errors="backslashreplace") as stream:
                    stream.write(content + "\n")
                Path(partial).replace(file)
            finally:
                Path(partial).unlink(missing_ok=True)
        except OSError as error:
            raise OutputError(Message("cannot_write", path=path, reason=error.strerror)) from error

    def _people(self) -> set[str]:
        return {name for _, kind, name in self._entries if kind is Kind.PERSON}

    def _given(self, level: Level, kind: Kind, identity: str) -> str | None:
        return self._entries.get((level, kind, identity))

    def _new(self, level: Level, kind: Kind, identity: str, candidates: Iterator[str], taken: Container[str]) -> str:
        """Give an identifier the first of `candidates` that neither the key nor its document has."""
        replacement = next(one for one in candidates if one not in self._used and one not in taken)
        self._add((level, kind, identity), replacement)
        return replacement

    def _add(self, entry: tuple[Level, Kind, str], replacement: str) -> None:
        self._entries[entry] = replacement
        self._used.add(replacement)

    def _numbered(self, pattern: str, first: int = 1) -> Iterator[str]:
        """The pattern with each number that it has not been tried with."""
        for number in count(self._counts.get(pattern, first)):
            self._counts[pattern] = number
            yield pattern.replace("{}", str(number))

    def _placeholders(self, kind: Kind, language: str) -> Iterator[str]:
        name = Message(KIND_NAMES[kind]).translated(language)
        return self._numbered(f"[{name}{{}}]" if language == "zh" else f"[{name} {{}}]")

    def _pseudonyms(self, name: str, written: str, *, before_a_digit: bool) -> Iterator[str]:
        """As courts write them: 张某1, or initials. `written` is the name in the document's own script."""
        if not _HAN.search(name):
            initials = (
                "".join(
                    f"{word[0]}."
                    for word in re.findall(r"[^\W\d_]+", name)
                    if not word.islower() and word not in ("Mr", "Ms")
                )
                or "X."
            )
            yield initials
            yield from self._numbered(initials + "{}", 2)
        surname = names.surname_of(name.lstrip("小老") if len(name) == 2 else name)
        stem = (written[: len(surname)] if normalised(written).startswith(surname) else surname) + "某"
        stem = stem if surname else "某某"
        if before_a_digit:  # 张某1 would run into a sum or a date after it, and 张某甲 does not.
            yield from (stem + ordinal for ordinal in names.STEMS)
        yield from self._numbered(stem + "{}")
