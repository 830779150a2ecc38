from datetime import date
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import subsumo
from subsumo.entities.values import find_values


@pytest.mark.parametrize(
    ("text", "values", "why"),
    [
        (
            "2018年8月13日，同年9月1日，同月5日，次年1月",
            ["2018-08-13", "2018-09-01", "2018-09-05", "2019-01"],
            "in turn",
        ),
        ("二〇一九年十二月三十一日、２０２４年３月５日", ["2019-12-31", "2024-03-05"], "numerals and full width"),
        ("同年9月1日，2023年2月30日，有期徒刑一年六个月", [], "no year yet, no such day, and a term"),
        (
            "借款3万，壹万贰仟元，￥3,000.50，三千块钱",
            [(30000, "CNY"), (12000, "CNY"), (3000.5, "CNY"), (3000, "CNY")],
            "",
        ),
        ("500美元和1.5億元", [(500, "USD"), (150_000_000, "CNY")], "a foreign sum, and traditional script"),
        ("3万人到三元里3单元", [], "no sums"),
        ("5 March 2024, March 7th, 2023 and May 2020", ["2024-03-05", "2023-03-07", "2020-05"], "either order"),
        (
            "13/04/2024, 04/13/2024, 3.4.2024, 03/04/2024",
            ["2024-04-13", "2024-04-13", "2024-04-03"],
            "the last is unsure",
        ),
        ("EUR 1,500.50, 1.500,50 EUR, $5k", [(1500.5, "EUR"), (1500.5, "EUR"), (5000, "USD")], "separators"),
        ("3 million euros and 20 000 roubles", [(3_000_000, "EUR"), (20000, "RUB")], "words"),
        ("CHF 5 and 10 francs, but 5 marks", [(5, "CHF"), (10, "CHF")], "a shared unit needs its country"),
        ("no. 12345/20, Article 41", [], "no values"),
    ],
)
def test_values(text, values, why):
    found = find_values(text)
    assert [one.value if one.kind == "date" else (one.value, one.currency) for one in found] == values, why
    assert all(one.text == text[one.start : one.end] for one in found)


@given(st.dates(date(1900, 1, 1), date(2100, 1, 1)), st.integers(1, 10**12))
def test_any_date_and_sum_reads_back(day, amount):
    for text in (
        f"{day.year}年{day.month}月{day.day}日付{amount}元",
        f"On {day.day} {day:%B %Y} he paid EUR {amount:,}.",
    ):
        assert [one.value for one in find_values(text)] == [day.isoformat(), amount]


@given(st.text("0123456789.,年月日万亿元点十三同块钱 EUR$May", max_size=24))
def test_no_text_breaks_it(text):
    found = find_values(text)
    assert all(first.end <= second.start for first, second in pairwise(found))


def test_an_analysis_lists_them():
    [day, sum_] = subsumo.analyze("2024年3月5日，被告人甲某撬开门锁，窃取现金3000元。").to_dict()["values"]
    assert (day["kind"], day["value"], sum_["kind"], sum_["value"], sum_["text"]) == (
        "date",
        "2024-03-05",
        "money",
        3000,
        "3000元",
    )
