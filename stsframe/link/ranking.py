"""From a query's candidates to its best matches, each with a score and a confidence."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from stsframe.components import contracts
from stsframe.components.model_config import Search
from stsframe.components.protocols import Retriever
from stsframe.link import confidence
from stsframe.link.confidence import Signs
from stsframe.link.similarity import Similarity
from stsframe.runtime.errors import UserError
from stsframe.scoring.scorer import log_odds
from stsframe.text.collection import Array, Ints, Records, Vectors, ranked
from stsframe.text.spelling import Sparse, overlaps
from stsframe.text.tokens import Strings

MAX_TOP = 1000
_PAIRS_A_BATCH = 20_000

PROSE_DISCOUNT = 0.5
"""How much of spelling's share in the ranking it loses among sentences, which get reworded."""

SAME_START, SAME_NAME = 0.05, 0.2
"""What a name gains in the ranking for the query's first word, and for all but its brackets."""

SAME = 0.1
"""What a text gains in the ranking for being surely the same."""

WHOLE = 0.9
"""Where some texts hold this much of the query's spelling, no other text has those gains."""

CASCADE_MARGIN, CASCADE_EXTRA = 0.03, 3
"""A costly model reads the texts that are this near to making the top, up to this many more."""

Labels = Mapping[str, int | str]

_BEHIND = 0.02
_SURE = 5.0  # log odds, past which `same` counts no more
_OVERLAPS = "spelling", "share of the query", "share of the text"
_BRACKETS, _WORD, _DIGIT = map(re.compile, (r"\([^()]*\)", r"\w+", r"\d"))


class Found(NamedTuple):
    text: str
    score: float
    confidence: float
    conflict: str


class Candidates(NamedTuple):
    """Pairs of a query's number and a text, and what was measured of each.

    `number` is the text's row in `spellings`, and `scores` are on the model's scale.
    """

    query: Ints
    asked: Array
    texts: Array
    number: Ints
    scores: Array
    conflicts: Array
    signs: Signs
    vectors: Vectors
    spellings: Sparse

    def take(self, rows: Array) -> "Candidates":
        signs = {name: values[rows] for name, values in self.signs.items()}
        arrays = (values[rows] for values in self[:6])
        return Candidates(*arrays, signs, self.vectors.take(rows), self.spellings)  # type: ignore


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


def candidates(
    similarity: Similarity,
    retriever: Retriever,
    segments: Sequence[Records],
    asked: Records,
    top: int,
    identical: Sequence[bool],
) -> Candidates:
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
    theirs, spellings = Vectors.joined([p[2] for p in parts]).take(first), rarity.vectors(names)
    overlap = overlaps(spelling, query, spellings, number)
    meaning = vectors.take(query).cosines(theirs) if vectors.codes.shape[1] else overlap[:, 0]

    a, b = np.array(queries, object)[query], np.array(names, object)[number]
    kept, _ = ranked(query, np.where(a == b, np.inf, overlap[:, 0] + meaning), read)
    whole = overlap[:, 1] >= WHOLE
    may_gain = (whole | ~np.isin(query, query[whole]))[kept]
    query, number, theirs = query[kept], number[kept], theirs.take(kept)
    prose = np.bincount(query, confidence.prose(names)[number])[query] / np.bincount(query)[query]
    heads = _heads([*queries, *names])
    alike = heads[query] == heads[len(queries) + number]
    signs = dict(zip(_OVERLAPS, overlap[kept].T, strict=True)) | {
        "meaning": meaning[kept],
        "same name": alike[:, 1] * 1.0,
        "prose": np.minimum(2 * prose, 1),  # half is enough, since a terse question shows no sign
        "bonus": alike @ [SAME_START, SAME_NAME] * may_gain,
    }
    similarity.remember(b[kept].tolist(), theirs)
    unread = np.empty(0)
    found = Candidates(query, a[kept], b[kept], number, unread, unread, signs, theirs, spellings)
    return _read(similarity.cheap or similarity, found)


def _read(model: Similarity, found: Candidates) -> Candidates:
    judged = model.judge(found.asked.tolist(), found.texts.tolist())
    conflicts = np.array(judged.conflicts, object)
    signs = found.signs | {
        "score": model.unit(judged.scores),
        "same": log_odds(judged.same).clip(-_SURE, _SURE) / _SURE,
        "different": 1 - judged.same,
        "near": judged.near,
        "replaced": judged.replaced,
        "conflict": (conflicts != "") * 1.0,
    }
    return found._replace(scores=judged.scores, conflicts=conflicts, signs=signs)


def in_order(search: Search, found: Candidates) -> tuple[Candidates, Ints]:
    """Each query's candidates by their merit, and their ranks from 0."""
    signs, prose = found.signs, found.signs["prose"]
    merit = signs["score"] + search.meaning * prose * (signs["meaning"] - signs["score"])
    merit += search.spelling * (1 - PROSE_DISCOUNT * prose) * (signs["spelling"] - merit)
    merit += signs["bonus"] * (1 - prose) + SAME * np.maximum(signs["same"], 0)
    # A cosine hardly sees a "not", so a text that conflicts stays behind one that is the same.
    conflict, same = signs["conflict"] > 0, signs["same"] > 0
    ahead = np.full(found.query.max(initial=0) + 1, -np.inf)
    np.maximum.at(ahead, found.query[same & ~conflict], merit[same & ~conflict])
    behind = conflict & ~same & np.isfinite(ahead[found.query])
    merit = np.where(behind, np.minimum(merit, ahead[found.query] - _BEHIND), merit)
    order, rank = ranked(
        found.query, np.where(found.asked == found.texts, np.inf, merit), len(merit)
    )
    return found._replace(signs=signs | {"merit": merit}).take(order), rank


def with_rivals(found: Candidates, rank: Ints, labels: Labels, read: int) -> Candidates:
    """With the signs that compare each candidate with its rivals: the texts of other labels."""
    answer = found.number
    if labels:
        known: dict[object, int] = {}
        keys = (labels.get(text, (text,)) for text in found.texts)
        answer = np.array([known.setdefault(key, len(known)) for key in keys], np.int64)
    leads, rival = confidence.against_rivals(rank, answer, found.signs, read)
    spelt = overlaps(found.spellings, found.number, found.spellings, found.number[rival])[:, 0]
    meant = found.vectors.cosines(found.vectors.take(rival)) if found.vectors.codes.size else spelt
    leads["spelling against its rival"] = spelt * (rival >= 0)
    leads["meaning against its rival"] = meant * (rival >= 0)
    return found._replace(signs=found.signs | leads)


def best(
    similarity: Similarity,
    found: Candidates,
    queries: int,
    top: int,
    threshold: float,
    labels: Labels | None = None,
) -> list[list[Found]]:
    """Each query's `top` texts among those that score at least `threshold`."""
    search = similarity.scorer.search
    found, rank = in_order(search, found)
    found = with_rivals(found, rank, labels or {}, sizes(top)[1])
    if similarity.cheap:
        merit = found.signs["merit"]
        last = merit[np.arange(len(rank)) - np.maximum(rank - top + 1, 0)]
        close = (merit >= last - CASCADE_MARGIN) & (rank < top + CASCADE_EXTRA)
        found = in_order(search, _read(similarity, found.take(close)))[0]
    good = np.flatnonzero(found.scores >= threshold)
    found = found.take(good[ranked(found.query[good], -good, top)[0]])
    chances = confidence.chances(found.signs, similarity.confidence)
    chances[found.asked == found.texts] = 1
    result: list[list[Found]] = [[] for _ in range(queries)]
    columns = found.query, found.texts, found.scores, chances, found.conflicts
    for q, text, score, chance, kinds in zip(*(one.tolist() for one in columns), strict=True):
        most = result[q][-1].confidence if result[q] else 1.0
        result[q].append(Found(text, score, min(chance, most), kinds))
    return result
