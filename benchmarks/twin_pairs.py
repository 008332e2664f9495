"""The pairs from which the shipped models learn `same`: permitted public sets, and its own.

The project's own are drawn from twins/templates.txt, which is model-written and model-labelled, or
made by changing one word of a sentence of Wikipedia.
"""

import random
import re
import string
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import conflicts
import numpy as np
import shipped_models
import typed_text
from rapidfuzz import distance, fuzz, process
from sklearn.preprocessing import normalize

import stsframe

TEMPLATES = Path(__file__).parent / "twins" / "templates.txt"
# How many pairs of each catalogued set.
PUBLIC = {
    "sugarcrepe": 3000, "semantoneg": 450, "breaking_nli": 900, "demetr_flores": 1800,
    "condaqa": 240, "gptcache": 600, "cad_hypothesis": 300,
}  # fmt: skip
OTHER_LANGUAGES = {f"pawsx_{code}": 150 for code in ("de", "es", "fr", "ja", "ko", "zh")}
_SAME, _DIFFERENT = 4.4, 3.2  # the least and the most, of 5, of a rated pair
_DRAWS = 12  # pairs of each answer from a template
_DROPPED = 0.15  # of its pairs, the share that also gives one in which a text lacks a thing
_SUBTLE = ("added word", "tense", "order")  # the public sets have few of them, or overlook them
_GOODS = ("ingredient", "material", "part", "size and side")
_SELLING = (
    "{= - new= NEW= on sale= free delivery=, in stock= (boxed)= + warranty= best price= ships free"
    "= retail pack= single pack= genuine= offer= bargain= fast shipping= hot sale= with receipt"
    "= 1 pack= 1 pc= x1= with guarantee= original box}"
)
_OPENINGS = ("Hi, ", "Hello. ", "Please help: ", "Hey, ", "Question: ", "FYI ", "Note: ", "ok so ")
_CLOSINGS = (" Thanks.", " thank you", " please", " Thanks in advance!", " pls", " Cheers")
# Small words that say something else, or the same, in nearly any sentence.
_SMALL_WORDS = (
    "was|will be=is going to be|is|would be|might be", "were|will be|are|could be",
    "was=has been|will be", "were=have been|will be", "will=is going to|may|did",
    "can=is able to|must=needs to|could not", "has been=was|will be|is being|must be",
    "has|had|will have|may have", "have|had|will have", "can=may|must=has to|should|will|cannot",
    "does|did|will", "do|did|will", "he|she|you|they", "his|her|your|our|their|my", "we|they|you",
    "him|her|us|them", "all|some|most|no|few", "before|after|during", "with|without",
    "above=over|below=under", "into|out of", "to|from", "and|or", "more|less", "for|against",
    "up|down", "on|off", "because|although|unless", "the=a", "also=too|only|never",
    "in|near|outside", "about=around|exactly|over",
)  # fmt: skip


class Pair(NamedTuple):
    """Pairs of one `group` come from one text, and so must not be split."""

    a: str
    b: str
    same: bool
    source: str
    group: str


def _parts(text: str, mark: str) -> list[str]:
    return re.split(rf"(?<!\\)[{mark}]", text)


def _typo(word: str, rng: random.Random) -> str:
    at = rng.randrange(1, len(word) - 1)
    head, letter, tail = word[:at], word[at], word[at + 1 :]
    near = "aeiou" if letter in "aeiou" else string.ascii_lowercase
    slips = [tail, tail, 2 * letter + tail, tail[0] + letter + tail[1:], rng.choice(near) + tail]
    return head + rng.choice(slips)


def _retyped(text: str, rng: random.Random, goods: bool) -> str:
    """The same text from another hand."""
    if rng.random() < 0.15 and (words := re.findall(r"\b[A-Za-z][a-z]{4,}\b", text)):
        word = rng.choice(words)
        text = text.replace(word, _typo(word, rng), 1)
    if goods and rng.random() < 0.3 and len(words := text.split()) > 3:
        at = rng.randrange(len(words) - 1)
        if all(word.isalpha() for word in words[max(at - 1, 0) : at + 1]):
            text = " ".join(words[:at] + words[at + 1 :]) + rng.choice([" ", ", "]) + words[at]
    if not goods and rng.random() < 0.08:
        text = rng.choice([rng.choice(_OPENINGS) + text, text + rng.choice(_CLOSINGS)])
    if rng.random() < 0.15:
        text = re.sub(r"\b([Tt]he|an?) ", "", text, count=1)
    if rng.random() < 0.15:
        text = text.rstrip(".?") if text[-1] in ".?" else text + rng.choice(".!")
    return rng.choice([text] * 12 + [text.lower(), text.lower(), text.upper(), text.title()])


def _drawn(template: str, draws: int, rng: random.Random, goods: bool) -> Iterator[tuple]:
    """Pairs that differ only in ways of saying, and pairs that also differ in one thing."""
    pieces = re.split(r"\{(.*?)\}", template)
    slots = [[_parts(thing, "=") for thing in _parts(slot, "|")] for slot in pieces[1::2]]

    def written(ways: list[str]) -> str:
        text = "".join(fixed + way for fixed, way in zip(pieces[::2], [*ways, ""], strict=True))
        return " ".join(re.sub(r"\\(.)", r"\1", text).split())

    for same in [True, False] * draws:
        things = [rng.choice(slot) for slot in slots]
        first = [rng.choice(ways) for ways in things]
        second, share = list(first), rng.choice([0.0, 0.3, 0.6])
        free = [k for k, ways in enumerate(things) if len(ways) > 1]
        for k in [k for k in free if rng.random() < share] or rng.sample(free, same and bool(free)):
            second[k] = rng.choice([way for way in things[k] if way != first[k]])
        choices = [k for k, slot in enumerate(slots) if len(slot) > 1]
        for k in [] if same else rng.sample(choices, min(len(choices), rng.choice([1, 1, 1, 2]))):
            second[k] = rng.choice(rng.choice([one for one in slots[k] if one is not things[k]]))
        a, b = written(first), _retyped(written(second), rng, goods)
        if a.rstrip(".!").lower() != b.rstrip(".!").lower() or (same and a != b):
            yield a, b, same
        short = [k for k in choices if re.fullmatch(r"[A-Za-z-]{3,}", first[k])]
        if same and short and len(a.split()) > 2 and rng.random() < _DROPPED:
            second[rng.choice(short)] = ""
            yield a, _retyped(written(second), rng, goods), False
        if same and rng.random() < 0.5:
            yield from _with_another_small_word(a, rng.choice([a, a, b]), rng)


def _with_another_small_word(text: str, same: str, rng: random.Random) -> Iterator[tuple]:
    """`text` against `same`, once one small word of that has been replaced."""
    found = [
        (spot, thing, things)
        for things in ([_parts(one, "=") for one in _parts(line, "|")] for line in _SMALL_WORDS)
        for thing in things[:2]
        if (spot := re.search(rf"\b{thing[0]}\b(?! be|'| an? | the )", same))
    ]
    for spot, thing, things in rng.sample(found, min(1, len(found))):
        other = rng.choice([one for one in things if one != thing] or things)
        other = rng.choice([thing, other]) if len(thing) > 1 else other
        word = other[-1] if other == thing else rng.choice(other)
        yield text, same[: spot.start()] + word + same[spot.end() :], other == thing


def _made_up(rng: random.Random) -> str:
    onsets = ["", *"bcdfghklmnprstvwz", "br", "ch", "cl", "st", "th", "tr"]
    sounds = (
        rng.choice(onsets) + rng.choice("aeiou") + rng.choice(["", "", *"lnrsx"]) for _ in "123"
    )
    return "".join(list(sounds)[: rng.randint(2, 3)])


def _as_offered(template: str, rng: random.Random) -> str:
    """With a maker, a range and a model number, and with what sellers add."""
    maker, line, other = (_made_up(rng).title() for _ in range(3))
    code, numbers = "".join(rng.choices(string.ascii_uppercase, k=2)), rng.sample(range(5, 990), 2)
    model = "{" + "|".join(f"{code}-{n}={code}{n}={code} {n}" for n in numbers) + "} "
    stock = rng.choice(["", "", f"{{= {rng.randrange(10**4, 10**8)}}}"])
    head = rng.choice([f"{maker} ", f"{{{maker} =}}"]) + rng.choice([line, f"{{{line}|{other}}}"])
    title = f"{head} {rng.choice([model, ''])}{template}{_SELLING * rng.randint(1, 2)}"
    return rng.choice([title + stock, f"{stock} {title}"])


def templates(rng: random.Random) -> Iterator[Pair]:
    kind = ""
    for line in TEMPLATES.read_text("utf-8").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif line and not line.startswith("#"):
            goods = kind in _GOODS and not re.search(r"\b(is|the|I)\b", line)
            found = list(_drawn(line, _DRAWS * (2 if kind in _SUBTLE else 1), rng, goods))
            for _ in range(6 * goods):
                found += _drawn(_as_offered(line, rng), 3, rng, goods)
            yield from (Pair(*one, f"own/{kind}", line) for one in dict.fromkeys(found))


def edited(rng: random.Random, count: int = 900) -> Iterator[Pair]:
    """A word against its typo, a real word that is spelt much like it, and a made-up word."""
    text = _wikipedia()
    uses = Counter(re.findall(r"(?<=[a-z,] )[A-Za-z][a-z]{3,}\b", text))
    words = [word for word, n in uses.items() if n > 2 and n > uses[word.swapcase().lower()] / 2]
    sentences = re.findall(r"(?<=\. )[A-Z][A-Za-z ,]{25,130}\.", text)
    for sentence in rng.sample(sentences, count):
        for _ in range(rng.random() < 0.6):
            changed = _with_another_small_word(sentence, sentence, rng)
            yield from (Pair(*one, "own/small word", sentence) for one in changed)
        known = [word for word in re.findall(r"\w+", sentence)[1:] if uses[word] and len(word) > 4]
        if not known:
            continue
        word = rng.choice([one for one in known if one.istitle()] or known)
        near = process.extract(word, words, scorer=distance.OSA.distance, score_cutoff=2, limit=9)
        alike = [one for one, *_ in near if one[0] == word[0] and not _related(word, one)]
        rare, other = (_made_up(rng) + rng.choice(["", "ine", "ol", "ate"]) for _ in range(2))
        if rng.random() < 0.5:
            other = rare[: len(rare) // 2] + other[-4:]
        if word.istitle():
            rare, other = rare.title(), other.title()
        cases = [(word, _typo(word, rng), True), *((word, one, False) for one in alike[:2])]
        cases += [rng.choice([(rare, other, False), (rare + "n", _typo(rare + "n", rng), True)])]
        at = sentence.index(word)
        before, after = sentence[:at], sentence[at + len(word) :]
        if rng.random() < 0.5:
            before, after = " ".join(before.split(" ")[-3:]), " ".join(after.split(" ")[:2])
        for a, b, same in cases:
            if a != b and not (same and uses[b]):
                yield Pair(before + a + after, before + b + after, same, "own/spelling", word)


def neighbours(rng: random.Random, count: int = 700) -> Iterator[Pair]:
    """A rare word against the nearest by its vector, unless the aligner knows them as related."""
    text = _wikipedia()
    uses = Counter(re.findall(r"(?<=[a-z,] )[a-z]{5,}\b", text))
    words = sorted(
        word for word, n in uses.items() if 1 < n < 12 and not re.search("(ed|ing|ly|s)$", word)
    )
    aligner = stsframe.build("aligner", "greedy")
    vectors = normalize(aligner.word_sim.word_vectors(words))
    rows = rng.sample(range(len(words)), 2 * count)
    nearest = np.argsort(-vectors[rows] @ vectors.T, axis=1)[:, 1]
    pairs = stsframe.Pairs([words[k] for k in rows], [words[k] for k in nearest])
    tags = pairs.tokens(aligner.tokenizer).strings("pos")
    for k, ((word, other), links) in enumerate(zip(pairs, pairs.links(aligner), strict=True)):
        things = {tags.values[tags.ids[side[k]]] for side in (pairs.a, pairs.b)} <= {"NOUN", "X"}
        if (
            things
            and word[:4] != other[:4]
            and all(one.reason == stsframe.Reason.CLOSE_VECTORS for one in links)
        ):
            at = re.search(rf" {word}\b", text).start() + 1
            before, after = (
                text[at - 60 : at].split(" ")[-4:],
                text[at + len(word) :][:60].split(" "),
            )
            frame = " ".join(before), " ".join(after[: rng.randint(1, 5)])
            yield Pair(word.join(frame), other.join(frame), False, "own/spelling", word)


def _wikipedia() -> str:
    files = (stsframe.data_file(f"enwiki-sample/wiki_{n:02}") for n in (5, 25, 45, 65))
    return " ".join(path.read_text("utf-8") for path in files)


def _related(word: str, other: str) -> bool:
    """Whether two words may be forms of one word, or its British and American spellings."""
    a, b = (re.sub(r"(e?[sd]|ing|ly|an|n|e)$|(?<=o)u|(?<=l)l", "", w) for w in (word, other))
    return sorted(a.replace("z", "s")) == sorted(b.replace("z", "s"))


def triples() -> Iterator[Pair]:
    for folder, same, other in [
        (conflicts.FOLDER, "paraphrase", "contrast"),
        (typed_text.FOLDER, "same", "different"),
    ]:
        for row in conflicts.triples(folder / "development.tsv"):
            text, source = row["text"], f"own/{folder.name}"
            cases = [(text, row[same], True)] * 2 + [(text, row[other], False)]
            for case in [*cases, (row[same], row[other], False)]:
                yield Pair(*case, source, text)


def catalogued(sizes: dict[str, int]) -> Iterator[Pair]:
    for name, size in sizes.items():
        data = stsframe.dataset(f"sameness/{name}").sample(size)
        columns = data.texts_a, data.texts_b, data.scores, data.groups or data.texts_a
        for a, b, gold, group in zip(*columns, strict=True):
            yield Pair(a, b, gold == 1, f"sameness/{name}", group)


def rated(rng: random.Random) -> Iterator[Pair]:
    for name in shipped_models.english_sets():
        if shipped_models.source(name) not in shipped_models.BARRED:
            data = stsframe.dataset(name)
            for a, b, gold in zip(data.texts_a, data.texts_b, data.scores, strict=True):
                if (gold >= _SAME or gold <= _DIFFERENT) and rng.random() < 0.3 + gold / 8:
                    yield Pair(a, b, gold >= _SAME, name, a)


def titles() -> Iterator[Pair]:
    """A name against its partner in another list, and against the nearest other name there."""
    for name, about in stsframe.datasets("lookup/").items():
        if about.get("permitted") and re.search("autofj|secondstring", name):
            data = stsframe.dataset(name).sample(200)
            left, right = ([" ".join(r.values()) for r in rows] for rows in (data.left, data.right))
            answers = dict(zip(data.right_entities, right, strict=True))
            for k, (text, entity) in enumerate(zip(left, data.left_entities, strict=True)):
                near = process.extract(text, right, scorer=fuzz.ratio, limit=5)
                others = [one for one, _, row in near if data.right_entities[row] != entity]
                if others and k % 2 and others[0] != text:
                    yield Pair(text, others[0], False, name, text)
                if (answer := answers.get(entity, text)) != text and fuzz.WRatio(text, answer) > 70:
                    yield Pair(text, answer, True, name, text)


def training(other_languages: bool = False) -> list[Pair]:
    rng = random.Random(1)
    paws = (Pair(a, b, same, "sameness/pawsx", a) for a, b, same in typed_text.paws(False))
    public = catalogued(PUBLIC | OTHER_LANGUAGES if other_languages else PUBLIC)
    own = [*templates(rng), *edited(rng), *neighbours(rng), *triples()]
    return [*own, *public, *paws, *rated(rng), *titles()]


def is_late(pair: Pair) -> bool:
    """Whether it is in the quarter of the texts that calibrate what the others have taught."""
    return zlib.crc32(pair.group.encode()) % 4 == 0


def kind(source: str) -> str:
    """What is left out together: a kind of the project's own edits, or a whole public source."""
    return re.sub(r"^sts.*", "STS", re.sub(r"^lookup/(autofj|secondstring).*", r"\1", source))
