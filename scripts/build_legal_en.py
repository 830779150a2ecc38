"""Rebuild the bundled `legal-en` from the five annotated judgments and the unlabelled ones.

python scripts/build_legal_en.py ../shared/data
"""

import argparse
from pathlib import Path

import subsumo
from subsumo.entities import Distilled

TARGET = Path(__file__).parents[1] / "src/subsumo/bundled/legal-en"
FEWEST_TEXTS = 5
TAUGHT_TOKENS = 300_000
NOTES = """
## Data

Five judgments of the European Court of Human Rights, labelled by the MIREL project's annotators, from
PLN-FaMAF/legal-ontology-population (no terms stated). The class table draws on MIREL-UNC/mirel-scripts
(BSD-3-Clause) and MIREL's alignment of LKIF and YAGO (CC BY 3.0), and 154 of its 326 rows are model-labelled.

The unlabelled judgments are from HUDOC, via josemreis/hudoc-pull-parse and biancachiusano/dignity_in_ecthr (no
terms stated). Their sentences were model-labelled by a teacher on distilbert-base-uncased (Apache-2.0), from which
the word pieces' vectors also derive. Subsumo's MIT licence covers its code, not these data.

## Limits

- It learned from 25,000 labelled tokens of Strasbourg's legal reasoning. Other English legal text reads differently.
- It is surest at the NERC level. Most YAGO classes had one or two examples, or none, and rest on their names.
- It marks roles such as "the applicant" more surely than people's names. Do not anonymise with it.
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=TARGET)
    arguments = parser.parse_args()
    judgments = subsumo.read_documents(*(arguments.data / f"judgments/echr-{part}.jsonl.gz" for part in range(4)))
    tagger = Distilled(device="cpu", min_texts=FEWEST_TEXTS, taught_tokens=TAUGHT_TOKENS)
    tagger.fit(subsumo.read_corpus(arguments.data / "entities/echr"), unlabelled=judgments)
    tagger.save(arguments.output, notes=NOTES)


if __name__ == "__main__":
    main()
