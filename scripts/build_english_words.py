"""Rebuild the lists by which English names are told from ordinary words.

python scripts/build_english_words.py ../shared/data

A word is ordinary if five texts have it in lower case, and it is not far commoner with a capital. A given name is one
that follows "Mr" or "Ms", before a further name, in five judgments and with five surnames.
"""

import argparse
import re
import textwrap
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path

from bundling.sources import rows, written

TARGET = Path(__file__).parents[1] / "src/subsumo/entities/people"
FEWEST_TEXTS = 5
LEAST_LOWER_SHARE = 0.15  # Of the texts that have the word. "Smith" and "John" are below it, and "Court" is above.
SURELY_ORDINARY = 25  # So many texts suffice, however often it has a capital, as "Ministry" does.
CHARACTERS = 14_000  # How much of each text is read. Names and facts come early.
WORD = re.compile(r"(?<![\w'’.@/-])[^\W\d_]{2,}(?![\w@/])")
GIVEN = re.compile(r"\b(?:Mrs?|Ms|Miss)\.? ([^\W\d_a-z][^\W\d_A-Z]{2,}) ((?:[^\W\d_a-z][^\W\d_A-Z]+ ?){1,2})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    files = (rows(data / f"judgments/echr-{part}.jsonl.gz") for part in range(4))
    judgments = [row["text"][:CHARACTERS] for file in files for n, row in enumerate(file) if n % 7]
    others = [row["text"][:CHARACTERS] for row in islice(rows(data / "wikipedia/plain.jsonl.gz"), 3_000)]
    others += [example for entry in written("convention") for example in entry.get("examples", ())]
    counts = Counter(word for text in judgments + others for word in set(WORD.findall(text)))
    ordinary = {
        word
        for word, count in counts.items()
        if word.isascii()
        and word.islower()
        and count >= min(SURELY_ORDINARY, max(FEWEST_TEXTS, LEAST_LOWER_SHARE * counts[word.title()]))
    }
    surnames, texts = defaultdict[str, set[str]](set), Counter[str]()
    for text in judgments:
        found = GIVEN.findall(text)
        texts.update({name for name, _ in found})
        for name, rest in found:
            surnames[name].add(rest.split()[-1])
    given = {name for name, count in texts.items() if min(count, len(surnames[name])) >= FEWEST_TEXTS}
    for name, words in ("ordinary_words", ordinary), ("european_given_names", given - {w.title() for w in ordinary}):
        (TARGET / f"{name}.txt").write_text(textwrap.fill(" ".join(sorted(words)), 120) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
