"""Whether every difference between two passages is one of wording. When in doubt, it is not.

No dictionary is asked for synonyms: it takes "assign" for "delegate", and "director" for "manager".
"""

import functools
import itertools
import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from rapidfuzz.distance import OSA, Indel

import stsframe
import stsframe_words
from stsframe_documents.values import spelt_out

_PAUSES = dict.fromkeys(",()—，、", ",") | dict.fromkeys(".;:!…。；：！", ".")
_SILENT = re.compile(r"""(?<![\d])["'‘’“”„«»]|(?<=[^\W\d])[-‐‑](?=[^\W\d])""")
_ARTICLES = ("a", "the")
_SUBJECTS = {"i", "you", "we", "it", "they", "he", "she", "this", "these", "there"}
_OPENERS = {
    "if", "unless", "when", "where", "while", "because", "although", "after", "before", "until",
    "on", "in", "at", "for", "to", "under", "during", "within", "despite", "for example",
    "at any time", "but", "therefore", "by", "as", "since", "once", "according to", "now",
}  # fmt: skip
_ADVERBS = {"promptly", "quickly", "immediately", "automatically", "now", "annually", "monthly"}
_BRITISH = [
    (re.compile(pattern), american)
    for pattern, american in [
        (r"(?<=\w{3})our(?=s?$|ed$|ing$|abl|ite|al$|hood)", "or"),
        (r"(?<=\w{3}[iy])s(?=e[sd]?$|ing$|ations?$)", "z"),
        (r"(?<=\w{3})ll(?=ed$|ing$|ers?$|ment)", "l"),
        (r"(?<=\w\w[tb])re(?=s?$)", "er"),
        (r"(?<=(?:lic|def|off)en)c(?=es?$)", "s"),
        (r"(?<=\wdg)e(?=ment)|(?<=\w\wlog)ue(?=s?$)|(?<=gram)me(?=s?$)", ""),
    ]
]

Stretch = tuple[range, range]


class Term(NamedTuple):
    """A word or phrase. `meaning` is equal for equivalents. A `pause` before it is `,` or `.`."""

    meaning: str
    written: str
    pause: str


class Entry(NamedTuple):
    """What the lexicon has for a word."""

    lemma: str
    known: bool
    stop: bool


def stretches(a: Sequence[str], b: Sequence[str]) -> list[Stretch]:
    """Where two sequences differ."""
    found, i, j = [], 0, 0
    for block in Indel.opcodes(a, b).as_matching_blocks():
        if (i, j) != (block.a, block.b):
            found.append((range(i, block.a), range(j, block.b)))
        i, j = block.a + block.size, block.b + block.size
    return found


@functools.cache
def _phrases() -> dict[str, list[tuple[tuple[str, ...], str]]]:
    """For each first word, the listed phrases with their meanings, the longest first."""
    found: dict[str, list[tuple[tuple[str, ...], str]]] = {}
    for phrase, meaning in sorted(stsframe_words.equivalents().items(), key=lambda p: -len(p[0])):
        words = tuple(phrase.split())
        found.setdefault(words[0], []).append((words, meaning))
    return found


def terms(passages: Sequence[str], english: bool, cased: bool) -> list[Term]:
    """If `cased`, a capital tells `Fees` from `fees`, and such a term has no equivalents."""
    found: list[Term] = []
    for text in passages:
        text = _SILENT.sub(" ", spelt_out(text) if english else text)
        tokens, pauses, pause = [], [], "."
        for token in stsframe.overlap.TOKEN.findall(re.sub(r" [-–] ", " — ", text)):
            if token in _PAUSES:
                pause = max(pause, _PAUSES[token])
            else:
                tokens.append(token)
                pauses.append(pause)
                pause = ""
        words = [
            token
            if cased and (pause != "." or token[1:] != token[1:].lower())
            else token.casefold()
            for token, pause in zip(tokens, pauses, strict=True)
        ]
        at = 0
        while at < len(words):
            listed = _phrases().get(words[at], []) if english else []
            phrase, meaning = next(
                (one for one in listed if tuple(words[at : at + len(one[0])]) == one[0]),
                ((words[at],), words[at]),
            )
            found.append(Term(meaning, " ".join(tokens[at : at + len(phrase)]), pauses[at]))
            at += len(phrase)
    return found


class Edit:
    """Two passages' terms. `stretches` are where they differ."""

    def __init__(self, a: list[Term], b: list[Term]) -> None:
        self.sides = a, b
        self.stretches = stretches(_meanings(a), _meanings(b))

    def differing(self, side: int) -> list[str]:
        return [self.sides[side][k].meaning for stretch in self.stretches for k in stretch[side]]

    def is_harmless(self, lexicon: Mapping[str, Entry], english: bool) -> bool:
        if not english:
            return not self.stretches and all(
                x.pause == y.pause for x, y in zip(*self.sides, strict=True)
            )
        a, b = self._without(lambda x, y: _is_variant(x, y, lexicon))
        if _meanings(a) == _meanings(b):
            return _pauses_agree(a, b)
        return any(
            _is_turned(x, y) or _is_passive(x, y, lexicon) or _is_split(x, y)
            for x, y in [(a, b), (b, a)]
        )

    def _without(self, variant: Callable[[str, str], bool]) -> tuple[list[Term], list[Term]]:
        """Both sides, less the words that add nothing, and with one spelling for each word."""
        kept: list[list[Term | None]] = [list(side) for side in self.sides]
        moved = sorted(self.differing(0)) == sorted(self.differing(1))
        for stretch in self.stretches:
            runs = [[side[k] for k in span] for side, span in zip(self.sides, stretch, strict=True)]
            articles = all(any(term.meaning in _ARTICLES for term in run) for run in runs)
            spare = {""} if articles or moved else {"", "that", *_ARTICLES}
            left = []
            for side, span in enumerate(stretch):
                left.append([k for k in span if self.sides[side][k].meaning not in spare])
                for k in set(span) - set(left[-1]):
                    kept[side][k] = None
            x, y = ([self.sides[side][k].meaning for k in left[side]] for side in (0, 1))
            if x and y and (variant(" ".join(x), " ".join(y)) or _all(variant, x, y)):
                for side in (0, 1):
                    for k in left[side]:
                        kept[side][k] = None
                    first = left[side][0]
                    kept[side][first] = self.sides[side][first]._replace(meaning=" ".join(x))
        return _closed_up(self.sides[0], kept[0]), _closed_up(self.sides[1], kept[1])


def _all(test: Callable[[str, str], bool], x: list[str], y: list[str]) -> bool:
    return len(x) == len(y) and all(map(test, x, y))


def _closed_up(side: list[Term], kept: list[Term | None]) -> list[Term]:
    """The pause before a word that was left out goes to the next."""
    found, pause = [], ""
    for term, one in zip(side, kept, strict=True):
        pause = max(pause, term.pause)
        if one:
            found.append(one._replace(pause=pause))
            pause = ""
    return found


def _meanings(side: Sequence[Term]) -> list[str]:
    return [term.meaning for term in side]


def _is_variant(x: str, y: str, lexicon: Mapping[str, Entry]) -> bool:
    """One word, written as two, spelt the British way, or with a slip that was mended."""
    if not (x + y).replace(" ", "").isalpha() or not (x + y).islower():
        return False
    entries = [lexicon.get(word, Entry(word, False, False)) for word in f"{x} {y}".split()]
    if len(entries) > 2:
        joined = x.replace(" ", "") == y.replace(" ", "")
        return joined and not any(one.stop or one.lemma in ("re", "un") for one in entries)
    if any(old.sub(new, x) == old.sub(new, y) for old, new in _BRITISH):
        return True
    slip = min(len(x), len(y)) > 4 and x[0] == y[0] and x[-1] == y[-1] and OSA.distance(x, y) == 1
    return slip and entries[0].known != entries[1].known


def _pauses_agree(a: list[Term], b: list[Term]) -> bool:
    """A comma can change a clause's reach, unless it ends an opening or parts two clauses."""
    differing = [k for k, (x, y) in enumerate(zip(a, b, strict=True)) if x.pause != y.pause]
    if len(differing) != 1:
        return not differing
    [k] = differing
    start = max(j for j in range(k) if a[j].pause == "." or not j) if k else 0
    pauses = {a[k].pause, b[k].pause}
    conditional = not _OPENERS.isdisjoint(_meanings(a[start : start + 1]))
    clause = a[k].meaning in ("and", "but") and _starts_clause(a[k + 1 :])
    if clause or a[k].meaning == "but":
        return not conditional
    alone = not any(term.pause for term in a[start + 1 : k])
    return (
        pauses == {"", ","} and conditional and alone and (k == start + 1 or _starts_clause(a[k:]))
    )


def _starts_clause(rest: list[Term]) -> bool:
    return bool(rest) and rest[0].meaning in _SUBJECTS


def _is_split(joined: list[Term], split: list[Term]) -> bool:
    """`P, and they Q` against `P. They Q`, where no condition or negation reaches over both."""
    x, y = _meanings(joined), _meanings(split)
    for k, term in enumerate(split[1:], 1):
        if term.pause == "." and x[:k] == y[:k] and x[k : k + 1] == ["and"]:
            subject = next((n for n in range(4) if x[k + 1 :] == y[k + n :]), None)
            if subject is None or x[0] in _OPENERS or not {"if", "unless", "that"}.isdisjoint(x):
                return False
            again = y[k : k + subject] == y[:subject] or (subject == 1 and y[k] in _SUBJECTS)
            plain = stsframe_words.negations().isdisjoint(x[:k]) and {"must", "may"}.isdisjoint(
                x[:k]
            )
            rest = zip(joined[k + 2 :], split[k + subject + 1 :], strict=True)
            same = _pauses_agree(joined[:k], split[:k]) and all(p.pause == q.pause for p, q in rest)
            return same and (not subject or (again and plain))
    return False


def _is_turned(a: list[Term], b: list[Term]) -> bool:
    """Whether `b` is `a` with its opening clause at the end, or an adverb before its verb."""
    x, y = _meanings(a), _meanings(b)
    if sorted(x) != sorted(y):
        return False
    pauses = [k for k, term in enumerate(a) if k and term.pause]
    if x[0] in _OPENERS and len(pauses) == 1 and a[cut := pauses[0]].pause == ",":
        # At the end of a longer main clause, it could attach to a part of that.
        simple = {"and", "or", "that", *_OPENERS - {"to", "in", "on", "at"}}.isdisjoint(x[cut:])
        if simple and x[cut:] + x[:cut] == y:
            return not any(term.pause for k, term in enumerate(b) if k not in (0, len(x) - cut))
    i, j = _differing(x, y)
    plain = not any(t.pause or t.meaning in {"and", "or", "not", *_OPENERS} for t in a[i][1:])
    same = [term.pause for term in a[i.stop :]] == [term.pause for term in b[j.stop :]]
    return plain and same and x[i][0] in _ADVERBS and x[i][1:] + x[i][:1] == y[j]


def _is_passive(active: list[Term], passive: list[Term], lexicon: Mapping[str, Entry]) -> bool:
    """`P verbs Q R` against `Q is verbed R by P`, where `R` is nothing, or says where or when."""
    if any(term.pause for side in (active, passive) for term in side[1:]):
        return False
    x, y = ([m for m in _meanings(side) if m not in _ARTICLES] for side in (active, passive))
    if y.count("by") != 1 or not {"and", "or", "not", "only"}.isdisjoint(y):
        return False
    cut, helper = y.index("by"), next((k for k, m in enumerate(y) if m in ("is", "was")), len(y))
    modal = y[helper - 1 : helper] if y[helper - 1] in ("must", "will") else []
    if not 0 < helper < cut - 1:
        return False
    patient, rest = y[: helper - len(modal)], y[helper + 2 : cut]
    for end in range(cut + 2, len(y) + 1):
        agent, at = y[cut + 1 : end], end - cut - 1 + len(modal)
        if x[:at] == agent + modal and x[at + 1 :] == patient + rest + y[end:]:
            forms = [x[at], y[helper + 1]]
            lemmas = [lexicon[form].lemma if form in lexicon else form for form in forms]
            past = forms[0] not in (lemmas[0], *(lemmas[0] + end for end in ("s", "es")))
            placed = not rest or rest[0] in _OPENERS
            return lemmas[0] == lemmas[1] and past == (y[helper] == "was") and placed
    return False


def _differing(x: list[str], y: list[str]) -> tuple[slice, slice]:
    """Each list without what both start and end with."""

    def common(one: list[str], other: list[str]) -> int:
        pairs = zip(one, other, strict=False)
        return sum(1 for _ in itertools.takewhile(lambda p: p[0] == p[1], pairs))

    head = common(x, y)
    tail = common(x[head:][::-1], y[head:][::-1])
    return slice(head, len(x) - tail), slice(head, len(y) - tail)
