"""An explanation as a page."""

from collections.abc import Iterator
from pathlib import Path

import jinja2

from stsframe.scoring.explanation import Explanation, Word, by_reason, listed, main_moves

_DRAWN = 120


def render(explanation: Explanation) -> str:
    source = Path(__file__).with_name("explanation_page.html").read_text("utf-8")
    template = jinja2.Template(
        source, autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined
    )
    e = explanation
    # For each linked token, whether its partner is the same word.
    same = [(m, m.a.lower() == m.b.lower()) for m in e.matched]
    marks = {m.i: equal for m, equal in same}, {m.j: equal for m, equal in same}
    moves = main_moves(e.contributions) if e.contributions else []
    return template.render(
        e=e,
        texts=[_runs(e.text_a, e.words_a, marks[0]), _runs(e.text_b, e.words_b, marks[1])],
        sides=[e.words_a[:_DRAWN], e.words_b[:_DRAWN]],
        marks=marks,
        links=[(m, equal) for m, equal in same if max(m.i, m.j) < _DRAWN],
        cut=_DRAWN if max(len(e.words_a), len(e.words_b)) > _DRAWN else None,
        reasons=by_reason(e.matched),
        left_over=[listed(e.unmatched_a), listed(e.unmatched_b)],
        moves=moves,
        widest=max((abs(value) for _, value in moves), default=0) or 1,
    )


def _runs(
    text: str, words: list[Word], marks: dict[int, bool]
) -> Iterator[tuple[str, bool | None]]:
    """The whole text in pieces, each with its mark, or None if it is not a linked word."""
    done = 0
    for place, equal in sorted(marks.items()):
        start, end = max(done, words[place].start), max(done, words[place].end)
        yield text[done:start], None
        yield text[start:end], equal
        done = end
    yield text[done:], None
