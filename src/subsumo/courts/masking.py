"""Identity, phone and account numbers, hidden without moving any other character."""

import re

from subsumo.text.normalisation import normalised

_NUMBER = re.compile(
    r"""
    (?=[\dA-Z+(（电手账帐卡护证微tpa])(?:                      # how any of these starts, which is quick to rule out
    (?<![\dA-Za-z.])
    (?: [A-Z]{2}\d{2}(?:[ ]?(?=[A-Z]{0,3}\d|[A-Z]{4}[ ]?\d)[A-Z\d]{4}){3,7}(?:[ ]?\d{1,3})?    # IBAN
      | \+\d{1,3}(?:[ -]?\(?\d\)?){7,12}                   # international phone
      | \d{4}(?:[ -]\d{4}){2,4}(?:[ -]\d{1,3})?            # card, in groups
      | \d{6}[ -]\d{8}[ -]\d{3}[\dXx]                      # identity number, in groups
      | 1[3-9]\d[ -]\d{4}[ -]\d{4}                         # mobile, in groups
      | [(（]?0\d{2,3}[-－—)） ]\d{7,8}                      # landline
      | \d{3,14}[*＊]{3,14}\d{2,6}[Xx]?                      # already masked in part
    ) (?!\d)
    | (?<!\d)(?<!\d\.)(?P<long>\d{11,}+)[Xx]?
    | (?P<label>(?:电话|手机|[账帐卡]号|[账帐]户|护照|证号|QQ|微信号)(?:号码?)?[为是:：]{0,2}[ ]?
        |(?i:\b(?:tel|phone|passport|account)(?:\s(?:no|number))?\.?:?[ ]))[A-Z]{0,2}\d{7,}+[Xx]?(?![元.]\d|[万余]?元)
    )""",
    re.VERBOSE,
)
_HIDDEN = re.compile(r"[\dA-Za-zＡ-Ｚａ-ｚ]")

_CURRENCY = r"RMB|CNY|USD|EUR|GBP|HKD|RUB|RUR|TRL|TRY|ITL|ROL|UAH|[¥￥$€£]|人民币|[港台]币|[美港欧日韩]元|美金|英镑"
_BEFORE_A_SUM = re.compile(rf"(?:{_CURRENCY}|金额)[为是约:：]{{0,2}}\s?\Z")
_AFTER_A_SUM = re.compile(
    rf"[.,．]\d{{1,2}}(?![\d年月日])|\s?[万亿余多]{{0,2}}(?:[元圆]|(?:{_CURRENCY})(?!\s?\d))"
    r"|\s(?:[A-Z][A-Za-z]{1,12}\s)?(?:yuan|euros|dollars|pounds|ro?ubles|lir[ae]s?|lei)\b"
)
_LONGEST_CURRENCY = 8


def mask_numbers(text: str) -> str:
    """Hide identity, phone and account numbers. Sums, names and addresses stay.

    Args:
        text: In Chinese of either script, or in English.

    Returns:
        The text with × for each character of such a number.

    Example:
        >>> mask_numbers("電話13000000000，流水13000000000元")
        '電話×××××××××××，流水13000000000元'
    """
    pieces, done = [], 0
    for found in _NUMBER.finditer(normalised(text)):
        if not _is_a_sum(found):
            start = found.start() + len(found["label"] or "")
            pieces += [text[done:start], _HIDDEN.sub("×", text[start : found.end()])]
            done = found.end()
    return "".join(pieces) + text[done:]


def _is_a_sum(found: re.Match[str]) -> bool:
    text, (start, end) = found.string, found.span()
    before = max(start - _LONGEST_CURRENCY, 0)
    return bool(found["long"] and (_BEFORE_A_SUM.search(text, before, start) or _AFTER_A_SUM.match(text, end)))
