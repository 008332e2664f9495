import pytest
from hypothesis import given
from hypothesis import strategies as st

import stsframe


def kinds(a, b, **settings):
    """The kinds found, which must be the same in both orders."""
    extractor = stsframe.build("features", {"name": "conflicts", **settings})
    found = list(extractor.findings(stsframe.Pairs([a, b], [b, a])))
    forth, back = (sorted(one.kind for one in found if one.pair == pair) for pair in (0, 1))
    assert forth == back
    return " ".join(forth)


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("The invoice was paid", "The invoice wasn’t paid", "negation"),
        ("She has signed the lease", "She has never signed the lease", "negation"),
        ("The lift is not working", "The lift isn't working", ""),
        ("The bridge is not safe", "The bridge is dangerous", ""),
        ("Rents rose in spring", "Rents fell in spring", "antonym"),
        ("Turn the heating on", "Turn the heating off", "antonym"),
        ("We ordered 12 chairs", "We ordered twenty chairs", "number"),
        ("We ordered 12 chairs", "We ordered twelve chairs", ""),
        ("It costs 1,500 euros", "It costs 1500 euros", ""),
        ("We ordered 12 chairs", "We ordered chairs", ""),
        ("The office is in Lisbon", "The office is in Madrid", "name"),
        ("Filter for the XJ-200 pump", "Filter for the XJ200 pump", ""),
        ("The bank sued the builder", "The builder sued the bank", "role"),
        ("The bank sued the builder", "The builder was sued by the bank", ""),
        ("Trains from Leeds to York", "Trains from York to Leeds", "role"),
        ("Trains from Leeds to York", "Trains to York from Leeds", ""),
        ("Anna and Tom are here", "Tom and Anna are here", ""),
        ("Send order no 1234 today", "Send order number 1234 today", ""),
        ("Serial no. AB 123 456", "Serial no. AB123456", ""),
        ("1420 Northeast Fifth Avenue", "1420 NE 5th Ave", ""),
        ("The rent is due on March 11", "The rent is due on January 14", "number"),
        ("The rent is due on March 11", "The rent is due on January 11", "name"),
        ("Give 5 mg twice a day to Jon", "Jon gets 5 ml two times daily", "unit"),
        ("Flour 2 kg bag", "Bag of flour, 2 lb", "number"),
        ("Part no AB12C", "Part no. AB-12-C", ""),
        ("The shop has no 5 kg bags", "The shop has 5 kg bags", "negation"),
        ("Call 555 014 2290", "Call 555-0142290", ""),
        ("Call 555 014 2290", "Call 555 014 2299", "number"),
        ("How much is the ticket?", "What does the ticket cost?", ""),
        ("The licensor pays the fee", "The licensee pays the fee", "party"),
        ("Kelda Tab 5", "Case for Kelda Tab 5", "variant"),
        ("Flat 4B, Mill Road", "Flat 4C, Mill Road", "number"),
        ("Smoking is not allowed here", "Smoking is prohibited here", ""),
        ("北京分公司", "南京分公司", "name"),
        ("我买了三本书", "我买了五本书", "number"),
        ("我喜欢三星", "我喜欢四川", ""),
        ("Oslo has 3 museums of ships", "Maria did not bake 12 cakes", ""),
    ],
)
def test_kinds(a, b, expected):
    assert kinds(a, b) == expected


def test_spanish_negation():
    assert kinds("El tren llegó", "El tren no llegó", language="spanish") == "negation"


@given(st.integers(2, 10**7), st.integers(2, 10**7))
def test_numbers_conflict_when_their_values_differ(x, y):
    assert kinds(f"The depot holds {x:,} crates", f"The depot holds {x} crates") == ""
    found = kinds(f"The depot holds {x:,} crates", f"The depot holds {y} crates")
    assert found == ("number" if x != y else "")


WORDS = "not no the dog cat Rome Oslo 2 two 8 from to by was chased hot cold and , . 's"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=12).map(" ".join))
def test_no_text_conflicts_with_itself(text):
    assert kinds(text, text) == ""
