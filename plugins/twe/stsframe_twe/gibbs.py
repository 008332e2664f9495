"""The topic of each word of a new text, by collapsed Gibbs sampling with the topics held fixed."""

import numpy as np
from numpy.typing import NDArray

import stsframe

# A text is short, so its chain settles within a few sweeps. The rest are averaged.
BURN_IN, SWEEPS = 10, 30
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio


@stsframe.kernel
def assign(
    words: NDArray[np.int64], phi: NDArray[np.float32], alpha: NDArray[np.float32]
) -> NDArray[np.int64]:
    """Each word's likeliest topic over the sweeps. The words seed the draws, so a text repeats.

    Word w draws topic k with the weight `phi[w, k] * (alpha[k] + n[k])`, where `n` counts the
    other words' topics. A word whose `phi` is zero takes no part, and gets topic 0.

    IN   words   (n,) rows of `phi`
    IN   phi     (vocabulary, topics) each word's probability in each topic
    IN   alpha   (topics,) the prior
    OUT  topics  (n,), returned
    """
    state = np.uint64(0)
    for word in words:
        state = _mix(state + np.uint64(word))
    n, weights = np.zeros_like(alpha), np.empty_like(alpha)
    topics = np.full(len(words), -1)
    likelihood = np.zeros((len(words), len(alpha)), np.float32)
    for sweep in range(SWEEPS):
        for i, word in enumerate(words):
            if phi[word, 0] == 0:
                continue
            if topics[i] >= 0:
                n[topics[i]] -= 1
            total = np.float32(0)
            for k in range(len(alpha)):
                weights[k] = phi[word, k] * (alpha[k] + n[k])
                total += weights[k]
            if sweep >= BURN_IN:
                for k in range(len(alpha)):
                    likelihood[i, k] += weights[k] / total
            state = _mix(state)
            topic, draw = 0, state / 2.0**64 * total - weights[0]
            while draw > 0 and topic < len(alpha) - 1:
                topic += 1
                draw -= weights[topic]
            topics[i] = topic
            n[topic] += 1
    for i in range(len(words)):
        topics[i] = likelihood[i].argmax()
    return topics


@stsframe.kernel
def _mix(state: np.uint64) -> np.uint64:
    """A step of the random generator SplitMix64, with its published constants."""
    z = state + _GOLDEN
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))
