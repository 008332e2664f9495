"""The verdict on each change."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import stsframe
from stsframe_documents import importance, renames
from stsframe_documents.conflicts import conflicts
from stsframe_documents.wording import Edit, Entry, terms


@dataclass
class Wording:
    """Calls a change a rewording only if rules account for every word, and the model agrees.

    The rules know listed equivalents, spellings, exactly equal values, and a few turns of English
    syntax. Where more than equivalents and values differ, the model's `same` must also be
    `min_same` or more. With `renames`, a term that was replaced throughout is one change.
    """

    tokenizer: stsframe.Tokenizer = stsframe.slot("words")
    min_same: float = 0.3
    renames: bool = True

    needs = ("lemma", "pos", "stop")

    def judge(
        self,
        changes: Sequence[stsframe.Change],
        old: Sequence[stsframe.Passage],
        new: Sequence[stsframe.Passage],
        model: stsframe.Comparing,
    ) -> list[stsframe.Verdict]:
        rows = [k for k, one in enumerate(changes) if one.old and one.new and one.edited]
        edited = [changes[k] for k in rows]
        found = []
        if self.renames and len(edited) > 2:
            whole = [_straight("\n".join(one.text for one in side)) for side in (old, new)]
            pairs = [(_straight(a), _straight(b)) for a, b in (one.texts for one in edited)]
            found = renames.renames(pairs, whole[0], whole[1], model)
        renamed = [_renamed(one, found) for one in edited]
        judged = self._edits([change for change, _ in renamed], model)
        verdicts = dict(zip(rows, _with_renames(judged, [own for _, own in renamed]), strict=True))
        shifted = [k for k, one in enumerate(changes) if one.shift]
        places = [[changes[k].places[s].rpartition(" › ")[2] for k in shifted] for s in (0, 1)]
        opposed = {
            shifted[k]
            for k, own in enumerate(conflicts(places[0], places[1], model))
            if any(kind != "name" for kind, _ in own)
        }
        return [_whole(one, verdicts.get(k), k in opposed) for k, one in enumerate(changes)]

    def _edits(
        self, changes: Sequence[stsframe.Change], model: stsframe.Comparing
    ) -> list[stsframe.Verdict]:
        a, b = ([one.texts[side] for one in changes] for side in (0, 1))
        accounted, features = self.measured(changes, model)
        rows = [k for k, known in enumerate(accounted) if known]
        chances = model.follows([a[k] for k in rows], [b[k] for k in rows])
        harmless = {k for k, p in zip(rows, chances, strict=True) if p >= 0.5}
        verdicts = []
        for k, found in enumerate(conflicts(a, b, model)):
            if k in harmless:
                verdicts.append(stsframe.Verdict(True, importance.REWORDED))
            else:
                found = [] if accounted[k] else found
                value = importance.of_edit(features[k], found, f"{a[k]} {b[k]}")
                verdicts.append(stsframe.Verdict(False, value, found))
        return verdicts

    def measured(
        self, changes: Sequence[stsframe.Change], model: stsframe.Comparing
    ) -> tuple[list[bool], list[list[float]]]:
        """For each edit, whether it seems a rewording, and the features of its importance."""
        english = model.language == "english"
        edits = [_edit(one, english) for one in changes]
        lexicon = self._entries({w for edit in edits for s in (0, 1) for w in edit.differing(s)})
        chances = model.same(*([one.texts[side] for one in changes] for side in (0, 1))).tolist()
        accounted, features = [], []
        for change, edit, chance in zip(changes, edits, chances, strict=True):
            code = any(one.role == "code" for one in (*change.old, *change.new))
            doubted = code or (edit.stretches and chance < self.min_same)
            accounted.append(not doubted and edit.is_harmless(lexicon, english))
            lost, gained = (
                Counter(
                    word if word[0].isupper() else lexicon[word].lemma
                    for word in edit.differing(side)
                    if not lexicon[word].stop
                )
                for side in (0, 1)
            )
            only = (list(words.elements()) for words in (gained - lost, lost - gained))
            features.append(importance.features(next(only), next(only), chance))
        return accounted, features

    def _entries(self, words: set[str]) -> dict[str, Entry]:
        found = {word: Entry(word, True, True) for word in words}
        if asked := sorted(filter(None, words)):
            pairs = stsframe.Pairs(asked, asked)
            analysed = pairs.tokens(self.tokenizer)
            for word, text in zip(asked, pairs.a.tolist(), strict=True):
                if tokens := analysed[text]:
                    known = tokens[0].pos not in ("X", "PROPN") or tokens[0].stop
                    found[word] = Entry(tokens[0].lemma, known, all(one.stop for one in tokens))
        return found


def _straight(text: str) -> str:
    return text.replace("’", "'")


def _edit(change: stsframe.Change, english: bool) -> Edit:
    sides = change.old, change.new
    # Capitals say nothing in a heading, nor in a passage that shouts.
    cased = not (any(map(str.isupper, change.texts)) or all(s[0].role == "heading" for s in sides))
    return Edit(*(terms([one.text for one in side], english, cased) for side in sides))


def _renamed(
    change: stsframe.Change, found: Sequence[renames.Rename]
) -> tuple[stsframe.Change, list[renames.Rename]]:
    """The change as it would be had the old version used the new terms, and which those are."""
    used, texts, later = [], [_straight(one.text) for one in change.old], _straight(change.texts[1])
    for rename in found:
        if rename.old[1:] not in " ".join(texts):
            continue
        old, new = map(renames.pattern, rename)
        if any(map(old.search, texts)) and new.search(later) and not old.search(later):
            texts = [old.sub(rename.new.replace("\\", r"\\"), text) for text in texts]
            # `you agree` becomes `Customer agrees`
            for verb in re.findall(rf"\b{re.escape(rename.new)} ([a-z]+)s\b", later):
                texts = [
                    t.replace(f"{rename.new} {verb} ", f"{rename.new} {verb}s ") for t in texts
                ]
            used.append(rename)
    if not used:
        return change, []
    passages = [one._replace(text=text) for one, text in zip(change.old, texts, strict=True)]
    return change._replace(old=passages), used


def _with_renames(
    verdicts: list[stsframe.Verdict], used: list[list[renames.Rename]]
) -> list[stsframe.Verdict]:
    """A rename is told once: in the first passage that has no other change, if there is one."""
    counts = Counter(term for own in used for term in {rename.term for rename in own})
    result = [
        one._replace(repeats=one.harmless and bool(own))
        for one, own in zip(verdicts, used, strict=True)
    ]
    for term, count in counts.items():
        rows = [k for k, own in enumerate(used) if any(rename.term == term for rename in own)]
        first = next((k for k in rows if verdicts[k].harmless), rows[0])
        olds = dict.fromkeys(f"“{r.old}”" for k in rows for r in used[k] if r.term == term)
        note = f"{' or '.join(olds)} is renamed “{term}” throughout, in {count:,} passages"
        one = result[first]
        result[first] = stsframe.Verdict(
            False, max(one.importance, importance.RENAMED), one.conflicts, [*one.notes, note]
        )
    return result


def _whole(
    change: stsframe.Change, verdict: stsframe.Verdict | None, opposed: bool
) -> stsframe.Verdict:
    """The verdict on the words, if they differ, with what the place and the marks add."""
    if not (change.old and change.new):
        verdict = stsframe.Verdict(False, importance.of_unpaired(change.old or change.new))
        value = verdict.importance
    else:
        verdict = verdict or stsframe.Verdict(True, 0.0)
        value = max(verdict.importance, importance.of_shift(change, opposed), _of_marks(change))
        if change.moved and not change.shift and importance.is_ranked(change):
            note = "it has another place in a list whose order matters"
            verdict = verdict._replace(harmless=False, repeats=False, notes=[*verdict.notes, note])
    return verdict._replace(importance=min(1.0, value * importance.weight_of_part(change)))


def _of_marks(change: stsframe.Change) -> float:
    """A link within a site matters less than one that leads to another, or to a payment."""
    if change.marks != ("link",):
        return importance.LOOK * bool(change.marks)
    old, new = (
        {value for one in side for kind, value in one.marks if kind == "link" and ":" in value}
        for side in (change.old, change.new)
    )
    return importance.LOOK if old - new and new - old else 0.15
