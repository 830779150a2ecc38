"""The catalogue and the real cases of `echr`. They come from whole judgments, and never from `cases/echr`."""

from dataclasses import replace
from pathlib import Path

import subsumo
from bundling.sources import by_article
from subsumo import Article, Case


def catalogue(data: Path) -> list[Article]:
    """Every substantive article, with its wording where the statute's file has its protocol."""
    published = {article.id: article for article in subsumo.read_catalogue(data / "statutes/convention.jsonl")}
    fields = "summary", "examples", "phrases"
    return [
        replace(
            published.get(entry["id"], Article(id=entry["id"], title=entry["title"])),
            **{name: entry[name] for name in fields},
        )
        for entry in by_article("convention")
    ]


def real_cases(data: Path, listed: set[str]) -> list[Case]:
    """Each judgment that ruled on one of the `listed` articles, once."""
    ingested = subsumo.Ingestion().run(*sorted(data.glob("judgments/echr-[0-9].jsonl.gz")))
    # A judgment may stand twice, from two sources and so in different spellings.
    cases = {(case.number or case.id, case.date): case for case in ingested}.values()
    # With their dates, the model did no better on validation accounts, and could promise no precision over 0.84.
    return [replace(kept, date="") for case in cases if (kept := case.with_articles(listed.__contains__)).articles]
