"""Rebuild the word tables that the words, vectors, matching and conflicts plugins carry.

They come from WordNet 3.0 and the word counts of the Wikipedia sample, and from no labelled pair.
Retrain the shipped models afterwards. Usage: python benchmarks/build_word_tables.py
"""

import itertools
import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import scipy.sparse
import Stemmer
from numpy.typing import NDArray

import stsframe
from stsframe_matching.lexicon import Relation
from stsframe_vectors import subwords, wordllama
from stsframe_words.lexicon import SPECIAL, TAGS
from stsframe_words.lists import stop_words

PLUGINS = Path(__file__).parents[1] / "plugins"
PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
UNIVERSAL = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}
# WordNet has no pronouns or articles, and would read these as other words' plurals.
SMALL_WORDS = {"me": "i", "him": "he", "her": "she", "them": "they", "an": "a"} | {
    word: word for word in ("as", "his", "its", "this", "us", "yes", "i", "a")
}
WORD = re.compile(r"[a-z]{2,}")


class Synset(NamedTuple):
    words: list[str]
    pointers: list[tuple[str, str, int, int]]  # symbol, synset, source word and target word or 0
    definition: str

    def linked(self, *symbols: str) -> list[str]:
        return [target for symbol, target, _, _ in self.pointers if symbol in symbols]


class WordNet:
    """`senses[lemma][synset]` is how common the sense is, from its rank and SemCor count."""

    def __init__(self, folder: Path) -> None:
        self.synsets = {
            part + line[:8]: _synset(line)
            for part, name in PARTS.items()
            for line in (folder / f"data.{name}").read_text().splitlines()
            if line[0] != " "
        }
        self.senses: dict[str, dict[str, float]] = defaultdict(dict)
        for line in (folder / "index.sense").read_text().splitlines():
            key, offset, rank, count = line.split()
            lemma, code = key.split("%")
            self.senses[lemma]["nvara"[int(code[0]) - 1] + offset] = int(count) + 1 / int(rank)
        self.senses = dict(self.senses)
        self.irregular: dict[tuple[str, str], list[str]] = defaultdict(list)
        for part in "nva":
            for line in (folder / f"{PARTS[part]}.exc").read_text().splitlines():
                form, *lemmas = line.split()
                for lemma in lemmas:
                    self.irregular[lemma, part].append(form)

    def shares(self, lemma: str) -> dict[str, float]:
        """Each sense's probability, flattened a little since SemCor is small."""
        weights = {synset: count**0.75 for synset, count in self.senses[lemma].items()}
        total = sum(weights.values())
        return {synset: weight / total for synset, weight in weights.items()}

    def is_name(self, lemma: str, synset: str) -> bool:
        return lemma not in self.synsets[synset].words

    def inflections(self, lemma: str, part: str) -> Iterator[str]:
        irregular = self.irregular.get((lemma, part), [])
        yield from irregular
        root = re.sub(r"(?<![aeiou])y$", "i", lemma)
        if part in "nv":
            yield (
                root + "es" if re.search(r"(s|x|z|ch|sh)$", lemma) or root != lemma else root + "s"
            )
            if lemma.endswith(("o", "man")):
                yield lemma + "es" if lemma[-1] == "o" else lemma[:-3] + "men"
        doubles = any(form.startswith(lemma + lemma[-1]) for form in irregular)
        if part == "v" and (len(lemma) > 4 or not doubles):
            yield re.sub(r"(?<=.[^eoy])e$", "", lemma) + "ing"
            if len(lemma) > 3 or not irregular:
                yield root.removesuffix("e") + "ed"
        if part == "a" and len(lemma) < 7 and not doubles:
            yield from (root.removesuffix("e") + ending for ending in ("er", "est"))


def _synset(line: str) -> Synset:
    head, gloss = line.split("|", 1)
    fields = head.split()
    at = 4 + 2 * int(fields[3], 16)
    rest = fields[at + 1 : at + 1 + 4 * int(fields[at])]
    pointers = [
        (symbol, part.replace("s", "a") + offset, int(ends[:2], 16), int(ends[2:], 16))
        for symbol, offset, part, ends in zip(*[iter(rest)] * 4, strict=True)
    ]
    return Synset([word.split("(")[0] for word in fields[4:at:2]], pointers, gloss.split('"')[0])


def wikipedia_counts() -> tuple[Counter[str], Counter[str]]:
    """How often each word occurs inside a sentence: in lower case, and with a capital."""
    lower, capital = Counter[str](), Counter[str]()
    for number in range(0, 100, 5):
        text = stsframe.data_file(f"enwiki-sample/wiki_{number:02}").read_text("utf-8")
        for word in re.findall(r"(?<=[\w,] )[A-Za-z]+\b", re.sub(r"<.*>", "", text)):
            (lower if word.islower() else capital)[word.lower()] += 1
    return lower, capital


def analyse_forms(
    wordnet: WordNet, lower: Counter[str], capital: Counter[str]
) -> dict[str, tuple[str, str]]:
    """Each form's likeliest lemma and part of speech."""
    readings: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for lemma in filter(WORD.fullmatch, wordnet.senses):
        for synset, count in wordnet.senses[lemma].items():
            if wordnet.is_name(lemma, synset):
                readings[lemma][lemma, "PROPN"] += count
                continue
            tag = UNIVERSAL[synset[0]]
            readings[lemma][lemma, tag] += count
            for form in filter(WORD.fullmatch, set(wordnet.inflections(lemma, synset[0]))):
                # A lemma's count is shared among its forms, and few adjectives are compared.
                readings[form][lemma, tag] += count / (25 if tag == "ADJ" else 4)
    forms = {}
    for form in sorted({*readings, *(word for word, n in (lower + capital).items() if n >= 3)}):
        common = Counter({key: n for key, n in readings[form].items() if key[1] != "PROPN"})
        as_name = capital[form] + 2 * readings[form][form, "PROPN"]
        if len(form) > 1 and as_name > 12 * lower[form] + 6 * common.total():
            forms[form] = form, "PROPN"
        else:
            forms[form] = max(sorted(common), key=common.__getitem__, default=(form, "X"))
            verbs = sorted(lemma for lemma, tag in common if tag == "VERB")
            if verbs and forms[form][1] == "ADJ" and form.endswith(("ed", "ing")):
                forms[form] = max(verbs, key=lambda lemma: common[lemma, "VERB"]), "ADJ"
    return forms | {form: (lemma, "X") for form, lemma in SMALL_WORDS.items()}


def related(wordnet: WordNet, lemmas: set[str]) -> dict[tuple[str, str], tuple[Relation, float]]:
    """The strongest relation from one lemma to another, weighed by how common the senses are."""
    shares = {lemma: wordnet.shares(lemma) for lemma in lemmas if lemma in wordnet.senses}
    members: dict[str, dict[str, float]] = defaultdict(dict)
    for lemma in sorted(shares):
        top = max(shares[lemma].values())
        for synset, share in shares[lemma].items():
            members[synset][lemma] = (share / top) ** 0.5
    found: dict[tuple[str, str], tuple[Relation, float]] = {}

    def add(kind: Relation, scale: float, left: dict[str, float], right: dict[str, float]) -> None:
        for (a, p), (b, q) in itertools.product(left.items(), right.items()):
            strength = scale * (p * q) ** 0.5
            if a != b and strength > found.get((a, b), (kind, 0.35))[1]:
                found[a, b] = kind, strength

    def one(synset: str, number: int) -> dict[str, float]:
        word = wordnet.synsets[synset].words[number - 1].lower()
        return {word: members[synset][word]} if word in members[synset] else {}

    for name, synset in wordnet.synsets.items():
        own = members[name]
        add(Relation.SYNONYM, 0.95, own, own)
        for symbol, target, source, goal in synset.pointers:
            if symbol in ("+", "\\", "<") and source:
                add(Relation.DERIVED, 0.9, one(name, source), one(target, goal))
                add(Relation.DERIVED, 0.9, one(target, goal), one(name, source))
            elif symbol in ("&", "$", "^"):
                add(Relation.SYNONYM, 0.6, own, members[target])
        above = synset.linked("@")
        for scale in (0.65, 0.55, 0.47, 0.43, 0.41, 0.4, 0.39):
            for target in above:
                add(Relation.NARROWER, scale, own, members[target])
            above = [top for target in above for top in wordnet.synsets[target].linked("@")]
    for a, b in antonyms(wordnet, lemmas, indirect=False):
        found[a, b] = found[b, a] = Relation.ANTONYM, 0.0
    return found


def antonyms(wordnet: WordNet, lemmas: set[str], indirect: bool) -> set[tuple[str, str]]:
    """WordNet's antonyms; if `indirect`, also those that their common synonyms inherit."""

    def common(synsets: Iterable[str], least: float) -> list[str]:
        return [
            word
            for synset in synsets
            for word in wordnet.synsets[synset].words
            if word in lemmas and wordnet.shares(word)[synset] >= least
        ]

    pairs = set()
    for name, synset in wordnet.synsets.items():
        for symbol, target, source, goal in synset.pointers:
            if symbol == "!":
                a, b = synset.words[source - 1], wordnet.synsets[target].words[goal - 1]
                pairs.add((a, b))
                if indirect and name[0] != "n":
                    near = common([name], 0.12) + common(synset.linked("&"), 0.3)
                    pairs.update(itertools.product(near, common([target], 0.12)))
                elif indirect:
                    pairs.update(itertools.product(common([name], 0.3), common([target], 0.3)))
    return {
        (min(a, b), max(a, b))
        for a, b in pairs
        if a != b and {a, b} <= lemmas and not wordnet.senses[a].keys() & wordnet.senses[b].keys()
    }


def definition_vectors(wordnet: WordNet, lemmas: list[str]) -> NDArray[np.float32]:
    """Each lemma's own direction, plus those of its senses' synonyms, definitions and kin."""
    embed = stsframe.build("features", {"name": "vector_cosine", "stop_words": False}).embed
    rows, synsets, values = zip(
        *(
            (row, synset, share)
            for row, lemma in enumerate(lemmas)
            for synset, share in wordnet.shares(lemma).items()
            # Definitions would make one capital city look like another.
            if not wordnet.is_name(lemma, synset)
        ),
        strict=True,
    )
    columns, names = stsframe.Strings.intern(synsets)
    used = [wordnet.synsets[name] for name in names]
    kin = [[wordnet.synsets[t].words[0] for t in s.linked("@", "&", "+", "\\")] for s in used]
    meanings = sum(
        embed([re.sub(r"[\W_]", " ", " ".join(words)) for words in view])
        for view in ([s.words for s in used], [[s.definition] for s in used], kin)
    )
    mixed = scipy.sparse.csr_array((values, (rows, columns)), dtype=np.float32) @ meanings
    # A word that is one subword has a good vector already; one in several often has not.
    vocabulary = wordllama.installed(False).vocabulary
    whole = vocabulary.rows([subwords.WORD_START + lemma for lemma in lemmas]) >= 0
    return np.asarray(embed(lemmas) / 2 + np.where(whole, 0.4, 0.85)[:, None] * mixed, np.float32)


def content_words(words: Collection[str]) -> Iterator[str]:
    stop = stsframe.build("tokenizer", "words").annotate([list(words)]).array("stop")
    return itertools.compress(words, ~stop)


def stem_codes(forms: list[str]) -> NDArray[np.uint8]:
    """As `English.stems` has them."""
    codes = np.zeros((len(forms), 2), np.uint8)
    for row, stem in enumerate(Stemmer.Stemmer("english").stemWords(forms)):
        form = forms[row]
        if form in stop_words("english") or not form.startswith(stem[:-1]):
            codes[row, 0] = SPECIAL
        else:
            codes[row] = (len(stem), 0) if form.startswith(stem) else (len(stem) - 1, ord(stem[-1]))
    return codes


def lines(words: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(words).encode(), np.uint8)


def write(plugin: str, name: str, **arrays: Any) -> None:
    folder = PLUGINS / plugin / f"stsframe_{plugin}"
    np.savez_compressed(folder / name, **arrays)
    shutil.copyfile(stsframe.resource("wordnet") / "LICENSE", folder / "WORDNET_LICENSE")
    print(f"{plugin}/{name}: {(folder / name).stat().st_size / 1e6:.1f} MB")


def write_definitions(wordnet: WordNet, forms: dict[str, tuple[str, str]]) -> None:
    defined = {f: forms[f][0] for f in content_words(forms) if forms[f][1] in UNIVERSAL.values()}
    rows, lemmas = stsframe.Strings.intern(defined.values())
    vectors = definition_vectors(wordnet, list(lemmas))
    # Two bits a number, in even steps of one standard deviation: near the best for a normal.
    steps = np.sqrt((vectors**2).mean(axis=1))
    levels = np.floor(vectors / steps[:, None] + 2).clip(0, 3).astype(np.uint8)
    codes = sum(part << 2 * k for k, part in enumerate(np.split(levels, 4, axis=1)))
    write("vectors", "definitions.npz", forms=lines(defined), rows=rows, codes=codes, steps=steps)


def write_relations(wordnet: WordNet, counts: Counter[str]) -> None:
    lemmas = sorted(counts)
    number = {lemma: k for k, lemma in enumerate(lemmas)}
    table = sorted(
        (number[a], number[b], kind, round(100 * strength))
        for (a, b), (kind, strength) in related(wordnet, set(lemmas)).items()
    )
    source, target, kind, strength = np.array(table).T
    families = []
    for lemma in lemmas:
        senses = wordnet.senses.get(lemma, {})
        parents = (
            wordnet.synsets[max(senses, key=senses.__getitem__)].linked("@", "@i") if senses else []
        )
        families.append(parents[0] if parents else "")
    write(
        "matching",
        "relations.npz",
        lemmas=lines(lemmas),
        counts=np.array([counts[lemma] for lemma in lemmas], np.int32),
        family=stsframe.Strings.intern(["", *families]).ids[1:],
        sizes=np.bincount(source, minlength=len(lemmas)).astype(np.int16),
        target=target.astype(np.int32),
        kind=kind.astype(np.uint8),
        percent=strength.astype(np.uint8),
    )


def main() -> None:
    wordnet = WordNet(stsframe.resource("wordnet"))
    lower, capital = wikipedia_counts()
    forms = analyse_forms(wordnet, lower, capital)
    write(
        "words",
        "english.npz",
        forms=lines(forms),
        lemmas=lines("" if lemma == form else lemma for form, (lemma, _) in forms.items()),
        stems=stem_codes(list(forms)),
        tags=np.array([TAGS.index(tag) for _, tag in forms.values()], np.uint8),
    )
    counts = Counter[str]()
    for form, (lemma, _) in forms.items():
        counts[lemma] += lower[form] + capital[form]
    write_relations(wordnet, counts)
    write_definitions(wordnet, forms)
    # Small words have too many senses, so their opposites are listed in opposites.txt.
    opposed = sorted(antonyms(wordnet, {*content_words(counts)} - {"come", "go"}, indirect=True))
    write("conflicts", "antonyms.npz", pairs=lines(map(" ".join, opposed)))


if __name__ == "__main__":
    main()
