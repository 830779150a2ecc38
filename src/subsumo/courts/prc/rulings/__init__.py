"""What a PRC court decided: the outcome, each defendant's sentence, and the sums that it orders."""

import re
from collections.abc import Sequence

from subsumo.courts.found import Fields, Found
from subsumo.courts.prc.excerpt import Excerpt
from subsumo.courts.prc.normalisation import squeeze
from subsumo.courts.prc.rulings import outcomes
from subsumo.courts.prc.rulings.awards import read_awards
from subsumo.courts.prc.rulings.operative import in_force, operative_part
from subsumo.courts.prc.rulings.sentences import read_sentences
from subsumo.courts.prc.sections import Outline
from subsumo.records.extractions import Outcome

_AGREEMENT = re.compile(r"达成(?:了)?(?:如下|以下)(?:调解)?协议|达成(?:调解)?协议如下|协议(?:内容)?如下")
_END_OF_AGREEMENT = re.compile(r"(?:上述|以上)协议|本(?:调解)?(?:协议|调解书)|双方当事人一致同意|审判[长员]|\Z")
_SHORT_NAME = re.compile(r"(?:简称|下称)为?[:,]?[“\"]?([^“”\"()、,]{2,20})")
_REVIEWS = re.compile(r"维持|驳回[^。;]{0,30}[上抗]诉|发回")


def read_ruling(outline: Outline, parties: Sequence[Found], accused: Sequence[Found], *, is_review: bool) -> Fields:
    """The fields "outcome", "defendants", "awards" and "fees". `accused` are those of the `parties` who stand trial."""
    document = outline.document
    names = [*(squeeze(name.value) for name in parties), *_SHORT_NAME.findall(document.text, 0, outline.reasoning)]
    if outline.kind == "调解" and (agreed := _AGREEMENT.search(document.text)):
        end = _END_OF_AGREEMENT.search(document.text, agreed.end())
        awards, fees = read_awards(Excerpt.of(document, agreed.end(), end.start() if end else 0), names)
        return {"outcome": Found(Outcome.SETTLED, *document.span(*agreed.span())), "awards": awards, "fees": fees}
    if not (whole := operative_part(outline)):
        return {"defendants": [{"name": name} for name in accused], "unread": ["outcome"]}
    is_review = is_review or bool(_REVIEWS.search(whole.text, 0, 40))
    is_criminal = outline.case_type == "criminal"
    ruling = in_force(whole, is_review=is_review) if is_review or is_criminal else whole
    defendants = read_sentences(ruling, accused, is_review=is_review) if is_criminal else []
    # A retrial of a civil case may simply decide the claim again.
    if is_review and ((reviewed := outcomes.on_review(whole, defendants)) or is_criminal):
        outcome = reviewed
    elif outline.formula and "裁定" in outline.formula[0] and not defendants:
        outcome = outcomes.of_order(ruling)
    elif is_criminal and (defendants or re.search("(?<!侵)犯", ruling.text)):
        outcome = outcomes.of_trial(defendants)
    else:
        outcome = outcomes.of_claim(ruling, Excerpt.of(document, outline.reasoning, ruling.start))
    unread = [] if outcome else ["outcome"]
    # A higher court need not restate a sentence that it leaves alone. The first court's is not taken in its place.
    if (is_review and len(defendants) < len(accused)) or not defendants:
        sentenced = {squeeze(defendant["name"].value) for defendant in defendants}
        defendants += [{"name": name} for name in accused if squeeze(name.value) not in sentenced]
    elif len(defendants) < len(accused):
        unread.append("defendants")
    awards, fees = read_awards(ruling, names)
    return {"outcome": outcome, "defendants": defendants, "awards": awards, "fees": fees, "unread": unread}
