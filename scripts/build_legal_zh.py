"""Rebuild the bundled `legal-zh` from distantly labelled judgments, CAIL's sentences and the written law.

python scripts/build_legal_zh.py ../shared/data
"""

import argparse
from pathlib import Path

from bundling.chinese_entities import corpus

from subsumo.entities import Segmented

TARGET = Path(__file__).parents[1] / "src/subsumo/bundled/legal-zh"
FEWEST_TEXTS = 5
NOTES = """
## Data

The judgments are from LeCaRD (MIT) via Wenorm/BERT-PLI, C3RD via nullwzs/2023-SCNUAI, oneal2000/JuDGE (MIT),
pyyybf/judgmentDoc-model, and OpenLaw exports in IanHongruZhang/Openlaw_tools and chenyangzhu/sufe-legal-ai (GPL-3.0).
Their labels are distant: patterns read each judgment's parties, signatures, bodies and laws, and marked them wherever
they recur. The people in CAIL2021 (via isLouisHsu/CAIL2021-information-extraction) and CAIL2022
(china-ai-law-challenge/CAIL2022) were labelled by those contests' annotators. Where no terms are named here, the
source states none. Everyday wording comes from Subsumo's own model-written examples. The characters' vectors derive
from google-bert/bert-base-chinese (Apache-2.0). Subsumo's MIT licence covers its code, not these data.

## Names

It holds no list of names. Its only strings are single characters, shapes such as `0000`, and places in words such as
`nr:3:0`. `tests/entities/test_legal_zh.py` reads the stored strings and fails if one has two Chinese characters.
Before training, every labelled name was replaced by one that was drawn at random, a character at a time, and
sentences with a likely unlabelled name were left out. So the weights were not fitted to real parties' names either.

## Limits

- It learned from first-instance and appeal judgments of the PRC, mostly of 2013 to 2022, and from short stories.
- Its classes for bodies, laws and documents follow the patterns that labelled them, and share their mistakes.
- It misses nicknames that are everyday words, and long transliterated names, more often than ordinary names.
- It does not mark places.
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=TARGET)
    arguments = parser.parse_args()
    tagger = Segmented(device="cpu", min_texts=FEWEST_TEXTS).fit(corpus(arguments.data))
    tagger.save(arguments.output, notes=NOTES)


if __name__ == "__main__":
    main()
