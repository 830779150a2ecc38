"""Look-alikes, full-width forms and traditional script read as plain text does. The texts are invented."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from opencc import OpenCC
from support.invented_judgments import appeal, criminal

from subsumo.courts import belongs, find_citations, is_boilerplate, mask_numbers, read_judgment
from subsumo.courts.prc.normalisation import Squeezed, squeeze
from subsumo.courts.prc.statutes import read_statute
from subsumo.text.normalisation import normalised

LOOK_ALIKES = str.maketrans("人民二十一月车长门日", "⼈⺠⼆⼗⼀⽉⻋⻓⻔⽇")
FULL_WIDTH = str.maketrans("0123456789X", "０１２３４５６７８９Ｘ")
SCRIPTS = {
    "look-alikes": lambda text: text.translate(LOOK_ALIKES),
    "full-width": lambda text: text.translate(FULL_WIDTH),
    "Taiwan": OpenCC("s2tw").convert,
    "Hong Kong": OpenCC("s2hk").convert,
    "all at once": lambda text: OpenCC("s2t").convert(text).translate(LOOK_ALIKES | FULL_WIDTH),
}
each_script = pytest.mark.parametrize("written", SCRIPTS.values(), ids=SCRIPTS)


@each_script
@pytest.mark.parametrize("text", [criminal(), appeal()], ids=["criminal", "appeal"])
def test_a_judgment(written, text):
    plain, other = read_judgment(text), read_judgment(written(text))
    for name in ("articles", "sections", "fact_spans", "number", "date", "case_type", "skip"):
        assert getattr(other, name) == getattr(plain, name), name
    assert other.facts == written(plain.facts)


@each_script
def test_citations_point_into_the_input(written):
    text = written("依照《中华人民共和国民法典》第六百七十五条第二款及刑法133条之一")
    found = [(c.article, c.paragraph, text[c.start : c.end]) for c in find_citations(text)]
    assert found == [("民法典:675", 2, written("第六百七十五条第二款")), ("133之一", None, written("133条之一"))]


@each_script
def test_a_statute_keeps_its_own_characters(written):
    text = "某市车棚管理条例\n第一章　总则\n第一条【车门】车门每日关闭。\n第二节　罚则\n第12条　任何人不得占用。"
    assert [(a.id, a.title, a.text) for a in read_statute(written(text), "")] == [
        ("某市车棚管理条例:1", written("车门"), written("车门每日关闭。")),
        ("某市车棚管理条例:12", "", written("任何人不得占用。")),
    ]


@each_script
def test_masking_boilerplate_and_laws(written):
    text = "电话：8765432，账号12345678，证号11010119900101123X，人民币13000000000，共13000000000余万元"
    masked = "电话：×××××××，账号××××××××，证号××××××××××××××××××，人民币13000000000，共13000000000余万元"
    assert mask_numbers(written(text)) == written(masked)
    assert is_boilerplate(written("本院依法公开开庭，现已审理终结。"))
    assert belongs("劳动合同法:10", written("中华人民共和国劳动合同法"))


@pytest.mark.parametrize(
    ("text", "is_sum"),
    [
        ("流水合计13000000000元", True),
        ("金额为13000000000", True),
        ("¥13000000000", True),
        ("13000000000.00", True),
        ("13000000000日元", True),
        ("账户13000000000元", True),
        ("TRL 13000000000", True),
        ("13000000000 Turkish liras", True),
        ("拨打13000000000联系", False),
        ("甲某,13000000000,乙某", False),
        ("汇入13000000000人民币5000元", False),
    ],
)
def test_a_sum_of_eleven_digits_is_kept(text, is_sum):
    assert mask_numbers(text) == (text if is_sum else text.replace("13000000000", "×" * 11))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("判決後⼈⺠２Ａ（），﹙ \n\u200b*𠮷豈a"))
def test_each_squeezed_character_is_the_inputs_at_its_offset(text):
    document, plain = Squeezed(text), normalised(text)
    offsets = [document.offset(position) for position in range(len(document.text))]
    assert offsets == [offset for offset, character in enumerate(text) if squeeze(character)]
    assert all(a == plain[offset] or a in "()," for a, offset in zip(document.text, offsets, strict=True))
