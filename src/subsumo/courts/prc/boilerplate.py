"""The set sentences of a PRC judgment: lists of the evidence, the parties' particulars and the course of the trial."""

import re

from subsumo.text.normalisation import normalised

_BOILERPLATE = re.compile(
    r"(?:上述|以上|前述)(?:犯罪|案件)?(?:事实|证据)(?![。；;])"
    r"|等?证据(?:在卷|在案|予以|加以|所)?(?:证实|证明|佐证|为证)|足以认定|(?:提供|提交|出示|宣读)了?[^。]{0,8}(?:如下|以下|下列|相应|相关)证据"
    r"|(?:并|且)有[^。]{0,20}(?:陈述|证言|笔录)|经(?:庭审|当庭|法庭)(?:举证|质证)|(?:公开|不公开)开庭|(?:简易|普通|速裁)程序|审理终结|到庭参加|出庭支持公诉"
    r"|提请(?:本院|法院)?依法(?:判处|惩处)|[，,][男女][，,]"
)
_NOT_LATIN = re.compile("[^\x00-\u2e7f]")  # Far quicker to rule out in an English sentence than the above.


def is_boilerplate(sentence: str) -> bool:
    return not sentence.isascii() and bool(_NOT_LATIN.search(sentence) and _BOILERPLATE.search(normalised(sentence)))
