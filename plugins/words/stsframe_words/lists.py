"""The lists of words: stop words, negations, short forms, nicknames and terms."""

import functools
import gzip
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

import stsframe

TABLE = Path(__file__).with_name("typed.json.gz")

# Those of other languages are in terms.txt, since some are words only in their own language.
NEGATORS = {
    "english": """not no never none nobody noone nothing nowhere neither nor without non cannot
        dont doesnt didnt isnt arent wasnt werent cant couldnt wont wouldnt shouldnt hasnt havent
        hadnt aint""",
    "spanish": "no",
    "italian": "non",
}


@functools.cache
def stop_words(language: str = "english") -> frozenset[str]:
    """In lower case, with the parts that the tokenizer splits from contractions."""
    spoken = stsframe.Language.named(language)
    extra = ["'s", "can", "will"] if spoken.english else []
    elided = [f"{letter}'" for letter in "cdjlmnst"] if spoken.elides else []
    return frozenset([*listed_stop_words(spoken.lexicon), *extra, *elided])


def listed_stop_words(language: str) -> list[str]:
    import stopwords

    return [word for word in stopwords.safe_get_stopwords(language) if word]


@functools.cache
def negations(language: str = "english") -> frozenset[str]:
    """The tokens that negate in a language, and those of others that can mean nothing else."""
    name = stsframe.Language.named(language).lexicon
    found = {*NEGATORS.get(name, "").split(), "n't", "n’t", "'t", "’t"}
    for (kind, *where), alternatives in terms():
        if kind == "negation" and (name in where or "anywhere" in where):
            found |= {word for word in alternatives[0].split(", ") if " " not in word}
    return frozenset(found)


def full_names(name: str) -> frozenset[str]:
    """A given name in lower case, and those that it is a nickname of: `bill` and `william`.

    Two names may be one person's if these sets meet.
    """
    return frozenset([name, *_full_names().get(name, ())])


def is_given_name(name: str) -> bool:
    """Whether a lower-case word is one of some 2,000 English given names and nicknames."""
    return name in _full_names() or name in table()["nicknames"]


def standard_form(word: str) -> str:
    """One spelling for a lower-case word and its short forms: `st` and `street`; `ltd`, `limited`.

    A short form of several words is read as its commonest. Any other word stays as it is.
    """
    return _standard_forms().get(word, word)


@functools.cache
def table() -> dict[str, Any]:
    """What benchmarks/build_typed_tables.py writes."""
    return dict(msgspec.json.decode(gzip.decompress(TABLE.read_bytes())))


def terms() -> Iterator[tuple[list[str], list[str]]]:
    """Each set of terms.txt: the words of its heading, and its alternatives."""
    for line in _lines("terms.txt"):
        if line[0] == "[":
            heading = line[1:-1].split()
        else:
            yield heading, line.split(" | ")


def short_forms() -> Iterator[tuple[str, list[str]]]:
    """Each short form with the words that it can stand for, the commonest first."""
    yield from ((short, longs) for short, *longs in map(str.split, _lines("short_forms.txt")))
    yield from ((short, longs[::-1]) for short, longs in table()["short_forms"].items())


@functools.cache
def _full_names() -> dict[str, list[str]]:
    found = defaultdict(list)
    for name, nicknames in table()["nicknames"].items():
        for nickname in nicknames:
            found[nickname].append(name)
    return found


@functools.cache
def _standard_forms() -> dict[str, str]:
    found: dict[str, str] = {}
    for heading, alternatives in terms():
        if heading in (["name", "placing"], ["name", "naming"]):
            for words in (alternative.split(", ") for alternative in alternatives):
                found |= dict.fromkeys(words, words[0])
    for short, longs in short_forms():
        known = [found[long] for long in longs if long in found]
        found.setdefault(short, [*known, *longs, short][0])
    for word in found:  # `ala` is short for `alabama`, and `al` for both
        found[word] = found.get(found[word], found[word])
    return found


def _lines(name: str) -> list[str]:
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [line for line in lines if line and line[0] != "#"]
