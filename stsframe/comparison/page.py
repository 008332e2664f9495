"""A comparison as one self-contained page."""

from pathlib import Path
from typing import Any

import jinja2

from stsframe.comparison import charts, grid
from stsframe.comparison.compare import Comparison
from stsframe.comparison.disagreements import disagreements
from stsframe.comparison.ranking import Ranking

_PAIRS = 100


def page(comparison: Comparison, per_set: bool = False) -> str:
    source = Path(__file__).with_name("page.html").read_text("utf-8")
    template = jinja2.Template(source, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    rankings = comparison.rankings
    pairs = max(20, _PAIRS // len(rankings))
    return str(
        template.render(
            main=grid.main(comparison, per_set),
            tasks=[_task(ranking, pairs) for ranking in rankings],
            curves=list(filter(None, map(charts.learning_curve, rankings))),
            marks=grid.MARKS,
            bins=charts.BINS,
        )
    )


def _task(ranking: Ranking, pairs: int) -> dict[str, Any]:
    entries = ranking.entries
    return {
        "ranking": ranking,
        "grid": grid.of_ranking(ranking),
        "sets": grid.by_set(ranking) if len(ranking.sets) > 1 else None,
        "intervals": list(filter(None, (charts.intervals(ranking, m) for m in ranking.metrics))),
        "roc": charts.roc(ranking),
        "densities": list(filter(None, map(charts.density, entries))),
        "confusions": list(filter(None, map(charts.confusion, entries))),
        "stages": charts.stages(ranking),
        "pairs": disagreements(ranking, pairs),
    }
