"""Turns WordNet's database files into arrays, which load in a fraction of the time."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}

_HYPERNYMS = {"@", "@i"}
# With hypernyms, what Lesk reads: hyponyms, holonyms, meronyms and similar adjectives.
_NEIGHBOURS = _HYPERNYMS | {"~", "#m", "#s", "#p", "%m", "%s", "%p", "&"}
POS_OF_KEY = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_COMMON_SENSES = 2  # antonyms are widened only to a word's commonest senses: rare ones mislead


class _Pointer(NamedTuple):
    symbol: str
    target: str
    source_word: int
    target_word: int


class _Synset(NamedTuple):
    words: list[str]
    pointers: list[_Pointer]
    gloss: str


def compile_arrays(folder: Path) -> dict[str, NDArray[Any]]:
    """The tables of `database.WordNet`. Synsets are numbered in the order of the files."""
    synsets = {name: synset for pos in FILES for name, synset in _synsets(folder, pos)}
    number = {name: n for n, name in enumerate(synsets)}

    keys, key_synsets = [], []
    senses = defaultdict(list)
    for line in _lines(folder / "index.sense"):
        key, offset, rank, count = line.split()
        lemma, _, rest = key.partition("%")
        pos = POS_OF_KEY[rest[0]]
        keys.append(key)
        key_synsets.append(number[pos + offset])
        senses[f"{lemma}#{pos}"].append((int(rank), pos + offset, int(count)))
    for found in senses.values():
        found.sort()
    common = {
        (entry[:-2], name)
        for entry, found in senses.items()
        for _, name, _ in found[:_COMMON_SENSES]
    }

    def targets(symbols: set[str]) -> Iterator[list[int]]:
        for synset in synsets.values():
            yield [number[p.target] for p in synset.pointers if p.symbol in symbols]

    return {
        "pos": _text(name[0] for name in synsets),
        "words": _text(" ".join(synset.words) for synset in synsets.values()),
        "glosses": _text(synset.gloss for synset in synsets.values()),
        **_lists("hypernyms", targets(_HYPERNYMS)),
        **_lists("neighbours", targets(_NEIGHBOURS)),
        "entries": _text(senses),
        **_lists("senses", ([number[name] for _, name, _ in found] for found in senses.values())),
        **_lists("counts", ([count for _, _, count in found] for found in senses.values())),
        "keys": _text(keys),
        "key_synsets": np.array(key_synsets, np.int32),
        "exceptions": _text(
            f"{pos} {line}"
            for pos, name in FILES.items()
            for line in _lines(folder / f"{name}.exc")
        ),
        "antonyms": _text(sorted({f"{a} {b}" for a, b in _antonyms(synsets, common)})),
    }


def _lines(path: Path) -> list[str]:
    """A file's lines, less the licence, which is indented."""
    return [line for line in path.read_text("utf-8").splitlines() if not line.startswith(" ")]


def _synsets(folder: Path, pos: str) -> Iterator[tuple[str, _Synset]]:
    for line in _lines(folder / f"data.{FILES[pos]}"):
        head, _, gloss = line.partition("|")
        fields = head.split()
        end = 4 + 2 * int(fields[3], 16)
        words = [re.sub(r"\(\w+\)$", "", word).lower() for word in fields[4:end:2]]
        pointers = []
        for k in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
            symbol, offset, kind, ends = fields[k : k + 4]
            target = ("a" if kind == "s" else kind) + offset
            pointers.append(_Pointer(symbol, target, int(ends[:2], 16) - 1, int(ends[2:], 16) - 1))
        yield pos + fields[0], _Synset(words, pointers, gloss.strip())


def _antonyms(
    synsets: dict[str, _Synset], common: set[tuple[str, str]]
) -> Iterator[tuple[str, str]]:
    """WordNet's antonyms, with either word replaced by a synonym or a similar adjective.

    A replacement must have that meaning among its commonest, or rare senses would flood the list.
    """
    for name, synset in synsets.items():
        for pointer in synset.pointers:
            if pointer.symbol == "!":
                near = [name, *(p.target for p in synset.pointers if p.symbol == "&")]
                words = [w for other in near for w in synsets[other].words if (w, other) in common]
                opposite = synsets[pointer.target].words[pointer.target_word]
                for word in [synset.words[pointer.source_word], *words]:
                    if word != opposite and "_" not in word + opposite:
                        yield min(word, opposite), max(word, opposite)


def _text(lines: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def _lists(name: str, lists: Iterable[list[int]]) -> dict[str, NDArray[Any]]:
    rows = list(lists)
    return {
        name: np.fromiter(itertools.chain.from_iterable(rows), np.int32),
        f"{name}_bounds": np.cumsum([0, *map(len, rows)], dtype=np.int32),
    }
