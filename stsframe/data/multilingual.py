"""Readers for the benchmarks in other languages."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from stsframe.data.readers import delimited
from stsframe.runtime.errors import UserError
from stsframe.text.dataset import Dataset

_UNTRANSLATED = "NS"


def jglue(path: Path, scale: Sequence[float] | None = None) -> Dataset:
    """JSON Lines as in JSTS, or an array as in KLUE, of `sentence1`, `sentence2` and `label`."""
    try:
        text = path.read_text("utf-8-sig").strip()
        lines = filter(str.strip, text.split("\n"))
        records = json.loads(text) if text.startswith("[") else list(map(json.loads, lines))
    except ValueError as error:
        raise UserError(f"{path} is not JSON or JSON Lines in UTF-8: {error}") from None
    a, b, scores = [], [], []
    for number, record in enumerate(records, 1):
        match record:
            case {"sentence1": str(first), "sentence2": str(second)} if isinstance(
                labels := record.get("labels", record), dict
            ) and isinstance(score := labels.get("label"), int | float):
                if scale and not scale[0] <= score <= scale[1]:
                    limits = f"{scale[0]:g} to {scale[1]:g}"
                    raise UserError(f"{path}, record {number}: {score} is outside {limits}")
                a.append(first)
                b.append(second)
                scores.append(float(score))
            case _:
                raise UserError(
                    f"{path}, record {number}: needs sentence1, sentence2 and a number as label"
                )
    return Dataset([str(number + 1) for number in range(len(a))], a, b, scores)


def pawsx(path: Path, half: Literal["first", "second"] | None = None) -> Dataset:
    """Two texts and 0 or 1 a line, without the pairs that the translators left as `NS`.

    `half` keeps half of the lines. They are the same pairs in every language.
    """
    if half not in ("first", "second", None):
        raise UserError(f"{path}: half must be first or second")
    data = delimited(path, texts=(0, 1), label=2, positive=1)
    middle = len(data) // 2
    rows = {"first": range(middle), "second": range(middle, len(data)), None: range(len(data))}
    kept = [k for k in rows[half] if _UNTRANSLATED not in (data.texts_a[k], data.texts_b[k])]
    return data.take(kept)
