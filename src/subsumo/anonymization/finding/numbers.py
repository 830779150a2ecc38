"""Identity, phone, account and plate numbers, and e-mail addresses, in either language."""

import re
from collections.abc import Iterator

from subsumo.anonymization.identifiers import Identifier, Kind, matches
from subsumo.courts import mask_numbers

_LABEL_END = r"(?:号码?)?[为是系]?[:：]?\s?[“\"]?"
_ENGLISH_LABEL_END = r"(?:\s(?:no\.?|number|#))?(?:\sis|\swas|:)?\s"
_CODE = r"((?=[A-Z -]{0,8}\d)[A-Z\d]{1,20}(?:[ -]?[A-Z\d]{1,8}\b){0,5})(?<=[A-Z\d]{2}.{2})"
_PATTERNS = {
    Kind.EMAIL: r"(?<![A-Za-z\d._%+-])[A-Za-z\d._%+-]{1,64}[@＠][A-Za-z\d-]{1,63}(?:[.．][A-Za-z\d-]{1,63}){1,6}",
    Kind.ID_NUMBER: (
        r"(?<![\dA-Za-z])(?:\d{6}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dXx]|\d{3}-\d\d-\d{4}"
        r"|[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]\b"
        r"|[A-Z]{1,2}\d{6}[(（][\dA][)）])(?![\d元])"
        rf"|(?:身份证件?|身份|护照|[驾行]驶证|通行证|[社医]保卡?|军官证){_LABEL_END}([A-Za-z]{{0,2}}\d[\dXx*×]{{5,19}})"
        rf"|\b(?i:passport|identity(?: card)?|ID(?: card)?|licen[cs]e|insurance|security|NHS"
        rf"|personal){_ENGLISH_LABEL_END}{_CODE}"
    ),
    Kind.PHONE: (
        r"(?<![\dA-Za-z.,/])(?:(?:\+?86[ -]?)?1[3-9]\d(?:[ -]?\d{4}){2}|\(?0\d{2,4}\)?[ -]\d{3,4}[ -]?\d{3,4}"
        r"|(?:\+?1[ -])?(?:\(\d{3}\) ?|\d{3}[-.])\d{3}[-.]\d{4}|0\d(?:[ .]\d\d){4})(?!\d|[.,]\d|[万余]?元)"
    ),
    Kind.ACCOUNT: (
        rf"(?:微信|支付宝|QQ|qq|抖音|陌陌)(?:[账帐][号户]|号|ID){_LABEL_END}([A-Za-z\d][A-Za-z\d_-]{{4,29}})"
        rf"(?![\d.]*[万余]?元)"
        rf"|\b(?i:account|sort code|card){_ENGLISH_LABEL_END}(\d{{2,}}(?:[ -]\d{{2,}}){{0,5}})(?<=[\d -]{{6}})"
    ),
    Kind.PLATE: (
        r"[京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼] ?[A-Za-z][·•. -]?"
        r"(?=[A-Za-z×*]{0,5}\d)(?:[A-Za-z\d×*]{5,6}|[A-Za-z\d]{4}[挂学警港澳])(?![A-Za-z\d])"
        r"|\b[A-Z]{2}\d\d ?[A-Z]{3}\b"
        rf"|\b(?i:registration(?: plate| mark)?|plates?){_ENGLISH_LABEL_END}(?!\d{{4}}\b){_CODE}"
        rf"|(?:车牌|牌照|号牌){_LABEL_END}([A-Za-z\d]{{5,8}})"
    ),
}
_COMPILED = {kind: re.compile(pattern) for kind, pattern in _PATTERNS.items()}
_MASKED = re.compile(r"[+(（]?\0+(?:[-－— ()）*＊]{1,14}\0+)*")
_A_PHONE = re.compile(r"(?:电话|手机|(?i:tel|phone|mobile))[^\d]{0,10}\Z")


def numbers_in(text: str) -> Iterator[Identifier]:
    """The patterns here, and whatever else `mask_numbers` hides. A sum of money is never one."""
    for kind, pattern in _COMPILED.items():
        yield from (one._replace(identity=_digits(one.identity)) for one in matches(pattern, text, kind))
    if (masked := mask_numbers(text)) == text:
        return
    changed = "".join("\0" if new != old else old.replace("\0", " ") for old, new in zip(text, masked, strict=True))
    for found in _MASKED.finditer(changed):
        start, end = found.span()
        start += text[start] in "(（" and not re.search("[)）]", found[0])
        is_phone = text[start] in "+0(（" or _A_PHONE.search(text, max(start - 16, 0), start)
        yield Identifier(start, end, Kind.PHONE if is_phone else Kind.ACCOUNT, _digits(text[start:end]))


def _digits(number: str) -> str:
    """The same for a number whatever its grouping."""
    return number if "@" in number else re.sub(r"[ ()（）·•.-]", "", number)
