"""The paper's hill climb."""

from collections.abc import Callable, Mapping

import stsframe

_STEPS = (1 / 8, 1 / 16, 1 / 32, 1 / 64)  # as shares of each parameter's range
_LEAST_GAIN = 2e-4  # in correlation; less is noise, and following it costs many more steps


def climb(
    height: Callable[[Mapping[str, float]], float],
    start: Mapping[str, float],
    bounds: Mapping[str, tuple[float, float]],
) -> dict[str, float]:
    """Move one parameter at a time while that gains height, in ever smaller steps."""
    best, top = dict(start), height(start)
    for step in stsframe.progress(_STEPS, "hill climb", unit="step size"):
        moved = True
        while moved:
            moved = False
            for name, (low, high) in bounds.items():
                for move in (step * (high - low), -step * (high - low)):
                    origin = best
                    while True:
                        trial = best | {name: min(max(best[name] + move, low), high)}
                        if trial == best or not (reached := height(trial)) > top + _LEAST_GAIN:
                            break
                        best, top = trial, reached
                    if best is not origin:
                        moved = True
                        break
    return best
