"""Rebuild the bundled `echr` from what `ingest` reads in the whole judgments, never from `cases/echr`.

python scripts/build_echr.py ../shared/data --cases /tmp/echr-cases
"""

import argparse
from collections import Counter
from pathlib import Path

import subsumo
from subsumo.articles import Joined
from subsumo.formats.output import json_line, open_output

TARGET = Path(__file__).parents[1] / "src/subsumo/bundled/echr"
FEWEST_CASES = 5
STATUTE_VERSION = "European Convention on Human Rights, as amended by Protocols 11 and 14, with Protocols 1, 4 and 7"
NOTES = """
## Data

Judgments of the European Court of Human Rights from HUDOC, via josemreis/hudoc-pull-parse and
biancachiusano/dignity_in_ecthr. Neither states any terms. `subsumo ingest` extracted the facts and the articles.
Subsumo's MIT licence covers its code, not these data.

## Limits

- An article is one that the Court ruled on, whether or not it found a violation.
- It knows the articles that at least five of its judgments ruled on. Most cases are about Articles 3, 5, 6 and 8.
- It learned from the Court's own statement of the facts. An applicant's account may read differently.
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=TARGET)
    parser.add_argument("--cases", type=Path, help="also keep the cases and the catalogue here, for a peer")
    arguments = parser.parse_args()
    judgments = (arguments.data / f"judgments/echr-{part}.jsonl.gz" for part in range(4))
    # A judgment may stand twice, from two sources and so in different spellings.
    cases = [*{(case.number or case.id, case.date): case for case in subsumo.Ingestion().run(*judgments)}.values()]
    counts = Counter(article for case in cases for article in case.articles)
    statute = subsumo.read_catalogue(arguments.data / "statutes/convention.jsonl")
    catalogue = [article for article in statute if counts[article.id] >= FEWEST_CASES]
    listed = {article.id for article in catalogue}
    cases = [kept for case in cases if (kept := case.with_articles(listed.__contains__)).articles]
    if arguments.cases:
        for name, records in {"train.jsonl.gz": cases, "articles.jsonl": catalogue}.items():
            with open_output(arguments.cases / name) as stream:
                stream.writelines(json_line(record.to_dict()) for record in records)

    model = Joined(device="cpu").fit(cases, catalogue=catalogue, statute_version=STATUTE_VERSION)
    model.save(arguments.output, notes=NOTES)
    print(model.validation_)


if __name__ == "__main__":
    main()
