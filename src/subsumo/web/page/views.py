"""The page, and the parts of it that the server renders. Jinja escapes every text in them."""

import json
from functools import cache
from importlib.resources import files

from jinja2 import ChoiceLoader, Environment, PackageLoader

from subsumo.courts.outcomes import OUTCOME_NAMES, sentence_of
from subsumo.formats import detection
from subsumo.formats.extensions import BY_EXTENSION
from subsumo.messages import Message
from subsumo.report import html
from subsumo.web.limits import Limits

_WEB = "subsumo.web"
_LAWS = {"prc-criminal": "page.criminal_law", "prc-civil": "page.civil_law", "echr": "page.the_convention"}


def page(limits: Limits, *, is_kept: bool) -> str:
    """It holds nothing of the user's, since it is served without the token."""
    examples = json.loads(files(_WEB).joinpath("invented_examples.json").read_bytes())
    extensions = " ".join([*BY_EXTENSION, *detection.ADVICE])
    return render(
        "page.html", title="", language="en", examples=examples, limits=limits, is_kept=is_kept, extensions=extensions
    )


def render(template: str, /, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    templates = html.environment().overlay(loader=ChoiceLoader([PackageLoader(_WEB), PackageLoader(html.__package__)]))
    templates.globals = templates.globals | {
        "laws": _LAWS,
        "law": lambda name: Message(_LAWS[name]) if name in _LAWS else name,
        "outcomes": OUTCOME_NAMES,
        "sentence_of": sentence_of,
    }
    return templates
