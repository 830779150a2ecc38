"""The memory that training takes on 2,000 short invented cases with 1,000 articles. Linux only.

python benchmarks/many_articles.py
"""

import random
import resource

from subsumo import Article, Case
from subsumo.articles import Joined

CASES, ARTICLES, FILLER_WORDS = 2_000, 1_000, 40


def word(number: int) -> str:
    return "".join(chr(ord("a") + int(digit)) for digit in f"{number:04}")


def main() -> None:
    luck, cases = random.Random(0), []
    catalogue = [Article(id=str(number), text=f"the {word(number)} rule") for number in range(ARTICLES)]
    for number in range(CASES):
        applied = {number % ARTICLES, luck.randrange(ARTICLES)}
        words = [*applied, *(luck.randrange(ARTICLES, 3 * ARTICLES) for _ in range(FILLER_WORDS))]
        cases.append(Case(id=number, text=" the ".join(map(word, words)), articles=tuple(map(str, applied))))
    model = Joined(device="cpu").fit(cases, catalogue=catalogue)
    gigabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"{gigabytes:.2f} GB, at a cross-validated micro-F1 of {model.validation_['micro_f1']:.3f}")


if __name__ == "__main__":
    main()
