"""Analyses as the page needs them: with the workspace's statutes, precedents and learned models."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from subsumo.articles import ArticleModel
from subsumo.errors import InputError, LanguageError, OptionError
from subsumo.messages import text_of
from subsumo.pipeline.analyzer import Analyzer
from subsumo.pipeline.draft import Answer, Draft
from subsumo.pipeline.resources import Resources
from subsumo.pipeline.steps import STEPS
from subsumo.records import Analysis, Article, Document, Notice
from subsumo.report import answer, wording
from subsumo.text import language_of
from subsumo.web.page.advice import for_the_page
from subsumo.web.registry import ModelRegistry
from subsumo.workspace.folder import Workspace
from subsumo.workspace.scores import articles_only
from subsumo.workspace.typed import Catalogue
from subsumo.workspace.work import Heading

# A workspace holds statutes for all of its cases, so it is usual that one is of another law.
_NO_NEWS = "statute_of_other_law"


class Analysed(NamedTuple):
    """`facts` and `answers` are what a search for similar cases starts from."""

    analysis: Analysis
    facts: str = ""
    answers: Sequence[Answer] = ()


class Desk:
    """An analysis names each model by its short name, also where a learned version answered in its place."""

    def __init__(self, registry: ModelRegistry, workspace: Workspace | None) -> None:
        self.registry, self.workspace = registry, workspace

    def analyse(self, document: Document, model: str | None, *, is_whole: bool = True) -> Analysed:
        """Unless it `is_whole`, it stops at the articles. A text that is refused has the reason as a warning."""
        try:
            return self._analyse(document, model, is_whole)
        except (InputError, OptionError) as error:  # The case may name a model that is no longer on offer.
            return Analysed(_reworded(Analysis.refused(document, InputError(text_of(error)))))

    def suggestions(self, document: Document, model: str | None) -> tuple[Heading, ...]:
        """For a new case. One in a language that no model reads is refused, and any other can at least be read."""
        try:
            return suggested_in(self._analyse(document, model, False).analysis)
        except InputError as error:
            if isinstance(error, LanguageError) or not document.text.strip():
                raise
            return ()

    def models_for(self, text: str) -> list[str]:
        """The names of those that read its language."""
        language = language_of(text)
        models = self.registry.models.items()
        return [name for name, model in models if language is None or language in model.domain_check_.languages]

    def learned(self) -> dict[str, int]:
        """The number of the learned version that is in use, by the name of its base model."""
        return self.workspace.models.chosen() if self.workspace else {}

    def catalogue(self, text: str, answered: Sequence[str]) -> Catalogue:
        """The articles of the models that `answered`, then those of others in its language, then the statutes'."""
        names = [name for name in dict.fromkeys([*answered, *self.models_for(text)]) if name in self.registry.models]
        models = dict(zip(names, self._in_use(names), strict=True))

        def headings() -> Iterator[Heading]:
            for name, model in models.items():
                yield from (Heading(a.id, *answer.heading(a.id, a.title, [name])) for a in model.catalogue_)
            for article in self._statute():
                if ":" in article.id or any(model.coverage_.includes(article) for model in models.values()):
                    yield Heading(article.id, *answer.heading(article.id, wording.opening(article), names))

        return Catalogue(headings(), text)

    def _analyse(self, document: Document, model: str | None, is_whole: bool) -> Analysed:
        analyzer = Analyzer(self.registry.options_for(model), statute=self._statute() if is_whole else ())
        drafts, short_names = list[Draft](), dict[ArticleModel, str]()

        def route(draft: Draft, resources: Resources) -> None:
            STEPS["route"](draft, resources)
            names = list(map(self.registry.name_of, draft.models))
            draft.models = self._in_use(names)
            short_names.update(zip(draft.models, names, strict=True))
            drafts.append(draft)

        analyzer.steps["route"] = route
        analysis = (analyzer if is_whole else articles_only(analyzer))(document)
        [draft] = drafts
        # A model's own name is its path, which the page must not show.
        answered = tuple(short_names[own] for own in draft.models)
        analysis = _reworded(replace(analysis, model=answered[0], models=answered))
        # For a text outside the law, the nearest articles and cases would only mislead.
        if draft.is_outside:
            return Analysed(replace(analysis, untrained=()))
        return Analysed(analysis, draft.facts.text, draft.answers)

    def _in_use(self, names: Sequence[str]) -> list[ArticleModel]:
        learned, kept = self.learned(), self.workspace
        return [kept.models.load(learned[n]) if kept and n in learned else self.registry.models[n] for n in names]

    def _statute(self) -> list[Article]:
        return [
            *self.registry.options_for(None).statute,
            *(self.workspace.statutes.articles() if self.workspace else ()),
        ]


def suggested_in(analysis: Analysis) -> tuple[Heading, ...]:
    """Those that the facts speak for. A habitual article is accepted only by itself, and tells no cases apart."""
    groups = answer.groups(analysis)
    return tuple(Heading(a.id, *answer.heading(a.id, a.title, analysis.models)) for a in groups.core + groups.general)


def shown_in(analysis: Analysis) -> list[Heading]:
    titles = {a.id: wording.opening(a) if isinstance(a, Article) else a.title for a in answer.shown(analysis)}
    return [Heading(id_, *answer.heading(id_, title, analysis.models)) for id_, title in titles.items()]


def _reworded(analysis: Analysis) -> Analysis:
    warnings = tuple(map(for_the_page, analysis.warnings))
    notes = tuple(for_the_page(note) for note in analysis.notes if Notice.of(note).code != _NO_NEWS)
    notices = tuple(Notice(code=notice.code, message=for_the_page(notice.message)) for notice in analysis.notices)
    return replace(analysis, warnings=warnings, notes=notes, notices=notices)
