"""Pins for the tables that the plugins carry."""

import functools
from pathlib import Path

import stsframe

# A saved model refuses a table with another pin. So that a release can correct a table without
# locking those models out, the corrected file answers with the pin of the file that it replaces.
# A table that would move ordinary scores is no correction: it needs a new name and a setting.
_CORRECTS: dict[str, str] = {
    # english.npz: with the stems, which were worked out on each use
    "797b2d9069c365eabe1554a9d455d074f8dd36b80e6d76c250c1b7e575539069": (
        "dc79da280e8f1a03fdc33bf12a2c109526a4f45ce43e46bbabaf3719faab765d"
    ),
    # definitions.npz: the same vectors, listed by their words and no longer by hashes
    "c8a9429db2adcc99633298c9446368ad97d08a5d53bd5e0f91ed2329aa264790": (
        "414aeb04610f6d70b53cebf4fe60a6943542d0ed324507f0271b1860cc30046e"
    ),
}


@functools.cache
def table_pin(path: Path) -> str:
    """The SHA-256 that a table had when it was first released; an unknown file's own."""
    digest = stsframe.sha256(path)
    return _CORRECTS.get(digest, digest)
