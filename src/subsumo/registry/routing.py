"""Which bundled model answers a text. The command, the web app and the batch all ask here."""

from functools import cache
from typing import NamedTuple

from subsumo import courts
from subsumo.articles import ArticleModel
from subsumo.courts.coverage import Coverage
from subsumo.errors import LanguageError, NoTextError
from subsumo.messages import Message
from subsumo.records import Judgment
from subsumo.registry.case_types import OUTSIDE, bundled_classifier
from subsumo.registry.loading import bundled_manifests, bundled_names, load_article_model
from subsumo.text.language import NAMES, language_of

# A second model also answers if its case type is this likely. On validation matters, less gained nothing.
_ALSO = 0.12
# Below this, a user who names a model is warned. Not tuned.
_UNLIKELY = 0.05


class Route(NamedTuple):
    """The models for a text, likeliest first, with the probability of each one's case type and of none of them."""

    models: list[ArticleModel]
    probabilities: list[float]
    outside: float = 0.0


def route(facts: str, judgment: Judgment | None = None, text: str = "") -> Route:
    """Choose the bundled models for a case. Only those are loaded.

    Args:
        facts: The case's facts.
        judgment: What `courts.read_judgment` found, if the case is a whole judgment.
        text: The whole document, if there is more to it than the facts.

    Example:
        >>> [model.name_ for model in route("The applicant was held for two years without a trial.").models]
        ['echr']
    """
    if not facts.strip():
        raise NoTextError(Message("no_text"))
    if not (jurisdiction := courts.jurisdiction_of(text or facts)):
        language = language_of(text or facts)
        found = Message("text_is_in", language=NAMES[language]) if language else Message("text_too_short")
        raise LanguageError(Message("no_bundled_model", found=found))
    by_case_type, stated = _bundled_for(jurisdiction.name), judgment.case_type if judgment else ""
    if stated in by_case_type or not (classifier := bundled_classifier(jurisdiction.name)):
        return Route([load_article_model(by_case_type.get(stated) or by_case_type[jurisdiction.main_case_type])], [1.0])
    likely = classifier.probabilities(facts)
    first, *others = sorted(by_case_type, key=lambda case_type: -likely[case_type])
    wanted = [first, *(case_type for case_type in others if likely[case_type] > _ALSO)]
    models = [load_article_model(by_case_type[case_type]) for case_type in wanted]
    outside = 1.0 if stated == "administrative" else likely[OUTSIDE]
    return Route(models, [likely[case_type] for case_type in wanted], outside)


def is_other_case_type(facts: str, model: ArticleModel) -> bool:
    """Whether a bundled model, named by a user, was given a text that the router would be sure to send elsewhere."""
    classifier = model.name_ in bundled_names() and bundled_classifier(model.coverage_.jurisdiction)
    return bool(classifier and classifier.probabilities(facts)[model.coverage_.case_type] < _UNLIKELY)


def bundled_for(text: str) -> ArticleModel:
    """The first model that `route` gives."""
    return route(text).models[0]


@cache
def _bundled_for(jurisdiction: str) -> dict[str, str]:
    """The name of the model for each case type, as the manifests declare them."""
    declared = {name: Coverage.from_manifest(m) for name, m in bundled_manifests().items() if m["kind"] == "articles"}
    return {coverage.case_type: name for name, coverage in declared.items() if coverage.jurisdiction == jurisdiction}
