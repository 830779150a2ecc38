"""What holds of the fields of any judgment. Every judgment here is invented."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from statistics import median

import cn2an
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.invented_judgments import appeal, criminal, strasbourg

import subsumo
from subsumo.courts.prc.rulings.quantities import value_of
from subsumo.errors import InputError
from subsumo.report.collection.page import Spread

SENTENCE = "判处有期徒刑六个月。"
WORDS = (
    "被告人 上诉人 原告 甲某 犯 盗窃罪 判处 有期徒刑 拘役 缓刑 罚金 一 二、 十 万 零 点 1 , . 年 个月 元 ， "
    "。 ； （ ） 撤销 维持 即 决定执行 赔偿 合计 扣除 还应 其中 没收 财产 发还 "
    "并处 人民币 受理费 减半 驳回 无罪 与 纠纷一案 * ² ٣"
)
ENGLISH_WORDS = "Holds|to pay|EUR|1,000|1|.|;|(a)|(|)|francs|costs|less|no|violation of|Article 3|million|:"
chinese = st.lists(st.sampled_from(WORDS.split()), max_size=25).map("".join)
english = st.lists(st.sampled_from(ENGLISH_WORDS.split("|")), max_size=25).map(" ".join)


@given(st.integers(1, 10**11), st.sampled_from(["low", "up"]))
def test_a_numeral_is_read_back(number, style):
    assert value_of(cn2an.an2cn(number, style)) == value_of(f"{number:,}") == number


@given(st.integers(1, 20), st.integers(1, 11), st.integers(1, 10**7), st.sampled_from([str, cn2an.an2cn]))
def test_a_sentence_is_read_back_with_its_place(years, months, fine, write):
    term, sum_ = f"{write(years)}年{write(months)}个月", f"{write(fine)}元"
    found = subsumo.extract(criminal().replace(SENTENCE, f"判处有期徒刑{term}，并处罚金{sum_}。"))
    assert (found.defendants[0].months, found.defendants[0].fine) == (12 * years + months, fine)
    assert (found.spans["defendants.0.months"].text, found.spans["defendants.0.fine"].text) == (term, sum_)


@given(st.sets(st.integers(0, len(criminal())), max_size=4), st.sampled_from([" ", "\u3000", "\u200b"]))
def test_spaces_in_the_ruling_change_no_value(places, space):
    text = criminal()
    start = text.index("判决如下")
    spaced = "".join(space * (n in places and n > start) + character for n, character in enumerate(text))
    found, plain = subsumo.extract(spaced), subsumo.extract(text)
    assert replace(found, spans={}, defendants=()) == replace(plain, spans={}, defendants=())
    assert (found.defendants[0].charges, found.defendants[0].months) == (("盗窃罪",), 6)


@given(
    st.builds(lambda head, ruling: criminal().replace("，男", head).replace(SENTENCE, ruling), chinese, chinese)
    | chinese.map(lambda ruling: appeal(ruling=f"判决如下：{ruling}"))
    | st.builds(lambda head, ruling: f"民事判决书\n{head}本院认为，判决如下：{ruling}", chinese, chinese)
    | english.map(lambda holdings: strasbourg(holdings=f"Holds {holdings}"))
)
def test_any_ruling_gives_a_row_whose_spans_are_slices(text):
    with suppress(InputError):
        found = subsumo.extract(text)
        assert all(span.text and text[span.start : span.end] == span.text for span in found.spans.values())
        assert subsumo.Extraction.from_dict(json.loads(json.dumps(found.to_dict()))) == found


@given(st.lists(st.integers(1, 300), min_size=1))
def test_the_pages_median_is_the_usual_one(months):
    spread = Spread.of(Counter(months))
    assert spread.lower <= spread.median == median(months) <= spread.upper


@pytest.mark.parametrize("text", ["", "被告人甲某窃取手机一部。", "The applicant was beaten.", None])
def test_what_is_no_judgment_is_refused(text):
    with pytest.raises(subsumo.SubsumoError):
        subsumo.extract(text)
