"""From a query's candidates to its best matches, each with a score and a confidence."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from stsframe.components import contracts
from stsframe.components.protocols import Retriever
from stsframe.link import confidence
from stsframe.link.similarity import Similarity
from stsframe.runtime.errors import UserError
from stsframe.text.collection import Array, Ints, Records, Vectors, ranked
from stsframe.text.spelling import overlaps
from stsframe.text.tokens import Strings

MAX_TOP = 1000
_PAIRS_A_BATCH = 20_000

PROSE_DISCOUNT = 0.6
"""How much of spelling's share in the ranking it loses among sentences, which get reworded."""

SAME_START, SAME_NAME = 0.05, 0.2
"""What a name gains in the ranking for the query's first word, and for all but its brackets."""

WHOLE = 0.9
"""Where some texts hold this much of the query's spelling, no other text has those gains."""

TWIN = 0.5
"""With this much spelling in common, a conflict is real, and an encoder's cosine is blind to it."""

CASCADE_MARGIN, CASCADE_EXTRA = 0.03, 3
"""A costly model reads the texts that are this near to making the top, up to this many more."""

_BRACKETS, _WORD, _DIGIT = map(re.compile, (r"\([^()]*\)", r"\w+", r"\d"))


class Found(NamedTuple):
    text: str
    score: float
    confidence: float
    conflict: str


class Shortlist(NamedTuple):
    """Pairs of a query's number and a text, each query's together and the best first.

    `signs` are those of `confidence.signs`.
    """

    query: Ints
    texts: list[str]
    scores: Array
    signs: Array


def sizes(top: int) -> tuple[int, int]:
    """How many candidates the retriever gives, and how many of them the model then reads."""
    return 48 + 16 * top, 12 + 8 * top


def batch_size(top: int) -> int:
    """How many queries to search at once."""
    if not (isinstance(top, int | np.integer) and 1 <= top <= MAX_TOP):
        raise UserError(f"top must be a whole number from 1 to {MAX_TOP}, not {top}")
    return max(1, _PAIRS_A_BATCH // sizes(top)[0])


def _heads(texts: Sequence[str]) -> Ints:
    """Number the texts twice: by their first word, and by their words outside brackets.

    A text with digits has no first word to share: a code tells it apart, wherever that stands.
    """
    words = [_WORD.findall(_BRACKETS.sub(" ", text.casefold())) or [text] for text in texts]
    names = list(map(" ".join, words))
    firsts = [n if _DIGIT.search(n) else own[0] for n, own in zip(names, words, strict=True)]
    return np.column_stack([Strings.intern(key).ids for key in (firsts, names)]).astype(np.int64)


def shortlist(
    similarity: Similarity,
    retriever: Retriever,
    segments: Sequence[Records],
    asked: Records,
    top: int,
    identical: Sequence[bool],
) -> Shortlist:
    """`identical` says which queries are in the collection: a search could miss them in a crowd."""
    searched, read = sizes(top)
    rarity, queries, vectors = segments[0].rarity, asked.texts, asked.vectors
    spelling = rarity.vectors(queries)
    own = np.flatnonzero(identical)
    parts = [(own, [queries[q] for q in own.tolist()], vectors.take(own))]
    for segment in segments:
        query, rows = contracts.candidates(retriever, asked, segment, searched)
        texts = [segment.texts[row] for row in rows.tolist()]
        parts.append((query, texts, segment.vectors.take(rows)))
    numbers, names = Strings.intern(text for _, texts, _ in parts for text in texts)
    # In the order of the texts, so that ties do not depend on when a text was added.
    by_text = sorted(range(len(names)), key=names.__getitem__)
    names, numbers = [names[i] for i in by_text], np.argsort(by_text)[numbers].astype(np.int64)
    keys, first = np.unique(
        np.concatenate([p[0] for p in parts]) << 32 | numbers, return_index=True
    )
    query, number = keys >> 32, keys & 0xFFFFFFFF
    theirs, their_spelling = (
        Vectors.joined([p[2] for p in parts]).take(first),
        rarity.vectors(names),
    )
    overlap = overlaps(spelling, query, their_spelling, number)
    meaning = vectors.take(query).cosines(theirs) if vectors.codes.shape[1] else overlap[:, 0]

    a, b = np.array(queries, object)[query], np.array(names, object)[number]
    kept, _ = ranked(query, np.where(a == b, np.inf, overlap[:, 0] + meaning), read)
    is_prose = confidence.prose(names)[number[kept]]
    prose = np.bincount(query[kept], is_prose, len(queries)) / np.maximum(
        np.bincount(query[kept], None, len(queries)), 1
    )
    prose = np.minimum(2 * prose, 1)[query]  # half is enough, since a terse question shows no sign
    share = similarity.scorer.search.spelling * (1 - PROSE_DISCOUNT * prose)
    heads = _heads([*queries, *names])
    bonus = (heads[query] == heads[len(queries) + number]) @ [SAME_START, SAME_NAME] * (1 - prose)
    whole = overlap[:, 1] >= WHOLE
    bonus *= whole | ~np.isin(query, query[whole])
    first_reader = similarity.cheap or similarity
    cosine_share = similarity.scorer.search.meaning * prose
    twins = kept[(cosine_share[kept] > 0) & (overlap[kept, 0] >= TWIN)]
    if len(twins):
        conflicts = first_reader.scorer.conflicts(a[twins].tolist(), b[twins].tolist())
        cosine_share[twins] *= np.array(conflicts) == ""

    def rank_by(model: Similarity, places: Ints) -> tuple[Ints, Ints, Array, Array]:
        """The order of some pairs, then in that order their ranks, scores and merits."""
        scores = model.scores(a[places].tolist(), b[places].tolist())
        merit = model.unit(scores)
        merit = merit + cosine_share[places] * (meaning[places] - merit)
        merit = (1 - share[places]) * merit + share[places] * overlap[places, 0] + bonus[places]
        order, rank = ranked(query[places], np.where(a[places] == b[places], np.inf, merit), read)
        return order, rank, scores[order], merit[order]

    similarity.remember(b[kept].tolist(), theirs.take(kept))
    order, rank, scores, merit = rank_by(first_reader, kept)
    kept = kept[order]
    rival = kept[confidence.rivals(rank)]
    spelt = overlaps(their_spelling, number[kept], their_spelling, number[rival])[:, 0]
    meant = theirs.take(kept).cosines(theirs.take(rival)) if vectors.codes.shape[1] else spelt
    measures = merit, first_reader.unit(scores), meaning[kept], overlap[kept]
    signs = confidence.signs(rank, *measures, np.column_stack([spelt, meant]), prose[kept])
    if similarity.cheap:
        last = merit[np.arange(len(rank)) - np.maximum(rank - top + 1, 0)]
        close = np.flatnonzero((merit >= last - CASCADE_MARGIN) & (rank < top + CASCADE_EXTRA))
        order, _, scores, _ = rank_by(similarity, kept[close])
        kept, signs = kept[close[order]], signs[close[order]]
    return Shortlist(query[kept], b[kept].tolist(), scores, signs)


def best(
    similarity: Similarity, found: Shortlist, queries: list[str], top: int, threshold: float
) -> list[list[Found]]:
    """Each query's `top` texts among those that score at least `threshold`."""
    good = np.flatnonzero(found.scores >= threshold)
    chosen = good[ranked(found.query[good], -good, top)[0]]
    numbers = found.query[chosen].tolist()
    a, b = [queries[q] for q in numbers], [found.texts[k] for k in chosen.tolist()]
    conflicts = similarity.scorer.conflicts(a, b)
    chances = confidence.chances(found.signs[chosen], conflicts).tolist()
    result: list[list[Found]] = [[] for _ in queries]
    for q, text, score, chance, kinds in zip(
        numbers, b, found.scores[chosen].tolist(), chances, conflicts, strict=True
    ):
        most = result[q][-1].confidence if result[q] else 1.0
        result[q].append(
            Found(text, score, 1.0 if text == queries[q] else min(chance, most), kinds)
        )
    return result
