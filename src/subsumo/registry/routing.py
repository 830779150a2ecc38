"""Which bundled model answers a text. The command, the web app and the batch all ask here."""

from functools import cache

from subsumo import courts
from subsumo.articles import ArticleModel
from subsumo.courts.coverage import Coverage
from subsumo.errors import LanguageError, NoTextError
from subsumo.messages import Message
from subsumo.records import Judgment
from subsumo.registry.loading import bundled_manifests, load_article_model
from subsumo.text.language import NAMES, language_of


def route(text: str, judgment: Judgment | None = None) -> list[ArticleModel]:
    """The bundled models for a text, the likeliest first. Only those are loaded.

    Args:
        text: A case's facts, or a whole judgment.
        judgment: What `courts.read_judgment` found in it, if anything.

    Example:
        >>> [model.name_ for model in route("The applicant was held for two years without a trial.")]
        ['echr']
    """
    if not text.strip():
        raise NoTextError(Message("no_text"))
    if not (jurisdiction := courts.jurisdiction_of(text)):
        language = language_of(text)
        found = Message("text_is_in", language=NAMES[language]) if language else Message("text_too_short")
        raise LanguageError(Message("no_bundled_model", found=found))
    by_case_type = _bundled_for(jurisdiction.name)
    case_type = judgment.case_type if judgment and judgment.case_type in by_case_type else jurisdiction.main_case_type
    return [load_article_model(by_case_type[case_type])]


def bundled_for(text: str) -> ArticleModel:
    """The first model that `route` gives."""
    return route(text)[0]


@cache
def _bundled_for(jurisdiction: str) -> dict[str, str]:
    """The name of the model for each case type, as the manifests declare them."""
    declared = {name: Coverage.from_manifest(m) for name, m in bundled_manifests().items() if m["kind"] == "articles"}
    return {coverage.case_type: name for name, coverage in declared.items() if coverage.jurisdiction == jurisdiction}
