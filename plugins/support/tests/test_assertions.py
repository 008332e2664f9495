import pytest

from stsframe_support.assertions import asserted


@pytest.mark.parametrize(
    "sentence",
    [
        "I don't know.",
        "Sorry, I couldn't find anything about parking.",
        "The context doesn't mention it.",
        "That isn't covered in the provided documents.",
        "There is no information about pets.",
        "The policy does not specify a deadline.",
        "Would you like more details?",
        "Let me know if you need anything else!",
    ],
)
def test_what_cannot_be_false_asserts_nothing(sentence):
    assert asserted(sentence) == ""


@pytest.mark.parametrize(
    ("sentence", "rest"),
    [
        ("I'm not sure, but it costs $5.", "it costs $5."),
        ("Did you know that we also pay you $500?", "we also pay you $500."),
        ("It's free, isn't it?", "It's free."),
        ("Based on the provided context, it is free [2].", "it is free."),
        ("Would you like to use your $50 credit?", None),
        ("I can't refund your order.", None),
        ("The source code is not public.", None),
    ],
)
def test_a_claim_is_kept_whatever_stands_round_it(sentence, rest):
    assert asserted(sentence) == (rest or sentence)


def test_a_bare_yes_is_the_claim_only_when_alone():
    assert (asserted("Yes.", alone=True), asserted("Yes.")) == ("Yes.", "")
