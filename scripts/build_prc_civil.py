"""Rebuild the bundled `prc-civil` from `law/civil`, the civil judgments and the lay questions.

python scripts/build_prc_civil.py ../shared/data
"""

from bundling import civil
from bundling.command import keep_for_a_peer, parse_arguments

from subsumo.articles import Joined

STATUTE_VERSION = "PRC Civil Code of 2020 (中华人民共和国民法典), with labour, consumer and other civil laws"
NOTES = """
## Data

| Cases | Source | Terms |
|---|---|---|
| First-instance judgments | C3RD, via nullwzs/2023-SCNUAI | None stated |
| The same | OpenLaw exports in IanHongruZhang/Openlaw_tools and chenyangzhu/sufe-legal-ai | GPL-3.0 |
| Lay questions, labelled by law students | oneal2000/STARD | MIT |
| Causes of action | lawflow-boop/LawLink | MIT |
| Summaries, examples and phrases | `law/civil`: invented, and model-written | MIT |

Subsumo's MIT licence covers its code, not the real cases. The judgments' labels were extracted by pattern. Most cite
laws that the Civil Code replaced, and a model-labelled table gave today's articles where the rule is the same.
A second model, reading 200 of the short examples against the statutes, found an error of law in one, and it agreed with
197 of 200 pairs of that table. The longer clients' stories had no second reading, and no lawyer has reviewed any.

## Limits

- Most articles have no real case, and are known from the written examples alone.
- It knows no procedure, no company law, no administrative or tax law, and few judicial interpretations.
- It gives the law of today. Facts from before 2021 may fall under a repealed rule that differs.
- General clauses, such as 509 and 577, are not `core`, and come after the specific rule.
"""


def main() -> None:
    arguments = parse_arguments("prc-civil", __doc__)
    catalogue, rules = civil.catalogue(arguments.data)
    cases = civil.real_cases(arguments.data, {article.id for article in catalogue})
    keep_for_a_peer(arguments.cases, cases, catalogue)
    # The network is narrower than the default, and a word needs more cases, to keep the model small and quick.
    model = Joined(core_articles=tuple(rules), embedding_width=64, filters=96, epochs=8, min_cases=8, device="cpu")
    model.fit(cases, catalogue=catalogue, statute_version=STATUTE_VERSION, checkpoints=arguments.checkpoints)
    civil.add_heads(model, cases)
    model.save(arguments.output, notes=NOTES)
    print(model.validation_)


if __name__ == "__main__":
    main()
