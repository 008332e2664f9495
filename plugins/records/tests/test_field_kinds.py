import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import stsframe
from stsframe.link.field_kinds import typed
from stsframe.link.rows import interned
from stsframe_records.kinds import KINDS


def level(kind, a, b):
    column = interned([a, b])
    found = typed("x", column, kind, "english")
    field = stsframe.FieldValues("x", *(stsframe.Records({"x": c}) for c in (found.plain, column)))
    if not (field[0] and field[1]):
        return "blank"
    number = 0 if field[0] == field[1] else found.kind.compare(field, *np.array([[0], [1]]))[0]
    return found.kind.prior.levels[round(number)].name


@pytest.mark.parametrize(
    ("kind", "name", "values"),
    [
        ("person", "x", ["Maria Keller", "Okafor, Thomas", "Dr William Stone"]),
        ("person", "Name", ["Priya Nair", "Chidi Nwosu"]),
        ("given_name", "FirstName", ["Priya", "Chidi"]),
        ("surname", "last_name", ["Nair", "Nwosu"]),
        ("organisation", "x", ["Harwick Electronics Ltd", "Tarvik Inc.", "Brenmoor"]),
        ("affiliation", "x", ["Dept. of Physics, University of Leeds", "York College, York"]),
        ("addressee", "x", ["KELLER MARIA 14 ALDER", "STONE WILLIAM J 2 MILL"]),
        ("address", "x", ["14 Alder Rd", "Flat 2, 5 Mill Lane"]),
        ("postcode", "x", ["LS6 2AB", "YO1 7HH"]),
        ("position", "x", ["53.7997, -1.5492"]),
        ("email", "x", ["ann@example.org"]),
        ("phone", "x", ["+44 113 496 0142", "(312) 555-0142"]),
        ("identifier", "x", ["XR-2001", "AB-1234"]),
        ("code", "customer_id", ["1001", "1002"]),
        ("code", "length", ["3m 15sec", "03:15", "227000"]),
        ("date", "x", ["1984-03-07", "7 March 1984", "03/07/84"]),
        ("birth_date", "DOB", ["19840307"]),
        ("amount", "x", ["$1,299.00", "-7.5", "3,50 €"]),
        ("category", "x", ["1994.", "(1995)", "1996", "1997", "1998"] * 20),
        ("name", "title", ["Kettle XR-200", "Drill 400 18V"]),
        ("text", "x", ["MIL primitives for a cordless drill with two batteries"]),
    ],
)
def test_a_kind_is_told_from_the_values_and_the_name(kind, name, values):
    assert typed(name, interned(values), None, "english").name == kind


@pytest.mark.parametrize(
    ("kind", "a", "b", "expected"),
    [
        ("person", "Keller, Dr Maria", "maria keller", "equal"),
        ("person", "Bill Stone", "Stone William", "nickname"),
        ("person", "W. Stone", "William Stone", "initials, or in part"),
        ("person", "Юрий Волков", "Yuri Volkoff", "spelt otherwise"),
        ("person", "Walter Ash Sr.", "Walter Ash, Jr", "another generation"),
        ("person", "Mario Rossi", "Maria Rossi", "another first name"),
        ("given_name", "Mohammed", "Muhammad", "spelt otherwise"),
        ("given_name", "Paul", "Paula", "different"),
        ("surname", "Ash III", "Ash II", "another generation"),
        ("organisation", "Müller &amp; Co. GmbH", "MULLER", "equal"),
        ("affiliation", "Dept of Law, Univ. of York, UK", "University of York", "equal"),
        ("address", "12 N. Main St, Apt 4", "12 North Main Street #4", "equal"),
        ("address", "12 N Main St", "12 S Main St", "another door"),
        ("address", "Flat 3, 14 Elm Grove", "Flat 14, 3 Elm Grove", "another door"),
        ("address", "21 Tanners Row", "21A Tanners Row", "another door"),
        ("email", "Ann+shop@example.org", "ann@example.org", "equal"),
        ("email", "ann12@example.org", "ann13@example.org", "different"),
        ("email", "noemail@example.org", "noemail@example.org", "blank"),
        ("phone", "+44 113 496 0142", "(0113) 4960142", "equal"),
        ("phone", "0000000", "0000000", "blank"),
        ("date", "1958-07-25T00:00:00", "25/07/58", "equal"),
        ("date", "2020-03-04", "2020-04-03", "written otherwise"),
        ("amount", "$1.5m", "1.500.000,00 EUR", "equal"),
        ("amount", "75.00", "(75.00)", "the opposite sign"),
        ("position", "53.79970, -1.54920", "53.79990, -1.54930", "within 50 m"),
        ("category", "male", "female", "different"),
        ("text", "Hinge, left hand, 100mm", "Hinge, right hand, 100mm", "a word replaced"),
        ("text", "memÃ³ria card", "memoria card", "equal"),
    ],
)
def test_levels(kind, a, b, expected):
    assert level(kind, a, b) == level(kind, b, a) == expected


@given(st.sampled_from(list(KINDS)), st.text(), st.text("0123456789.,-/ :e$may#@", max_size=14))
def test_any_values_have_a_level(kind, a, b):
    assert level(kind, a, b) == level(kind, b, a)
    assert 0 <= stsframe.build("field_kind", kind).recognise("x", [a, b]) <= 1
