"""A judgment of any jurisdiction as the record of its fields."""

from subsumo.courts.echr import fields as echr
from subsumo.courts.found import extraction_from
from subsumo.courts.prc import fields as prc
from subsumo.records.extractions import Extraction


def read_fields(text: str) -> Extraction | None:
    """The fields, or None if `text` is not a whole judgment."""
    fields = prc.read_fields(text) or echr.read_fields(text)
    return extraction_from(fields, text) if fields else None
