"""One case from end to end."""

from dataclasses import replace
from typing import Any

from subsumo._core import blas
from subsumo.articles import ArticleModel
from subsumo.messages import Message
from subsumo.pipeline.draft import Draft
from subsumo.pipeline.options import AnalysisOptions, takes_options
from subsumo.pipeline.resources import Resources
from subsumo.pipeline.steps import STEPS
from subsumo.records import Analysis, Document, RowId
from subsumo.registry.loading import Name


class Analyzer:
    """Analyses many cases with the same options, and loads what they name once.

    Args:
        model: An article model, its folder or a bundled name; or a whole `AnalysisOptions`.
        **options: Any other field of `AnalysisOptions`.

    Attributes:
        options: The `AnalysisOptions`.
        steps: The named steps that each case goes through, in order.

    Example:
        >>> analyzer = Analyzer("echr")
        >>> analyzer(Document(id=1, text="The guards beat the applicant in his cell, and he was injured.")).model
        'echr'
    """

    @takes_options
    def __init__(self, model: AnalysisOptions | ArticleModel | Name | None = None, **options: Any) -> None:
        self.options = replace(model if isinstance(model, AnalysisOptions) else AnalysisOptions(model=model), **options)
        self.steps = {name: step for name, step in STEPS.items() if name not in self.options.skip}
        self._resources = Resources(self.options)

    @blas.on_one_thread
    def __call__(self, document: Document | str) -> Analysis:
        """The analysis of one document. Raises `NoTextError` or `LanguageError` where any answer would be a guess."""
        if not isinstance(document, Document):
            document = Document(id="", text=document)
        draft = Draft(Analysis(id=document.id, text=document.text))
        for step in self.steps.values():
            step(draft, self._resources)
        if self.options.skip:  # Or an empty field would read as a finding that there is nothing.
            draft.note(Message("steps_skipped", steps=", ".join(self.options.skip)))
        return draft.analysis


@takes_options
def analyze(text: str, model: ArticleModel | Name | None = None, *, id: RowId = "", **options: Any) -> Analysis:
    """Say which articles apply to a case and why, what it cites and mentions, and which cases are like it.

    Args:
        text: A case's facts in anyone's words, or a whole judgment, of which the model reads the facts alone.
        model: An article model, its folder or a bundled name. By default the text chooses a bundled one.
        id: The analysis's id.
        **options: Any other field of `AnalysisOptions`.

    Returns:
        The analysis. Its `to_dict` gives the row of `subsumo analyze --format json`.

    Example:
        >>> subsumo.analyze("被告人甲某撬开门锁，窃取现金3000元。").articles[0].title
        '盗窃罪'
    """
    return Analyzer(model, **options)(Document(id=id, text=text))
