"""Learning from the reviews, with scores on cases that were held back."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from subsumo.articles import ArticleModel
from subsumo.errors import InputError, ModelError
from subsumo.messages import Message, at
from subsumo.records import Article, Case
from subsumo.workspace.cases import KeptCase, digest_of
from subsumo.workspace.database import as_json
from subsumo.workspace.models import Models
from subsumo.workspace.scores import Scores, scores_of

# Each case is scored by a trial model that learned from the other folds. More folds would take longer. Not tuned.
FOLDS = 3
FEWEST_REVIEWS = FOLDS


def learn(cases: Sequence[KeptCase], bases: Mapping[str, ArticleModel], models: Models) -> None:
    """Give each base model that has enough reviews a new version, and choose it.

    It always starts from the base model, with every case's latest review, so a review that was changed leaves no trace.
    """
    enough = {name: own for name, own in cases_by_model(cases, bases).items() if len(own) >= FEWEST_REVIEWS}
    if not enough:
        raise InputError(Message("too_few_reviews", fewest=FEWEST_REVIEWS))
    learned = {version.digest: version for version in models.versions()}
    digests = {name: digest_of(as_json([name, bases[name].fingerprint_, own])) for name, own in enough.items()}
    if all(digest in learned and learned[digest].is_chosen for digest in digests.values()):
        raise InputError(Message("nothing_new_to_learn"))
    titles = {heading.id: heading.en for case in cases for heading in case.work.accepted}
    refusals = []
    for name, own in enough.items():
        if version := learned.get(digests[name]):
            models.choose(name, version.number)
            continue
        base, ids = bases[name], sorted({id_ for case in own for id_ in case.articles})
        try:
            adapted = base.adapted(own, catalogue=[Article(id=id_, title=titles[id_]) for id_ in ids])
            models.add(name, adapted, digests[name], scores_of(base, own), held_out_scores(base, own))
        except (InputError, ModelError) as error:
            # One model that cannot learn does not keep the others from it.
            refusals.append(at(name, error))
    if refusals:
        raise ModelError(refusals[0])


def held_out_scores(base: ArticleModel, cases: Sequence[Case]) -> Scores:
    """Cross-validation. The cases are dealt out in the order of their articles, so each fold has its share of each."""
    dealt, total = sorted(cases, key=lambda case: case.articles), Scores()
    for fold in range(FOLDS):
        trial = base.adapted([case for n, case in enumerate(dealt) if n % FOLDS != fold])
        total += scores_of(trial, dealt[fold::FOLDS])
    return total


def cases_by_model(cases: Iterable[KeptCase], bases: Mapping[str, ArticleModel]) -> dict[str, list[Case]]:
    """A case that was reviewed under two laws trains each model on that model's own articles.

    Two cases with the same facts count once, with the later review, as they do in exported files.
    """
    known = {name: set(model.classes_) for name, model in bases.items()}
    found: dict[str, dict[str, Case]] = defaultdict(dict)
    for kept in sorted(cases, key=lambda kept: kept.work.reviewed_at):
        names = [name for name in kept.work.models if name in bases]
        if not (names and kept.work.decided):
            continue
        case = kept.work.training_case(kept.name, kept.text)
        owners = {id_: _owner(id_, names, bases, known) for id_ in kept.work.decided}
        for name in set(owners.values()):
            articles = tuple(id_ for id_ in case.articles if owners[id_] == name)
            unknown = tuple(id_ for id_ in case.unknown if id_ in known[name])
            found[name][case.text] = replace(case, articles=articles, unknown=unknown)
    return {name: list(own.values()) for name, own in sorted(found.items())}


def _owner(id_: str, names: list[str], bases: Mapping[str, ArticleModel], known: Mapping[str, set[str]]) -> str:
    """The model that has the article, else one that has others of its law, else the last that the reviewer used."""
    law = id_.rpartition(":")[0]

    def claim(name: str) -> tuple[bool, bool]:
        return id_ in known[name], any(own.rpartition(":")[0] == law for own in bases[name].classes_)

    return max(reversed(names), key=claim)
