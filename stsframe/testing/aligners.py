"""Checks for aligners."""

from stsframe.testing.subject import ODD, PLAIN, Rows, Subject, expect, pairs
from stsframe.text.pairs import checked_links


def _rows(subject: Subject) -> Rows:
    aligner = subject.fresh()
    return lambda texts: [sorted(links) for links in checked_links(aligner, pairs(texts))]


def valid_alignments(subject: Subject) -> None:
    for pair, links in zip(PLAIN, _rows(subject)(PLAIN), strict=True):
        expect(len({link[:2] for link in links}) == len(links), f"a link occurs twice in {pair}")
        expect(all(link.reason for link in links), f"a link has no reason in {pair}")


def identity(subject: Subject) -> None:
    text = "Big ships leave the harbour."
    [links] = _rows(subject)([(text, text)])
    expect(links and all(link.i == link.j for link in links), "a text is not aligned with itself")


def odd_text(subject: Subject) -> None:
    _rows(subject)(ODD)
    _rows(subject)([("", "")])


def batch_independence(subject: Subject) -> None:
    subject.expect_alone(_rows(subject), PLAIN)


def order_independence(subject: Subject) -> None:
    subject.expect_any_order(_rows(subject), PLAIN)


def determinism(subject: Subject) -> None:
    subject.expect_repeatable(lambda: _rows(subject), PLAIN)


CHECKS = [valid_alignments, identity, odd_text, batch_independence, order_independence, determinism]
