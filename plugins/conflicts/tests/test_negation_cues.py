import pytest

import stsframe


@pytest.mark.parametrize(
    ("a", "b", "row"),
    [
        ("A man is not rinsing a steak", "A person is rinsing a steak", [1, 0, 0, 0]),
        ("She can go", "She CAN’T go", [0, 1, 0, 0]),
        ("It is n't here", "I cannot, or hardly", [1, 1, 0, 0]),
        ("There is no one playing", "Someone is playing", [0, 0, 1, 0]),
        ("Neither came", "Nobody came, not once", [1, 1, 0, 1]),
        ("A knot, a note, a nose", "", [0, 0, 0, 0]),
    ],
)
def test_the_papers_four_columns(a, b, row):
    assert stsframe.build("features", "negation").extract(stsframe.Pairs([a], [b])).tolist() == [
        row
    ]


def test_only_a_one_sided_negation_is_a_conflict():
    pairs = stsframe.Pairs(["It works", "Nothing works", "Either works"], ["It doesn't work"] * 3)
    found = list(stsframe.build("features", "negation").findings(pairs))
    assert [(finding.pair, finding.kind) for finding in found] == [(0, "negation"), (2, "negation")]
    assert found[0].message == "only the second text is negated ('doesn't')"
