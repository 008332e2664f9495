"""The `multilingual` model beside its encoder alone and the default model: Pearson's correlation.

    python benchmarks/multilingual.py [--develop] [--every N]

A mixed set takes each pair's first text from one translation of the STS Benchmark, and its second
from another. `--develop` reads the development sets, on which settings are chosen. `--every N`
takes every Nth pair of the translations.
"""

import argparse

import numpy as np
import peers
from tabulate import tabulate

import stsframe

LANGUAGES = ("de", "fr", "it", "ja", "nl", "pl", "pt", "ru", "zh")
Rated = tuple[list[str], list[str], list[float]]


def mixed(first: str, second: str, every: int = 1) -> Rated:
    a, b = stsframe.dataset(first), stsframe.dataset(second)
    return list(a.texts_a[::every]), list(b.texts_b[::every]), list((a.scores or ())[::every])


def groups(develop: bool, every: int) -> dict[str, list[Rated]]:
    part = "dev" if develop else "test"
    names = [f"stsb_multi/{language}.{part}" for language in LANGUAGES]
    others = ["jsts/valid"] if develop else ["jsts/test", "klue_sts/dev"]
    return {
        "stsb_multi": [mixed(name, name, every) for name in names],
        **{name: [mixed(name, name)] for name in others},
        "mixed, with English": [mixed(f"stsb/{part}", name, every) for name in names],
        "mixed, without": [mixed(name, names[n - 1], every) for n, name in enumerate(names)],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--develop", action="store_true")
    parser.add_argument("--every", type=int, default=1, metavar="N")
    options = parser.parse_args()
    systems = {
        "multilingual": stsframe.load("multilingual").score,
        "its encoder": peers.multilingual_minilm(),
        "default": stsframe.load().score,
    }
    rows = {}
    for name, sets in groups(options.develop, options.every).items():
        rows[name] = [
            np.mean([np.corrcoef(score(a, b), gold)[0, 1] for a, b, gold in sets])
            for score in systems.values()
        ]
    rows["mean of the unmixed"] = np.mean([rows[n] for n in rows if "mixed" not in n], 0).tolist()
    print(tabulate([[name, *row] for name, row in rows.items()], ["", *systems], floatfmt=".3f"))


if __name__ == "__main__":
    main()
