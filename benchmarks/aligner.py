"""The time to align parsed pairs, beside the time that spaCy takes to parse them.

    python benchmarks/aligner.py

The ratio must be at most 1. The pairs are the two development sets and one pair of articles.
"""

import sys
import time

import stsframe

ARTICLE = 40_000


def main() -> None:
    aligner = stsframe.build("aligner", "sultan")
    stsframe.Pairs(["Loads the models."], ["Warms up."]).links(aligner)
    batches = {}
    for name in "align/msr.dev", "align/edinburgh.train":
        data = stsframe.dataset(name)
        batches[name] = stsframe.Pairs(data.texts_a, data.texts_b, pretokenized=True)
    a, b = (" ".join(texts)[:ARTICLE] for texts in (data.texts_a, data.texts_b))
    batches[f"two texts of {ARTICLE:,} characters"] = stsframe.Pairs([a], [b])

    worst = 0.0
    for name, pairs in batches.items():
        start = time.process_time()
        pairs.tokens(aligner.tokenizer)
        parsed = time.process_time()
        pairs.links(aligner)
        parsing, aligning = parsed - start, time.process_time() - parsed
        worst = max(worst, aligning / parsing)
        print(f"{name}: spaCy {parsing:.2f} s, aligner {aligning:.2f} s, {aligning / parsing:.2f}x")
    if worst > 1:
        sys.exit("aligning took longer than parsing")


if __name__ == "__main__":
    main()
