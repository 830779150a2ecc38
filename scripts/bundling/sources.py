"""The written law in `law/`, and real cases with every test case kept out."""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from subsumo import Article, Document, courts
from subsumo.articles.distant.near_copies import NearCopies
from subsumo.records import Judgment

ROOT = Path(__file__).parents[2]
TEST_SETS = "offences", "criminal", "cail", "defendants", "questions", "civil-code", "civil"
_Case = TypeVar("_Case", bound=Document)


def rows(*paths: Path) -> Iterator[dict[str, Any]]:
    for path in paths:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
            yield from map(json.loads, file)


def written(law: str) -> list[dict[str, Any]]:
    """The model-written entries for "criminal", "civil" or "convention"."""
    return list(rows(*sorted((ROOT / "law" / law).glob("*.jsonl"))))


def by_article(law: str) -> list[dict[str, Any]]:
    """One entry for each article. A row without a title, such as one of clients' stories, only adds its texts."""
    entries = {row["id"]: row for row in written(law) if "title" in row}
    for row in (row for row in written(law) if "title" not in row):
        for name in ("examples", "phrases"):
            entries[row["id"]][name] += row.get(name, [])
    return list(entries.values())


def with_written_law(catalogue: Iterable[Article], law: str) -> list[Article]:
    """The articles with all that `law/` has written about each. An offence has an entry for each of its charges."""
    entries = defaultdict[str, list[dict[str, Any]]](list)
    for entry in written(law):
        entries[entry["id"]].append(entry)
    return [
        replace(
            article,
            summary="".join(entry.get("summary", "") for entry in entries[article.id]),
            examples=tuple(text for entry in entries[article.id] for text in entry.get("examples", ())),
            phrases=tuple(dict.fromkeys(text for entry in entries[article.id] for text in entry.get("phrases", ()))),
        )
        for article in catalogue
    ]


def judgments(data: Path, *names: str) -> Iterator[tuple[dict[str, Any], Judgment]]:
    """Each row of these files that `ingest` would keep, and what it reads there, with numbers masked."""
    for row in rows(*(path for name in names for path in sorted(data.glob(f"judgments/{name}.jsonl.gz")))):
        if (judgment := courts.read_judgment(row["text"])) and not judgment.skip:
            yield row, replace(judgment, facts=courts.mask_numbers(judgment.facts))


def opening(text: str, length: int) -> str:
    """About the first `length` characters, to the end of a sentence."""
    return text if len(text) <= length else text[: text.rfind("。", length // 2, length) + 1 or length]


def without_test_cases(cases: Iterable[_Case], data: Path) -> list[_Case]:
    """The `cases` that are no Chinese test case, by id or by text, and no copy of an earlier one."""
    tests = rows(*(data / "cases" / name / "test.jsonl.gz" for name in TEST_SETS))
    seen = NearCopies((row["id"], row["text"]) for row in tests)
    return [case for case in cases if seen.add(case.id, case.text)]
