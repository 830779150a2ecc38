"""An analysis in the order in which a lawyer reads it, with its headings in both languages."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, Protocol

from subsumo.formats.packaged import packaged_rows
from subsumo.messages import Message
from subsumo.records import Analysis, Applied, Finding, Match
from subsumo.report import wording

SECTIONS = {
    "heading": "page.section_heading",
    "parties": "page.section_parties",
    "claims": "page.section_claims",
    "facts": "page.section_facts",
    "reasoning": "page.section_reasoning",
    "ruling": "page.section_ruling",
    "signatures": "page.section_signatures",
    "annex": "page.section_annex",
}
_VERSIONS = {
    "prc-criminal": "page.version_prc_criminal",
    "prc-civil": "page.version_prc_civil",
    "echr": "page.version_echr",
}
_NOTES_ON_THE_ANSWER = {"close_call", "criminal_and_civil", "many_defendants"}
# Below this, `wording.percent` says only "<1%".
_REMOTE = 0.01


class Titled(Protocol):
    """An article's id, with its heading in English and in Chinese."""

    @property
    def id(self) -> str: ...
    @property
    def en(self) -> str: ...
    @property
    def zh(self) -> str: ...


class Reviewed(NamedTuple):
    """What a person decided. An accepted article that the analysis does not show was added."""

    accepted: Sequence[Titled]
    rejected: Sequence[Titled]

    def decision(self, id_: str) -> str:
        return next((name for name, own in self._asdict().items() if any(a.id == id_ for a in own)), "")


class Groups(NamedTuple):
    """`remote` are the near misses that are folded away, and `applied` the court's articles that are in no other."""

    core: list[Finding]
    near: list[Finding]
    remote: list[Finding]
    general: list[Finding]
    habitual: list[Finding]
    applied: list[Applied]


def groups(analysis: Analysis) -> Groups:
    chosen = [article for article in analysis.articles if not article.habitual]
    core = [article for article in chosen if article.core]
    remote = [article for article in analysis.near_misses if core and article.probability < _REMOTE]
    return Groups(
        core=core,
        near=[article for article in analysis.near_misses if article not in remote],
        remote=remote,
        general=[article for article in chosen if not article.core],
        habitual=[article for article in analysis.articles if article.habitual],
        applied=wording.only_applied(analysis),
    )


def shown(analysis: Analysis) -> list[Finding | Applied | Match]:
    """Every article that a reviewer is offered."""
    return [*analysis.articles, *analysis.near_misses, *wording.only_applied(analysis), *analysis.untrained]


def doubts(analysis: Analysis) -> list[str]:
    """What stands beside the answer: the warnings, and the notes that bear on it."""
    notes = [notice.message for notice in analysis.notices if notice.code in _NOTES_ON_THE_ANSWER]
    return list(dict.fromkeys([*analysis.warnings, *notes]))


def heading(id_: str, title: str, models: Sequence[str]) -> tuple[str, str]:
    """For the English page and the Chinese. The Convention has no Chinese text, so its headings are translated."""
    return title, _convention()[id_][0] if "echr" in models and id_ in _convention() else title


def summary(article: Finding, models: Sequence[str]) -> tuple[str, str]:
    is_translated = article.summary and "echr" in models and article.id in _convention()
    return article.summary, _convention()[article.id][1] if is_translated else article.summary


def version(analysis: Analysis) -> tuple[str, str]:
    """The statute's version. That of a user's own model stays in the user's words."""
    if not analysis.statute_version:
        return (unstated := Message("page.not_stated")), unstated.translated("zh")
    codes = [_VERSIONS.get(name) for name in analysis.models or [analysis.model]]
    if not all(codes):
        return analysis.statute_version, analysis.statute_version
    return analysis.statute_version, "；".join(Message(code).translated("zh") for code in codes if code)


@cache
def _convention() -> dict[str, list[str]]:
    """Each article's heading and summary in Chinese. They are model-written, and no official translation."""
    return {id_: rest for id_, *rest in packaged_rows(__package__, "convention_zh.tsv")}
