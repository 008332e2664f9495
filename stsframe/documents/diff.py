"""What changed in meaning between two versions of a document."""

import functools
import itertools
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from stsframe.documents import report
from stsframe.documents.cascade import Cascade
from stsframe.documents.pairing import Group, pair
from stsframe.documents.reading import checked, too_long
from stsframe.documents.wording import reworded
from stsframe.runtime.errors import UserError
from stsframe.runtime.threads import spans
from stsframe.scoring.scorer import Scorer
from stsframe.text.languages import ENGLISH, Language
from stsframe.text.overlap import TOKEN
from stsframe.text.pairs import Pairs
from stsframe.text.passages import Passage, plain, split, unwrapped

MAX_PASSAGES = 150_000

_ITEM = re.compile(r"([:;](?: and| or)?) \(?(?:\d\d?|[a-z]|[ivx]{2,4})\)(?= )")
_QUOTES = frozenset("'\"‘’“”„«»")
_DASH = re.compile(r"[‐‑–—]|(?<=\w)---?|---?(?!\w)")
_MARKUP = re.compile(r"\||(?<!\w)[*_]++|[*_]++(?!\w)")
_ENGLISH = re.compile(r"\b(?:the|and|of|you|is|with|that|shall)\b", re.IGNORECASE)
_FOLLOWS = 0.5  # the least chance that each of two rewordings follows from the other


class Diff(dict[str, list[dict[str, Any]]]):
    """`{"passages": [...]}`, as `diff --json` prints it. Print it, or use its `to_html()`.

    Each passage has `status` (`same`, `reworded`, `changed`, `added` or `removed`), `moved`, the
    old words `a` and the new words `b`, their `score`, their `conflicts` (each a `kind` and a
    `message`), and `a_span` and `b_span`, the offsets of its start and end in each text.
    """

    _versions: tuple[report.Version, report.Version]
    _groups: list[Group]

    def to_html(self) -> str:
        """A page that needs no other file, with the versions side by side."""
        return report.page(self._versions, self._rows)

    @functools.cached_property
    def _rows(self) -> list[report.Row]:
        return list(report.rows_of(self._versions, self._groups, self["passages"]))

    def __str__(self) -> str:
        return report.text(self._rows)


def diff(
    scorer: Scorer,
    text_a: str,
    text_b: str,
    names: tuple[str, str] = ("the old text", "the new text"),
) -> Diff:
    texts = checked(text_a, names[0]), checked(text_b, names[1])
    language = _language(text_b, scorer)
    old, new = (
        report.Version(name, text, _passages(text, name, language.name))
        for name, text in zip(names, texts, strict=True)
    )
    models = Cascade(scorer, [one.text for one in old.passages[:50]])
    groups = pair(old.passages, new.passages, models)
    entries, differing = [], {}
    for number, (a, b, moved) in enumerate(groups):
        sides = old.passages[a.start : a.stop], new.passages[b.start : b.stop]
        where = [[side[0].start, side[-1].end] if side else None for side in sides]
        sources = [text[at[0] : at[1]] if at else "" for text, at in zip(texts, where, strict=True)]
        status = "added" if not a else "removed" if not b else "same"
        if links := report.other_links(*sides):
            sites = [{re.sub(r"(?<![:/])/.*|^/.*", "", link) for link in side} for side in links]
            status = "reworded" if sites[0] == sites[1] else "changed"
        if a and b and not _same(sides, sources):
            differing[number] = tuple(
                [_ITEM.sub(r"\1", one.text) for one in side] for side in sides
            )
        entries.append({
            "status": status, "moved": moved,
            "a": unwrapped(sources[0]) or None, "b": unwrapped(sources[1]) or None,
            "score": models.own.scale[1] if a and b else None, "conflicts": [],
            "a_span": where[0], "b_span": where[1],
        })  # fmt: skip
    _judge([entries[number] for number in differing], [*differing.values()], models, language)
    result = Diff(passages=entries)
    result._versions, result._groups = (old, new), groups
    return result


def _judge(
    entries: list[dict[str, Any]], sides: list[Any], models: Cascade, language: Language
) -> None:
    """Give passages that differ their status, score and conflicts."""
    a, b = ([" ".join(one[side]) for one in sides] for side in (0, 1))
    conflicts: list[list[dict[str, str]]] = [[] for _ in a]
    for span in spans(a, b, 1):
        for row, kind, message in models.rules.pipeline.findings(Pairs(a[span], b[span])):
            conflicts[span.start + row].append({"kind": kind, "message": message})
    harmless = np.zeros(len(a), bool)
    rows = [k for k, one in enumerate(entries) if not conflicts[k] and one["status"] != "changed"]
    harmless[rows] = reworded([sides[k] for k in rows], models.words, language.english)
    # Nothing makes a change a rewording, so an inference model reads only the rewordings.
    rows = np.flatnonzero(harmless).tolist()
    if models.reader and rows:
        there, back = [a[k] for k in rows], [b[k] for k in rows]
        follows = models.entailment(there + back, back + there).reshape(2, -1)
        harmless[rows] = follows.min(axis=0) >= _FOLLOWS
    low, high = models.own.scale
    scores = low + (high - low) * models.affordable.unit(models.affordable.scores(a, b))
    for entry, score, found, safe in zip(
        entries, scores.tolist(), conflicts, harmless, strict=True
    ):
        entry.update(status="reworded" if safe else "changed", score=round(score, 4))
        entry["conflicts"] = found


def _language(text: str, scorer: Scorer) -> Language:
    """A model for English, or for any language, may be given a document in another."""
    spoken = Language.named(scorer.config["language"])
    if not (spoken.english or spoken.varies):
        return spoken
    sample = text[max(0, len(text) // 2 - 2000) :][:4000]
    if len(_ENGLISH.findall(sample)) > len(sample) / 100:  # spares loading the identifier
        return ENGLISH
    return Language.of(sample[max(0, len(sample) // 2 - 200) :])


def _passages(text: str, name: str, language: str) -> list[Passage]:
    found = []
    if text.count("\n") <= 4 * MAX_PASSAGES:
        found = list(itertools.islice(split(text, language), MAX_PASSAGES + 1))
        if not found:
            raise UserError(f"{name}: it has no words")
    if not 0 < len(found) <= MAX_PASSAGES:
        raise too_long(name, f"{MAX_PASSAGES:,} passages or {4 * MAX_PASSAGES:,} lines")
    return found


def _same(sides: Sequence[Sequence[Passage]], sources: Sequence[str]) -> bool:
    """Whether only wrapping, numbering, markup or typography differs."""
    if [one.text for one in sides[0]] == [one.text for one in sides[1]]:
        return True
    a, b = map(_readings, sides, sources)
    if a[0].isupper() or b[0].isupper():
        a, b = [text.casefold() for text in a], [text.casefold() for text in b]
    elif sides[0][0].heading and sides[1][0].heading:
        a, b = ([re.sub(r"\b\w(?=[a-z])", lambda m: m[0].lower(), t) for t in s] for s in (a, b))
    return not {*map(_signs, a)}.isdisjoint(map(_signs, b))


def _readings(side: Sequence[Passage], source: str) -> list[str]:
    """Wrapping can bring `(b)` to the start of a line, or put a hyphen in a word."""
    rest = "".join(f" {one.label} {one.text}" for one in side[1:])
    found = [" ".join(one.text for one in side), side[0].text + rest]
    found.append(f"{side[0].label} {found[-1]}".lstrip())
    if broken := re.findall(r"(\w{1,40})-\s*\n\s*([a-z]+)", source):
        for text in found[:]:
            for head, tail in broken:
                text = text.replace(f"{plain(head)}-{tail}", plain(head) + tail, 1)
            found.append(text)
    return list(dict.fromkeys(found))


def _signs(text: str) -> str:
    text = _DASH.sub("-", _ITEM.sub(r"\1", text)).replace("’", "'").replace("…", "...")
    tokens = TOKEN.findall(_MARKUP.sub(" ", text))
    joined = " ".join(token for token in tokens if token not in _QUOTES).strip(".,;:- ")
    return joined[:1].casefold() + joined[1:]
