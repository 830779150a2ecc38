"""Rebuild the bundled `prc-criminal` from `law/criminal` and every real criminal training case.

python scripts/build_prc_criminal.py ../shared/data
"""

from bundling import criminal
from bundling.command import keep_for_a_peer, parse_arguments

from subsumo.articles import Joined

STATUTE_VERSION = "PRC Criminal Law, as amended in 2023 (中华人民共和国刑法, 2023年修正)"
NOTES = """
## Data

| Cases | Source | Terms |
|---|---|---|
| Offence articles only | CAIL2018 (Xiao et al.) | MIT |
| Each defendant's charge | xuqi220/MUD | None stated |
| Lay questions, labelled by law students | oneal2000/STARD | MIT |
| Whole judgments | LeCaRD, via Wenorm/BERT-PLI; oneal2000/JuDGE | MIT |
| The same | pyyybf/judgmentDoc-model; light-of-inspiration/similar-case-retrieval | None stated |
| The same | OpenLaw exports in IanHongruZhang/Openlaw_tools and chenyangzhu/sufe-legal-ai | GPL-3.0 |
| Summaries, examples and phrases for all 482 charges | `law/criminal`: invented, and model-written | MIT |

Subsumo's MIT licence covers its code, not the real cases. The labels of whole judgments were extracted by pattern.
A second model, reading 200 of the short examples against the statute, found an error of law in none. With so few, the
true rate may be as high as 2%. The longer clients' stories had no second reading, and no lawyer has reviewed any. The
table of charges was not checked against an official list.

## Limits

- About half of the offences have no real case, and are known from the written examples alone. Their probabilities
  could not be calibrated on real cases.
- It names an offence from the facts as they are told. It does not check each element, the sums that make an act a
  crime, or which text of the law was in force at the time.
- An article of the general part, such as 67, is chosen when a sentence has words that give it a ground, even if the
  sentence is only the defence's claim.
- Articles such as 52, 53 and 61 follow a court's habits of citation more than the facts, and are marked `habitual`.
- Defendants are found after words such as 被告人 and 嫌疑人. A story that has none gets charges for the case alone.
- Amendments after 2023 are unknown to it.
"""


def main() -> None:
    arguments = parse_arguments("prc-criminal", __doc__)
    cases = criminal.real_cases(arguments.data)
    catalogue = criminal.catalogue(arguments.data, cases)
    keep_for_a_peer(arguments.cases, cases, catalogue)
    # The network is narrower than the default, and a word needs more cases, to keep the model small and quick.
    offences = tuple(article.id for article in catalogue if article.id in criminal.OFFENCES)
    model = Joined(core_articles=offences, embedding_width=64, filters=96, epochs=8, min_cases=8, device="cpu")
    model.fit(cases, catalogue=catalogue, statute_version=STATUTE_VERSION, checkpoints=arguments.checkpoints)
    criminal.add_heads(model, arguments.data, cases)
    model.save(arguments.output, notes=NOTES)
    print(model.validation_)


if __name__ == "__main__":
    main()
