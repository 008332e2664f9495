"""Our compiled byte-pair encoding beside the `tokenizers` library's, on STS 2014-2016's words.

    python benchmarks/subwords.py

Both split each distinct word in lower case and with a capital, on one thread. Ours also sums the
subwords' vectors.
"""

import os
import time
from collections.abc import Callable

import peers
from speed import SETS

import stsframe
from stsframe_vectors import wordllama


def seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(5):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def main() -> None:
    os.environ["RAYON_NUM_THREADS"] = "1"
    texts = [t for test in map(stsframe.dataset, SETS) for t in (*test.texts_a, *test.texts_b)]
    words = stsframe.build("tokenizer", "words").tokenize(texts).strings("form").values
    both = [spelt for word in words for spelt in (word.lower(), word.capitalize())]
    encode = peers._token_ids(wordllama.FOLDER / wordllama.VOCABULARY, markers=False)
    ours = seconds(lambda: wordllama.installed(False).vectors(words))
    theirs = seconds(lambda: encode(both))
    print(f"{len(words):,} words: {1000 * ours:.0f} ms, against {1000 * theirs:.0f} ms")


if __name__ == "__main__":
    main()
