"""Rebuild the bundled `echr` from `law/convention` and what `ingest` reads in whole judgments, never from `cases/echr`.

python scripts/build_echr.py ../shared/data --cases /tmp/echr-cases
"""

from bundling import convention
from bundling.command import keep_for_a_peer, parse_arguments

from subsumo.articles import Joined

STATUTE_VERSION = "European Convention on Human Rights, with Protocols 1, 4, 6, 7, 12 and 13"
NOTES = """
## Data

Judgments of the European Court of Human Rights from HUDOC, via josemreis/hudoc-pull-parse and
biancachiusano/dignity_in_ecthr. Neither states any terms. `subsumo ingest` extracted the facts and the articles.
Subsumo's MIT licence covers its code, not these data. The summaries, applicants' accounts and phrases in
`law/convention` are invented and model-written, and no lawyer has reviewed them.

## Limits

- An article is one that the Court ruled on, whether or not it found a violation.
- Most judgments are about Articles 3, 5, 6 and 8. The rarest articles are known from the written accounts alone.
- It does not check admissibility, or whether a State has ratified a protocol.
"""


def main() -> None:
    arguments = parse_arguments("echr", __doc__)
    catalogue = convention.catalogue(arguments.data)
    cases = convention.real_cases(arguments.data, {article.id for article in catalogue})
    keep_for_a_peer(arguments.cases, cases, catalogue)
    model = Joined(device="cpu")
    model.fit(cases, catalogue=catalogue, statute_version=STATUTE_VERSION, checkpoints=arguments.checkpoints)
    model.save(arguments.output, notes=NOTES)
    print(model.validation_)


if __name__ == "__main__":
    main()
