"""How far a source bears out a claim."""

import functools
import itertools
import math
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from stsframe.documents.cascade import Cascade
from stsframe.documents.coverage import Coverage
from stsframe.documents.evidence import Source
from stsframe.scoring.alignment import align
from stsframe.scoring.scorer import Scorer
from stsframe.text import columns
from stsframe.text.pairs import Pairs
from stsframe.text.passages import split

_BATCH = 256  # sentences, whose alignments are held at once
# What is left of the support, for each of a coverage's doubts, and for a conflict.
_DOUBT, _CONFLICT = 0.6, 0.3
_ENTAILMENT = 0.5  # the part that an inference model has in the support
_SOURCE = r"(?:source|doc(?:ument)?|passage|context|text|article)s?"
_CITATION = re.compile(
    rf"""\s?(?:\[\^?\d\d?(?:[,–-]\s?\d\d?)*\]|[(\[]{_SOURCE}[: ]*\d+[)\]])
      | \s?\(sources?:[^()]{{1,80}}\)
      | ^(?:according\sto|based\son)\sthe\s(?:provided\s|given\s)?{_SOURCE}(?:\sprovided)?,\s
      | ^(?:yes|sure),\s""",
    re.IGNORECASE | re.VERBOSE,
)
_BY_AMOUNT = re.compile(r" by(?= [\d$€£])")  # `rose by 12%` is no passive
_ASIDE = re.compile(
    r".*\?|\W*|(?:yes|no|sure|certainly|of course)\W*|here(?: is| are|['’]s) .*:"
    r"|(?:let me know|I hope (?:this|that) helps).*",
    re.IGNORECASE,
)


class Support(NamedTuple):
    """`support` is from 0 to 1, or NaN if a text is blank.

    It is that of `weakest`, the claim's least supported sentence. `evidence` holds the source's
    passages that bear on the claim, the weakest sentence's first, and `conflict` the kinds of
    conflict with them, space-separated.
    """

    support: float
    evidence: str
    conflict: str
    weakest: str


class _Verdict(NamedTuple):
    support: float
    evidence: list[str]
    conflicts: set[str]
    sentence: str
    premise: str
    """What an inference model would read."""


def support(scorer: Scorer, sources: Any, claims: Any) -> list[Support]:
    if isinstance(sources, str):
        sources = [sources] * len(claims := columns.texts(claims)[0])
    sources, claims, _ = columns.paired(sources, claims)
    models = Cascade(scorer, claims[:50])
    source = functools.lru_cache(1)(lambda text: Source(text, models.words))

    def sentences() -> Iterator[tuple[int, str, list[str]]]:
        for row in sorted(range(len(claims)), key=sources.__getitem__):
            if sources[row].strip() and claims[row].strip():
                own = source(sources[row])
                for sentence in _sentences(claims[row], scorer.config["language"]):
                    yield row, sentence, [own.passages[k] for k in own.candidates(sentence)]

    found: list[list[_Verdict]] = [[] for _ in claims]
    work = sentences()
    while batch := list(itertools.islice(work, _BATCH)):
        rows, texts, candidates = zip(*batch, strict=True)
        for row, one in zip(rows, _judged(models, texts, candidates), strict=True):
            found[row].append(one)
    if models.reader:
        _infer(models, found)
    return list(map(_of_claim, found))


def _infer(models: Cascade, claims: list[list[_Verdict]]) -> None:
    """Let the inference model read each claim's weakest sentence, then any that could be weaker."""

    def read(places: list[tuple[int, int]]) -> None:
        # A sentence that the source has word for word needs no reading.
        places = [
            (row, k) for row, k in places if claims[row][k].sentence != claims[row][k].premise
        ]
        asked = [claims[row][k] for row, k in places]
        chances = models.entailment([one.premise for one in asked], [one.sentence for one in asked])
        for (row, k), one, chance in zip(places, asked, chances.tolist(), strict=True):
            claims[row][k] = one._replace(
                support=one.support + _ENTAILMENT * (chance - one.support)
            )

    weakest = [
        (row, int(np.argmin([one.support for one in verdicts])))
        for row, verdicts in enumerate(claims)
        if verdicts
    ]
    read(weakest)
    read([
        (row, k)
        for row, first in weakest
        for k, one in enumerate(claims[row])
        if k != first and (1 - _ENTAILMENT) * one.support < claims[row][first].support
    ])  # fmt: skip


def _of_claim(verdicts: list[_Verdict]) -> Support:
    if not verdicts:
        return Support(math.nan, "", "", "")
    weakest = min(verdicts, key=lambda one: one.support)
    evidence = dict.fromkeys(text for one in (weakest, *verdicts) for text in one.evidence)
    kinds = sorted({kind for one in verdicts for kind in one.conflicts})
    return Support(weakest.support, " ".join(evidence), " ".join(kinds), weakest.sentence)


def _sentences(claim: str, language: str) -> list[str]:
    """What a claim asserts, without the citations and civilities of a generated answer."""
    passages = list(split(claim, language))
    asserted = [
        text
        for one in passages
        if (text := _CITATION.sub("", one.text).strip())
        and not _ASIDE.fullmatch(text)
        and not (claim.startswith("#", one.start) and len(text.split()) <= 2)
    ]
    found = asserted or [one.text for one in passages] or [columns.tidy(claim)]
    return list(dict.fromkeys(found))


def _judged(
    models: Cascade, sentences: Sequence[str], candidates: Sequence[list[str]]
) -> list[_Verdict]:
    a = [passage for passages in candidates for passage in passages]
    b = [one for one, passages in zip(sentences, candidates, strict=True) for _ in passages]
    aligned = iter(align(models.words.pipeline, a, b))
    covers = [Coverage([next(aligned) for _ in passages]) for passages in candidates]
    evidence = [
        [passages[k] for k in sorted(cover.chosen)]
        for cover, passages in zip(covers, candidates, strict=True)
    ]
    kinds = [{"negation"} if c.chosen and c.denies(c.chosen[0]) else set() for c in covers]
    if cuts := [(k, *cut) for k, cover in enumerate(covers) for cut in cover.disputed()]:
        stated = [_BY_AMOUNT.sub("", text) for _, text, _ in cuts]
        claimed = [_BY_AMOUNT.sub("", text) for _, _, text in cuts]
        for finding in models.rules.pipeline.findings(Pairs(stated, claimed)):
            kinds[cuts[finding.pair][0]].add(finding.kind)
    values = np.array([cover.share * _DOUBT**cover.doubts for cover in covers])
    values[[bool(found) for found in kinds]] *= _CONFLICT
    read = [" ".join(chosen or own) for chosen, own in zip(evidence, candidates, strict=True)]
    return list(map(_Verdict, values.clip(0, 1).tolist(), evidence, kinds, sentences, read))
