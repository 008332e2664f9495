"""Progress bars: on standard error, only on a terminal, and only once a step proves slow."""

from collections.abc import Iterable
from typing import Any


def progress(
    items: Iterable[Any] | None, what: str, total: int | None = None, unit: str = "it"
) -> Any:
    """A tqdm bar over `items`, or one to `update` by hand if `items` is None."""
    from tqdm import tqdm

    return tqdm(
        items, what, total, unit=unit, unit_scale=unit == "B", delay=1, leave=False, disable=None
    )
