import pytest
from hypothesis import given
from hypothesis import strategies as st

from subsumo.text.years import in_years, latest_year


@pytest.mark.parametrize(
    ("text", "year", "why"),
    [
        ("2011年借款，2013年5月起诉，2012年曾催款。", 2013, "the latest, wherever it stands"),
        ("Born in 1970, he was held from 1998.", 1998, "the last century"),
        ("He was born in 1970 and arrested on 3 May 2026.", 2026, "a year after every training case"),
        ("2012年借款2020元", 2012, "a sum in yuan"),
        ("In 2003 he paid 12,2019 and 2030.50 under file 2045/07.", 2003, "longer numbers and a file number"),
        ("他借了钱没还。", 0, "none"),
    ],
)
def test_the_latest_year_in_the_facts(text, year, why):
    assert latest_year(text) == year, why


@pytest.mark.parametrize(
    ("date", "years"),
    [
        *((date, 2021.25) for date in ("2021-04-30", "2021/4/3", "2021.04.03", "20210403", "2021-04-03 00:00:00")),
        *((date, 2021.25) for date in ("2021年4月3日", "二〇二一年四月三日", "２０２１年４月")),
        *((date, 2021.5) for date in ("2021", "2021.0", "2021年", "3 April 2021", "03/04/2021", "2021-13-01")),
        *((date, None) for date in ("", "last spring", "03/04/21", "44289", "三年")),
    ],
)
def test_a_date_as_users_write_it(date, years):
    assert in_years(date) == years


@given(st.dates().filter(lambda day: 1800 <= day.year < 2100))
def test_any_iso_date_is_read_to_its_month(day):
    assert in_years(day.isoformat()) == day.year + (day.month - 1) / 12


@given(st.text("0129〇二十年月-/. ", max_size=14))
def test_no_text_breaks_the_readers(text):
    assert (in_years(text) or 1800) >= 1800
    assert str(latest_year(text)) in text + "0"
