"""All the fields of a PRC judgment, from its one outline."""

from subsumo.courts.found import Fields, Found
from subsumo.courts.prc.citations import mentions
from subsumo.courts.prc.judgments import legal_basis
from subsumo.courts.prc.metadata import read_instance, read_metadata
from subsumo.courts.prc.parties import read_parties
from subsumo.courts.prc.rulings import read_ruling
from subsumo.courts.prc.sections import Outline
from subsumo.text.language import language_of


def read_fields(original: str) -> Fields | None:
    """None if the text is not a whole PRC judgment."""
    if not (outline := _outline(original)):
        return None
    document, details, sign = outline.document, read_metadata(outline), outline.case_type_sign
    if number := details["number"]:
        details["number"] = number._replace(value="".join(original[number.start : number.end].split()))
    basis = legal_basis(outline, mentions(document.text))
    return {
        "case_type": sign and Found(outline.case_type, *document.span(*sign.span())),
        **details,
        "articles": [Found(cited.article, *document.span(cited.start, cited.end)) for cited in basis],
        **_decision(outline),
    }


def read_decision(original: str) -> Fields | None:
    """Of those fields, only who stood before the court and what it decided."""
    return _decision(outline) if (outline := _outline(original)) else None


def _outline(original: str) -> Outline | None:
    return Outline.of(original) if language_of(original) == "zh" else None


def _decision(outline: Outline) -> Fields:
    (parties, cause), instance = read_parties(outline), read_instance(outline)
    accused = [party.name for party in parties if party.stands_trial] if outline.case_type == "criminal" else []
    is_review = instance is not None and instance.value != "first"
    ruling = read_ruling(outline, [party.name for party in parties], accused, is_review=is_review)
    charges = (charge for defendant in ruling.get("defendants", ()) for charge in defendant.get("charges", ()))
    return {
        "instance": instance,
        "cause": next(charges, cause),
        "parties": [{"name": party.name, "role": party.role} for party in parties],
        **ruling,
    }
