"""The numbers behind the page's charts, as positions from 0 to 100."""

import math
from collections import Counter
from typing import Any

import numpy as np

from stsframe.comparison.ranking import Entry, Ranking
from stsframe.text.outcome import Outcome

BINS = 24


def intervals(ranking: Ranking, metric: str) -> dict[str, Any] | None:
    entries = [e for e in ranking.entries if metric in e.mean]
    entries = [
        e for e in entries if not math.isnan(e.mean[metric].value + e.mean[metric].interval[0])
    ]
    if not entries:
        return None
    marks = [
        {
            "value": entry.mean[metric].value,
            **dict(zip(("low", "high"), entry.mean[metric].interval, strict=True)),
            **({"paper": entry.paper()[metric]} if metric in entry.paper() else {}),
        }
        for entry in entries
    ]
    values = [value for own in marks for value in own.values()]
    margin = (max(values) - min(values)) * 0.05 or 0.01
    low, high = min(values) - margin, max(values) + margin
    rows = [
        {"entry": entry, **{key: 100 * (value - low) / (high - low) for key, value in own.items()}}
        for entry, own in zip(entries, marks, strict=True)
    ]
    return {"metric": metric, "rows": rows, "ticks": np.linspace(low, high, 3)}


def _measured(entry: Entry, metric: str) -> list[Outcome]:
    return [entry.run.outcomes[name] for name, own in entry.sets.items() if metric in own]


def density(entry: Entry) -> dict[str, Any] | None:
    """Predicted against gold, binned, so that the page's size does not grow with the data."""
    if not (outcomes := _measured(entry, "mse")):
        return None
    gold = np.concatenate([np.asarray(one.gold.scores) for one in outcomes])
    ours = np.concatenate([np.asarray(one.scores) for one in outcomes])
    span = [min(gold.min(), ours.min()), max(gold.max(), ours.max())]
    counts = np.histogram2d(gold, ours, BINS, [span, span])[0]
    cells = [
        (x, BINS - 1 - y, int(counts[x, y]), 0.12 + 0.88 * math.sqrt(counts[x, y] / counts.max()))
        for x, y in np.argwhere(counts).tolist()
    ]
    return {"entry": entry, "cells": cells, "span": span}


def confusion(entry: Entry) -> dict[str, Any] | None:
    if not (outcomes := _measured(entry, "accuracy")):
        return None
    counts: Counter[tuple[str, str]] = Counter()
    for outcome in outcomes:
        counts.update(zip(outcome.gold.labels or (), outcome.labels or (), strict=True))
    labels = sorted({label for pair in counts for label in pair})
    rows = {gold: [counts[gold, ours] for ours in labels] for gold in labels}
    return {"entry": entry, "labels": labels, "rows": rows}


def stages(ranking: Ranking) -> list[dict[str, Any]]:
    """Each run's stages that took any time to speak of, on one scale."""
    timed = [(entry, entry.run.record["seconds"]) for entry in ranking.entries]
    longest = max(max(seconds.values(), default=0) for _, seconds in timed) or 1
    return [
        {
            "entry": entry,
            "total": sum(seconds.values()),
            "bars": [(stage, s, 100 * s / longest) for stage, s in seconds.items() if s >= 0.005],
        }
        for entry, seconds in timed
    ]
