"""Leans the evidence of a Strasbourg case towards the paragraphs that the Court tends to rely on."""

import numpy as np

from subsumo._core.compute import Floats, Ints
from subsumo.courts.facts import Facts

# More puts the evidence in a cited paragraph more often, and makes it less what the model relied on. On judgments that
# the weights were not learned from, 3 kept 89% of the evidence's share in the score, 4 kept 84%, and 5 kept 81%.
_STRENGTH = 3.5


def emphasised(attributions: Floats, starts: Ints, facts: Facts, jurisdiction: str) -> Floats:
    """`attributions`, a row for each token at `starts`, each scaled by the relevance of its paragraph.

    The factor is positive, so what the model ignores, or holds against an article, never comes to speak for it.
    """
    from subsumo.courts.echr.relevance import paragraph_relevance  # Prediction does not need the court's patterns.

    if jurisdiction != "echr" or not (by_offset := paragraph_relevance(facts)):
        return attributions
    relevance = np.array([*by_offset.values()])[np.searchsorted([*by_offset], starts, "right") - 1]
    return np.asarray(attributions * np.exp(_STRENGTH * (relevance - relevance.mean()))[:, None])
