"""Identity, phone and account numbers, hidden without moving any other character."""

import re

_NUMBER = re.compile(
    r"""
    (?<![\dA-Za-z.])
    (?: [A-Z]{2}\d{2}(?:[ ]?(?=[A-Z]{0,3}\d|[A-Z]{4}[ ]?\d)[A-Z\d]{4}){3,7}(?:[ ]?\d{1,3})?    # IBAN
      | \+\d{1,3}(?:[ -]?\(?\d\)?){7,12}                   # international phone
      | \d{4}(?:[ -]\d{4}){2,4}(?:[ -]\d{1,3})?            # card, in groups
      | \d{6}[ -]\d{8}[ -]\d{3}[\dXxＸ]                     # identity number, in groups
      | [1１][3-9３-９]\d[ -]\d{4}[ -]\d{4}                   # mobile, in groups
      | [(（]?[0０]\d{2,3}[-－—)） ]\d{7,8}                   # landline
      | \d{3,14}[*＊]{3,14}\d{2,6}[Xx]?                      # already masked in part
    ) (?!\d)
    | (?<![\d.,])\d{11,}+[XxＸ]?(?![.,]\d{1,2}(?!\d)|\s?[万余]?[美港欧]?元)   # any long number but a sum
    | (?P<label>(?:电话|手机|[账帐卡]号|[账帐]户|护照|证号|QQ|微信号)(?:号码?)?[为是:：]{0,2}[ ]?
        |(?i:\b(?:tel|phone|passport|account)(?:\s(?:no|number))?\.?:?[ ]))[A-Z]{0,2}\d{7,}+[XxＸ]?(?![元.]\d|元)
    """,
    re.VERBOSE,
)
_HIDDEN = re.compile(r"[\dA-Za-zＸ]")


def mask_numbers(text: str) -> str:
    """`text` with × for each character of such a number. Names and addresses stay."""

    def hide(found: re.Match[str]) -> str:
        label = found["label"] or ""
        return label + _HIDDEN.sub("×", found[0][len(label) :])

    return _NUMBER.sub(hide, text)
