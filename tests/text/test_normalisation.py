"""Look-alikes, full-width forms, traditional script and denied elements. The sentences are invented."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from subsumo.text.negation import without_denials
from subsumo.text.normalisation import normalised

CHINESE = st.text(st.characters(min_codepoint=0x2E80, max_codepoint=0xFFEF) | st.sampled_from("没有暴力後 a1，"))


@pytest.mark.parametrize(
    ("text", "expected", "why"),
    [
        ("被告⼈⼊⼾盗窃", "被告人入户盗窃", "Kangxi radicals"),
        ("⼈⺠法院审判⻓", "人民法院审判长", "radicals that NFKC leaves"),
        ("被告人竊取財物後逃離現場", "被告人窃取财物后逃离现场", "traditional script, where 後 is of both"),
        ("著作权人在乾县起诉", "著作权人在乾县起诉", "simplified text that a converter would change"),
        ("第２６４条，Ａ座", "第264条，A座", "full-width digits and letters, but not punctuation"),
        ("The applicant’s café", "The applicant’s café", "another script"),
    ],
)
def test_normal_forms(text, expected, why):
    assert normalised(text) == expected, why


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("他没有使用暴力，趁人不备拿走手机", "他，趁人不备拿走手机"),
        ("并未对被害人实施殴打或者威胁", ""),
        ("没喝酒，也没有逃逸", "，也"),
        ("没有许可证就出售卷烟", "没有许可证就出售卷烟"),
        ("未支付工资后潜逃", "未支付工资后潜逃"),
        ("盗窃未遂后持刀威胁", "盗窃未遂后持刀威胁"),
        ("强迫未成年人偷东西", "强迫未成年人偷东西"),
        ("这是不是抢劫？有没有构成诈骗？", "这是不是抢劫？有没有构成诈骗？"),
        ("没想到被骗了", "没想到被骗了"),
    ],
)
def test_only_a_denied_element_is_blanked(text, left):
    assert without_denials(text).replace(" ", "") == left


@settings(derandomize=True, max_examples=200, deadline=None)
@given(CHINESE | st.text())
def test_offsets_stay(text):
    plain = without_denials(normalised(text))
    assert len(plain) == len(text)
    assert all(after == before for before, after in zip(text, plain, strict=True) if before.isascii())
