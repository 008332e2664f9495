import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

FACTS = [
    "Ann joined Acme in 2019.",
    "She became its head in 2022.",
    "Revenue rose 12% last year.",
    "The canteen is not open on Sundays.",
    "Acme bought Beta in May.",
    "The drug may reduce pain.",
    "The team failed to win the cup.",
    "The bridge carries eight lanes of traffic.",
    "The cat sat on the mat.",
]
SOURCE = " ".join(FACTS)


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        ("The capital of France is Paris.", "Paris"),
        ("The answer is London, not Paris.", "London"),
        ("The answer is forty-two.", "42"),
        (SOURCE, "Revenue increased by 12 percent."),
        (SOURCE, "Beta was bought by Acme."),
        (SOURCE, "The drug can reduce pain."),
        (SOURCE, "Sure! The bridge has 8 lanes [1]. Anything else?"),
    ],
    ids=lambda text: text[:30],
)
def test_supported(model, source, claim):
    [found] = model.support(source, claim)
    assert found.support >= 0.7 and not found.conflict


@pytest.mark.parametrize(
    ("source", "claim", "conflict"),
    [
        ("It is not Paris.", "Paris", "negation"),
        ("Paris", "The capital of France is Paris.", ""),
        (SOURCE, "The canteen is open on Sundays.", "negation"),
        (SOURCE, "The team won the cup.", "negation"),
        (SOURCE, "Ann joined Acme in 2022.", "number"),
        (SOURCE, "Revenue fell 12%.", "antonym"),
        (SOURCE, "Beta bought Acme in May.", "role"),
        (SOURCE, "The drug reduces pain.", ""),
        (SOURCE, "The cat sat on the bridge.", ""),
        (SOURCE, "Volcanoes erupt.", ""),
    ],
    ids=lambda text: text[:30],
)
def test_unsupported(model, source, claim, conflict):
    [found] = model.support(source, claim)
    assert found.support < 0.7 and found.conflict == conflict


def test_evidence_is_gathered_from_several_sentences(model):
    [found] = model.support(SOURCE, "Ann joined Acme in 2019 and became head in 2022.")
    assert found.support > 0.8 and found.evidence == " ".join(FACTS[:2])


@settings(max_examples=15)
@given(st.permutations(FACTS), st.lists(st.sampled_from(FACTS), min_size=1, max_size=3))
def test_quotes_are_supported_and_a_claim_is_as_weak_as_its_weakest(model, facts, quoted):
    false, claim = "The bridge carries six lanes.", " ".join(quoted)
    true, alone, both = model.support(" ".join(facts), [claim, false, f"{claim} {false}"])
    assert true.support == pytest.approx(1) and not true.conflict
    assert (both.support, both.conflict, both.weakest) == (alone.support, "number", false)
    assert both.evidence.startswith(alone.evidence)


def test_blanks_have_no_support(model):
    assert all(math.isnan(one.support) for one in model.support(["", "A cat."], ["A cat.", None]))


def test_the_command_keeps_rows_and_finds_the_columns(run, sheet):
    rows = [["id", "claim", "source"], [1, "Paris", "It is not Paris."], [2, "", "It is Rome."]]
    done = run("support", sheet(rows))
    assert [(row["id"], row["support"], row["conflict"]) for row in done.rows] == [
        ("1", "0.3", "negation"),
        ("2", "", ""),
    ]
    assert "blank" in done.err
