"""WordNet in memory. A synset is a number, and a part of speech is `n`, `v`, `a` or `r`."""

import functools
import logging
import zipfile
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_wordnet import compiler
from stsframe_wordnet.resource import VERSION

log = logging.getLogger(__name__)

ANY_POS = "nvar"
MEMO_SIZE = 1 << 16  # look-ups remembered: more words than a benchmark has, in bounded memory

# Morphy's rules of detachment.
_ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
_RULES = {pos: [rule.split(":") for rule in rules.split()] for pos, rules in _ENDINGS.items()}


class WordNet:
    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._arrays = arrays
        self._text = functools.cache(lambda name: arrays[name].tobytes().decode().split("\n"))
        self._entries = {entry: n for n, entry in enumerate(self._text("entries"))}
        self._exceptions: dict[Any, list[str]] = defaultdict(list)
        for line in self._text("exceptions"):
            pos, form, *lemmas = line.split()
            self._exceptions[form, pos] += lemmas

    def _list(self, name: str, row: int) -> list[int]:
        bounds = self._arrays[f"{name}_bounds"]
        return list(self._arrays[name][bounds[row] : bounds[row + 1]].tolist())

    def lemmas(self, word: str, pos: str) -> list[str]:
        """The entries that a word can be a form of, by Morphy's rules."""
        word = word.lower().replace(" ", "_")
        bases = self._exceptions.get((word, pos)) or [
            word.removesuffix(ending) + base
            for ending, base in _RULES[pos]
            if word.endswith(ending)
        ]
        return [
            lemma for lemma in dict.fromkeys([word, *bases]) if f"{lemma}#{pos}" in self._entries
        ]

    def senses(self, word: str, parts: str = ANY_POS) -> dict[int, str]:
        """A word's synsets in some parts of speech, commonest first, each with its lemma."""
        found = []
        for pos in parts:
            for lemma in self.lemmas(word, pos):
                entry = self._entries[f"{lemma}#{pos}"]
                counted = zip(self._list("counts", entry), self._list("senses", entry), strict=True)
                found += [(count, synset, lemma) for count, synset in counted]
        found.sort(key=lambda sense: -sense[0])
        return {synset: lemma for _, synset, lemma in found}

    def pos(self, synset: int) -> str:
        return str(self._text("pos")[synset])

    def words(self, synset: int) -> str:
        """The synset's words, with spaces between."""
        return str(self._text("words")[synset].replace("_", " "))

    def gloss(self, synset: int) -> str:
        """The definition, then any examples."""
        return str(self._text("glosses")[synset])

    def definition(self, synset: int) -> str:
        return self.gloss(synset).partition('"')[0].rstrip(";:, ")

    def neighbours(self, synset: int) -> list[int]:
        return self._list("neighbours", synset)

    def ancestors(self, synset: int) -> dict[int, int]:
        """The synset and its hypernyms, however remote, each with the fewest steps up to it."""
        steps, queue = {synset: 0}, [synset]
        for below in queue:
            for above in self._list("hypernyms", below):
                if above not in steps:
                    steps[above] = steps[below] + 1
                    queue.append(above)
        return steps

    @functools.cached_property
    def sense_keys(self) -> Mapping[str, int]:
        return dict(zip(self._text("keys"), self._arrays["key_synsets"].tolist(), strict=True))

    @functools.cached_property
    def antonyms(self) -> list[list[str]]:
        return [line.split() for line in self._text("antonyms")]


@functools.cache
def wordnet() -> WordNet:
    """The database, compiled on first use. The cache's name changes with the compiler's code."""
    code = stsframe.sha256(Path(compiler.__file__))[:12]
    cached = stsframe.cache_dir() / "wordnet" / f"{VERSION}-{code}.npz"
    try:
        with np.load(cached) as arrays:
            return WordNet(dict(arrays))
    except (OSError, EOFError, ValueError, zipfile.BadZipFile):
        folder = stsframe.resource("wordnet")
    log.info("compiling WordNet, once")
    try:
        compiled: dict[str, Any] = compiler.compile_arrays(folder)
    except (OSError, ValueError, LookupError) as error:
        raise stsframe.UserError(
            f"WordNet's files in {folder} are damaged ({type(error).__name__}: {error}); "
            "remove that folder, and they will be fetched again"
        ) from error
    with stsframe.new_file(cached) as draft, draft.open("wb") as file:
        np.savez(file, **compiled)
    return WordNet(compiled)


class UsesWordNet:
    """What every component here tells the core."""

    languages = ("english",)

    def prepare(self) -> None:
        wordnet()

    def pins(self) -> dict[str, str]:
        return {"wordnet": VERSION}
