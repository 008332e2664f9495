"""Fits the starting weights of record matching, on tables that may train a shipped model.

python benchmarks/records_priors.py

The weights in the learner `evidence` and in `search/records/confidence.py` are such a fit,
rounded, with the weight of near-equal features spread by hand. That of `record_dates` is set by
hand, since these tables hold no families.
"""

import numpy as np
from record_tables import NAMES, TABLES

import stsframe
from stsframe.scoring import records
from stsframe.search.records.candidates import Distinct
from stsframe.search.records.confidence import Standing, signs
from stsframe.search.records.match import link
from stsframe_records.evidence import Evidence
from stsframe_records.fields import MEASURES, OF_THE_WHOLE

PERMITTED = ["febrl4", "febrl4-third", "febrl4-three-fields-third", "companies-halves"]
PERMITTED += [name.lower() + part for name in NAMES for part in ("", "-third")]
WHOLE = len(OF_THE_WHOLE)


def fit(columns: list[stsframe.Column], parts: list[tuple[np.ndarray, np.ndarray]]) -> None:
    """Each table weighs the same."""
    draws = [np.random.default_rng(0).integers(len(gold), size=2000) for _, gold in parts]
    rows, gold = (
        np.concatenate([part[k][draw] for part, draw in zip(parts, draws, strict=True)])
        for k in (0, 1)
    )
    learner = Evidence(priors={}, start=0, pull=0.3, most_examples=7000)
    learner.describe(columns)
    weights = learner.fit(rows, gold * 1.0, np.zeros(len(gold))).weights_
    for name, weight in zip([*(c.name for c in columns), "constant"], weights, strict=True):
        print(f"{name:18} {weight:5.1f}")


def main() -> None:
    pairs, best = [], []
    for name in PERMITTED:
        table = TABLES[name]()
        scorer = records.record_scorer(stsframe.load()._scorer, records.Fields.of(table.fields))
        left, right = (
            Distinct.of([stsframe.record_text(table.fields, row) for row in rows], None)
            for rows in (table.left, table.right)
        )
        _, a, b, matrix, odds = link(scorer, left, right, 0, None)
        links = {(left.of_row[i], right.of_row[j]) for i, j in table.gold}
        gold, standing = (
            np.array([p in links for p in zip(a, b, strict=True)]),
            Standing.of(a, b, odds),
        )
        fields = matrix[:, WHOLE:].reshape(len(a), -1, len(MEASURES)).mean(axis=1)
        near, first = gold | (standing.left_rank < 3), standing.left_rank == 0
        pairs.append((np.hstack([matrix[:, :WHOLE], fields])[near], gold[near]))
        best.append((signs(odds, standing)[first, :3], gold[first]))
    own = [("record", OF_THE_WHOLE), ("field", MEASURES)]
    fit([stsframe.Column(f"{of}_{m}", "", ms[m]) for of, ms in own for m in ms], pairs)
    print()
    fit([stsframe.Column(name, "", 1) for name in ("odds", "left_margin", "right_margin")], best)


if __name__ == "__main__":
    main()
