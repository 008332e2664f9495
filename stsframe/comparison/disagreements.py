"""The pairs on which runs disagree most, with each run's answer and alignment."""

import logging
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe.comparison.ranking import Entry, Ranking
from stsframe.runtime.errors import UserError
from stsframe.scoring.alignment import Alignment, align, is_word
from stsframe.scoring.scorer import load_scorer
from stsframe.text.outcome import Outcome
from stsframe.text.tokens import Link
from stsframe.training.job_metrics import partners

log = logging.getLogger(__name__)

_CHARACTERS = 2000
_WORDS = 150

Shown = tuple[tuple[tuple[str, str, str], ...], tuple[str, ...]]
Drawn = tuple[tuple[int, int, str], ...]


@dataclass
class Pair:
    set: str
    row: int
    id: str
    a: str
    b: str
    answers: list[tuple[str, str, str]]
    alignments: dict[Shown, list[str]] = field(default_factory=dict)
    """Linked words and leftover words, and the runs that have just those."""
    drawings: dict[Drawn, list[str]] = field(default_factory=dict)
    """Links against the gold, as right, wrong or missed, and the runs that have just those."""


def _spread(outcomes: list[Outcome]) -> NDArray[Any]:
    """How far the answers to each pair lie apart: by score, then by label or links."""
    spread = np.zeros(len(outcomes[0].gold))
    if outcomes[-1].kind != "pairs":
        # Groups' names mean nothing from one run to the next, so rows differ by their mistakes.
        counts = [partners(one) for one in outcomes if one.kind != "pairs"]
        wrong = np.array([(true != own[:, 1]) | (own[:, 0] != own[:, 1]) for true, own in counts])
        return np.asarray(wrong.any(0) + wrong.std(0))
    if scores := [one.scores for one in outcomes if one.scores is not None]:
        # An outside system may score on another scale, so each is taken as a share of its range.
        spread += np.ptp([(own - own.min()) / (np.ptp(own) or 1) for own in scores], axis=0)
    if labels := [one.labels for one in outcomes if one.labels is not None]:
        spread += [1e-6 * len(set(row)) for row in zip(*labels, strict=True)]
    if links := [one.links for one in outcomes if one.links is not None]:
        for row, found in enumerate(zip(*links, strict=True)):
            places = [{link[:2] for link in own} for own in found]
            spread[row] += len(set.union(*places) - set.intersection(*places))
    return spread


def _gold(outcome: Outcome) -> Outcome:
    gold = outcome.gold
    scores = None if gold.scores is None else np.asarray(gold.scores)
    links = [[Link(*at, 1, "") for at in sorted(own)] for own in gold.links or ()]
    return Outcome(outcome.name, gold, scores, gold.labels, links or None)


def _shown(alignment: Alignment) -> Shown:
    a, b, links = alignment.tokens_a, alignment.tokens_b, alignment.links
    linked = [(a[i].form, b[j].form, reason) for i, j, _, reason in links if is_word(a[i])]
    alone = [
        token.form
        for side, tokens in enumerate([a, b])
        for used in [{link[side] for link in links}]
        for place, token in enumerate(tokens)
        if place not in used and is_word(token)
    ]
    return tuple(linked[:_WORDS]), tuple(alone[:_WORDS])


def _drawn(outcome: Outcome, row: int) -> Drawn:
    found = {link[:2] for link in (outcome.links or ())[row]}
    sure = (outcome.gold.links or ())[row]
    return tuple(
        (*at, "missed" if at not in found else "right" if at in sure else "wrong")
        for at in sorted(found | sure)
    )


def _alignments(outcome: Outcome, entry: Entry, rows: list[int]) -> list[Alignment]:
    """The links of a run's saved model."""
    a, b = ([side[row] for row in rows] for side in (outcome.gold.texts_a, outcome.gold.texts_b))
    saved = any(name.startswith("model") for name in entry.run.record.get("files", ()))
    if not (rows and saved and outcome.kind == "pairs"):
        return []
    models = entry.run.folder / "model"
    own = models / outcome.name.partition(": ")[0]
    try:
        return align(load_scorer(own if own.is_dir() else models).pipeline, a, b)
    except UserError as error:
        log.warning("no alignments for %s: %s", entry.name, error)
        return []


def disagreements(ranking: Ranking, most: int) -> list[Pair]:
    """With only one run, the pairs on which it is furthest from the gold."""
    sides: dict[str, list[tuple[Entry | None, Outcome]]] = {}
    ranked = []
    for name in ranking.sets:
        own = [(entry, entry.run.outcomes[name]) for entry in ranking.entries]
        sides[name] = [(None, _gold(own[0][1])), *own]
        spread = _spread([outcome for _, outcome in (own if len(own) > 1 else sides[name])])
        ranked += [
            (-spread[row], name, int(row)) for row in np.argsort(-spread, kind="stable")[:most]
        ]
    pairs = [_pair(name, row, sides[name]) for _, name, row in sorted(ranked)[:most]]
    for name, own_sides in sides.items():
        chosen = [pair for pair in pairs if pair.set == name]
        for entry, outcome in own_sides:
            if entry is None:
                continue
            if outcome.links is not None:
                for pair in chosen:
                    pair.drawings.setdefault(_drawn(outcome, pair.row), []).append(entry.name)
                continue
            found = _alignments(outcome, entry, [pair.row for pair in chosen])
            for pair, alignment in zip(chosen, found, strict=False):
                pair.alignments.setdefault(_shown(alignment), []).append(entry.name)
    return pairs


def _name(entry: Entry | None) -> str:
    return entry.name if entry else "gold"


def _pair(name: str, row: int, sides: list[tuple[Entry | None, Outcome]]) -> Pair:
    gold = sides[0][1].gold
    texts = gold.texts_a[row], gold.texts_b[row]
    a, b = (text if len(text) <= _CHARACTERS else text[:_CHARACTERS] + " […]" for text in texts)
    answers = [
        (
            _name(entry),
            "" if outcome.scores is None else f"{outcome.scores[row]:.2f}",
            "" if outcome.labels is None else outcome.labels[row],
        )
        for entry, outcome in sides
        if outcome.links is None
    ]
    return Pair(name, row, gold.ids[row], a, b, answers)
