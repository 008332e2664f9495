"""A batch of aligned pairs as flat arrays, which is what each kind's compiled rule reads."""

import re
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_conflicts import vocabulary as v

Array = NDArray[Any]

SAME = 0.8  # the least weight of a link between two words that say the same
_FLAGS_OF_POS = {
    "VERB": v.VERB, "ADJ": v.MODIFIER, "ADV": v.MODIFIER, "PROPN": v.PROPER, "PUNCT": v.MARK,
}  # fmt: skip
_PREFIXED = re.compile(r"\n(un|non|dis|de|mis|anti)([a-z]{3,})(?=\n)")
_NUMERAL = re.compile(r"[-−]?\.?\d[\d.,:]*(?=(st|nd|rd|th|s)?$)", re.IGNORECASE)


class Places(NamedTuple):
    """One place for each token of each pair. Pair `k` has the texts `2k` and `2k + 1`.

    Text `t` owns places `bounds[t]` to `bounds[t + 1]`. `row` and `lemma_row` are the
    vocabulary's for the form and the lemma. `base` is the stem left without a prefix such as `un`.
    """

    bounds: Array
    token: Array
    partner: Array
    weight: Array
    flags: Array
    form: Array
    lemma: Array
    stem: Array
    base: Array
    row: Array
    lemma_row: Array
    clause: Array


def gather(pairs: stsframe.Pairs, aligner: Any, language: str) -> tuple[Places, Array]:
    """The places, and each distinct form's value if it is a number."""
    tokens, table = pairs.tokens(aligner.tokenizer), v.vocabulary(language)
    forms, lemmas, stems, pos = map(tokens.strings, ("form", "lemma", "stem", "pos"))
    texts = np.column_stack([pairs.a, pairs.b]).ravel()
    sizes = np.diff(tokens.bounds)[texts]
    bounds = np.append(0, np.cumsum(sizes))
    token = np.repeat(tokens.bounds[texts] - bounds[:-1], sizes) + np.arange(bounds[-1])
    form, lemma, stem = forms.ids[token], lemmas.ids[token], stems.ids[token]

    rows, lemma_rows = table.rows([*map(str.lower, forms.values)]), table.rows(lemmas.values)
    form_flags, values = _shapes(forms.values, table.flags[rows], table.value[rows], language)
    bases, negative = _prefixes(stems.values if language == "english" else [""] * len(stems.values))
    # Only a form can be a number or a month: `seconds` and `marched` are neither.
    lemma_flags = table.flags[lemma_rows] & ~(v.NUMBER | v.MULTIPLIER | v.CALENDAR)
    pos_flags = np.array([_FLAGS_OF_POS.get(tag, 0) for tag in pos.values], np.int32)
    flags = form_flags[form] | negative[stem] | pos_flags[pos.ids[token]]
    if language == "english":  # elsewhere a lemma may be a stem, which could be any word
        flags |= lemma_flags[lemma] * (form_flags[form] != v.PROPER)
    stop = tokens.array("stop")[token]
    flags |= (~stop & (flags & (v.MARK | v.NEGATOR | v.HINT) == 0)) * np.int32(v.CONTENT)

    opens = np.zeros(len(token) + 1, np.bool_)
    opens[1:] = flags & v.BREAK != 0
    opens[1:-1] |= (flags[:-1] & v.JOINER != 0) & stop[1:]
    opens[bounds] = True
    partner, weight = _partners(pairs, aligner, bounds)
    clause = np.cumsum(opens[:-1], dtype=np.int32)
    places = Places(
        bounds, token, partner, weight, flags, form, lemma, stem, bases[stem], rows[form],
        lemma_rows[lemma], clause,
    )  # fmt: skip
    return places, values


def _partners(pairs: stsframe.Pairs, aligner: Any, bounds: Array) -> tuple[Array, Array]:
    if hasattr(aligner, "partners"):
        partner, weight = aligner.partners(pairs)
        if not len(partner) == len(weight) == bounds[-1] > np.max(partner, initial=-1):
            raise stsframe.PluginError(f"{type(aligner).__name__}.partners gave the wrong places")
        return np.asarray(partner, np.int32), np.asarray(weight, np.float32).astype(np.float64)
    partner, weight = np.full(bounds[-1], -1, np.int32), np.zeros(bounds[-1])
    for k, links in enumerate(pairs.links(aligner)):
        for link in sorted(links, key=lambda link: link.weight):
            i, j = bounds[2 * k] + link.i, bounds[2 * k + 1] + link.j
            partner[[i, j]], weight[[i, j]] = (j, i), link.weight
    return partner, weight


def _shapes(
    forms: Sequence[str], flags: Array, values: Array, language: str
) -> tuple[Array, Array]:
    """Add to each form's flags and value what its characters show."""
    chars, bounds = stsframe.code_points(forms)
    chars = np.append(chars, np.uint32(0))  # so that an empty form has a first character
    first, last, lengths = chars[bounds[:-1]].view("U1"), chars[bounds[1:] - 1], np.diff(bounds)
    capital = np.char.isupper(first)
    letter = (lengths == 1) & (capital | np.char.islower(first))
    flags |= capital * np.int32(v.CAPITAL) | letter * np.int32(v.CODE)
    flags |= np.isin(last, [ord("s"), ord("d")]) * np.int32(v.INFLECTED)
    flags |= ((last != ord("g")) & (last != ord("s"))) * np.int32(v.PARTICIPLE)
    flags[(flags & v.PRONOUN != 0) & ~letter & np.char.isupper(last.view("U1"))] = v.PROPER  # US
    digits = np.flatnonzero(np.char.isdecimal(chars.view("U1")))
    for k in np.unique(np.searchsorted(bounds, digits, "right") - 1).tolist():
        if numeral := _NUMERAL.match(forms[k]):
            flags[k], values[k] = v.NUMBER, read_number(numeral[0], language)
        else:
            flags[k] |= v.CODE
    return flags, values


def read_number(numeral: str, language: str) -> float:
    """A numeral's value. A time counts in hours; a version or a long id gets a value of its own."""
    group = "," if language == "english" else "."
    plain = re.sub(rf"(?<=\d)[{group}](?=(\d\d[{group}])*\d\d\d(?!\d))", "", numeral)
    plain = plain.replace(",", ".").replace("−", "-")
    try:
        if len(plain) <= 15:
            hours, colon, minutes = plain.partition(":")
            return float(hours) + (float(minutes) / 60 if colon else 0)
    except ValueError:
        pass
    return 1e16 + 2 * zlib.crc32(plain.encode())


def _prefixes(stems: Sequence[str]) -> tuple[Array, Array]:
    """For each stem, its place without a reversing prefix or -1, and its flags."""
    bases, flags = np.full(len(stems), -1, np.int32), np.zeros(len(stems), np.int32)
    if found := _PREFIXED.findall("\n".join(["", *stems, ""])):
        place = dict(zip(stems, range(len(stems)), strict=True))
        for prefix, rest in found:
            if (k := place.get(prefix + rest)) is not None:
                bases[k], flags[k] = place.get(rest, -1), v.NEGATIVE * (prefix in ("un", "non"))
    return bases, flags
