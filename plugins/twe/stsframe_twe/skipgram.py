"""Skip-gram with negative sampling (Mikolov et al. 2013), with word2vec's usual settings."""

import functools
import itertools
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_twe.blocks import END, Block

Vectors = NDArray[np.float32]

NEGATIVES = 5  # random words that each true neighbour is contrasted with
_NOISE_POWER = 0.75  # they are drawn by their counts to this power, which favours rare words
_NOISE_SLOTS = 1 << 22  # the resolution of that distribution: 16 MB
_FREQUENT = 1e-4  # words with more than this share of the tokens are thinned out
_LAST_RATE = 1e-4  # the learning rate falls in a line to this
_CERTAIN = 20.0  # past this the logistic function is 0 or 1 in float32; further on, exp overflows
# Park and Miller's random generator, whose products fit 64 bits.
MULTIPLIER, MODULUS = 48271, 2**31 - 1


@dataclass
class SkipGram:
    """Each word's vector, and its vector as a neighbour. The first `frozen` of `vectors` stay."""

    vectors: Vectors
    neighbours: Vectors
    window: int
    threads: int
    frozen: int = 0

    def train(
        self,
        blocks: Callable[[], Iterable[Block]],
        counts: NDArray[np.int64],
        epochs: int,
        rate: float,
        random: np.random.Generator,
    ) -> None:
        """Threads update the vectors without locks, as in word2vec, so only one repeats exactly."""
        ratio = _FREQUENT * counts.sum() / np.maximum(counts, 1)
        kept = np.append(np.sqrt(ratio) + ratio, 1)  # END indexes the last, and always stays
        shares = np.cumsum(counts**_NOISE_POWER)
        slots = (np.arange(_NOISE_SLOTS) + 0.5) * (shares[-1] / _NOISE_SLOTS)
        noise = np.searchsorted(shares, slots).astype(np.int32)
        done, total = 0, epochs * int(counts.sum())
        waiting = itertools.chain.from_iterable(blocks() for _ in range(epochs))
        with (
            ThreadPoolExecutor(self.threads) as pool,
            stsframe.progress(None, "skip-gram", total, "token") as bar,
        ):
            while batch := list(itertools.islice(waiting, self.threads)):
                jobs = []
                for block in batch:
                    size = int((block != END).sum())
                    tokens = block[random.random(len(block)) < kept[block]]
                    reach = random.integers(1, self.window + 1, len(tokens), np.int32)
                    progress = np.linspace(done, done + size, len(tokens)) / total
                    rates = (rate + (_LAST_RATE - rate) * progress).astype(np.float32)
                    seed = int(random.integers(1, MODULUS))
                    step = functools.partial(learn, tokens, reach, rates, noise, seed, self.frozen)
                    jobs.append(pool.submit(step, self.vectors, self.neighbours))
                    done += size
                    bar.update(size)
                for job in jobs:
                    job.result()


@stsframe.kernel
def learn(
    tokens: Block,
    reach: NDArray[np.int32],
    rates: NDArray[np.float32],
    noise: NDArray[np.int32],
    seed: int,
    frozen: int,
    vectors: Vectors,
    neighbours: Vectors,
) -> None:
    """One step of gradient descent for each token and each of its neighbours in its paragraph.

    IN      tokens               (n,) words, with END after each paragraph
    IN      reach, rates         (n,) each token's window on either side, and its learning rate
    IN      noise                words to draw the negatives from, by a generator that `seed` starts
    IN/OUT  vectors, neighbours  (words, dimensions); the first `frozen` of `vectors` are only read
    """
    targets = np.empty(1 + NEGATIVES, np.int64)  # the true neighbour, then the negatives
    scratch = np.empty(vectors.shape[1], np.float32)
    start = 0
    for i in range(len(tokens)):
        if tokens[i] == END:
            start = i + 1
            continue
        for j in range(max(start, i - reach[i]), i + reach[i] + 1):
            if tokens[j] == END:
                break
            if j != i:
                targets[0] = tokens[j]
                for k in range(1, 1 + NEGATIVES):
                    seed = seed * MULTIPLIER % MODULUS
                    targets[k] = noise[seed % len(noise)]
                vector = vectors[tokens[i]]
                _step(vector, targets, rates[i], neighbours, scratch)
                if tokens[i] >= frozen:
                    for d in range(len(vector)):
                        vector[d] += scratch[d]


@stsframe.kernel(fastmath=True)  # lets the dot product run in vector registers
def _step(
    vector: Vectors, targets: NDArray[np.int64], rate: float, neighbours: Vectors, change: Vectors
) -> None:
    """A step of the logistic regression that tells the first of `targets` from the others.

    IN      vector      (dimensions,) the word's
    IN      targets     (1 + NEGATIVES,) rows of `neighbours`
    IN/OUT  neighbours  (words, dimensions)
    OUT     change      (dimensions,) what to add to `vector`
    """
    change[:] = 0
    for k in range(len(targets)):
        if k and targets[k] == targets[0]:
            continue
        other = neighbours[targets[k]]
        dot = np.float32(0)
        for d in range(len(vector)):
            dot += vector[d] * other[d]
        chance = 1 / (1 + np.exp(min(-float(dot), _CERTAIN)))
        error = np.float32(((0.0 if k else 1.0) - chance) * rate)
        for d in range(len(vector)):
            change[d] += error * other[d]
        for d in range(len(vector)):
            other[d] += error * vector[d]
