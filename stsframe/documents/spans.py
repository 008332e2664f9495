"""Where passages stand in their source, which has markup that they have not."""

import bisect
import itertools
from collections.abc import Callable, Iterator, Sequence

from rapidfuzz.distance import Levenshtein

from stsframe.text.documents import Block, Passage

_SPACE = " \t\r\n"


def located(
    passages: list[Passage],
    starts: list[tuple[int, int]],
    blocks: Sequence[Block],
    source: str | None,
) -> tuple[str, list[Passage]]:
    """`starts` has each passage's block and offset in it. Without a source, one is written."""
    if source is None:
        return _written(passages)
    found, line, counted = [], 1, 0
    for passage, span in zip(passages, _spans(starts, blocks, source), strict=True):
        line, counted = line + source.count("\n", counted, span[0]), max(counted, span[0])
        found.append(passage._replace(span=span, line=line))
    return source, found


def _written(passages: list[Passage]) -> tuple[str, list[Passage]]:
    pieces, found, size = [], [], 0
    for before, one in zip([None, *passages], passages, strict=False):
        gap = "" if before is None else " " if before.paragraph == one.paragraph else "\n\n"
        pieces.append(gap + (f"{one.label} {one.text}" if one.label else one.text))
        found.append(one._replace(span=(size + len(gap), size := size + len(pieces[-1]))))
    return "".join(pieces), found


def _spans(
    starts: list[tuple[int, int]], blocks: Sequence[Block], source: str
) -> Iterator[tuple[int, int]]:
    """The cells of a row share a span, so the blocks of one span are found together."""
    for span, group in itertools.groupby(starts, lambda start: blocks[start[0]].span or (0, 0)):
        own, written = list(group), source[slice(*span)]
        texts = {number: blocks[number].text for number, _ in own}
        offsets = itertools.accumulate((len(text) + 1 for text in texts.values()), initial=0)
        first = dict(zip(texts, offsets, strict=False))
        cuts = [0]
        if len(own) > 1:
            # The space or bar before a passage is found more surely than its first letter.
            place = _places("|".join(texts.values()), written)
            cuts += [place(first[number] + at - 1) + 1 for number, at in own[1:]]
        edge = _SPACE + "|" * bool(blocks[own[0][0]].cell)
        for start, end in itertools.pairwise([*cuts, len(written)]):
            piece = written[start:end].lstrip(edge)
            begin = span[0] + max(start, end - len(piece))
            yield begin, begin + len(piece.rstrip(edge))


def _places(read: str, written: str) -> Callable[[int], int]:
    """A function from an offset in a text as it reads to that in the text as it is written."""
    if (shift := written.find(read)) >= 0:
        return lambda at: at + shift
    runs = Levenshtein.opcodes(read, written.replace("\r", "\n"), score_hint=100).as_list()
    runs = [run for run in runs if run[2] > run[1]]
    firsts = [run[1] for run in runs]

    def place(at: int) -> int:
        _, start, _, there, end = runs[bisect.bisect_right(firsts, at) - 1]
        return int(min(there + at - start, end - 1))

    return place
