import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stsframe_words import (
    full_names,
    negations,
    read_amount,
    read_dates,
    standard_form,
    stop_words,
)

AMOUNTS = {
    "$1.5m": 1.5e6, "-75.00": -75, "(75.00)": -75, "75.00-": -75, "-$75": -75, "$-75": -75,
    "$(1,200.50)": -1200.5, "−3": -3, "+3": 3, "1.234,50": 1234.5, "1 234,50 €": 1234.5,
    "1'234.50": 1234.5, "1,299": 1299, "0,125": 0.125, "EUR 40": 40, "7.5 %": 7.5, "12 kg": 12,
    "2.5k": 2500, "3 million": 3e6, "１２": 12, "0": 0, "007": 7, ".5": 0.5, "2½": 2.5,
    "": None, "n/a": None, "12 High Street": None, "2020-04-03": None, "10:30": None,
    "AB-12": None, "1.2.3": None, "555-0142": None, "-": None,
}  # fmt: skip
DATES = {
    "1962-11-28": [(1962, 11, 28)],
    "1962-11-28T14:30:00+01:00": [(1962, 11, 28)],
    "28/11/62": [(1962, 11, 28), (2062, 11, 28)],
    "03/04/2020 9:15 AM": [(2020, 4, 3), (2020, 3, 4)],
    "Wednesday, 28 November 1962": [(1962, 11, 28)],
    "Nov. 28th, 1962": [(1962, 11, 28)],
    "28-Nov-45": [(2045, 11, 28), (1945, 11, 28)],
    "28. Dezember 1962": [(1962, 12, 28)],
    "19621128": [(1962, 11, 28)],
    "April 2020": [(2020, 4, 0)],
    "9 April": [(0, 4, 9)],
    "1962": [],
    "3/4": [],
    "31/31/2020": [],
    "The lease was signed on 28 Nov 1962 in Leeds": [],
}


@pytest.mark.parametrize("cell", AMOUNTS)
def test_the_amount_in_a_cell(cell):
    assert read_amount(cell) == AMOUNTS[cell]


def test_the_language_decides_one_mark_before_three_digits():
    assert [read_amount("1.500", language) for language in ("en", "de")] == [1.5, 1500]


@pytest.mark.parametrize("cell", DATES)
def test_the_dates_of_a_cell(cell):
    assert read_dates(cell) == DATES[cell]


@given(
    st.dates(datetime.date(1900, 1, 1), datetime.date(2099, 1, 1)),
    st.sampled_from(["%Y-%m-%d", "%d/%m/%y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y"]),
)
def test_a_written_date_is_among_those_read(day, pattern):
    assert (day.year, day.month, day.day) in read_dates(day.strftime(pattern))


@given(st.text("0123456789-/.,:()$ mT½", max_size=12) | st.text(max_size=8))
def test_any_cell_can_be_read(cell):
    assert isinstance(read_amount(cell), float | None)
    assert all(1 <= date.month <= 12 for date in read_dates(cell))


def test_nicknames_meet_their_full_names():
    assert full_names("bill") & full_names("william")
    assert not full_names("bill") & full_names("margaret")


def test_short_forms_have_their_words_standard_form():
    for words in ["st str street", "ave av avenue", "ltd limited", "co company", "apt apartment"]:
        assert len(set(map(standard_form, words.split()))) == 1
    assert [standard_form(word) for word in ("rd", "baker")] == ["road", "baker"]


def test_the_lists_follow_the_language():
    assert "the" in stop_words() - stop_words("fr")
    assert {"not", "n't", "nicht"} <= negations()
    assert "pas" in negations("fr") - negations()
