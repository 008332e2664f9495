"""An explanation as a page."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import jinja2

_DRAWN = 120  # words a side; more would not fit a drawing


def render(
    e: Any, reasons: dict[str, str], left_over: list[str], moves: list[tuple[str, float]]
) -> str:
    """The page of an `Explanation`, with its matches, other words and contributions as worded."""
    source = Path(__file__).with_name("explanation_page.html").read_text("utf-8")
    template = jinja2.Template(
        source, autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined
    )
    kinds = [(m, "same" if m.a.lower() == m.b.lower() else "alike") for m in e.matched]
    marks = {m.i: kind for m, kind in kinds}, {m.j: kind for m, kind in kinds}
    for side, place in _conflicting(e, marks):
        marks[side][place] = "clash"
    return template.render(
        e=e,
        texts=[_runs(e.text_a, e.words_a, marks[0]), _runs(e.text_b, e.words_b, marks[1])],
        sides=[e.words_a[:_DRAWN], e.words_b[:_DRAWN]],
        marks=marks,
        links=[(m, kind) for m, kind in kinds if max(m.i, m.j) < _DRAWN],
        cut=_DRAWN if max(len(e.words_a), len(e.words_b)) > _DRAWN else None,
        reasons=reasons,
        left_over=left_over,
        moves=moves,
        widest=max((abs(value) for _, value in moves), default=0) or 1,
    )


def _conflicting(e: Any, marks: Sequence[dict[int, str]]) -> list[tuple[int, int]]:
    """The side and place of each word that a conflict's message quotes.

    A word that both texts have, such as the verb that a "not" denies, counts only if all do.
    """
    found = []
    for conflict in e.conflicts:
        phrases = {a or b for a, b in re.findall(r"“(.+?)”|(?<!\w)'(.+?)'(?!\w)", conflict.message)}
        quoted = [
            (side, place)
            for side, (text, words) in enumerate([(e.text_a, e.words_a), (e.text_b, e.words_b)])
            for phrase in phrases
            for place in _places(phrase, text, words)
        ]
        found += [at for at in quoted if marks[at[0]].get(at[1]) != "same"] or quoted
    return found


def _places(phrase: str, text: str, words: list[Any]) -> Iterator[int]:
    """The words of each occurrence of a phrase that starts and ends with a word."""
    starts = {word.start: place for place, word in reversed(list(enumerate(words)))}
    ends = {word.end: place for place, word in enumerate(words)}
    for match in re.finditer(re.escape(phrase), text):
        if match.start() in starts and match.end() in ends:
            yield from range(starts[match.start()], ends[match.end()] + 1)


def _runs(text: str, words: list[Any], marks: dict[int, str]) -> Iterator[tuple[str, str]]:
    """The whole text in pieces, each with its mark, if it has one."""
    done = 0
    for place, mark in sorted(marks.items()):
        start, end = max(done, words[place].start), max(done, words[place].end)
        yield text[done:start], ""
        yield text[start:end], mark
        done = end
    yield text[done:], ""
