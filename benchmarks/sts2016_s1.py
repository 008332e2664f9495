"""`task=sts2016 run=s1` with no cached features, beside spaCy alone on its distinct sentences.

    python benchmarks/sts2016_s1.py

The run must take at most 3 times spaCy's CPU time, in under 3 GB. The topical vectors are trained
first if they are not cached, and that is not timed.
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml

import stsframe

ROOT = Path(__file__).parents[1]


def sentences() -> list[str]:
    task = yaml.safe_load((ROOT / "conf" / "task" / "sts2016.yaml").read_text("utf-8"))
    sets = map(stsframe.dataset, [*task["train"], *task["sets"].values()])
    return list(dict.fromkeys(text for data in sets for text in [*data.texts_a, *data.texts_b]))


def main() -> None:
    stsframe.resource("twe")
    model, texts = stsframe.resource("en_core_web_sm"), sentences()
    with tempfile.TemporaryDirectory() as folder:
        run = ["task=sts2016", "run=s1", "cache=false", f"hydra.run.dir={folder}"]
        subprocess.run([sys.executable, "-m", "stsframe", *run], check=True)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    ours = usage.ru_utime + usage.ru_stime
    gigabytes = usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)

    import spacy

    nlp = spacy.load(model)
    start = time.process_time()
    for _ in nlp.pipe(texts):
        pass
    peer = time.process_time() - start
    print(f"spaCy on {len(texts):,} sentences: {peer:.1f} s")
    print(f"s1: {ours:.1f} s, {ours / peer:.2f} times spaCy's, in {gigabytes:.2f} GB")
    if ours > 3 * peer or gigabytes >= 3:
        sys.exit("the run is over its limits")


if __name__ == "__main__":
    main()
