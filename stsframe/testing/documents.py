"""Checks for document readers, pairers and judges."""

import contextlib
from collections.abc import Iterator

from stsframe.documents.comparing import Comparison
from stsframe.documents.order import ordered
from stsframe.documents.reading import held
from stsframe.runtime.errors import UserError
from stsframe.scoring.scorer import load_scorer
from stsframe.testing.subject import ODD_TEXTS, PLAIN, Subject, expect
from stsframe.text.documents import Block, Change, Passage, Source

_CONTENTS = [b"The rent is due.\n\nPets are welcome.\n", b"", b"\0\xff\xfe\x01" * 50]
_CONTENTS += [b"%PDF-1.7\ncut", b"PK\x03\x04cut", b"<html><p>Open <b>tags", "=é\n你好".encode()]
_OLD, _NEW = (
    [Passage(text, paragraph=k) for k, text in enumerate(filter(str.strip, texts))]
    for texts in ([a for a, _ in PLAIN] + ODD_TEXTS, [b for _, b in PLAIN] + ODD_TEXTS[::-1])
)


def _sources() -> Iterator[Source]:
    return (held(name, content) for name in ("", "a.bin", "a.TXT") for content in _CONTENTS)


def _blocks(subject: Subject, source: Source) -> list[Block]:
    """What is not of its format may be refused, but only with a `UserError`."""
    with contextlib.suppress(UserError):
        return list(subject.fresh().read(source))
    return []


def claims(subject: Subject) -> None:
    for source in _sources():
        expect(0 <= subject.component.claim(source) <= 1, "a claim must be from 0 to 1")
    stranger = held("a.bin", _CONTENTS[2])
    expect(subject.component.claim(stranger) < 0.5, "it claims a file of an unknown format")


def valid_blocks(subject: Subject) -> None:
    for source in _sources():
        for block in _blocks(subject, source):
            expect(isinstance(block, Block), f"it gave {block!r}, which is no Block")
            expect(block.role in ("text", "heading", "code"), f"there is no role '{block.role}'")
            within = all(0 <= mark.at < len(block.text) for mark in block.marks)
            expect(within, f"a mark lies outside {block.text!r}")


def reads_alike_twice(subject: Subject) -> None:
    for source in _sources():
        expect(_blocks(subject, source) == _blocks(subject, source), "a second reading differs")


def _model() -> Comparison:
    return Comparison(load_scorer(), "english", [])


def valid_groups(subject: Subject) -> None:
    for old, new in [(_OLD, _NEW), (_OLD[:1], _NEW), (_OLD, _NEW[:1])]:
        ordered(subject.fresh(), old, new, _model())


def a_version_pairs_with_itself(subject: Subject) -> None:
    groups = ordered(subject.fresh(), _OLD, _OLD, _model())
    expect(all(group.a == group.b for group in groups), "equal versions are not paired in order")


def valid_verdicts(subject: Subject) -> None:
    changes = [Change([a], [b]) for a, b in zip(_OLD, _NEW, strict=True)]
    changes += [Change(_OLD[:1], []), Change([], _NEW), Change(_OLD[:1], _OLD[:1], False, True)]
    for given in (changes, []):
        verdicts = subject.fresh().judge(given, _OLD, _NEW, _model())
        expect(len(verdicts) == len(given), "each change needs one verdict")
        expect(all(0 <= one.importance <= 1 for one in verdicts), "importance must be from 0 to 1")


def a_negation_is_no_rewording(subject: Subject) -> None:
    old, new = [Passage("The parcel was delivered.")], [Passage("The parcel was not delivered.")]
    [verdict] = subject.fresh().judge([Change(old, new)], old, new, _model())
    expect(not verdict.harmless, "it calls a negation harmless")


OF_READERS = [claims, valid_blocks, reads_alike_twice]
OF_PAIRERS = [valid_groups, a_version_pairs_with_itself]
OF_JUDGES = [valid_verdicts, a_negation_is_no_rewording]
