"""The rows that Subsumo reads and writes. `docs/formats.md` shows each as JSON."""

from subsumo.records.analyses import Analysis, Applied, Finding, Match, Precedent
from subsumo.records.base import Passage, Record, RowId
from subsumo.records.documents import Article, Case, DecidedCase, Document, Texts, texts_of
from subsumo.records.entities import Annotated, Mention
from subsumo.records.judgments import Citation, Judgment, Section
from subsumo.records.notices import Notice
from subsumo.records.predictions import Evidence, Prediction, Suggestion

__all__ = [
    "Analysis",
    "Annotated",
    "Applied",
    "Article",
    "Case",
    "Citation",
    "DecidedCase",
    "Document",
    "Evidence",
    "Finding",
    "Judgment",
    "Match",
    "Mention",
    "Notice",
    "Passage",
    "Precedent",
    "Prediction",
    "Record",
    "RowId",
    "Section",
    "Suggestion",
    "Texts",
    "texts_of",
]
