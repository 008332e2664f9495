"""WordLlama's vectors, read from its wheel. A word's vector is the sum of its pieces'.

The package itself is never imported: that is slow, and it reconfigures logging.
"""

import functools
import hashlib
import importlib.util
from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

import stsframe
from stsframe_vectors import pieces

WEIGHTS = "weights/l2_supercat_256.safetensors"
VOCABULARY = "tokenizers/l2_supercat_tokenizer_config.json"
SHA256 = {
    WEIGHTS: "64b47a2dc493cb8e85944076601189739852d7b64e0e1eedcb1937a251cd9fd5",
    VOCABULARY: "93248f2a9ec36c7b35f700a033d5f36228aae48db61aee31007fa49062cdeb68",
}
_REMEDY = "install it with: pip install 'wordllama==0.4.*'"


class WordLlama:
    digest = SHA256[WEIGHTS]

    def __init__(self, folder: Path) -> None:
        weights = safetensors.numpy.load(_checked(folder, WEIGHTS))["embedding.weight"]
        self.table = weights.astype(np.float32)
        ids = msgspec.json.decode(_checked(folder, VOCABULARY))["model"]["vocab"]
        self.vocabulary = pieces.index(*stsframe.code_points(sorted(ids, key=ids.get)))

    def vectors(self, words: Sequence[str]) -> tuple[NDArray[np.float32], int]:
        """A row for each word, whatever its case, and how many words have none."""
        # NumPy asks for huge pages, which makes its large arrays quicker to fill than Numba's.
        sums = np.zeros((len(words), self.table.shape[1]), np.float32)
        chars, bounds = stsframe.code_points(words, lower=True)
        pieces.add_vectors(chars, bounds, *self.vocabulary, self.table, sums)
        return sums, 0


@functools.cache
def installed() -> WordLlama:
    spec = importlib.util.find_spec("wordllama")
    if spec is None or spec.origin is None:
        raise stsframe.UserError(f"the default vectors come with wordllama; {_REMEDY}")
    return WordLlama(Path(spec.origin).parent)


def _checked(folder: Path, name: str) -> bytes:
    path = folder / name
    content = path.read_bytes() if path.is_file() else b""
    if hashlib.sha256(content).hexdigest() != SHA256[name]:
        raise stsframe.UserError(f"{path} is missing or is not the pinned file; {_REMEDY}")
    return content
