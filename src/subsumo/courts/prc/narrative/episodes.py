"""The episodes of a criminal narrative: each new occasion or new defendant may be another offence."""

import re
from collections.abc import Sequence

from subsumo.courts.prc.narrative.accused import accused_in
from subsumo.text import sentences
from subsumo.text.normalisation import normalised

_ANOTHER_OCCASION = re.compile(
    r"\s*(?:[(（]?[一二三四五六七八九十\d]{1,2}[)）、.．]|另[外查]?|此外|其后|后来|同[年月]|次[年月]|\d{4}年)"
    r"|[^,，]{0,12}[,，]?[^,，]{0,8}[又还][^没未是]"
)
_EARLIER_OFFENCE = re.compile("曾因|前科|被判|判处|释放|行政[拘处]|强制隔离")


def episodes(facts: str, accused: Sequence[str] | None = None) -> list[str]:
    """The facts in parts, without the sentences about earlier convictions. `accused` saves finding those again.

    Example:
        >>> episodes("被告人甲某窃得现金。现金已追回。同年5月，甲某又醉酒驾车。")
        ['被告人甲某窃得现金。现金已追回。', '同年5月，甲某又醉酒驾车。']
    """
    text = normalised(facts)
    written = accused_in(facts) if accused is None else accused
    names = [text[facts.index(name) :][: len(name)] for name in written]
    parts, present = list[str](), set[str]()
    for _, _, sentence in sentences(text):
        if _EARLIER_OFFENCE.search(sentence):
            continue
        named = {name for name in names if name in sentence[:20]}
        if not parts or _ANOTHER_OCCASION.match(sentence) or (named and named.isdisjoint(present)):
            parts.append("")
            present = set()
        parts[-1] += sentence
        present |= {name for name in names if name in sentence}
    return parts
