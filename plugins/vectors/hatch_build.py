"""The build hook that puts WordLlama's vectors in the wheel, so that an install works offline.

WordLlama's own package is no dependency: it has no wheel for some platforms, and its Windows wheel
has other line ends. Its files are data, so one pinned Linux wheel serves every platform. pip
fetches it, from wherever pip is configured to look. Both stsframe and this plugin build with it.
"""

import os
import subprocess
import sys
import tempfile
import zipfile
import zlib
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

RELEASE = "0.4.0.post1"
SHA256 = "42c2c88907ace0b0681ac6f9092d6a300a6409a5d2d61071a3fb5e7159370c97"
TAGS = "--platform manylinux2014_x86_64 --python-version 3.11 --implementation cp --abi cp311"
# Each member's CRC-32, as the wheel lists it, tells whether an earlier build left a whole copy.
MEMBERS = {
    "wordllama/weights/l2_supercat_256.safetensors": 0x56C6AE6F,
    "wordllama/tokenizers/l2_supercat_tokenizer_config.json": 0x3FAF5800,
    f"wordllama-{RELEASE}.dist-info/licenses/LICENSE": 0x5B0F223A,
}
FOLDER = Path(__file__).resolve().parent / "stsframe_vectors" / "wordllama_data"


class WordLlamaFiles(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install reads the source tree. Any other build leaves that as it is.
        self._scratch = tempfile.TemporaryDirectory()
        scratch = Path(self._scratch.name)
        folder = FOLDER if version == "editable" or _is_whole(FOLDER) else scratch / "files"
        if not _is_whole(folder):
            folder.mkdir(exist_ok=True)
            with zipfile.ZipFile(_download(scratch)) as wheel:
                for member in MEMBERS:
                    (folder / Path(member).name).write_bytes(wheel.read(member))
        if version != "editable":
            place = FOLDER.relative_to(Path(self.root).resolve())
            build_data["force_include"][str(folder)] = place.as_posix()

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()


def _is_whole(folder: Path) -> bool:
    files = {folder / Path(member).name: crc for member, crc in MEMBERS.items()}
    return all(f.is_file() and zlib.crc32(f.read_bytes()) == crc for f, crc in files.items())


def _download(scratch: Path) -> Path:
    wanted = scratch / "requirements.txt"
    wanted.write_text(f"wordllama=={RELEASE} --hash=sha256:{SHA256}\n")
    options = f"--no-deps --only-binary :all: --require-hashes --disable-pip-version-check {TAGS}"
    done = subprocess.run(
        [sys.executable, "-m", "pip", "download", *options.split(), "-r", wanted, "-d", scratch],
        # The user's constraints are about what is installed, and this wheel is not.
        env=os.environ | {"PIP_REQUIRE_VIRTUALENV": "0", "PIP_CONSTRAINT": os.devnull},
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        raise RuntimeError(
            f"pip could not fetch wordllama {RELEASE}, which holds the default word vectors:\n"
            f"{done.stderr}\nSet PIP_INDEX_URL to your package index, or PIP_FIND_LINKS to a "
            "folder that has its wheel for CPython 3.11 on Linux x86-64, whatever your platform."
        )
    return next(scratch.glob("*.whl"))
