"""How far a source bears out a claim."""

import functools
import itertools
import math
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from stsframe.components.capabilities import GivesEntailment
from stsframe.documents.coverage import Coverage
from stsframe.documents.evidence import Source
from stsframe.scoring.alignment import align
from stsframe.scoring.scorer import Scorer
from stsframe.search.similarity import fallback_of
from stsframe.text import columns
from stsframe.text.pairs import Pairs
from stsframe.text.passages import split

_BATCH = 256  # sentences, whose alignments are held at once
# What is left of the support, for each name or number that the evidence lacks, and for a conflict.
_LACKING, _CONFLICT = 0.6, 0.3
_ENTAILMENT = 0.5  # the part that an inference model has in the support
_SOURCE = r"(?:source|doc(?:ument)?|passage|context|text|article)s?"
_CITATION = re.compile(
    rf"""\s?(?:\[\^?\d\d?(?:[,–-]\s?\d\d?)*\]|[(\[]{_SOURCE}[: ]*\d+[)\]])
      | \s?\(sources?:[^()]{{1,80}}\)
      | ^(?:according\sto|based\son)\sthe\s(?:provided\s|given\s)?{_SOURCE}(?:\sprovided)?,\s
      | ^(?:yes|sure),\s""",
    re.IGNORECASE | re.VERBOSE,
)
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


def support(scorer: Scorer, sources: Any, claims: Any) -> list[Support]:
    if isinstance(sources, str):
        sources = [sources] * len(claims := columns.texts(claims)[0])
    sources, claims, _ = columns.paired(sources, claims)
    quick = fallback_of(scorer) or scorer
    source = functools.lru_cache(1)(lambda text: Source(text, quick))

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
        for row, one in zip(rows, _judged(scorer, quick, texts, candidates), strict=True):
            found[row].append(one)
    return list(map(_of_claim, found))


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
    scorer: Scorer, quick: Scorer, sentences: Sequence[str], candidates: Sequence[list[str]]
) -> list[_Verdict]:
    a = [passage for passages in candidates for passage in passages]
    b = [one for one, passages in zip(sentences, candidates, strict=True) for _ in passages]
    aligned = iter(align(quick.pipeline, a, b))
    covers = [Coverage([next(aligned) for _ in passages]) for passages in candidates]
    evidence = [
        [passages[k] for k in sorted(cover.chosen)]
        for cover, passages in zip(covers, candidates, strict=True)
    ]
    kinds = [{"negation"} if c.chosen and c.denies(c.chosen[0]) else set() for c in covers]
    if cuts := [(k, *cut) for k, cover in enumerate(covers) for cut in cover.disputed()]:
        owners, stated, claimed = zip(*cuts, strict=True)
        rules = scorer if scorer.conflict_rules else quick
        for finding in rules.pipeline.findings(Pairs(stated, claimed)):
            kinds[owners[finding.pair]].add(finding.kind)
    values = np.array([cover.share * _LACKING**cover.lacking for cover in covers])
    values[[bool(found) for found in kinds]] *= _CONFLICT
    if reader := next(iter(scorer.pipeline.offering(GivesEntailment).values()), None):
        scorer.pipeline.prepare()
        read = [" ".join(chosen or own) for chosen, own in zip(evidence, candidates, strict=True)]
        values += _ENTAILMENT * (reader.entailment(Pairs(read, sentences)) - values)
    return list(map(_Verdict, values.clip(0, 1).tolist(), evidence, kinds, sentences))
