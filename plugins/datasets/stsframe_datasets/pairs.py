"""Pairs that are the same or not, changed or not, or supported or not: 1 and 0."""

import csv
import itertools
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from stsframe import Dataset
from stsframe_datasets.records import records, text

Case = tuple[str, str, bool, Any, Any]
"""Two texts, the gold, the group, and a kind, which ends the id."""


def dataset(cases: Iterable[Case]) -> Dataset:
    """Without blank texts and repeats. Groups are numbered."""
    kept = {(a, b): rest for a, b, *rest in cases if a and b}
    numbers: dict[Any, int] = {}
    return Dataset(
        [f"{n}:{kind}".rstrip(":") for n, (_, _, kind) in enumerate(kept.values(), 1)],
        [a for a, _ in kept],
        [b for _, b in kept],
        [float(gold) for gold, _, _ in kept.values()],
        groups=[str(numbers.setdefault(own, len(numbers) + 1)) for _, own, _ in kept.values()],
    )


def labelled_pairs(
    *paths: Path,
    pairs: Sequence[Mapping[str, Any]],
    group: str | None = None,
    kind: str | None = None,
    **form: Any,
) -> Dataset:
    """Each record gives a pair for each of `pairs` whose `where` it meets.

    One of `pairs` has the fields `a` and `b`, and its `gold`. `where` maps fields to regular
    expressions. `group` is the field of the group, by default `a`. `form` is as for `records`.
    """
    return dataset(
        (a, b, pair["gold"], text(row[group or pair["a"]]), row[kind] if kind else "")
        for path in paths
        for row in records(path, **form)
        for pair in pairs
        if all(re.fullmatch(str(like), text(row[k])) for k, like in pair.get("where", {}).items())
        for a, b in [(text(row[pair["a"]]), text(row[pair["b"]]))]
        if a != b
    )


def listed_claims(path: Path) -> Dataset:
    """Records of a `source`, with lists of the claims that are `true` and `false` of it."""
    return dataset(
        (row["source"], claim, kind == "true", row["source"], "")
        for row in records(path)
        for kind in ("true", "false")
        for claim in row[kind]
    )


def withheld_evidence(*paths: Path) -> Dataset:
    """FoolMeTwice's true claims against their page, with their evidence and with a part withheld.

    The rest of a page may bear a claim out too, so a few of the noes are wrong.
    """

    def cases(row: dict[str, Any]) -> Iterator[Case]:
        gold, page = ([one["text"] for one in row[f"{k}_evidence"]] for k in ("gold", "retrieved"))
        others = [one for one in page if one not in gold]
        for kept in (gold, gold[1:]):
            source = "\n\n".join([*others[:3], *kept, *others[3:]])
            yield source, row["text"], kept == gold, row["wikipedia_page"], ""

    true = (row for path in paths for row in records(path) if row["label"] == "SUPPORTS")
    return dataset(case for row in true for case in cases(row))


def other_names(*paths: Path) -> Dataset:
    """As short answers: a title against another of the same page, or against the next page's."""
    return dataset(
        (row["title_r"], other["title_l"], row["id_l"] == other["id_l"], row["title_r"], "")
        for path in paths
        for row, after in itertools.pairwise(records(path, ","))
        for other in (row, after)
    )


def semantoneg(path: Path) -> Dataset:
    """A sentence against the one of three that keeps its meaning, and against the other two."""
    return dataset(
        (row["input"], other, place == row["label"], row["input"], "")
        for row in records(path)
        for place, other in enumerate(row["sentences"])
    )


def edited_premises(original: Path, revised: Path, column: str) -> Dataset:
    """SNLI's sentences against two edits of each, which change what follows: all are 0."""
    before, after = ([row[column] for row in records(path, "\t")] for path in (original, revised))
    return dataset(
        (before[k // 2], edit, False, k // 2, "")
        for k, edit in enumerate(after)
        if edit != before[k // 2]
    )


def argrewrite(*paths: Path) -> Dataset:
    """Sentences that became one other, for one purpose: 1 for content, and 0 for the surface."""
    import openpyxl

    def cases(path: Path) -> Iterator[Case]:
        with warnings.catch_warnings(action="ignore"):  # the books have no default style
            book = openpyxl.load_workbook(path)
        old, new = (list(book[name].values)[1:] for name in ("Old Draft", "New Draft"))
        later = {float(row[0]): row for row in new if row[0] is not None}
        for row in old:
            after = later.get(float(row[2])) if text(row[2]).isdigit() else None
            one = after and text(after[2]).isdigit() and row[7] == "Modify" and not row[10]
            if after and one and row[6] not in ("Organization", "Precision", "UNANNOTATED"):
                surface = row[6] in ("Word-Usage/Clarity", "Conventions/Grammar/Spelling")
                writer = re.findall(r"_(\d+)", path.name)[-1]
                yield text(row[1]), text(after[1]), not surface, writer, row[6]

    return dataset(case for path in paths for case in cases(path) if case[0] != case[1])


def swipe(path: Path) -> Dataset:
    """An opening against itself with one simplification: 1 if semantic, 0 if of words or syntax."""

    def version(page: dict[str, Any], made: Sequence[int]) -> str:
        parts = (
            edit.get("text") or edit.get("insert" if place in made else "delete", "")
            for place, edit in enumerate(page["edits"])
        )
        return re.sub(r" (?=[.,;:)])", "", " ".join(" ".join(parts).split()))

    return dataset(
        (version(page, ()), version(page, edit["opis"]), "semantic" in kind, page["_id"], kind)
        for page in records(path)
        for edit in page["annotations"]
        if re.match(
            "semantic_|lexical_generic|syntactic_(generic|sentence)", kind := edit["category"]
        )
    )


def nq301(judged: Path, references: Path, odd: bool) -> Dataset:
    """An answer against each reference, for the odd or even questions. One case has one id."""

    def key(question: str) -> str:
        return " ".join(re.findall(r"\w+", question.lower()))

    known = {key(row["question"]): row["answer"] for row in records(references)}
    with judged.open(encoding="utf-8", newline="") as file:
        cases = [
            (str(number), row["Model answer"], one, float(row["Acceptable?"] == "Yes"), row["id"])
            for number, row in enumerate(csv.DictReader(file, delimiter="\t"), 1)
            if int(row["id"]) % 2 == odd and row["Model answer"].strip()
            for one in known.get(key(row["Question"]), ())
        ]
    ids, answers, claims, scores, groups = map(list, zip(*cases, strict=True))
    return Dataset(ids, answers, claims, scores, groups=groups)
