"""Causes of action (案由), and where one starts when it follows a name."""

from functools import cache

from subsumo.courts.prc.lists.causes import official_causes
from subsumo.courts.prc.normalisation import squeeze

# Words of causes that courts write, and that the official list lacks or has dropped.
_UNOFFICIAL = (
    "拖欠|欠款|子女抚养权|抚养费|赡养费|协议|建房|挂靠|经营|农村|妨碍|承包费|工资款|货款|产品质量|侵犯|婚后|婚姻|追索"
    "|销售|其他|提供|合伙|彩礼|加工|债务|担保|居间合同|拆迁安置|相邻关系"
)
# Whole causes that it lacks or has dropped.
_FORMER = "欠款纠纷", "合伙纠纷", "债权纠纷", "债务纠纷", "借款纠纷", "网络购物合同纠纷", "电视购物合同纠纷"
_ORGANISATIONS = "公司", "银行", "委员会", "合作社", "中心", "企业", "合伙)"
_LONGEST = 30


def cause_start(text: str, floor: int, end: int) -> int:
    """Where the cause that ends at `end` starts, no earlier than `floor`.

    It is taken back word by word for as long as the words are those of causes, because courts reorder and combine
    the official ones: 生命权、健康权、身体权纠纷, 排除妨害、赔偿损失纠纷.
    """
    official, words = _causes()
    start = next((at for at in range(max(floor, end - _LONGEST), end) if text[at:end] in official), end)
    # 有限公司债权转让纠纷 is not about a company's claims.
    start += len("公司") * text.startswith("有限公司", max(start - 2, 0))
    while True:
        stop = start - text.endswith(("、", "及", "和", "暨"), floor, start)
        word = next((at for at in range(max(floor, stop - _LONGEST), stop - 1) if text[at:stop] in words), None)
        if word is None or text.endswith(_ORGANISATIONS, 0, stop):
            return start
        start = word


@cache
def _causes() -> tuple[frozenset[str], str]:
    """The Supreme People's Court's causes, and a text in which every word of one is found."""
    official = [*map(squeeze, official_causes()), *_FORMER]
    return frozenset(official), "|".join([*official, _UNOFFICIAL]).replace("、", "|")
