"""Values, read from the ways in which people write them."""

import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

import stsframe
from stsframe_words import read_typed

WORDS = stsframe.build("tokenizer", "words")


def read(*texts, language="english"):
    return read_typed(stsframe.Pairs(texts, texts), WORDS, language)


def same(a, b, **settings):
    """Whether two texts, of one value each, agree."""
    typed = read(f"it is {a}", f"they say {b}", **settings)
    first, second = (typed.values[v] for v in typed.value[typed.value >= 0])
    assert first.agrees(second) == second.agrees(first)
    return first.agrees(second)


@pytest.mark.parametrize(
    ("text", "equal", "other"),
    [
        ("0.75 L", "750ml", "750 L"),
        ("5 mg", "five milligrams", "5 ml"),
        ("10 miles", "16 km", "10 km"),
        ("100 °C", "212 °F", "100 °F"),
        ("1 TB", "1024 GB", "1 GB"),
        ("240 GB", "240 gigabytes", "256 GB"),
        ("2 hours 15 minutes", "135 min", "2 hours"),
        ("$1.5m", "1,500,000 dollars", "€1.5m"),
        ("12.5%", "12.50 per cent", "125%"),
        ("2¼", "2 1/4", "2.5"),
        ("three quarters", "0.75", "3"),
        ("two hundred and six", "206", "260"),
        ("一千零五十", "1050", "1500"),
        ("XIV", "14th", "XVI"),
        ("-7", "minus seven", "7"),
        ("8:15 pm", "20:15", "8:15 am"),
        ("noon", "12:00", "midnight"),
        ("v2.10", "v2.10", "v2.1"),
        ("1.4.2", "v1.4.2", "1.4.3"),
        ("03/04/2021", "4 March 2021", "4 May 2021"),
        ("03/04/2021", "3 April 2021", "3 April 2012"),
        ("12345678901234567890", "12345678901234567890", "12345678901234567891"),
    ],
)
def test_values_agree_by_what_they_mean(text, equal, other):
    assert same(text, equal) and not same(text, other)


def test_the_language_says_what_a_comma_is():
    assert same("1,500", "1500") and not same("1,500", "1.5")
    assert same("1,500", "1,5", language="german") and same("1.500", "1500", language="german")


FORMATS = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %B %Y", "%b %d, %Y", "%d-%b-%Y"]


@given(
    st.dates(datetime.date(1900, 1, 1), datetime.date(2090, 1, 1)),
    st.sampled_from(FORMATS),
    st.integers(1, 400),
)
def test_dates_in_their_usual_spellings(date, spelling, days):
    assert same(date.strftime(spelling), date.isoformat())
    later = date + datetime.timedelta(days)
    assert not same(date.strftime("%d %B %Y"), later.isoformat())


PARTS = """1 0 07 12 2024 3.10 1,5 1.2.3 99999999999999999999 ½ ² ٣
    三 十 万 年 月 - / : . , $ % ' a an and half quarter past to of minus point
    one twenty million k m x v ii may pm h kg in İ ß"""


@given(st.lists(st.tuples(st.sampled_from(PARTS.split()), st.sampled_from(["", " "])), max_size=14))
def test_any_text_is_read_into_spans_that_do_not_overlap(parts):
    typed, past = read("".join(part + gap for part, gap in parts)), 0
    for token, size in enumerate(typed.size.tolist()):
        if size:
            assert token >= past and (typed.value[token] >= 0) != (typed.term[token] >= 0)
            past = token + size
    assert past <= len(typed.size)


def test_a_chinese_word_is_not_cut_for_a_character_that_could_be_a_number_or_a_direction():
    tokenizer = stsframe.build("tokenizer", {"name": "words", "language": "chinese"})
    forms = tokenizer.tokenize(["北京 四川 一起 三个"]).strings("form")
    assert [forms.values[k] for k in forms.ids] == ["北京", "四川", "一起", "三", "个"]


def test_narrow_kana_are_the_wide_ones():
    stems = WORDS.tokenize(["ﾃﾞｼﾞﾀﾙ", "デジタル"]).strings("stem").ids.tolist()
    assert stems[:4] == stems[4:]
