"""What an alignment leaves over: the words that differ, and those that have moved.

A place is a token of one text of one pair, as in `Links`. Everything is done on whole batches.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stsframe_matching import FIRST_TYPED, Links
from stsframe_matching.lexicon import Relation

Array = NDArray[Any]

_REACH = 2  # places from a small word to the word that it leads


class Changed(NamedTuple):
    """The places whose word the other text does not have as it is written.

    `other` is the place of the word that stands for it there: its partner, or else the word
    between the same neighbours, or -1. `gap` and `other_gap` count the words between those
    neighbours, and `framed` says that both neighbours are next to that gap in the other text too.
    """

    place: Array
    text: Array
    other: Array
    kept: Array
    gap: Array
    other_gap: Array
    framed: Array


class Moved(NamedTuple):
    """The first place of each run of content words that follows another word in the other text.

    `before` is the content word that it follows here, or -1, and `size` counts the run's words.
    """

    place: Array
    text: Array
    before: Array
    size: Array


def changed(links: Links, text: Array, spelling: Array, mark: Array) -> Changed:
    """`text` and `spelling` number each place's text and its lower case; `mark` is punctuation."""
    partner, reason = links.partner, links.reason
    place = np.flatnonzero((partner < 0) | (spelling != spelling[partner]))
    other, why = partner[place].astype(np.int64), reason[place]
    kept = (other >= 0) & ((why <= Relation.STEM) | (why >= FIRST_TYPED))
    gap, other_gap, framed = np.zeros((3, len(place)), np.int64)
    if len(loose := np.flatnonzero(~kept & ~mark[place])):
        # Neighbours are counted among the words, as if there were no punctuation.
        words, rank = np.flatnonzero(~mark), np.append(0, np.cumsum(~mark))
        at, own = rank[place[loose]], text[place[loose]]
        across, gap[loose], other_gap[loose], framed[loose] = _gaps(
            at, own, rank[links.bounds], rank[partner[words]]
        )
        facing = np.where(other_gap[loose], words.take(across, mode="clip"), -1)
        other[loose] = np.where(other[loose] < 0, facing, other[loose])
    return Changed(place, text[place], other, kept, gap, other_gap, framed > 0)


def _gaps(loose: Array, text: Array, bounds: Array, partner: Array) -> tuple[Array, ...]:
    """For each loose word: the word that faces it, the sizes of both gaps, and if it is framed.

    A gap is a run of loose words, which are those that are not one word with their partners.
    """
    opens = (np.diff(loose, prepend=-2) > 1) | (np.diff(text, prepend=-1) > 0)
    run, first, text = np.cumsum(opens) - 1, loose[opens], text[opens]
    size, sizes = np.bincount(run), np.zeros(len(partner) + 2, np.int64)
    sizes[loose] = size[run]
    start, end, past = bounds[text ^ 1], bounds[(text ^ 1) + 1], first + size
    left = np.where(first > bounds[text], partner[first - 1] + 1, start)
    right = np.where(past < bounds[text + 1], partner.take(past, mode="clip"), end) - 1
    from_left, from_right = sizes[left] * (left < end), sizes[right] * (right >= start)
    faced = np.where(from_left > 0, from_left, from_right)
    facing = np.where(from_left > 0, left, right + 1 - from_right)
    # The ends of two gaps face each other, since a phrase's head is mostly its last word.
    across = facing[run] + (faced[run] - (past[run] - loose)).clip(0)
    across = across.clip(start[run], end[run] - 1)
    return across, size[run], faced[run], (left + from_left == right + 1)[run]


def moved(links: Links, text: Array, content: Array, small: Array) -> Moved:
    """`content` marks the places of content words, and `small` those of prepositions and the like.

    A small word has moved if it leads another word: `from Oslo to Rome`, `to Oslo from Rome`.
    """
    partner, reason = links.partner, links.reason
    place = np.flatnonzero(content & (partner >= 0) & (reason != Relation.VECTORS))
    other = partner[place]
    place = place[(partner[other] == place) & content[other] & (reason[other] != Relation.VECTORS)]
    rank = np.zeros(len(partner), np.int64)
    rank[place] = np.arange(len(place))
    own, there = text[place], rank[partner[place]]
    opens = np.diff(own, prepend=-1) > 0
    follows = np.where(opens, opens[there], np.diff(there, prepend=-2) == 1)
    starts = np.flatnonzero(opens | ~follows)
    size = np.diff(starts, append=len(place))[~follows[starts]]
    at = np.flatnonzero(~follows)
    lead = np.flatnonzero(small & (partner >= 0))
    led, led_there = place.searchsorted(lead), place.searchsorted(partner[lead])
    near, owner = np.append(place, 0), np.append(own, -1)
    crossed = (owner[led] == text[lead]) & (owner[led_there] == text[lead] ^ 1)
    crossed &= (near[led] - lead <= _REACH) & (near[led_there] - partner[lead] <= _REACH)
    crossed[crossed] = (there[led[crossed]] != led_there[crossed]) & follows[led[crossed]]
    lead = lead[crossed]
    return Moved(
        np.append(place[at], lead),
        np.append(own[at], text[lead]),
        np.append(np.where(opens[at], -1, place[at - 1]), np.full(len(lead), -1)),
        np.append(size, np.zeros(len(lead), np.int64)),
    )
