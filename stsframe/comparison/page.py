"""A ranking as one self-contained page."""

from pathlib import Path

import jinja2

from stsframe.comparison import charts, table
from stsframe.comparison.disagreements import disagreements
from stsframe.comparison.ranking import Ranking


def page(ranking: Ranking) -> str:
    source = Path(__file__).with_name("page.html").read_text("utf-8")
    template = jinja2.Template(source, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return str(
        template.render(
            ranking=ranking,
            figure=table.figure,
            change=table.change,
            intervals=list(filter(None, (charts.intervals(ranking, m) for m in ranking.metrics))),
            densities=list(filter(None, map(charts.density, ranking.entries))),
            bins=charts.BINS,
            confusions=list(filter(None, map(charts.confusion, ranking.entries))),
            stages=charts.stages(ranking),
            pairs=disagreements(ranking),
        )
    )
