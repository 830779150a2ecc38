"""Build `criminal-large` and `civil-large`, two sets of cases that are split by date, from the whole PRC judgments.

python scripts/build_large_sets.py ../shared/data build/data

Each gets a folder under `cases`, in the layout of the other sets. `articles.jsonl` has the statutes' wording alone, and
`examples.jsonl` the same articles with the model-written summaries, examples and phrases of `law/`.
"""

import argparse
import gzip
import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from bundling.sources import rows, with_written_law

import subsumo
from subsumo import Article, Case
from subsumo.articles.distant.near_copies import NearCopies
from subsumo.formats.output import json_line
from subsumo.records import DecidedCase

STATUTES = {
    "criminal": ["中华人民共和国刑法（2023）.md"],
    "civil": ["中华人民共和国民法典.md", "中华人民共和国民事诉讼法（2017年修正本）.md", "civil/*.md"],
}
TEST_SHARE = 0.2  # As in the DPAM paper.
# With fewer training cases, an article would have about five test cases or fewer, and its score would be noise.
FEWEST_CASES = 25
_DAY = r"(20[012]\d)年(\d\d?)月(\d\d?)日"
_FILED = re.compile(rf"{_DAY}(?:立案|受理|[^，。]{{0,8}}(?:起诉|开庭))")


def dated_cases(data: Path) -> list[DecidedCase]:
    """Oldest first. Most civil judgments here have lost their date, and take that of their filing or hearing.

    A judgment with neither takes the last date in its facts, unless that is later than every stated one.
    """
    paths = sorted(data.glob("judgments/prc*.jsonl.gz"))
    filed = {row["id"]: _latest(_FILED, row["text"]) for row in rows(*paths)}
    ingested = subsumo.Ingestion(current_law=True).run(*paths)
    cases = [replace(case, date=case.date or filed[case.id]) for case in ingested]
    last = max(case.date for case in cases)
    cases = [replace(case, date=case.date or _latest(re.compile(_DAY), case.text)) for case in cases]
    return sorted((case for case in cases if "" < case.date <= last), key=lambda case: (case.date, case.id))


def _latest(pattern: re.Pattern[str], text: str) -> str:
    days = ((year, int(month), int(day)) for year, month, day in pattern.findall(text))
    return max((f"{year}-{month:02}-{day:02}" for year, month, day in days if month <= 12 and day <= 31), default="")


def of_one_kind(cases: Iterable[DecidedCase], kind: str, listed: set[str]) -> Iterator[DecidedCase]:
    """Of near-copies, such as one plaintiff's series of suits, only the oldest is kept."""
    seen = NearCopies()
    for case in cases:
        is_criminal = any(":" not in article for article in case.articles)
        if is_criminal == (kind == "criminal") and listed & set(case.articles) and seen.add(case.id, case.text):
            yield DecidedCase(id=case.id, text=case.text, articles=case.articles, date=case.date)


def build(cases: list[DecidedCase], kind: str, data: Path, folder: Path) -> None:
    statutes = subsumo.read_catalogue(*(path for name in STATUTES[kind] for path in data.glob(f"statutes/{name}")))
    cases = list(of_one_kind(cases, kind, {article.id for article in statutes}))
    first_test_day = cases[int(len(cases) * (1 - TEST_SHARE))].date
    counts = Counter(article for case in cases if case.date < first_test_day for article in case.articles)
    catalogue = [article for article in statutes if counts[article.id] >= FEWEST_CASES]
    listed = {article.id for article in catalogue}
    cases = [own for case in cases if (own := case.with_articles(listed.__contains__)).articles]
    train = [case for case in cases if case.date < first_test_day]
    test = cases[len(train) :]

    folder.mkdir(parents=True, exist_ok=True)
    for name, part in ("train", train), ("test", test):
        (folder / f"{name}.jsonl.gz").write_bytes(gzip.compress(_lines(part), compresslevel=1, mtime=0))
    (folder / "articles.jsonl").write_bytes(_lines(catalogue))
    (folder / "examples.jsonl").write_bytes(_lines(with_written_law(catalogue, kind)))
    digest = hashlib.sha256(" ".join(str(case.id) for case in test).encode()).hexdigest()[:16]
    print(f"{folder}: {len(train):,} cases before {first_test_day}, {len(test):,} from then, {len(catalogue)} articles")
    print(f"The hash of its test ids is {digest}.")


def _lines(records: Iterable[Case | Article]) -> bytes:
    return "".join(json_line(record.to_dict()) for record in records).encode()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    cases = dated_cases(arguments.data)
    for kind in STATUTES:
        build(cases, kind, arguments.data, arguments.output / "cases" / f"{kind}-large")


if __name__ == "__main__":
    main()
