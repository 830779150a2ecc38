"""Reports as single HTML files, which load nothing and hold both languages."""

import base64
import hashlib
import zlib
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from subsumo.articles import Evaluation
from subsumo.entities import EntityEvaluation
from subsumo.entities.ontology.classes import chinese_name, plain_words
from subsumo.messages import Message, translated
from subsumo.records import Analysis, Article, Mention
from subsumo.report import answer, marking, plots, wording
from subsumo.text import language_of

_NERC = {
    "Person": "class.person",
    "Organization": "class.organization",
    "Document": "class.document",
    "Act": "class.act",
    "Abstraction": "class.abstraction",
}
_COLOURS = 8


def analysis_report(analyses: Iterable[Analysis], *, reviewed: answer.Reviewed | None = None) -> Iterator[str]:
    """The report on these cases, in parts as they arrive. It opens in the first one's language.

    `reviewed` is what a person decided, for a report on one case.
    """
    rest = iter(analyses)
    first = list(islice(rest, 1))
    title, language = (first[0].id, language_of(first[0].text)) if first else ("", None)
    template = environment().get_template("report.html")
    return template.generate(analyses=chain(first, rest), title=title, language=language, reviewed=reviewed)


def analysis_fragment(analysis: Analysis, catalogue: Iterable[Article]) -> str:
    """The report's view of one case, with controls to accept, reject or add articles from `catalogue`."""
    return (
        environment()
        .get_template("analysis.html")
        .render(analysis=analysis, catalogue=catalogue, review=True, reviewed=None)
    )


def evaluation_report(evaluation: Evaluation | EntityEvaluation, title: str) -> str:
    name = "article_scores.html" if isinstance(evaluation, Evaluation) else "entity_scores.html"
    return environment().get_template(name).render(evaluation=evaluation, title=title, language="en")


@cache
def environment() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals.update(
        t=lambda code, **values: _bilingual(Message(code, **values)),
        answer=answer,
        bilingual=_bilingual,
        both=_both,
        message=Message,
        paragraphs=marking.paragraphs,
        plots=plots,
        wording=wording,
    )
    templates.filters.update(
        chinese_name=chinese_name,
        class_name=_class_name,
        coarse_class=_coarse_class,
        colour=_colour,
        coarsest=_coarsest,
        language=language_of,
        sha256=_sha256,
    )
    return templates


def _bilingual(message: str) -> Markup:
    return _both(message, translated(message, "zh"))


def _both(english: str, chinese: str) -> Markup:
    """The style sheet shows one of the two."""
    if english == chinese:
        return Markup.escape(english)
    return Markup('<span class="en">{}</span><span class="zh">{}</span>').format(english, chinese)


def _coarse_class(name: str) -> Markup:
    """A flat scheme's classes are the user's own words, and have no translation."""
    return _bilingual(Message(_NERC[name]) if name in _NERC else name)


def _class_name(name: str, level: str) -> str:
    return plain_words(name) if level == "yago" else name.replace("_", " ") if level == "lkif" else name


def _coarsest(mention: Mention) -> str:
    return next(iter(mention.labels.values()))


def _colour(name: str) -> int:
    return list(_NERC).index(name) if name in _NERC else zlib.crc32(name.encode()) % _COLOURS


def _sha256(script: str) -> str:
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
