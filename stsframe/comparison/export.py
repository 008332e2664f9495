"""Every figure of a comparison as one long CSV table, unrounded."""

import csv
import io
import math
from collections.abc import Iterator
from typing import Any

from stsframe.comparison.compare import Comparison
from stsframe.comparison.ranking import MEAN, Entry, Figures, over_sets
from stsframe.comparison.systems import changes

_HEADER = """rank run folder metric value low high difference difference_low difference_high p_holm
    paper task split set seed n deviation config""".split()  # noqa: SIM905


def comma_separated(comparison: Comparison) -> str:
    out = io.StringIO()
    writer = csv.DictWriter(out, _HEADER, lineterminator="\n")
    writer.writeheader()
    for ranking in comparison.rankings:
        for place, entry in enumerate(ranking.entries, 1):
            own = [] if entry is ranking.baseline else changes(ranking.baseline.run, entry.run)
            common = {"rank": place, "run": entry.name, "task": ranking.name}
            common |= {"split": ranking.split, "config": "; ".join(own)}
            for row in _rows(entry):
                writer.writerow({key: _cell(value) for key, value in (common | row).items()})
    return out.getvalue()


def _rows(entry: Entry) -> Iterator[dict[str, Any]]:
    """Each seed's rows, then those of their mean, which have no seed. The last has the tests."""
    parts: dict[str, dict[str, Figures]] = dict(entry.repeats)
    if len(parts) > 1:
        parts[""] = entry.sets
    for seed, sets in parts.items():
        run = entry.system.runs.get(seed)
        whole = sets | ({MEAN: over_sets(sets, entry.run.weighted)} if len(sets) > 1 else {})
        for name, figures in whole.items():
            tested = seed == list(parts)[-1] and name == list(whole)[-1]
            for metric, estimate in figures.items():
                row = {"set": name, "seed": seed, "metric": metric, "n": estimate.n}
                row |= {"folder": run.folder.resolve() if run else "", "value": estimate.value}
                row |= dict(zip(("low", "high"), estimate.interval, strict=True))
                row |= {"deviation": estimate.deviation, "paper": entry.paper(name).get(metric)}
                if tested and (gap := entry.differences.get(metric)):
                    row |= {"difference": gap.value, "p_holm": entry.p_values[metric]}
                    row["difference_low"], row["difference_high"] = gap.interval
                yield row


def _cell(value: Any) -> Any:
    if isinstance(value, str) and value.startswith(("=", "+", "-", "@")):
        return f"'{value}"  # a name is text in a spreadsheet too
    return "" if isinstance(value, float) and math.isnan(value) else value
