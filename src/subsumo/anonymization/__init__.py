"""Copies of documents that are safe to share, for a person to check."""

from subsumo.anonymization.anonymizer import Anonymizer, anonymize
from subsumo.anonymization.key import Key
from subsumo.records import Anonymized, Replacement

__all__ = ["Anonymized", "Anonymizer", "Key", "Replacement", "anonymize"]
