"""Which words of a pair go together, for any model."""

import re
from collections import defaultdict, deque
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from stsframe.components.capabilities import GivesReason, PrefersLayer, offers
from stsframe.components.contracts import similarities
from stsframe.scoring.pipeline import Pipeline
from stsframe.text.columns import tidy
from stsframe.text.pairs import Pairs
from stsframe.text.tokens import Link, Reason, Token

_LEAST_SIMILARITY = 0.5  # below it, two words are more unlike than alike
_MOST_COMPARED = 300  # words a side, since each is compared with each


class Alignment(NamedTuple):
    """Two texts as the model saw them, their tokens, and the links between those."""

    text_a: str
    text_b: str
    tokens_a: list[Token]
    tokens_b: list[Token]
    links: list[Link]


def align(pipeline: Pipeline, texts_a: Sequence[str], texts_b: Sequence[str]) -> list[Alignment]:
    """From the model's aligner, or else from its tokenizer and word_sim, as far as it has those."""
    pipeline.prepare()
    pairs = Pairs(list(map(tidy, texts_a)), list(map(tidy, texts_b)))

    def part(own: Any, method: str) -> Any:
        """The run's top-level choice if the model uses it, or else the first that it does use."""
        used = [one for one in pipeline.parts if hasattr(one, method)]
        return own if any(one is own for one in used) else next(iter(used), None)

    aligner = part(pipeline.aligner, "align")
    tokenizer = aligner.tokenizer if aligner else part(pipeline.tokenizer, "tokenize")
    word_sim = part(pipeline.word_sim, "__call__")
    tokens = pairs.tokens(tokenizer) if tokenizer else list(map(_split, pairs.texts))
    result = []
    for pair in range(len(pairs)):
        a, b = tokens[int(pairs.a[pair])], tokens[int(pairs.b[pair])]
        links = pairs.links(aligner)[pair] if aligner else _links(a, b, word_sim)
        result.append(Alignment(*pairs[pair], a, b, sorted(links)))
    return result


def is_word(token: Token) -> bool:
    """Whether a token is more than punctuation or space. An emoji is."""
    return bool(re.search(r"\w|[^\x00-\xbf\u2000-\u206f\u3000-\u303f]", token.form))


def _split(text: str) -> list[Token]:
    return [Token(form=m[0], start=m.start(), end=m.end()) for m in re.finditer(r"\w+|\S", text)]


def _links(a: list[Token], b: list[Token], word_sim: Any) -> list[Link]:
    """One to one: equal words, then equal lemmas and stems, then the most similar of the rest."""
    left, right = ({i: t for i, t in enumerate(side) if is_word(t)} for side in (a, b))
    links = []
    for layer, reason in [
        ("form", Reason.SAME_WORD),
        ("lemma", Reason.SAME_LEMMA),
        ("stem", Reason.SAME_STEM),
    ]:
        places: dict[str, deque[int]] = defaultdict(deque)
        for j, token in right.items():
            places[_word(token, layer)].append(j)
        for i, token in list(left.items()):
            if free := places[_word(token, layer)]:
                links.append(Link(i, free.popleft(), 1.0, reason))
                del left[i], right[links[-1].j]
    if word_sim is None:
        return links
    rows, columns = (
        [i for i, token in side.items() if not getattr(token, "stop", False)][:_MOST_COMPARED]
        for side in (left, right)
    )
    layer = word_sim.layer if offers(word_sim, PrefersLayer) else "stem"
    why = word_sim.reason if offers(word_sim, GivesReason) else Reason.SIMILAR_WORDS
    words = [_word(a[i], layer) for i in rows] + [_word(b[j], layer) for j in columns]
    row, column = np.indices((len(rows), len(columns))).reshape(2, -1)
    values = similarities(word_sim, words, row, len(rows) + column)
    for k in np.argsort(-values, kind="stable")[: np.sum(values >= _LEAST_SIMILARITY)]:
        i, j = rows[row[k]], columns[column[k]]
        if i in left and j in right:
            links.append(Link(i, j, float(values[k]), why))
            del left[i], right[j]
    return links


def _word(token: Token, layer: str) -> str:
    return str(getattr(token, layer, token.form)).lower()
