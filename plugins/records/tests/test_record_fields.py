import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import stsframe
from stsframe_records import cleaning, forms
from stsframe_records.fields import Fields


def compared(a, b, others=(), **settings):
    """The named features of two records."""
    fields = sorted({*a, *b})
    texts = [stsframe.record_text(fields, map(one.get, fields)) for one in (a, b, *others)]
    extractor = Fields(fields, **settings).fit(stsframe.Pairs(texts, texts), None)
    [row] = extractor.extract(stsframe.Pairs(texts[:1], texts[1:2]))
    return dict(zip([column.name for column in extractor.columns()], row, strict=True))


@pytest.mark.parametrize(
    ("kind", "values"),
    [
        ("name", ["Ann Harwick", "Bob"]),
        ("text", ["a cordless drill with two batteries"]),
        ("number", ["$1,299.00", "7.5 %", "12", "3,50 €"]),
        ("code", ["60614", "10001"]),
        ("code", ["(312) 555-0142", "+44 113 496 0142"]),
        ("code", ["XR-200", "AB12"]),
        ("code", ["1994.", "(1995)"]),
        ("date", ["1984-03-07", "7 March 1984", "03/07/84", "18-May-15", "19840307"]),
    ],
)
def test_kinds(kind, values):
    assert forms.kind_of(list(map(cleaning.folded, values))) == kind


@pytest.mark.parametrize(
    ("kind", "a", "b"),
    [
        ("number", "$1,299.50", "1.299,50 EUR"),
        ("number", "1,299", "1299.0"),
        ("code", "0113 496-0142", "1134960142"),
        ("date", "7 March 1984", "1984-03-07"),
        ("date", "25/03/1984", "19840325"),
        ("name", "Müller &amp; O'Neil L.L.C.", "muller oneil llc"),
    ],
)
def test_forms_of_one_value_are_the_same(kind, a, b):
    found = compared({"x": a}, {"x": b}, kinds={"x": kind})
    assert found["field1_close"] == 1 and found["field1_spelling"] == pytest.approx(1)


@pytest.mark.parametrize("blank", ["", "N/A", "--"])
def test_a_blank_is_no_evidence(blank):
    found = compared({"a": "Ann", "b": "Leeds"}, {"a": "Ann", "b": blank})
    assert not any(value for name, value in found.items() if name.startswith("field2"))


def test_a_value_in_the_wrong_column_counts():
    found = compared({"a": "Harwick", "b": "Leeds"}, {"a": "Leeds", "b": "Harwick"})
    assert found["field1_words"] > 0.7 and found["record_spelling"] == pytest.approx(1)


def test_a_rare_value_counts_for_more():
    others = [{"a": f"Smith {a}{b}"} for a in "abcdefg" for b in "abcdefg"]
    rare, common = (compared({"a": n}, {"a": n}, others) for n in ("Tarvik", "Smith"))
    assert rare["field1_rare"] > 2 * common["field1_rare"]


@pytest.mark.parametrize(
    ("a", "b", "alike"),
    [("harwick", "hawrick", 6 / 7), ("rd", "road", 0.7), ("j", "john", 0.5), ("2005", "2006", 0)],
)
def test_words_match_softly(a, b, alike):
    found = compared({"x": a}, {"x": b}, kinds={"x": "name"})
    assert found["field1_words"] == pytest.approx(2 * alike - 1)


@given(st.sampled_from(forms.KINDS), st.text(), st.text("0123456789.,-/ :e$may", max_size=14))
def test_any_values_give_finite_features(kind, a, b):
    assert np.isfinite(list(compared({"x": a}, {"x": b}, kinds={"x": kind}).values())).all()
