"""Terms that were renamed throughout a document, as `Supplier` to `Vendor`."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import stsframe
import stsframe_words
from stsframe_documents.values import has_value
from stsframe_documents.wording import stretches

_LEAST = 3  # passages in which it was replaced
_MOST = 40  # renames that are looked into
_STRAY = 0.2  # the share of a term's uses that may be in the other version
_PRONOUNS = {"you", "your", "we", "us", "our"}
_NAMING = {"name", "party", "variant"}  # the kinds of conflict that a mere rename can raise


class Rename(NamedTuple):
    old: str
    new: str

    @property
    def term(self) -> str:
        """What `you` and `your` both became."""
        return self.new.removesuffix("'s")


def pattern(term: str) -> re.Pattern[str]:
    """It also finds the term with a capital, at a sentence's start."""
    start = f"[{re.escape(term[0])}{re.escape(term[0].upper())}]"
    return re.compile(rf"(?<![\w-]){start}{re.escape(term[1:])}(?![\w-])")


def renames(
    pairs: Sequence[tuple[str, str]], old: str, new: str, model: stsframe.Comparing
) -> list[Rename]:
    """`pairs` are the passages that were edited, and `old` and `new` the whole versions."""
    counts = Counter(rename for pair in pairs for rename in dict.fromkeys(_replaced(*pair)))
    found: dict[str, Rename] = {}
    for rename, count in counts.most_common(_MOST):
        if count >= _LEAST and rename.old not in found and _is_throughout(rename, old, new):
            found[rename.old] = rename
    asked = [[f"Send it to the {one[side]} today." for one in found.values()] for side in (0, 1)]
    opposed = {one.pair for one in model.findings(*asked) if one.kind not in _NAMING}
    kept = [one for k, one in enumerate(found.values()) if k not in opposed or one.old in _PRONOUNS]
    return sorted(kept, key=lambda one: -len(one.old))


def _replaced(a: str, b: str) -> list[Rename]:
    sides = [stsframe.overlap.TOKEN.findall(text) for text in (a, b)]
    found = []
    for stretch in stretches(*sides):
        x, y = (
            [side[k] for k in span if side[k].lower() != "the"]
            for side, span in zip(sides, stretch, strict=True)
        )
        if x and y and not _PRONOUNS.isdisjoint([x[0].lower(), y[0].lower()]):
            x, y = ([w[0].lower() if w[0].lower() in _PRONOUNS else w[0]] for w in (x, y))
        elif x and y and x[-1].endswith("'s") and y[-1].endswith("'s"):
            x, y = ([*words[:-1], words[-1][:-2]] for words in (x, y))
        words = [word for word in x + y if word not in _PRONOUNS]
        plain = all(word[0].isalpha() and word[1:] for word in words)
        if 0 < len(x) <= 4 and 0 < len(y) <= 4 and words and plain:
            found.append(Rename(" ".join(x), " ".join(y)))
    return found


def _is_throughout(rename: Rename, old: str, new: str) -> bool:
    named = [term for term in rename if term not in _PRONOUNS]
    words = " ".join(named).lower().split()
    if has_value(" ".join(words)) or not stsframe_words.stop_words().isdisjoint(words):
        return False
    for term, own, other in [(rename.old, old, new), (rename.new, new, old)]:
        uses, strays = (len(pattern(term).findall(text)) for text in (own, other))
        # A party's name was there before it took the place of `we`.
        if strays > _STRAY * uses and (len(named) == 2 or term in _PRONOUNS):
            return False
        # A party or a defined thing is quoted, acts or owns. `Monday` and `France` do not.
        word = re.escape(term)
        if term[0].isupper():
            role = rf"(?m)(?:\b[Tt]he |[\"“]|^){word}\b|\b{word}'s"
        else:
            role = rf"(?m)^The {word} (?:shall|must|may|will)\b|\b{word}'s|[\"“]{word}[\"”]"
        if term in named and not re.search(role, own):
            return False
    return True
