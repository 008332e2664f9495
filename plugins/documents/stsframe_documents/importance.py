"""How much a change matters. The order of the tiers is a judgement, and not fitted.

Amounts and dates come first, then negations, obligations and moves that change the meaning, then
other changes of content, and last those of wording.
"""

import math
import re
from collections.abc import Sequence

import stsframe
from stsframe_documents.values import has_value

REWORDED, LOOK, RENAMED = 0.05, 0.55, 0.5
_CONFLICTS = {"number": 0.8, "unit": 0.8, "sign": 0.8, "negation": 0.75, "obligation": 0.75}
_OTHER_CONFLICT = 0.68
_SHIFTS = {"lead-in": 0.6, "row": 0.75, "column": 0.75, "part": 0.5, "heading": 0.3, "rank": 0.3}
_OPPOSED_PLACE = 0.8
_ASIDES = {"front matter": 0.2, "scripts and styles": 0.3, "comment": 0.6}

_AMOUNT = re.compile(
    r"[$€£¥] ?\d|\d\)? ?(?:%|percent|(?:business |working )?(?:hour|day|week|month|year)s?\b)"
)
_DUTY = re.compile(r"(?i)\b(?:must|shall|may not|will not|agrees? to|is required|prohibited)\b")
_STAKES = re.compile(
    r"(?i)\b(?:liab|indemn|damages|terminat|fees?\b|pa(?:y|id)|price|refund|penalt|warrant"
    r"|arbitrat|exclusiv|renew)"
)
_ORDER = re.compile(r"(?i)\b(?:order|preced|priorit|prevail|rank|sequence|steps)")

# A logistic regression for a change of content, by `benchmarks/diff.py --importance --split dev`.
WEIGHTS = (-1.53, 1.3, 0.2, 0.63, -0.19)


def features(gained: Sequence[str], lost: Sequence[str], same: float) -> list[float]:
    """From the content words that only one version has, and the chance that both say the same.

    A rewording swaps words, where a change of content adds or drops them.
    """
    odds = math.log((same + 0.01) / (1.01 - same))
    names = sum(word[0].isupper() for word in (*gained, *lost))
    valued = has_value(" ".join([*gained, *lost]))
    return [1, math.log1p(abs(len(gained) - len(lost))), math.log1p(names), valued, odds]


def of_edit(found: Sequence[float], conflicts: Sequence[tuple[str, str]], text: str) -> float:
    content = 1 / (1 + math.exp(-sum(w * x for w, x in zip(WEIGHTS, found, strict=True))))
    if conflicts:
        tier = max(_CONFLICTS.get(kind, _OTHER_CONFLICT) for kind, _ in conflicts)
        return tier + _at_stake(text) + 0.02 * content
    return 0.1 + 0.45 * content + content * _at_stake(text) / 2


def of_unpaired(passages: Sequence[stsframe.Passage]) -> float:
    text = " ".join(one.text for one in passages)
    return 0.3 + 0.25 * min(1, math.log(len(text)) / 8) + _at_stake(text) / 1.5


def of_shift(change: stsframe.Change, opposed: bool) -> float:
    """`opposed` says that the two places are in conflict, as `Covered` and `Not covered` are."""
    tier = _SHIFTS.get(change.shift, 0.0)
    # A whole sentence, or one that was rewritten for its new place, leans little on that place.
    if change.shift == "lead-in" and (change.edited or not change.new[0].label):
        tier = _SHIFTS["heading"]
    if opposed or (change.moved and change.shift in ("", "rank") and is_ranked(change)):
        tier = _OPPOSED_PLACE
    return tier + bool(tier) * _at_stake(change.texts[1]) / 2


def is_ranked(change: stsframe.Change) -> bool:
    """Whether it is an item of a list whose order is said to matter."""
    item = change.new[0]
    return bool(item.label and item.section and _ORDER.search(item.section[-1]))


def weight_of_part(change: stsframe.Change) -> float:
    return _ASIDES.get((change.new or change.old)[0].part, 1.0)


def _at_stake(text: str) -> float:
    stakes = len({word.lower() for word in _STAKES.findall(text)})
    return (
        0.06 * bool(_AMOUNT.search(text)) + 0.03 * bool(_DUTY.search(text)) + 0.03 * min(3, stakes)
    )
