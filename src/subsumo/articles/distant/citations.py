"""More training cases from a user's unlabelled texts: the facts of whole judgments, with the articles they apply."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from subsumo import courts, progress
from subsumo.articles.distant.near_copies import NearCopies
from subsumo.courts.coverage import Coverage
from subsumo.errors import LimitError
from subsumo.records import Case

# A judgment is taken while one of its articles has fewer cases than this. More would mostly add to the common
# articles, and to the time. Not tuned.
PLENTY = 200


def cited_cases(
    texts: Sequence[str], cases: Sequence[Case], held_out: Iterable[Case], ids: Sequence[str]
) -> dict[int, Case]:
    """The judgments that add to an article of which `cases` have few, by their place among `texts`.

    `ids` are the catalogue's. The judgment of one of the `cases`, or of one that is `held_out`, is left out, or the
    scores on those would flatter.
    """
    court = courts.jurisdiction_of(cases[0].text) if texts and cases else None
    # With no case type, the catalogue's "3" may be any law's article 3.
    if court is None or not Coverage.inferred([court.language], ids).case_type:
        return {}
    counts, taken = Counter(article for case in cases for article in case.articles), dict[int, Case]()
    seen = None
    for place, case in _labelled(texts, court, set(ids)):
        if any(counts[article] < PLENTY for article in case.articles):
            seen = seen or NearCopies((own.id, own.text) for own in (*cases, *held_out))
            if seen.add(case.id, case.text):
                counts.update(case.articles)
                taken[place] = case
    return taken


def _labelled(texts: Sequence[str], court: courts.Jurisdiction, listed: set[str]) -> Iterator[tuple[int, Case]]:
    from subsumo.courts.prc.lists.successors import in_current_law  # Prediction does not need the court's patterns.

    for place, text in enumerate(progress.tracked("Reading the judgments' citations", texts)):
        try:
            judgment = court.judgment(text)
        except LimitError:
            continue  # It still teaches the word vectors, as every other text does.
        if judgment and not judgment.skip:
            # A repealed article stands for today's, unless the catalogue has the repealed one itself.
            successors, unknown = in_current_law(id_ for id_ in judgment.articles if id_ not in listed)
            articles = tuple(id_ for id_ in dict.fromkeys([*judgment.articles, *successors]) if id_ in listed)
            facts = courts.mask_numbers(judgment.facts)
            yield place, Case(id=f"unlabelled text {place + 1}", text=facts, articles=articles, unknown=unknown)
