"""The `grounding` extractor. A pair is a source, and one sentence of a claim."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_matching import typed_links
from stsframe_support.assertions import asserted
from stsframe_support.coverage import Coverage, Linked
from stsframe_support.sources import Source, sources_of, stems_of
from stsframe_support.words import texts_of

_BATCH = 256  # sentences, whose alignments are held at once
_BY_AMOUNT = re.compile(r" by(?= [\d$€£])")  # `rose by 12%` is no passive
_LEFT, _APART = "what the evidence leaves unexplained", "how much stands together in the source"
_SWAPPED, _DROPPED = "words in another's place", "what the claim drops"
_CONFLICTS = ("negation", "antonym", "number", "name", "role", "other")
_COLUMNS = [
    stsframe.Column(name, meaning, direction)
    for names, meaning, direction in [
        ("covered in_one cosine", _LEFT, 1),
        ("left_over new strangest new_nouns new_names new_numbers stronger added", _LEFT, -1),
        ("together word_pairs", _APART, 1),
        ("crossed turned stitched scattered stray_names stray_numbers", _APART, -1),
        ("replaced borrowed framed small opposed lone swap", _SWAPPED, -1),
        (f"denied new_denial {' '.join(_CONFLICTS)}", "conflicts with the evidence", -1),
        ("hedge condition attribution dropped_alone", _DROPPED, -1),
        ("denied_alone conflict_alone", "conflicts with the evidence", -1),
        ("stitched_alone", _APART, -1),
        ("length short long_strange long_new", "the claim's length", 0),
    ]
    for name in names.split()
]


# A strange word is suspect in a quotation, and to be expected in a long sentence of fresh words.
_PRODUCTS = {
    "lone": ("strangest", "word_pairs"),
    "swap": ("replaced", "word_pairs"),
    "long_strange": ("strangest", "length"),
    "long_new": ("new", "length"),
}
# Rules misfire among fresh words, so a fault counts most where it is the only difference.
_ALONE = 6
_FAULTS = {
    "denied": ("in_one", ["denied"]),
    "conflict": ("but_one", ["turned", *_CONFLICTS]),
    "dropped": ("in_one", ["hedge", "condition", "attribution"]),
    "stitched": ("covered", ["borrowed"]),
}


class Reading(NamedTuple):
    row: dict[str, float]
    evidence: list[tuple[int, int]]
    premise: str
    findings: list[tuple[str, str]]


@dataclass
class Grounding:
    """How far a source, the first text, bears out a sentence, the second.

    Of the source's passages, `passages` are picked by their words and by the vectors of `encoder`,
    and `aligner` links each with the sentence. Up to four become the evidence. The columns say what
    that leaves unexplained, how much of the sentence stands together in the source, which conflicts
    `rules` finds, and whether a hedge, a condition or an attribution was dropped.
    """

    aligner: stsframe.Aligner = stsframe.slot("greedy")
    encoder: stsframe.FeatureExtractor = stsframe.slot("vector_cosine")
    rules: stsframe.FeatureExtractor = stsframe.slot("conflicts")
    passages: int = 6
    language: str = "english"

    needs = ("stem", "stop", "lemma", "pos")
    threadsafe = True

    def __post_init__(self) -> None:
        if not 1 <= self.passages <= 100:
            raise ValueError("passages must be from 1 to 100")
        if not (hasattr(self.encoder, "embed") and hasattr(self.rules, "findings")):
            raise ValueError("encoder must give vectors, and rules must find conflicts")

    def columns(self) -> list[stsframe.Column]:
        return _COLUMNS

    def extract(self, pairs: stsframe.Pairs) -> NDArray[np.float64]:
        rows = [[one.row[column.name] for column in _COLUMNS] for one in self.read(pairs)]
        return np.array(rows, float).reshape(-1, len(_COLUMNS))

    def evidence(self, pairs: stsframe.Pairs) -> list[list[tuple[int, int]]]:
        return [one.evidence for one in self.read(pairs)]

    def asserted(self, sentence: str, alone: bool) -> str:
        return asserted(sentence, alone)

    def findings(self, pairs: stsframe.Pairs) -> Iterator[stsframe.Finding]:
        for pair, one in enumerate(self.read(pairs)):
            if pairs.a[pair] != pairs.b[pair]:
                yield from (stsframe.Finding(pair, *found) for found in one.findings)

    def read(self, pairs: stsframe.Pairs) -> list[Reading]:
        def read() -> list[Reading]:
            parts = self.aligner.tokenizer, self.encoder, self.language
            known: dict[str, Source] = {}
            order = np.argsort(pairs.a, kind="stable").tolist()
            found: dict[int, Reading] = {}
            for start in range(0, len(order), _BATCH):
                rows = order[start : start + _BATCH]
                texts = [pairs[k][0] for k in rows]
                known = {text: known[text] for text in texts if text in known}
                new = [text for text in dict.fromkeys(texts) if text not in known]
                known.update(zip(new, sources_of(new, *parts), strict=True))
                own = self._read([known[text] for text in texts], [pairs[k][1] for k in rows])
                found.update(zip(rows, own, strict=True))
            return [found[row] for row in range(len(pairs))]

        return pairs.memo((Grounding, repr(self)), read)

    def _read(self, sources: list[Source], sentences: list[str]) -> Iterator[Reading]:
        stems = list(stems_of(sentences, self.aligner.tokenizer))
        vectors = self.encoder.embed(sentences)  # type: ignore[attr-defined]
        cosines = [np.einsum("ij,j", s.vectors, v) for s, v in zip(sources, vectors, strict=True)]
        places = [
            s.candidates(own, near, self.passages)
            for s, own, near in zip(sources, stems, cosines, strict=True)
        ]
        covers = list(self._covers(sources, sentences, places))
        conflicts = self._conflicts(covers)
        for source, own, cosine, cover, found in zip(
            sources, stems, cosines, covers, conflicts, strict=True
        ):
            kinds = {kind if kind in _CONFLICTS else "other" for kind in found}
            row = cover.measures(source.holders) | {kind: kind in kinds for kind in _CONFLICTS}
            held = [term in source.holders for term in list(pairwise(own)) or own]
            row |= {"word_pairs": sum(held) / max(len(held), 1), "cosine": float(cosine.max())}
            row |= {name: row[one] * row[other] for name, (one, other) in _PRODUCTS.items()}
            row |= {
                f"{name}_alone": any(row[key] for key in keys) * row[share] ** _ALONE
                for name, (share, keys) in _FAULTS.items()
            }
            if cover.denied:
                found.setdefault("negation", "only one of the claim and its evidence is negated")
            chosen = [cover.linked[k].place for k in cover.chosen]
            yield Reading(
                row,
                [source.spans[place] for place in chosen],
                _premise(source, chosen, int(cosine.argmax())),
                sorted(found.items()),
            )

    def _covers(
        self, sources: list[Source], sentences: list[str], places: list[list[int]]
    ) -> Iterator[Coverage]:
        asked = zip(sources, sentences, places, strict=True)
        a, b = zip(*((s.passages[k], text) for s, text, own in asked for k in own), strict=True)
        pairs = stsframe.Pairs(a, b)
        links = typed_links(pairs, self.aligner, self.language)
        texts = list(texts_of(pairs, self.aligner.tokenizer, self.language))
        partner = np.where(links.partner < 0, -1, links.partner - links.bounds[links.text ^ 1])
        columns = [own.tolist() for own in (partner, links.weight, links.reason)]
        bounds = links.bounds.tolist()
        each = zip(pairs.a.tolist(), pairs.b.tolist(), bounds[1::2], bounds[2::2], strict=True)
        for own in places:
            linked = []
            for place in own:
                passage, sentence, start, end = next(each)
                linked.append(Linked(place, texts[passage], *(c[start:end] for c in columns)))
            yield Coverage(texts[sentence], linked)

    def _conflicts(self, covers: list[Coverage]) -> list[dict[str, str]]:
        found: list[dict[str, str]] = [{} for _ in covers]
        if cuts := [(k, *cut) for k, cover in enumerate(covers) for cut in cover.disputed()]:
            stated = [_BY_AMOUNT.sub("", text) for _, text, _, _ in cuts]
            claimed = [_BY_AMOUNT.sub("", text) for _, _, text, _ in cuts]
            for pair, kind, message in self.rules.findings(stsframe.Pairs(stated, claimed)):  # type: ignore[attr-defined]
                if not (cuts[pair][3] and kind == "name"):
                    found[cuts[pair][0]].setdefault(kind, message)
        return found


def _premise(source: Source, chosen: list[int], nearest: int) -> str:
    """The evidence in order, with the passage that a leading pronoun points back to."""
    places = {*chosen, nearest}
    first = chosen[0] if chosen else nearest
    if first and re.match(
        r"(?:It|Its|He|She|They|His|Her|Their|This|These)\b", source.passages[first]
    ):
        places.add(first - 1)
    return " ".join(source.passages[place] for place in sorted(places))
