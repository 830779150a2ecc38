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
from subsumo.registry.loading import bundled_manifests, load_article_model
from subsumo.text.language import NAMES, language_of

# All three were chosen on validation matters. A text is outside the law if that is this likely.
_OUTSIDE = 0.5
# A second model also answers if its case type is this likely.
_ALSO = 0.25
# The opening says what kind of case it is, and a long text would only cost time.
_MOST_CHARACTERS = 20_000


class Route(NamedTuple):
    """The models for a text, likeliest first. If the text `is_outside` their laws, they are only the nearest."""

    models: list[ArticleModel]
    is_outside: bool = False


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
        return Route([load_article_model(by_case_type.get(stated) or by_case_type[jurisdiction.main_case_type])])
    probabilities = classifier.probabilities(facts if len(facts) <= _MOST_CHARACTERS else facts[:_MOST_CHARACTERS])
    first, *others = sorted(by_case_type, key=lambda case_type: -probabilities.get(case_type, 0))
    if stated == "administrative" or probabilities[OUTSIDE] > _OUTSIDE:
        return Route([load_article_model(by_case_type[first])], is_outside=True)
    wanted = [first, *(case_type for case_type in others if probabilities.get(case_type, 0) > _ALSO)]
    return Route([load_article_model(by_case_type[case_type]) for case_type in wanted])


def bundled_for(text: str) -> ArticleModel:
    """The first model that `route` gives."""
    return route(text).models[0]


@cache
def _bundled_for(jurisdiction: str) -> dict[str, str]:
    """The name of the model for each case type, as the manifests declare them."""
    declared = {name: Coverage.from_manifest(m) for name, m in bundled_manifests().items() if m["kind"] == "articles"}
    return {coverage.case_type: name for name, coverage in declared.items() if coverage.jurisdiction == jurisdiction}
