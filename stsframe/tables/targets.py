"""A column of right answers: graded scores, yes and no, or classes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from stsframe.runtime.errors import UserError, unknown
from stsframe.tables.cells import NUMBER, as_number, as_text

KINDS = ("scores", "yes-no", "classes")
MAX_CLASSES = 50

_YES = {"yes", "y", "true", "t", "1", "same", "match", "duplicate", "similar", "correct"}
_YES |= {"paraphrase", "positive", "ja", "oui", "sí", "si", "wahr", "vrai", "verdadero"}
_NO = {"no", "n", "false", "f", "0", "-1", "different", "mismatch", "unique", "dissimilar"}
_NO |= {"incorrect", "wrong", "negative", "nein", "non", "falsch", "faux", "falso"}
_NO |= {f"{no}{gap}{yes}" for no in ("no", "not", "non") for gap in " _-" for yes in _YES}


@dataclass(frozen=True)
class Target:
    """Yes and no have both: scores of 1 and 0, and labels as the user spelt them."""

    kind: str
    scores: list[float] | None
    labels: list[str] | None


def parse(
    cells: Sequence[Any],
    rows: Sequence[int],
    kind: str | None = None,
    decimal: str = ".",
    one_sided: bool = False,
) -> Target:
    """Cells that are not blank as a target of the `kind` given, or of the kind that they show.

    With `one_sided`, they may all be yes, or all be no.
    """
    if kind not in (None, *KINDS):
        raise unknown("kind of target", kind, KINDS)
    texts = [" ".join(as_text(cell).split()) for cell in cells]
    numbers = [as_number(text, decimal) for text in texts]
    keys = [t.casefold() if n is None else f"{n:.15g}" for t, n in zip(texts, numbers, strict=True)]
    counts = Counter(keys)
    if len(counts) < 2 and not (one_sided and counts.keys() & (_YES | _NO)):
        found = f"is '{texts[0][:40]}' in every row" if texts else "is blank in every row"
        raise UserError(f"the target {found}; a model needs examples that differ")
    spelling = dict(zip(reversed(keys), reversed(texts), strict=True))

    def refuse(place: int, fault: str) -> UserError:
        return UserError(f"row {rows[place]} has the target '{texts[place][:40]}', {fault}")

    kind = kind or _kind(counts, sum(bool(NUMBER.fullmatch(text)) for text in texts))
    if kind == "scores":
        if None in numbers:
            raise refuse(
                numbers.index(None),
                f"which is not a number such as 3{decimal}5; mend it, or blank it to leave it out",
            )
        return Target(kind, [number for number in numbers if number is not None], None)
    if kind == "yes-no":
        if odd := [key for key in counts if key not in _YES | _NO]:
            raise refuse(keys.index(odd[0]), "which is neither yes nor no; mend it, or blank it")
        names = {key in _YES: spelling[key] for key, _ in reversed(counts.most_common())}
        if len(names) < 2 and not one_sided:
            raise UserError("the target needs rows of both yes and no")
        return Target(kind, [float(k in _YES) for k in keys], [names[k in _YES] for k in keys])
    if len(counts) > MAX_CLASSES or 2 * len(counts) > len(keys):
        raise UserError(
            f"the target has {len(counts):,} different values in {len(keys):,} rows, such as "
            f"'{texts[0][:40]}' in row {rows[0]}; it must hold numbers, yes and no, "
            f"or up to {MAX_CLASSES} classes"
        )
    if single := [key for key, count in counts.items() if count == 1]:
        raise refuse(keys.index(single[0]), "which no other row has; mend it, or add examples")
    return Target(kind, None, [spelling[key] for key in keys])


def yes_or_no(cell: str) -> bool | None:
    """None if the cell is neither."""
    key = " ".join(cell.casefold().split()).removesuffix(".0")
    return True if key in _YES else False if key in _NO else None


def _kind(counts: Counter[str], numeric: int) -> str:
    """What most cells are, so that a stray one is reported and does not change the kind."""
    total = counts.total()
    answers = sum(count for key, count in counts.items() if key in _YES | _NO)
    if answers == total and not {"0", "-1"} <= counts.keys():
        return "yes-no"
    if 2 * numeric > total:
        return "scores"
    return "yes-no" if answers > 0.95 * total else "classes"
