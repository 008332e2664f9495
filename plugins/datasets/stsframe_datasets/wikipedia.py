"""Claims made by rule from Wikipedia's paragraphs, as summaries that copy much get them wrong."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

import stsframe
from stsframe_datasets.pairs import Case, dataset

_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+)*")
_NUMBER = re.compile(r"(?<= )\d+(?:[,.]\d+)*\b")
_WORD = re.compile(r"(?<=\bthe )[a-z]{5,}\b|(?<=\bof )[a-z]{6,}\b")
_ASIDE = re.compile(r" \([^()]*\)|, (?:which|who|including|such as|where) [^,]*(?:,|(?=\.$))")
_JOINT = re.compile(r" (?:was|were|is|are|had|has|in|by|with|to) ")
_HEDGES = ("may be", "might be", "could be", "is perhaps")
_LEADS = (
    "Critics claim that ", "Some believe that ", "It was alleged that ", "Opponents argue that ",
    "If the plan goes ahead, ", "Unless the rules change, ", "If it is approved, ", "If so, ",
)  # fmt: skip


def wikipedia_claims(*paths: Path, paragraphs: int = 900) -> stsframe.Dataset:
    """True claims quote, shorten or join sentences. False ones swap a word, splice two
    sentences, drop a hedge, a condition or an attribution, or are absent from the source.
    """
    chance = random.Random(0)
    lines = [line for path in paths for line in path.read_text("utf-8").split("\n")]
    lines = [line for line in lines if 600 < len(line) < 1600]
    chosen = chance.sample(lines, min(paragraphs, len(lines)))
    return dataset(case for line in chosen for case in _cases(line, chance))


def _cases(paragraph: str, chance: random.Random) -> Iterator[Case]:
    sentences = [passage.text for passage in stsframe.split(paragraph)]
    if len(sentences) < 5:
        return
    absent = sentences.pop(chance.randrange(1, len(sentences)))
    source, (one, other) = " ".join(sentences), chance.sample(sentences, 2)
    short = _ASIDE.sub("", one)
    joined = f"{short[:-1]}, and {other[0].lower()}{_ASIDE.sub('', other)[1:]}"
    true = chance.choice([short, short, joined])
    false = [("absent", absent)]
    for pattern in (_NAME, _NUMBER, _WORD):
        others = [word for word in pattern.findall(paragraph) if word not in true]
        if others and (own := list(pattern.finditer(true))):
            at = chance.choice(own)
            false.append(("swap", true[: at.start()] + chance.choice(others) + true[at.end() :]))
    splices = [
        short[: a.start()] + other[b.start() :]
        for a in _JOINT.finditer(short)
        for b in _JOINT.finditer(other)
        if a[0] == b[0] and a.start() > 15 and len(other) - b.end() > 15
    ]
    false += [("splice", chance.choice(splices))] * 2 if splices else []
    kind, claim = chance.choice(false)
    yield source, true, True, paragraph, "quote"
    yield source, claim, False, paragraph, kind
    if chance.random() < 0.4 and (verb := re.search(r" (?:is|are|was|were) ", one)):
        plainly = one[0].lower() + one[1:]
        hedged = f"{one[: verb.start()]} {chance.choice(_HEDGES)} {one[verb.end() :]}"
        framed = chance.choice(
            [hedged, hedged, *(own + plainly for own in chance.sample(_LEADS, 4))]
        )
        yield source.replace(one, framed), short, False, paragraph, "frame"
        yield source.replace(one, framed), _ASIDE.sub("", framed), True, paragraph, "frame"
    # Short answers.
    pattern = chance.choice([_NAME, _NAME, _NUMBER])
    lacking = [word for word in pattern.findall(absent) if word not in source]
    if lacking and (own_words := pattern.findall(one)):
        yield one, chance.choice(own_words), True, paragraph, "answer"
        yield one, chance.choice(lacking), False, paragraph, "answer"
