"""A judgment's sections, from the places at which they start."""

from collections.abc import Mapping
from itertools import accumulate, pairwise
from typing import Any

from subsumo.records import Section


def sections_from(starts: Mapping[Any, int], length: int) -> tuple[Section, ...]:
    """Sections that cover a text of this `length`. `starts` is in their order, and an empty one is left out."""
    # A section that was found too late gives way to those after it, so that none overlap.
    bounds = list(accumulate(reversed([*starts.values(), length]), min))[::-1]
    spans = zip(starts, pairwise(bounds), strict=True)
    return tuple(Section(name=name, start=start, end=end) for name, (start, end) in spans if start < end)
