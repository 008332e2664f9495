"""Which parts of two long texts to compare, so that the work grows with length, not its square."""

import numpy as np
from numpy.typing import NDArray

import stsframe

# Pairs with up to this many pairs of tokens are compared whole.
WHOLE = 200 * 200
_SHORTEST, _LONGEST = 30, 100


def blocks(tokens: stsframe.Tokens, a: int, b: int) -> list[tuple[range, range]]:
    """Each passage of either text with the one most like it in the other, the most alike first."""
    sizes = [int(tokens.bounds[text + 1] - tokens.bounds[text]) for text in (a, b)]
    if sizes[0] * sizes[1] <= WHOLE:
        return [(range(sizes[0]), range(sizes[1]))] if all(sizes) else []
    from scipy import sparse

    ours, theirs = (_passages(tokens.values("form", text)) for text in (a, b))
    stems = stsframe.Strings.intern(tokens.values("stem", a) + tokens.values("stem", b))
    owners = np.repeat(np.arange(len(ours + theirs)), list(map(len, ours + theirs)))
    has = sparse.csr_array((np.ones(len(owners)), (owners, stems.ids))).sign()
    weighted = has * np.log1p(has.shape[0] / has.sum(axis=0))
    unit = (weighted / np.sqrt(weighted.power(2).sum(axis=1))[:, None]).tocsr()
    others = unit[len(ours) :].T.tocsr()

    places: NDArray[np.float64] = np.linspace(0, 1, len(theirs))
    found, best, best_row = {}, np.full(len(theirs), -1.0), np.zeros(len(theirs), np.int64)
    for row, place in enumerate(np.linspace(0, 1, len(ours))):
        # Between equals, the passage at the nearest place in its text wins.
        alike = (unit[[row]] @ others).toarray()[0] - 1e-6 * np.abs(places - place)
        found[row, int(alike.argmax())] = alike.max()
        best_row[alike > best], best = row, np.maximum(best, alike)
    found |= {(row, column): best[column] for column, row in enumerate(best_row.tolist())}
    return [(ours[row], theirs[column]) for row, column in sorted(found, key=lambda k: -found[k])]


def _passages(forms: list[str]) -> list[range]:
    """Whole sentences where they allow it, from `_SHORTEST` to `_LONGEST` tokens."""
    found, start = [], 0
    for end, form in enumerate(forms, 1):
        full = end - start >= (_SHORTEST if form in (".", "!", "?") else _LONGEST)
        if full or end == len(forms):
            found.append(range(start, end))
            start = end
    return found
