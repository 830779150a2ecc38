"""Rebuild the bundled `prc-criminal` from the train splits of `criminal` and `cail`.

python scripts/build_prc_criminal.py ../shared/data
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import subsumo
from subsumo import Article, Case
from subsumo.articles import Joined

TARGET = Path(__file__).parents[1] / "src/subsumo/bundled/prc-criminal"
LAST_OF_GENERAL_PART = 101
STATUTE_VERSION = "PRC Criminal Law, as amended in 2015 (中华人民共和国刑法, 2015年修正)"
# Shown in place of headings that mislead outside their section.
HEADINGS = {
    "57": "对死刑、无期徒刑罪犯剥夺政治权利的适用",
    "67": "自首、坦白",
    "72": "缓刑的适用条件",
    "73": "缓刑的考验期限",
}
NOTES = """
## Data

| Cases | Source | Terms |
|---|---|---|
| Offence articles only | CAIL2018 (Xiao et al.) | MIT |
| Every article of the closing citation | oneal2000/JuDGE | MIT |
| The same | pyyybf/judgmentDoc-model | None stated |
| The same | LeCaRD candidates, via light-of-inspiration/similar-case-retrieval | None stated |
| The same | OpenLaw exports in IanHongruZhang/Openlaw_tools and chenyangzhu/sufe-legal-ai | GPL-3.0 |

Subsumo's MIT licence covers its code, not these data. Labels outside CAIL2018 were extracted by pattern.

## Limits

- It knows 107 of the articles on offences and 28 of the general part. For any other offence it may name a
  neighbouring one.
- The general part was learned from 1,884 cases, most of them about injury or traffic. Expect less of it elsewhere.
- Only 133之一 is told apart from its parent. Any other 之一 article is given as its parent, such as 175 for 175之一.
- Articles such as 52, 53 and 61 follow a court's habits of citation more than the facts.
- Later amendments are unknown to it.
"""


def number(article: str) -> int:
    return int(article.partition("之")[0])


def is_offence(article: str) -> bool:
    return number(article) > LAST_OF_GENERAL_PART


def masked_cail(cases: list[Case], catalogue: list[Article]) -> Iterator[Case]:
    """CAIL says nothing of the general part, and writes 133 for both 133 and 133之一."""
    general = tuple(article.id for article in catalogue if not is_offence(article.id))
    for case in cases:
        either = ("133", "133之一") if "133" in case.articles else ()
        yield replace(case, articles=tuple(a for a in case.articles if a not in either), unknown=general + either)


def masked_criminal(cases: list[Case], cail: list[Case], unlisted: set[str]) -> Iterator[Case]:
    """`criminal` was cut to its own catalogue, so the `unlisted` articles may have been cited.

    That is likely where a case is left with no offence, and for an article that CAIL shows beside one of its
    offences. Elsewhere they are taken as absent: else no long judgment would be an example against them.
    """
    companions: dict[str, set[str]] = defaultdict(set)
    for case in cail:
        for article in case.articles:
            companions[article] |= unlisted.intersection(case.articles)
    for case in cases:
        offences = [article for article in case.articles if is_offence(article)]
        unknown = set().union(*(companions[offence] for offence in offences)) if offences else unlisted
        yield replace(case, unknown=tuple(sorted(unknown)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=TARGET)
    arguments = parser.parse_args()
    folders = [arguments.data / "cases" / name for name in ("criminal", "cail")]
    criminal, cail = (list(subsumo.read_cases(folder / "train.jsonl.gz")) for folder in folders)
    catalogue = subsumo.read_catalogue(*(folder / "articles.jsonl" for folder in folders))
    catalogue.sort(key=lambda article: (number(article.id), article.id))
    listed = {article.id for article in subsumo.read_catalogue(folders[0] / "articles.jsonl")}
    unlisted = {article.id for article in catalogue} - listed

    model = Joined(core_articles=tuple(article.id for article in catalogue if is_offence(article.id)), device="cpu")
    cases = [*masked_criminal(criminal, cail, unlisted), *masked_cail(cail, catalogue)]
    model.fit(cases, catalogue=catalogue, statute_version=STATUTE_VERSION)
    model.catalogue_ = [replace(a, title=HEADINGS.get(a.id, a.title)) for a in model.catalogue_]
    model.save(arguments.output, notes=NOTES)
    print(model.validation_)


if __name__ == "__main__":
    main()
