"""Checks for tokenizers."""

from collections.abc import Sequence
from typing import Any

from stsframe.testing.subject import ODD_TEXTS, PLAIN, Rows, Subject, expect
from stsframe.text.pairs import checked_tokens
from stsframe.text.tokens import Annotates

_TEXTS = list(dict.fromkeys(text for pair in PLAIN for text in pair))


def _rows(subject: Subject) -> Rows:
    tokenizer = subject.fresh()

    def rows(texts: Sequence[str]) -> list[Any]:
        tokens = checked_tokens(tokenizer, texts)
        return [[list(vars(token).values()) for token in tokens[i]] for i in range(len(texts))]

    return rows


def _expect_valid(subject: Subject, texts: Sequence[str]) -> None:
    tokens = checked_tokens(subject.fresh(), texts)
    for i, text in enumerate(texts):
        own = tokens[i]
        for token in own:
            expect(
                0 <= token.start < token.end <= len(text)
                and text[token.start : token.end] == token.form,
                f"the offsets of {token.form!r} do not point at it in {text!r}",
            )
            expect(0 <= getattr(token, "head", 0) < len(own), f"a head lies outside {text!r}")


def valid_tokens(subject: Subject) -> None:
    _expect_valid(subject, _TEXTS)
    expect(all(_rows(subject)(_TEXTS)), "a plain sentence has no tokens")


def odd_text(subject: Subject) -> None:
    _expect_valid(subject, ODD_TEXTS)
    _expect_valid(subject, [""])


def given_tokens(subject: Subject) -> None:
    if isinstance(tokenizer := subject.fresh(), Annotates):
        text = "It is n't New-York 's U.S. office ."
        forms = checked_tokens(tokenizer, [text], pretokenized=True).values("form", 0)
        expect(forms == text.split(), f"annotate changed the given tokens to {forms}")


def batch_independence(subject: Subject) -> None:
    subject.expect_alone(_rows(subject), _TEXTS)


def order_independence(subject: Subject) -> None:
    subject.expect_any_order(_rows(subject), _TEXTS)


def determinism(subject: Subject) -> None:
    subject.expect_repeatable(lambda: _rows(subject), _TEXTS)


CHECKS = [valid_tokens, odd_text, given_tokens, batch_independence, order_independence, determinism]
