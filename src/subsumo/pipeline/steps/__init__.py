"""The steps of an analysis, in order. A new one is a module here and a line in `STEPS`."""

from collections.abc import Callable

from subsumo.pipeline.draft import Draft
from subsumo.pipeline.resources import Resources
from subsumo.pipeline.steps import (
    characterise,
    choose,
    cite,
    explain,
    ground,
    match,
    parse,
    route,
    search,
    separate,
    suggest,
    tag,
    values,
)

STEPS: dict[str, Callable[[Draft, Resources], None]] = {
    "parse": parse.parse,
    "route": route.route,
    "suggest": suggest.suggest,
    "separate": separate.separate,
    "choose": choose.choose,
    "explain": explain.explain,
    "ground": ground.ground,
    "characterise": characterise.characterise,
    "match": match.match,
    "cite": cite.cite,
    "tag": tag.tag,
    "values": values.values,
    "search": search.search,
}
