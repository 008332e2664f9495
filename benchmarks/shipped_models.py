"""Trains a model that ships in the package, and prints its leave-one-set-out figures.

    python benchmarks/shipped_models.py default|balanced|best|multilingual [--write] [--every N]

`--write` replaces the model in stsframe/models/; then run sameness.py and confidence.py to fit its
other parts. `--every N` trains and tests on every Nth pair of
the public sets; the two models on PyTorch, which are slow, take every third unless told. A set is
left out together with the other years and parts of its source, and with any pair of it that another
set repeats.
"""

import argparse
import re
from pathlib import Path
from typing import Any, NamedTuple

import conflicts
import numpy as np
import peers
import typed_text
import yaml
from numpy.typing import NDArray
from tabulate import tabulate

import stsframe
from stsframe_transformers.hub import REVISIONS

ROOT = Path(__file__).parents[1]
# The character n-grams get no weight on this data, so the models go without them.
_OVERRIDES = ["~features.characters", "output.passages=true"]
_COMMITS = {name.partition("/")[2]: commit for name, commit in REVISIONS.items()}
_BEST = [
    f"features.encoder.revision={_COMMITS['all-MiniLM-L6-v2']}",
    f"features.nli.revision={_COMMITS['nli-deberta-v3-xsmall']}",
    "search.cascade=balanced",
]
_MULTILINGUAL = [
    f"{key}.revision={_COMMITS['paraphrase-multilingual-MiniLM-L12-v2']}"
    for key in ("features.encoder", "word_sim")
]
# `search.meaning` is not in the runs: a model that a user trains should rank by what it learnt.
RUNS = {
    "default": ("fast", [*_OVERRIDES, "search.meaning=0.6"]),
    "balanced": ("balanced", [*_OVERRIDES, "search.meaning=0.9"]),
    "best": ("best", [*_OVERRIDES, "search.meaning=0.7", *_BEST]),
    "multilingual": ("multilingual", ["language=any", "output.passages=true", *_MULTILINGUAL]),
}
EVERY = {"best": 3, "multilingual": 3}
_PEERS = {"default": ("WordLlama", "Character TF-IDF"), "balanced": ("MiniLM-L6",)}
# Their licences do not allow a model that ships to train on them.
BARRED = ("MSRpar", "MSRvid", "plagiarism")
# The scores given to the project's own triples, which are model-labelled.
_PARAPHRASE, _CONTRAST = 0.92, 0.3
# And to PAWS's pairs, by their label: a swap of two words leaves much of a long sentence true.
_PAWS = {False: 0.55, True: 0.92}


class Training(NamedTuple):
    a: NDArray[Any]
    b: NDArray[Any]
    scores: NDArray[Any]
    sets: NDArray[Any]

    def without(self, name: str) -> NDArray[Any]:
        """The rows that a model may learn from if it is to be tested on this set."""
        keys = map(_key, zip(self.a, self.b, strict=True))
        test = stsframe.dataset(name)
        tested = set(map(_key, zip(test.texts_a, test.texts_b, strict=True)))
        others = np.isin(self.sets, [s for s in set(self.sets) if source(s) != source(name)])
        return np.flatnonzero(others & [key not in tested for key in keys])


def _key(pair: tuple[str, str]) -> frozenset[str]:
    return frozenset(re.sub(r"\W", "", text.casefold()) for text in pair)


def source(name: str) -> str:
    """`headlines` for every year's, and `SMTeuroparl` for both its parts."""
    return name.rpartition("/")[2].partition(".")[0]


def english_sets() -> list[str]:
    names = yaml.safe_load((ROOT / "conf" / "datasets" / "sts.yaml").read_text("utf-8"))
    return [name for name in names if re.match(r"sts\d+/", name)]


def rated(name: str, every: int) -> Training:
    data = stsframe.dataset(name)
    a, b = (np.array(side, object)[::every] for side in (data.texts_a, data.texts_b))
    return Training(a, b, np.array(data.scores)[::every] / 5, np.full(len(a), name))


def training(every: int = 1) -> Training:
    rows: list[tuple[str, str, float, str]] = []
    for name in english_sets():
        if source(name) not in BARRED:
            rows += zip(*rated(name, every), strict=True)
    for triple in conflicts.triples(conflicts.FOLDER / "development.tsv"):
        rows.append((triple["text"], triple["paraphrase"], _PARAPHRASE, "contrasts"))
        rows.append((triple["text"], triple["contrast"], _CONTRAST, "contrasts"))
    for triple in conflicts.triples(typed_text.FOLDER / "development.tsv"):
        rows.append((triple["text"], triple["same"], _PARAPHRASE, "typed"))
        rows.append((triple["text"], triple["different"], _CONTRAST, "typed"))
    rows += [(a, b, _PAWS[same], "paws") for a, b, same in typed_text.paws(False)[::every]]
    a, b, scores, sets = zip(*rows, strict=True)
    return Training(np.array(a, object), np.array(b, object), np.array(scores), np.array(sets))


def without_benchmark(data: Training) -> Training:
    """Without the STS Benchmark's pairs, on whose translations `multilingual` is judged."""
    parts = [stsframe.dataset(f"stsb/{part}") for part in ("train", "dev", "test")]
    judged = {_key(pair) for one in parts for pair in zip(one.texts_a, one.texts_b, strict=True)}
    kept = np.array([_key(pair) not in judged for pair in zip(data.a, data.b, strict=True)])
    return Training(*(column[kept] for column in data))


def fitted(name: str, data: Training, rows: Any = slice(None)) -> stsframe.Model:
    model = stsframe.Model.from_run(*RUNS[name])
    return model.fit(data.a[rows], data.b[rows], data.scores[rows], None, data.sets[rows], (0, 1))


def left_out(
    model: stsframe.Model, data: Training, names: list[str], every: int = 1
) -> dict[str, float]:
    """Pearson on each set, from the model's learner fitted without it. No feature is fitted."""
    matrix, groups = model.features(data.a, data.b), np.unique(data.sets, return_inverse=True)[1]
    figures = {}
    for name in names:
        rows, test = data.without(name), rated(name, every)
        learner = stsframe.build("learner", model.config["learner"])
        learner.describe(model.columns)
        learner.fit(matrix[rows], data.scores[rows], groups[rows])
        own = data.sets == name
        features = matrix[own] if own.sum() == len(test.a) else model.features(test.a, test.b)
        figures[name] = pearson(learner.predict(features).clip(0, 1), test)
    return figures


def pearson(scores: NDArray[Any], test: stsframe.Dataset | Training) -> float:
    return float(np.corrcoef(scores, np.asarray(test.scores))[0, 1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=RUNS)
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--every", type=int, metavar="N")
    options = parser.parse_args()
    every = options.every or EVERY.get(options.name, 1)
    data = training(every)
    if options.name == "multilingual":
        data = without_benchmark(data)
    model = fitted(options.name, data)
    if options.write:
        model.save(ROOT / "stsframe" / "models" / options.name)
    if options.name == "multilingual":  # multilingual.py measures it
        return

    tests = {name: rated(name, every) for name in english_sets()}
    columns = {options.name: left_out(model, data, list(tests), every)}
    for peer in _PEERS.get(options.name, ()):
        score = peers.PEERS[peer]()
        columns[peer] = {n: pearson(score(t.a, t.b), t) for n, t in tests.items()}
    members = {source(name): [n for n in tests if source(n) == source(name)] for name in tests}
    rows = []
    for label, names in (members | {"all": list(tests)}).items():
        sizes = [len(tests[name].a) for name in names]
        means = [np.average([c[n] for n in names], weights=sizes) for c in columns.values()]
        rows.append([label, sum(sizes), *means])
    print(f"trained on {len(data.scores):,} pairs")
    print(tabulate(rows, ["Left out", "Pairs", *columns], "github", floatfmt=".3f"))


if __name__ == "__main__":
    main()
