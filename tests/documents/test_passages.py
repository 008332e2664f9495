import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stsframe.text.passages import LONGEST, split


def texts(document):
    return [passage.text for passage in split(document)]


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        (
            "Dr. Lee of Acme, Inc. pays $5.00, e.g. by card. See para. 4 and No. 7.",
            ["Dr. Lee of Acme, Inc. pays $5.00, e.g. by card.", "See para. 4 and No. 7."],
        ),
        (
            "Payment\nThe buyer pays within thirty days of the invoice.\nThe seller then ships.",
            [
                "Payment",
                "The buyer pays within thirty days of the invoice.",
                "The seller then ships.",
            ],
        ),
        (
            "1. Fees. You must:\n   (a) pay; and\n   (b) sign.\n2.1 Term\n2.2 Notice",
            ["Fees.", "You must:", "pay; and", "sign.", "Term", "Notice"],
        ),
        (
            "# Terms\n\n> **Read** [this](https://a.example/b). _It\n> binds._\n\n- tea\n- milk",
            ["Terms", "Read this.", "It binds.", "tea", "milk"],
        ),
        ("| Plan | Price |\n|---|---|\n| Pro | 5 |", ["Plan | Price", "Pro | 5"]),
        (
            "*************\n* No warranty *\n* is given.   *\n*************",
            ["No warranty is given."],
        ),
        (
            "2.5 Litres are enough.\n\nA. Smith signs.",
            ["2.5 Litres are enough.", "A. Smith signs."],
        ),
        ("> 5 mg is toxic: 2*3 in a_b <script>", ["> 5 mg is toxic: 2*3 in a_b <script>"]),
        ("今天下雨。我们不去。", ["今天下雨。", "我们不去。"]),
    ],
)
def test_passages_are_what_a_reader_sees(document, expected):
    assert texts(document) == expected


@pytest.mark.parametrize("width", range(30, 100, 7))
def test_wrapping_moves_no_boundary(width):
    paragraph = (
        "The Licensee may (a) copy the Work under a non-exclusive licence, and (b) sell it in "
        "New York. Notice goes to J. K. Brown within 30 days, as Section 4 says. Fees stay."
    )
    assert texts(textwrap.fill(paragraph, width).replace("\n", "\r\n")) == texts(paragraph)


@given(st.text("aB1 .\n\r*_#-|()[]。é你>", max_size=200))
def test_passages_are_in_order_and_hold_every_word(document):
    passages = list(split(document))
    edges = [edge for passage in passages for edge in passage[:2]]
    assert edges == sorted(edges)
    kept = "".join(document[passage.start : passage.end] for passage in passages)
    assert re.findall(r"[^\W_]", kept) == re.findall(r"[^\W_]", document)


@pytest.mark.parametrize("unit", ["word ", "x", "你"])
def test_text_without_full_stops_is_cut(unit):
    found = texts(unit * 5000)
    assert max(map(len, found)) <= LONGEST
    assert "".join(found).replace(" ", "") == unit.strip() * 5000
