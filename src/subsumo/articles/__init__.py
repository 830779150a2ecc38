"""Which articles apply to a case: the models, which follow scikit-learn, and their scores."""

from subsumo.articles.dpam.variants import DPAM, DPM, SPAM, SPM
from subsumo.articles.joined import Joined
from subsumo.articles.metrics import Evaluation
from subsumo.articles.model import ArticleModel
from subsumo.articles.similar.index import Index

METHODS: dict[str, type[ArticleModel]] = {model.method: model for model in (Joined, DPAM, DPM, SPAM, SPM)}
DEFAULT_METHOD = Joined.method

__all__ = ["DEFAULT_METHOD", "DPAM", "DPM", "METHODS", "SPAM", "SPM", "ArticleModel", "Evaluation", "Index", "Joined"]
