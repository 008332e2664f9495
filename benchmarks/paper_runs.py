"""Each paper's main run with no cached features, beside spaCy alone on its distinct sentences.

    python benchmarks/paper_runs.py

Resources, the topical vectors among them, are fetched first, and that is not timed.
"""

import sys
import tempfile
import time
from pathlib import Path

import runs
import yaml

import stsframe

# The most that each may take: times spaCy's CPU time, and gigabytes.
LIMITS = {("sick", "run1"): (5, 2), ("sts2016", "s1"): (3, 3)}


def sentences(name: str) -> list[str]:
    task = yaml.safe_load((Path(__file__).parents[1] / f"conf/task/{name}.yaml").read_bytes())
    sets = map(stsframe.dataset, [*task["train"], *task["sets"].values()])
    return list(dict.fromkeys(text for data in sets for text in [*data.texts_a, *data.texts_b]))


def main() -> None:
    for resource in ("twe", "wordnet", "en_core_web_sm"):
        stsframe.resource(resource)
    with tempfile.TemporaryDirectory() as folder:
        costs = {key: runs.run(*key, Path(folder, *key), "cache=false") for key in LIMITS}

    import spacy

    nlp, over = spacy.load(stsframe.resource("en_core_web_sm")), False
    for (task, name), (seconds, gigabytes) in costs.items():
        texts, start = sentences(task), time.process_time()
        for _ in nlp.pipe(texts):
            pass
        peer = time.process_time() - start
        print(f"spaCy on {task}'s {len(texts):,} sentences: {peer:.1f} s")
        print(f"{name}: {seconds:.1f} s, {seconds / peer:.2f} times spaCy's, in {gigabytes:.2f} GB")
        over |= seconds / peer > LIMITS[task, name][0] or gigabytes >= LIMITS[task, name][1]
    if over:
        sys.exit("a run is over its limits")


if __name__ == "__main__":
    main()
