"""WordLlama's vectors. A word's vector is the sum of its pieces'.

The build hook, hatch_build.py, copies the files from one pinned release of WordLlama.
"""

import functools
import hashlib
import typing
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec
import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

import stsframe
from stsframe_vectors import pieces

FOLDER = Path(__file__).with_name("wordllama_data")
WEIGHTS = "l2_supercat_256.safetensors"
VOCABULARY = "l2_supercat_tokenizer_config.json"
SHA256 = {
    WEIGHTS: "64b47a2dc493cb8e85944076601189739852d7b64e0e1eedcb1937a251cd9fd5",
    VOCABULARY: "93248f2a9ec36c7b35f700a033d5f36228aae48db61aee31007fa49062cdeb68",
}
DEFINITIONS = Path(__file__).with_name("definitions.npz")


class WordLlama:
    digest = SHA256[WEIGHTS]

    def __init__(self, folder: Path) -> None:
        with ThreadPoolExecutor(1) as pool:  # the two halves take about as long
            table = pool.submit(_table, folder)
            ids = msgspec.json.decode(_checked(folder, VOCABULARY))["model"]["vocab"]
            keys = pieces.hashes(*stsframe.code_points(list(ids)))
            self.vocabulary = pieces.index(keys, np.array(list(ids.values())))
        self.table = table.result()

    def vectors(self, words: Sequence[str]) -> tuple[NDArray[np.float32], int]:
        """A row for each word, whatever its case, and how many words have none."""
        return self.sums(*stsframe.code_points(words, lower=True)), 0

    def sums(self, chars: NDArray[np.uint32], bounds: NDArray[np.int64]) -> NDArray[np.float32]:
        sums = np.zeros((len(bounds) - 1, self.table.shape[1]), np.float32)
        pieces.add_vectors(chars, bounds, *self.vocabulary, self.table, sums)
        return sums


class Defined:
    """WordLlama's vectors, with those of English words turned toward their WordNet definitions."""

    def __init__(self, plain: WordLlama) -> None:
        self._plain = plain
        self.digest = f"{plain.digest}+{stsframe.sha256(DEFINITIONS)}"
        with np.load(DEFINITIONS) as table:
            self._table = (
                *pieces.index(table["keys"], table["rows"]),
                table["codes"],
                table["steps"],
            )

    def vectors(self, words: Sequence[str]) -> tuple[NDArray[np.float32], int]:
        chars, bounds = stsframe.code_points(words, lower=True)
        sums = self._plain.sums(chars, bounds)
        pieces.add_definitions(chars, bounds, *self._table, sums)
        return sums, 0


@functools.cache
def installed(definitions: bool) -> WordLlama | Defined:
    if definitions:
        return Defined(typing.cast(WordLlama, installed(False)))
    return WordLlama(FOLDER)


def _table(folder: Path) -> NDArray[np.float32]:
    return safetensors.numpy.load(_checked(folder, WEIGHTS))["embedding.weight"].astype(np.float32)


def _checked(folder: Path, name: str) -> bytes:
    path = folder / name
    content = path.read_bytes() if path.is_file() else b""
    if hashlib.sha256(content).hexdigest() != SHA256[name]:
        raise stsframe.UserError(
            f"{path} is missing or damaged. Installing puts it there: in stsframe's folder, run "
            "`pip install .` again, or `pip install -e .` if you work on the source"
        )
    return content
