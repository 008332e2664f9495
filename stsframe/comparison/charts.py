"""The numbers behind the page's charts, as positions from 0 to 100."""

import json
import math
import re
from collections import Counter
from typing import Any

import numpy as np

from stsframe.comparison.names import NO_EFFECT, unseeded
from stsframe.comparison.ranking import Entry, Ranking
from stsframe.text.outcome import Outcome
from stsframe.training import metrics

BINS = 24
_CURVES = 8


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


def _outcomes(entry: Entry) -> list[Outcome]:
    """Charts of pairs show a system's first seed."""
    return [entry.run.outcomes[name] for name in entry.sets]


def _scored(entry: Entry, yes_no: bool) -> list[Outcome]:
    return [
        one
        for one in _outcomes(entry)
        if one.scores is not None and one.gold.scores is not None
        if metrics.is_yes_no(one.gold) == yes_no
    ]


def density(entry: Entry) -> dict[str, Any] | None:
    """Predicted against gold, binned, so that the page's size does not grow with the data."""
    if not (outcomes := _scored(entry, yes_no=False)):
        return None
    gold = np.concatenate([np.asarray(one.gold.scores) for one in outcomes])
    ours = np.concatenate([np.asarray(one.scores) for one in outcomes])
    span = [min(gold.min(), ours.min()), max(gold.max(), ours.max())]
    spans = [span, span]
    if "mse" in entry.run.unmeasured:
        spans = [[side.min(), side.max()] for side in (gold, ours)]
    counts = np.histogram2d(gold, ours, BINS, spans)[0]
    cells = [
        (x, BINS - 1 - y, int(counts[x, y]), 0.12 + 0.88 * math.sqrt(counts[x, y] / counts.max()))
        for x, y in np.argwhere(counts).tolist()
    ]
    return {"entry": entry, "cells": cells, "spans": spans}


def roc(ranking: Ranking) -> dict[str, Any] | None:
    """For yes-no gold: the share of yeses found against the share of noes taken for them."""
    from sklearn.metrics import roc_curve

    lines = []
    for entry in ranking.entries:
        outcomes = _scored(entry, yes_no=True)
        gold = [score for one in outcomes for score in one.gold.scores or ()]
        if len(set(gold)) == 2:
            false, true, _ = roc_curve(
                gold, np.concatenate([np.asarray(o.scores) for o in outcomes])
            )
            # A finer step than this cannot be seen.
            points = dict.fromkeys(
                zip(np.round(200 * false) / 2, np.round(200 * true) / 2, strict=True)
            )
            auc = f", AUC {entry.mean['auc'].value:.4f}" if "auc" in entry.mean else ""
            lines.append({"name": entry.name + auc, "points": list(points)})
    ticks = [(0, "0"), (50, "0.5"), (100, "1")]
    axes = {"x": "false positive rate", "y": "true positive rate", "xs": ticks, "ys": ticks}
    return {"lines": lines[:_CURVES], "more": len(lines[_CURVES:]), **axes} if lines else None


def learning_curve(ranking: Ranking) -> dict[str, Any] | None:
    """The first metric against the training pairs or the answers, where only those differ."""
    metric = ranking.metrics[0]
    families: dict[str, list[Entry]] = {}
    for entry in ranking.entries:
        defined = metric in entry.mean and not math.isnan(entry.mean[metric].value)
        if defined and _size(entry) is not None:
            config = unseeded(entry.run.config)
            rest = {k: v for k, v in config.items() if k not in (*NO_EFFECT, "train_size")}
            rest["wrong"] = config["task"].get("wrong")
            families.setdefault(json.dumps(rest, sort_keys=True), []).append(entry)
    curves = [
        sorted(_point(entry, metric) for entry in own)
        for own in families.values()
        if len(set(map(_size, own))) > 1
    ]
    if not curves:
        return None
    sizes = sorted({point[0] for curve in curves for point in curve})
    figures = [figure for curve in curves for point in curve for figure in point[1:4]]
    low, high = min(figures), max(figures) + 1e-9

    answered = all("answers" in own[0].run.config["task"] for own in families.values())
    unit = "answers" if answered else "pairs"

    def x(size: int) -> float:
        if answered or not sizes[0]:
            return round(4 + 92 * (size - sizes[0]) / (sizes[-1] - sizes[0]), 1)
        return round(4 + 92 * math.log(size / sizes[0]) / math.log(sizes[-1] / sizes[0]), 1)

    def y(figure: float) -> float:
        return round(4 + 92 * (figure - low) / (high - low), 1)

    lines = [
        {
            "name": re.sub(r"(train_size|task.answers)=\S+", "", curve[0][4]).strip() or metric,
            "points": [(x(size), y(value)) for size, value, *_ in curve],
            "bars": [(x(n), y(v), y(a), y(b), f"{n:,} {unit}: {v:.4f}") for n, v, a, b, _ in curve],
        }
        for curve in curves[:_CURVES]
    ]
    ticks = [(x(sizes[0]), f"{sizes[0]:,}")]
    for size in sizes[1:]:
        ticks += [(x(size), f"{size:,}")] if x(size) - ticks[-1][0] > 13 else []
    return {
        "title": ranking.title,
        "lines": lines,
        "more": len(curves[_CURVES:]),
        "x": "answers" if answered else "training pairs (logarithmic)",
        "y": metric,
        "xs": ticks,
        "ys": [(y(figure), f"{figure:.3f}") for figure in np.linspace(low, high, 3).tolist()],
    }


def _size(entry: Entry) -> int | None:
    answers: int | None = entry.run.config["task"].get("answers")
    return (entry.run.record.get("training_pairs") or None) if answers is None else answers


def _point(entry: Entry, metric: str) -> tuple[int, float, float, float, str]:
    value, deviation = entry.mean[metric].value, float(np.nan_to_num(entry.mean[metric].deviation))
    return _size(entry) or 0, value, value - deviation, value + deviation, entry.name


def confusion(entry: Entry) -> dict[str, Any] | None:
    counts: Counter[tuple[str, str]] = Counter()
    for outcome in _outcomes(entry):
        if outcome.labels and outcome.gold.labels and outcome.kind == "pairs":
            counts.update(zip(outcome.gold.labels, outcome.labels, strict=True))
    if not counts:
        return None
    labels = sorted({label for pair in counts for label in pair})
    rows = {gold: [counts[gold, ours] for ours in labels] for gold in labels}
    return {"entry": entry, "labels": labels, "rows": rows}


def stages(ranking: Ranking) -> list[dict[str, Any]]:
    """Each run's stages that took any time to speak of, on one scale."""
    timed = [(entry, entry.run.record["seconds"]) for entry in ranking.entries]
    timed = [(entry, seconds) for entry, seconds in timed if seconds]
    longest = max((max(seconds.values()) for _, seconds in timed), default=0) or 1
    return [
        {
            "entry": entry,
            "total": sum(seconds.values()),
            "bars": [(stage, s, 100 * s / longest) for stage, s in seconds.items() if s >= 0.005],
        }
        for entry, seconds in timed
    ]
