"""Working out why a pair has its score."""

from collections import defaultdict
from typing import Any

import numpy as np

from stsframe.components.capabilities import GivesContributions, offers
from stsframe.runtime.errors import PluginError, UserError, describe
from stsframe.scoring.alignment import align, is_word
from stsframe.scoring.explanation import Conflict, Contribution, Explanation, Matched, Word
from stsframe.scoring.scorer import Scorer
from stsframe.text.columns import paired
from stsframe.text.pairs import Pairs

_LONG = 500  # characters


def explain(scorer: Scorer, text_a: Any, text_b: Any) -> Explanation:
    a, b, missing = paired(text_a, text_b)
    if len(a) != 1 or missing:
        raise UserError("explain takes one pair: two texts")
    predicted = scorer.predict(a, b)
    blank = not (a[0].strip() and b[0].strip())
    score = None if predicted.scores is None or blank else float(predicted.scores[0])
    same = None if blank else float(predicted.same[0])
    [aligned] = align(scorer.pipeline, a, b)
    sides = aligned.tokens_a, aligned.tokens_b
    words_a, words_b = ([Word(t.form, t.start, t.end) for t in side] for side in sides)
    links = [k for k in aligned.links if is_word(sides[0][k.i]) and is_word(sides[1][k.j])]
    linked = {link.i for link in links}, {link.j for link in links}
    unmatched_a, unmatched_b = (
        [t.form for i, t in enumerate(side) if i not in taken and is_word(t)]
        for side, taken in zip(sides, linked, strict=True)
    )
    # In the user's order, whatever the model's, since a message may speak of the first text.
    findings = scorer.batch_findings(Pairs([aligned.text_a], [aligned.text_b]))
    contributions = None if score is None else _contributions(scorer, scorer.pairs(a, b), score)
    notes = []
    if blank:
        notes.append("A text is blank, so there is no score.")
    elif score is None:
        notes.append("This model gives a label and no score, so there are no contributions.")
    elif contributions is None:
        name = scorer.config["learner"]["name"]
        notes.append(f"This model's learner, {name}, cannot give contributions to its score.")
    if min(len(aligned.text_a), len(aligned.text_b)) > _LONG:
        notes.append("These texts are long: `stsframe diff` compares them sentence by sentence.")
    if not scorer.conflict_rules:
        notes.append("This model does not look for conflicts.")
    return Explanation(
        aligned.text_a,
        aligned.text_b,
        score,
        None if score is None else scorer.scale,
        predicted.labels[0] if predicted.labels else None,
        words_a,
        words_b,
        [
            Matched(words_a[i].text, words_b[j].text, int(i), int(j), float(weight), reason)
            for i, j, weight, reason in links
        ],
        unmatched_a,
        unmatched_b,
        list(dict.fromkeys(Conflict(found.kind, found.message) for found in findings)),
        contributions,
        notes,
        same,
        scorer.difference(aligned.text_a, aligned.text_b)
        if (same or 0) < 0.5 and not blank
        else None,
    )


def _contributions(scorer: Scorer, pairs: Pairs, score: float) -> list[Contribution] | None:
    """The starting point, the features by size, then any rule that overrode the learner."""
    long = scorer.long_pairs(pairs)
    if long and long[0][0] == 1:  # the learner's view of the whole texts plays no part
        low, high = scorer.scale
        shared = (high - low) * long[0][1].shared
        return [
            Contribution("starting point", low),
            Contribution("sentences that both texts have", shared),
            Contribution("sentences that are alike", score - low - shared),
        ]
    learner, matrix = scorer.learners.regressor, scorer.pipeline.matrix(pairs)
    if not offers(learner, GivesContributions) or (answer := learner.contributions(matrix)) is None:
        return None
    parts, raw = np.asarray(answer, np.float64).ravel(), float(scorer.learners.scores(matrix)[0])
    slack = 1e-4 * (scorer.scale[1] - scorer.scale[0])
    if len(parts) != len(scorer.pipeline.columns) + 1 or not abs(parts.sum() - raw) <= slack:
        raise PluginError(f"{describe(learner)} gave contributions that do not sum to its score")
    # A fault counts from none, not from the usual amount, so that an absent one earns no credit.
    faults = np.array([column.direction < 0 for column in scorer.pipeline.columns])
    faultless = np.asarray(learner.contributions(np.where(faults, 0, matrix))).ravel()
    moves = np.where(faults, (parts - faultless)[:-1] * (matrix[0] != 0), parts[:-1])
    sums: dict[str, float] = defaultdict(float)
    for column, part in zip(scorer.pipeline.columns, moves.tolist(), strict=True):
        sums[column.meaning or f"the features '{column.name.partition('.')[0]}'"] += part
    moved = sorted(
        (Contribution(*item) for item in sums.items() if item[1]), key=lambda c: -abs(c.value)
    )
    # The learner's base value for a pair without faults, and whatever its arithmetic rounded away.
    result = [Contribution("starting point", raw - sum(c.value for c in moved)), *moved]
    whole = float(scorer.whole_scores(pairs, matrix)[0]) if long else score
    if whole != raw:
        identical = scorer.output.identical and pairs.a[0] == pairs.b[0]
        rule = "identical texts get the top score" if identical else "kept within the scale"
        result.append(Contribution(rule, whole - raw))
    if score != whole:
        result.append(Contribution("comparing long texts sentence by sentence", score - whole))
    return result
