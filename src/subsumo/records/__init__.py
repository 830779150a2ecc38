"""The rows that Subsumo reads and writes. `docs/formats.md` shows each as JSON."""

from subsumo.records.analyses import Accused, Analysis, Applied, Cause, Charge, Count, Finding, Match, Precedent
from subsumo.records.anonymized import Anonymized, Replacement
from subsumo.records.base import Passage, Record, RowId
from subsumo.records.documents import Article, Case, DecidedCase, Document, Texts, texts_of
from subsumo.records.entities import Annotated, Mention, PersonMention
from subsumo.records.judgments import Citation, Judgment, Section
from subsumo.records.notices import Notice
from subsumo.records.predictions import Evidence, Prediction, Suggestion
from subsumo.records.values import Value

__all__ = [
    "Accused",
    "Analysis",
    "Annotated",
    "Anonymized",
    "Applied",
    "Article",
    "Case",
    "Cause",
    "Charge",
    "Citation",
    "Count",
    "DecidedCase",
    "Document",
    "Evidence",
    "Finding",
    "Judgment",
    "Match",
    "Mention",
    "Notice",
    "Passage",
    "PersonMention",
    "Precedent",
    "Prediction",
    "Record",
    "Replacement",
    "RowId",
    "Section",
    "Suggestion",
    "Texts",
    "Value",
    "texts_of",
]
