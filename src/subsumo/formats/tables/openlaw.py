"""The OpenLaw export, which spreads a judgment over many columns."""

import re
from collections.abc import Collection, Mapping

_SECTIONS = ("头部", "当事人", "庭审程序说明", "庭审过程", "法院意见", "判决结果", "庭后告知", "结尾", "附录")
_DETAILS = {"id": "案号", "title": "标题", "number": "案号", "court": "法院", "date": "判决日期"}
# It writes 、 between lines, and so also after their closing punctuation.
_LINE_BREAK = re.compile(r"(?<=[。:：;；!！?？])、|(?<=。[”）)])、")


def is_export(names: Collection[str]) -> bool:
    return {"庭审过程", "法院意见", "判决结果"} <= set(names)


def judgment(values: Mapping[str, str]) -> dict[str, str]:
    """The judgment whole again. A section too long for one cell goes on in 庭审过程2, 庭审过程3 and so on."""
    sections = dict.fromkeys(_SECTIONS, "")
    for name, cell in values.items():
        if (section := name.rstrip("0123456789")) in sections:
            sections[section] += cell
    for section in ("头部", "结尾"):
        sections[section] = sections[section].replace("、", "\n")
    text = _LINE_BREAK.sub("\n", "\n".join(filter(None, sections.values())))
    return {"text": text} | {field: values.get(name, "") for field, name in _DETAILS.items()}
