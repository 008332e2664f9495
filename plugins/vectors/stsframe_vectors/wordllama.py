"""WordLlama's vectors. A word's vector is the sum of its subwords'.

The build hook, hatch_build.py, copies the files from one pinned release of WordLlama.
"""

import functools
import hashlib
import typing
from pathlib import Path

import msgspec
import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

import stsframe
from stsframe_vectors.definitions import Defined
from stsframe_vectors.subwords import Subwords

FOLDER = Path(__file__).with_name("wordllama_data")
WEIGHTS = "l2_supercat_256.safetensors"
VOCABULARY = "l2_supercat_tokenizer_config.json"
SHA256 = {
    WEIGHTS: "64b47a2dc493cb8e85944076601189739852d7b64e0e1eedcb1937a251cd9fd5",
    VOCABULARY: "93248f2a9ec36c7b35f700a033d5f36228aae48db61aee31007fa49062cdeb68",
}


@functools.cache
def installed(definitions: bool) -> Subwords | Defined:
    if definitions:
        return Defined(typing.cast(Subwords, installed(False)))
    model = msgspec.json.decode(_checked(FOLDER, VOCABULARY))["model"]
    return Subwords(model["vocab"], model["merges"], _table(FOLDER), SHA256[WEIGHTS])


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
