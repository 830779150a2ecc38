"""How a PRC case ended, by the words of its ruling."""

import re
from collections.abc import Sequence

from subsumo.courts.found import Fields, Found
from subsumo.courts.prc.excerpt import Excerpt
from subsumo.courts.prc.rulings.operative import items
from subsumo.records.extractions import Outcome

_WITHDRAWS = r"准[许予][^。;]{0,120}?撤[回诉][^,。;]{0,4}|按[^。;]{0,60}?撤[回诉][^。;]{0,6}处理"
# The first that matches decides.
_ON_REVIEW = {
    Outcome.REMITTED: re.compile(r"发回[^。;]{0,50}?(?:重审|重新审[判理])|指令[^。;]{0,40}?(?:审理|受理|再审)"),
    Outcome.VARIED: re.compile(r"撤[销消]|变更|改判"),
    Outcome.WITHDRAWN: re.compile(_WITHDRAWS),
    Outcome.AFFIRMED: re.compile(
        r"维持原[判裁]定?|维持|驳回[^。;]{0,60}?(?:上诉|抗诉|再审申请|申诉)|(?<!不)(?<!不予)核准"
    ),
}
_ORDERS = {
    Outcome.WITHDRAWN: re.compile(_WITHDRAWS),
    Outcome.INADMISSIBLE: re.compile(r"不予受理|不予立案|驳回[^。;]{0,200}?(?:[起自]诉|申请|诉讼(?!请求))"),
    Outcome.DISMISSED: re.compile(r"驳回[^。;]{0,200}?请求"),
}
_REFUSES = re.compile(
    r"(?:驳回|不准[许予]?|不予(?:准许|支持))[^。;]*|[^。;,]{0,80},?(?:本院)?(?:不予(?:准许|支持)|予以驳回)"
)
_THE_REST = re.compile(r"其[他它余]|超[出过]|过高|多余|部分")
_COUNTERCLAIM = re.compile(r"反诉(?:请求|原告)|的反诉")
_COUNTER_DEFENDANT = re.compile(r"驳回(?:本诉)?原告")
_REASONED_REFUSAL = re.compile(r"(?<!人民法院)(?:不予|不能|难以|无法)(?:全部)?支持|部分(?:予以)?支持")
_A_CLAIM = re.compile(r"原告[^,]{0,30}?(?:主张|要求|请求|诉请|诉求)|诉讼请求|诉请|(?:超[出过]|过高)的?部分")
_A_DEFENCE = re.compile(r"抗辩|辩[称解]|答辩|反诉|(?:\A|[,于对故])被告[^,]{0,30}?(?:主张|要求|提出|认为)|不予支持[的”]")
_BOILERPLATE = re.compile(
    r"(?:如|若)[^。;]{0,60}?[未不]按.*|(?<![请支])(?:(?!请求|支持)[^。;]){0,16}(?:受理费|诉讼费).*"
)
_SUBSTANCE = re.compile(r"[^、。;:, \\n一二三四五六七八九十\d.][^。;]{3,}")


def on_review(ruling: Excerpt, defendants: Sequence[Fields]) -> Found | None:
    """The outcome of an appeal or a retrial. A court that only sentences anew has varied the judgment."""
    verdict = of_trial(defendants)
    return _first(ruling, _ON_REVIEW) or (verdict and verdict._replace(value=Outcome.VARIED))


def of_trial(defendants: Sequence[Fields]) -> Found | None:
    """A conviction if anyone is convicted, and an acquittal if all are acquitted."""
    verdicts: list[Found] = [own for one in defendants for own in (*one["charges"], one["penalty"]) if own]
    if guilty := next((verdict for verdict in verdicts if verdict.value != "无罪"), None):
        return guilty._replace(value=Outcome.CONVICTED)
    return verdicts[0]._replace(value=Outcome.ACQUITTED) if verdicts else None


def of_order(ruling: Excerpt) -> Found | None:
    """The outcome of an order (裁定) at first instance, which never grants the claim."""
    opening = _SUBSTANCE.search(ruling.text)
    if opening and re.search("管辖|移送", opening[0]):
        return ruling.found(Outcome.PROCEDURAL, *opening.span())
    return _first(ruling, _ORDERS) or (opening and ruling.found(Outcome.PROCEDURAL, *opening.span()))


def of_claim(ruling: Excerpt, reasoning: Excerpt) -> Found | None:
    """Whether a judgment grants all that the claimant asked, some or none. A counterclaim's fate does not count."""
    stretches, has_counterclaim = items(ruling), "反诉" in ruling.text
    ruling = ruling.without(ruling.brackets())
    spans = [found.span() for item in stretches if (found := _BOILERPLATE.search(ruling.text, *item))]
    ruling = ruling.without(spans)
    refusals = list(_REFUSES.finditer(ruling.text))
    granted = _SUBSTANCE.search(ruling.without([refusal.span() for refusal in refusals]).text)
    refusals = [
        own
        for own in refusals
        if _COUNTER_DEFENDANT.match(own[0]) or not (_COUNTERCLAIM.search(own[0]) or own[0].startswith("驳回被告"))
    ]
    if not refusals:
        # Some courts refuse part of a claim in their reasons, and leave "dismisses the rest" unsaid.
        if granted and (refused := next(filter(_refuses_a_claim, _REASONED_REFUSAL.finditer(reasoning.text)), None)):
            return reasoning.found(Outcome.PARTLY_UPHELD, *refused.span())
        return granted and ruling.found(Outcome.UPHELD, *granted.span())
    rest = next((refusal for refusal in refusals if _THE_REST.search(refusal[0])), None)
    # What is granted beside a refusal of the whole claim is the counterclaim.
    is_whole = (has_counterclaim or "全部" in refusals[0][0]) and not re.search(
        "对(?!(?:本诉)?原告)|要求|关于", refusals[0][0]
    )
    is_total = not granted or (not rest and is_whole)
    return ruling.found(Outcome.DISMISSED if is_total else Outcome.PARTLY_UPHELD, *(rest or refusals[0]).span())


def _refuses_a_claim(refusal: re.Match[str]) -> bool:
    before = refusal.string[max(refusal.start() - 200, 0) : refusal.end()]
    sentence = re.split("[。;]", before)[-1]
    return bool(_A_CLAIM.search(sentence)) and not _A_DEFENCE.search(sentence)


def _first(ruling: Excerpt, patterns: dict[Outcome, re.Pattern[str]]) -> Found | None:
    matches = ((outcome, pattern.search(ruling.text)) for outcome, pattern in patterns.items())
    return next((ruling.found(outcome, *match.span()) for outcome, match in matches if match), None)
