"""Similar cases for the page, from the workspace's precedents and from the indexes that were named at the start."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from subsumo.errors import InputError
from subsumo.formats.tables.rows import DETAILS
from subsumo.messages import Message
from subsumo.precedents.database import opened
from subsumo.precedents.index import MOST_SIMILAR, OTHER_CASES, OTHER_MODEL
from subsumo.records import Precedent
from subsumo.registry.loading import bundled_names
from subsumo.web.page.advice import for_the_page
from subsumo.web.page.bodies import Narrowed, Opening
from subsumo.web.page.desk import Analysed, Desk
from subsumo.workspace.errors import GoneError
from subsumo.workspace.precedents import Details, Filter

_SHOWN = 5
_MOST_OFFERED = 200
_LONGEST_NUMBER = 15


class Found(NamedTuple):
    """`source` and `key` are the `index` and the `key` of an `Opening`."""

    case: Precedent
    source: str
    key: str


@dataclass
class Similar:
    """`offered` has the charges, courts and years by which they can be narrowed. It is empty if none was searched."""

    found: list[Found] = field(default_factory=list)
    offered: dict[str, list[str]] = field(default_factory=dict)
    indexes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def similar_to(desk: Desk, analysed: Analysed, narrowed: Narrowed) -> Similar:
    if not analysed.answers:
        return Similar()
    wanted, similar = _filter(desk, analysed, narrowed), Similar(indexes=list(desk.registry.indexes))
    searched: list[Details | Precedent] = []
    if desk.workspace and not narrowed.index:
        articles = [article for answer in analysed.answers for article in answer.prediction.articles]
        # A user's own model declares a case type only by default, so it may be wrong.
        is_declared = set(analysed.analysis.models) <= set(bundled_names())
        types = [answer.model.coverage_.case_type for answer in analysed.answers if is_declared]
        core = [id_ for model, _ in analysed.answers for id_ in model.core_articles or model.classes_]
        of_types = replace(wanted, case_types=types)
        closest = desk.workspace.precedents.closest(analysed.facts, articles, of_types, _SHOWN, core)
        similar.found += [Found(case, "", str(number)) for number, case in closest]
        searched += filter(Filter(case_types=types).admits, desk.workspace.precedents.like(analysed.facts))
    # An index cannot be narrowed before it is searched, so a filter looks among the nearest hundred.
    count = _SHOWN if wanted == Filter() else MOST_SIMILAR
    for name, cases, fits in _from_indexes(desk, analysed, narrowed.index, count):
        similar.found += [Found(case, name, str(case.id)) for case in cases if wanted.admits(case)]
        similar.warnings = [for_the_page(OTHER_MODEL)] if cases and not fits else similar.warnings
        searched += cases
    similar.found = sorted(similar.found, key=lambda found: -found.case.score)[:_SHOWN]
    if similar.indexes and not searched:
        similar.warnings = [OTHER_CASES]
    if searched:
        similar.offered = {
            "charge": _commonest(charge for case in searched for charge in _charges(case)),
            "court": _commonest(case.court for case in searched),
            "year": sorted(_commonest(case.date[:4] for case in searched), reverse=True),
        }
    return similar


def whole(desk: Desk, opening: Opening) -> tuple[Details, str]:
    """A similar case's details and text. An index has only the facts."""
    if opening.index:
        with opened(desk.registry.index(opening.index).path) as database:
            if case := database.case_with_id(opening.key):
                details = {name: getattr(case, name) for name in DETAILS}
                return Details(name=str(case.id), articles=case.articles, **details), case.text
    elif desk.workspace and opening.key.isdecimal() and len(opening.key) <= _LONGEST_NUMBER:
        return desk.workspace.precedents.get(int(opening.key))
    raise GoneError(Message("case_gone"))


def _from_indexes(
    desk: Desk, analysed: Analysed, chosen: str, count: int
) -> Iterator[tuple[str, tuple[Precedent, ...], bool]]:
    """Unless one is `chosen`, those that were made with a model that answered, or failing that, all."""
    indexes = {chosen: desk.registry.index(chosen)} if chosen else desk.registry.indexes
    answers = dict(zip(analysed.analysis.models, analysed.answers, strict=True))
    fitting = {
        name: answer
        for name, index in indexes.items()
        for model, answer in answers.items()
        if index.fits(desk.registry.models[model])
    }
    for name, answer in (fitting or dict.fromkeys(indexes, analysed.answers[0])).items():
        yield name, indexes[name].closest(analysed.facts, *answer, count), bool(fitting)


def _filter(desk: Desk, analysed: Analysed, narrowed: Narrowed) -> Filter:
    charge, articles = narrowed.charge.strip(), []
    with suppress(InputError):  # Then it is a cause of action, or part of a name.
        articles = desk.catalogue(analysed.facts, analysed.analysis.models).read(charge) if charge else []
    return Filter(charge, narrowed.court.strip(), narrowed.year.strip(), tuple(heading.id for heading in articles))


def _charges(case: Details | Precedent) -> Iterable[str]:
    return case.charges if isinstance(case, Details) and case.charges else case.articles


def _commonest(values: Iterable[str]) -> list[str]:
    return [value for value, _ in Counter(filter(None, values)).most_common(_MOST_OFFERED)]
