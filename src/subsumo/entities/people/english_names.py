"""What names look like in English: runs of capitals, titles, and the lists that tell a name from an ordinary word.

`scripts/build_english_words.py` writes two of the lists. The English given names are model-written.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from subsumo.courts.echr.citations import MONTHS

TITLE = (
    r"(?:Mrs?|Ms|Mx|Miss|Messrs|Mme|Dr|Prof|Professor|Sir|Dame|Lord|Lady|Judges?|JUDGES?|Justice|Rev|Father|Officer"
    r"|PC|DC"
    r"|Constable|Sergeant|Sgt|Detective|Inspector|Lieutenant|Captain|Colonel|Nurse|Ambassador|Uncle|Aunt)\.?"
)
_LOWER = "a-zß-öø-ÿ"
_WORD = (
    rf"(?:(?:[dl]['’]|al-|el-))?[^\W\d_{_LOWER}\u3400-\u9fff](?:[^\W\d_\u3400-\u9fff]|[\u0300-\u036f]"
    rf"|[-‑](?=[^\W\d_])|['’](?=[^\W\d_]{{2}}))*+"
)
_INITIAL = rf"(?:[^\W\d_{_LOWER}\u3400-\u9fff]|Y[aeu]|[KSZC]h)\.(?:-(?=\w\.))?"
PARTICLE = "(?:van|von|de[rnl]?|della|d[aiou]s?|l[ae]|te[nr]|bin|ibn|ben|al|el)"
TOKEN = re.compile(rf"{_INITIAL}|{TITLE}(?!\w)|{_WORD}")
_SPACE = r"(?:[^\S\n\t]{1,2}|(?<=[a-z.])[^\S\n]?\r?\n(?=[^\W\d_]+(?:[,.)]|\s[a-z(])))"
RUN = re.compile(
    r"(?=[^ a-z,.\d]|[dl]['’]|[ae]l-)"  # This only saves time, by ruling out most places at once.
    rf"(?<![^\W_\u3400-\u9fff])(?:{TOKEN.pattern})(?:(?:{_SPACE}(?:{PARTICLE}\s){{0,2}}"
    rf"|(?<=[.-]))(?:{TOKEN.pattern})){{0,11}}"
)
IS_TITLE = re.compile(TITLE)
# Words that have a capital wherever they stand, and identify nobody.
_ALWAYS_CAPITAL = {
    *MONTHS.lower().split("|"),
    *[
        "monday",
        "tuesday",
        "wednesday",
        "thursday",
        "friday",
        "saturday",
        "sunday",
        "christmas",
        "easter",
        "i",
        "ii",
        "iii",
        "iv",
        "vi",
        "vii",
        "viii",
        "ix",
        "xi",
        "xii",
        "europe",
        "european",
        "strasbourg",
        "english",
        "french",
        "echr",
        "eu",
        "un",
        "gc",
        "uk",
        "usa",
        "us",
        "qc",
        "kc",
        "tv",
        "dna",
        "id",
        "cctv",
        "hiv",
        "aids",
        "gp",
        "ok",
        "nhs",
        "vat",
        "facebook",
        "whatsapp",
        "google",
        "instagram",
        "twitter",
        "internet",
        "cassation",
        "assize",
        "assizes",
        "registrar",
        "jurisconsult",
        "ambassador",
        "protocol",
        "no",
        "ni",
    ],
}


class Run(NamedTuple):
    """Capitalised words and initials that stand together, each with its offsets."""

    tokens: list[re.Match[str]]

    @property
    def start(self) -> int:
        return self.tokens[0].start()

    @property
    def end(self) -> int:
        return self.tokens[-1].end()


def runs_in(text: str) -> Iterator[Run]:
    return (run for found in RUN.finditer(text) if (run := run_at(text, *found.span())).tokens)


def run_at(text: str, start: int, end: int) -> Run:
    """The run for a match of `RUN`. It may have no tokens."""
    # The pattern cannot tell a small letter outside Latin-1 from a capital.
    return Run([token for token in TOKEN.finditer(text, start, end) if not token[0].islower()])


def is_initial(word: str) -> bool:
    return word.rstrip("-").endswith(".") or len(word) == 1


@lru_cache(1 << 14)
def is_ordinary(word: str) -> bool:
    """Whether it is an ordinary word, or is made of some, as "Vice-President" is."""
    parts = re.split("[-‑]", word.lower().rstrip("."))
    return all(part in _listed("ordinary_words") or part in _ALWAYS_CAPITAL for part in parts)


@lru_cache(1 << 14)
def is_given_name(word: str) -> bool:
    first = word.partition("-")[0].title()
    return first in _listed("english_given_names") or first in _listed("european_given_names")


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8").split())
