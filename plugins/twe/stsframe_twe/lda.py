"""Latent Dirichlet allocation, by collapsed Gibbs sampling (Griffiths and Steyvers 2004)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

import stsframe

Ints = NDArray[np.int32]
Floats = NDArray[np.float32]

# The usual sparse priors: a paragraph has few topics, and a topic few words.
_FIRST_ALPHA, ETA = 0.1, 0.01
_LEAST_ALPHA = 1e-5  # keeps a topic that nothing uses possible
_REFIT = 10  # sweeps between two estimates of alpha, and steps in each


def fit(
    paragraphs: Sequence[Ints], words: int, topics: int, sweeps: int, random: np.random.Generator
) -> tuple[Floats, Floats]:
    """`phi[w, k]`, word w's probability in topic k (0 if it never occurs), and the prior."""
    tokens = np.concatenate([np.empty(0, np.int32), *paragraphs])
    lengths = np.array([len(paragraph) for paragraph in paragraphs], np.int64)
    bounds = np.concatenate([[0], lengths.cumsum()])
    assigned = random.integers(topics, size=len(tokens), dtype=np.int32)
    counts = np.zeros((words, topics), np.float32)  # exact, since no count nears 2**24
    np.add.at(counts, (tokens, assigned), 1)
    seen = counts.any(axis=1, keepdims=True)
    smoothing = ETA * max(int(seen.sum()), 1)
    alpha = np.full(topics, _FIRST_ALPHA, np.float32)
    for done in stsframe.progress(range(1, sweeps + 1), "topics"):
        draws = random.random(len(tokens), np.float32)
        sweep(tokens, bounds, draws, alpha, smoothing, assigned, counts, counts.sum(axis=0))
        if done % _REFIT == 0 and len(tokens):
            alpha = _refitted(alpha, assigned, lengths)
    return (seen * (counts + ETA) / (counts.sum(axis=0) + smoothing)).astype(np.float32), alpha


def _refitted(alpha: Floats, assigned: Ints, lengths: NDArray[np.int64]) -> Floats:
    """Towards the alpha under which the paragraphs' topics are likeliest: Minka's fixed point."""
    from scipy.special import digamma

    paragraph = np.repeat(np.arange(len(lengths)), lengths)
    cells, sizes = np.unique(paragraph * len(alpha) + assigned, return_counts=True)
    topic = cells % len(alpha)
    for _ in range(_REFIT):
        above = np.bincount(
            topic, digamma(sizes + alpha[topic]) - digamma(alpha)[topic], len(alpha)
        )
        below = (digamma(lengths + alpha.sum()) - digamma(alpha.sum())).sum()
        alpha = np.maximum(alpha * above / below, _LEAST_ALPHA)
    return alpha.astype(np.float32)


@stsframe.kernel
def sweep(
    tokens: Ints,
    bounds: NDArray[np.int64],
    draws: Floats,
    alpha: Floats,
    smoothing: float,
    assigned: Ints,
    counts: Floats,
    totals: Floats,
) -> None:
    """Draw each token's topic again, given all the others'.

    Topic k weighs (counts[w, k] + ETA) / (totals[k] + smoothing) * (n[k] + alpha[k]), where n
    counts the topics in the token's paragraph.

    IN      tokens, bounds  (n,) words; paragraph p is tokens[bounds[p] : bounds[p + 1]]
    IN      draws           (n,) uniform from 0 to 1
    IN      alpha           (topics,)
    IN/OUT  assigned        (n,) each token's topic
    IN/OUT  counts, totals  (words, topics) tokens of each word in each topic, and its column sums
    """
    n, weights = np.empty_like(alpha), np.empty_like(alpha)
    factors = np.empty_like(alpha)  # the part of a topic's weight that every word shares
    for p in range(len(bounds) - 1):
        n[:] = 0
        for i in range(bounds[p], bounds[p + 1]):
            n[assigned[i]] += 1
        for k in range(len(alpha)):
            factors[k] = (n[k] + alpha[k]) / (totals[k] + smoothing)
        for i in range(bounds[p], bounds[p + 1]):
            row, k = counts[tokens[i]], int(assigned[i])
            row[k], totals[k], n[k] = row[k] - 1, totals[k] - 1, n[k] - 1
            factors[k] = (n[k] + alpha[k]) / (totals[k] + smoothing)
            total = np.float32(0)
            for k in range(len(alpha)):
                total += (row[k] + np.float32(ETA)) * factors[k]
                weights[k] = total
            k = 0
            for other in range(len(alpha) - 1):  # counting, unlike searching, has no branch
                k += int(weights[other] < draws[i] * total)
            row[k], totals[k], n[k] = row[k] + 1, totals[k] + 1, n[k] + 1
            factors[k] = (n[k] + alpha[k]) / (totals[k] + smoothing)
            assigned[i] = k
