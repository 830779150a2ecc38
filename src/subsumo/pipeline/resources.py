"""The models, indexes and statutes that the options name, loaded once for all the cases."""

from collections.abc import Sequence
from os import PathLike

from subsumo.articles import ArticleModel
from subsumo.errors import OptionError
from subsumo.messages import Message
from subsumo.pipeline.options import AnalysisOptions
from subsumo.precedents.index import Index
from subsumo.records import Article
from subsumo.registry.loading import load_article_model, load_tagger


class Resources:
    """Making them refuses a bad option before any case is read. `model` and `tagger` are None if not named."""

    def __init__(self, options: AnalysisOptions) -> None:
        self.options = options
        self.model = None if options.model is None else load_article_model(options.model)
        self.tagger = None if options.tagger is None else load_tagger(options.tagger)
        given = options.precedents
        named = [given] if isinstance(given, Index | str | PathLike) else given or ()
        self.indexes = [index if isinstance(index, Index) else Index(index) for index in named]
        self._statute = tuple(options.statute)
        self._by_id: dict[str, list[Article]] = {}
        for article in self._statute:
            self._by_id.setdefault(article.id, []).append(article)
        self._of_laws: dict[object, tuple[Article, ...]] = {}
        if self.model:
            self.at_operating_point(self.model)
        for index in self.indexes:
            index.check()

    @property
    def has_statute(self) -> bool:
        return bool(self._statute)

    def at_operating_point(self, model: ArticleModel) -> ArticleModel:
        """The model with the thresholds that the options ask for."""
        try:
            return model.aiming(precision=self.options.precision, recall=self.options.recall)
        except OptionError as error:
            if self.model:
                raise
            # The router chose the model, so the user cannot know which one it is.
            raise OptionError(Message("option_of_routed_model", model=model.name_, error=error)) from error

    def statute_of(self, model: ArticleModel) -> Sequence[Article]:
        """The given articles that are of the model's laws, in their order."""
        if (coverage := model.coverage_) not in self._of_laws:
            own = {article.id: article for article in self._statute if coverage.includes(article)}
            self._of_laws[coverage] = tuple(own.values())
        return self._of_laws[coverage]

    def published(self, id_: str, model: ArticleModel) -> Article:
        """An article's wording, if it was given. A bare id means the model's own law, and never another's."""
        own = (article for article in self._by_id.get(id_, ())[::-1] if ":" in id_ or model.coverage_.includes(article))
        return next(own, Article(id=id_))
