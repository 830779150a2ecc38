"""Judgments to their fields: who stood before which court, and what it decided."""

from subsumo.extraction.extractor import Extractor, extract
from subsumo.records.extractions import Award, Defendant, Extraction, Party

__all__ = ["Award", "Defendant", "Extraction", "Extractor", "Party", "extract"]
