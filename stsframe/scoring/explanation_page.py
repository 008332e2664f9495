"""An explanation as a page."""

from collections.abc import Iterator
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
    # For each linked token, whether its partner is the same word.
    same = [(m, m.a.lower() == m.b.lower()) for m in e.matched]
    marks = {m.i: equal for m, equal in same}, {m.j: equal for m, equal in same}
    return template.render(
        e=e,
        texts=[_runs(e.text_a, e.words_a, marks[0]), _runs(e.text_b, e.words_b, marks[1])],
        sides=[e.words_a[:_DRAWN], e.words_b[:_DRAWN]],
        marks=marks,
        links=[(m, equal) for m, equal in same if max(m.i, m.j) < _DRAWN],
        cut=_DRAWN if max(len(e.words_a), len(e.words_b)) > _DRAWN else None,
        reasons=reasons,
        left_over=left_over,
        moves=moves,
        widest=max((abs(value) for _, value in moves), default=0) or 1,
    )


def _runs(text: str, words: list[Any], marks: dict[int, bool]) -> Iterator[tuple[str, bool | None]]:
    """The whole text in pieces, each with its mark, or None if it is not a linked word."""
    done = 0
    for place, equal in sorted(marks.items()):
        start, end = max(done, words[place].start), max(done, words[place].end)
        yield text[done:start], None
        yield text[start:end], equal
        done = end
    yield text[done:], None
