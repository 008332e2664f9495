"""`diff` on GitHub's policies: seeded edits, formats, conflicts and time.

    python benchmarks/diff.py [--split dev] [--seeds N] [--model NAME_OR_DIR] [--errors]
    python benchmarks/diff.py --formats      # needs pandoc and LibreOffice
    python benchmarks/diff.py --conflicts    # with the model-written labels of diff_conflicts.tsv
    python benchmarks/diff.py --importance   # fits its weights, and compares with counting words
    python benchmarks/diff.py --speed [KIND ...]

The rules were developed on the policies of 2017 and 2020. `task=revisions` has the public pairs.
"""

import argparse
import difflib
import itertools
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Indel
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from tabulate import tabulate

import stsframe
from stsframe import Change, Passage
from stsframe.documents.comparing import Comparison
from stsframe.documents.diff import diff, steps
from stsframe.scoring.scorer import load_scorer

DATA = Path(os.environ.get("STSFRAME_DATA", "data"))

CHANGES = {
    "negation": "will>will not, may>may not, is>is not, are>are not, do not>do, must>must not",
    "duty": "must>may, may>must, will>may, should>must, only>also",
    "party": "you>we, we>you, your>our, our>your, Customer>GitHub, GitHub>Customer",
    "logic": "and>or, or>and, before>after, if>unless, all>some, any>no, with>without, to>from",
    "opposite": "public>private, private>public, include>exclude, more>less, paid>free",
    "near word": "days>months, may>might not, use>sell, access>modify, email>mail, "
    "employees>employers, law>policy, terminate>suspend, remove>hide, collect>share, "
    "information>records, reasonable>best, share>sell, consent>notice, provide>request",
}
KINDS = ["prose", "unrelated", "one clause, a tenth edited", "one clause, all edited"]
WORD = r"(?<= )[a-z]{6,}(?= )"


def swaps(listed: str) -> list[tuple[str, str]]:
    pairs = (pair.split(">") for pair in " ".join(listed.split()).split(", "))
    return [(rf"(?<= ){old}(?= )", new) for old, new in pairs]


def edited(text: str, chance: random.Random) -> tuple[str, list[tuple[str, int, int]]]:
    """The text with one edit in each of some paragraphs, and each edit's kind and old place."""
    rules = {kind: swaps(listed) for kind, listed in CHANGES.items()} | {
        "number": [(r"(?<= )\d+(?= )", "77")],
        "word dropped": [(r" (?!please|hereby|because|through|within)[a-z]{6,}(?= )", "")],
        "word added": [(r"(?<= the )(?=[a-z])", word) for word in ("first ", "written ", "main ")],
        "word swapped": [(WORD, word) for word in ("invoice", "monitor", "foreign")],
        "sentence dropped": [
            (r"(?<=[a-z]{3}\.) [A-Z][a-z][^.\[\]*_()\"“]{30,}[a-z]{3}\.(?= )", "")
        ],
        "sentence added": [(r"(?<=[a-z]{4}\.)(?= [A-Z])", " Disputes go to a panel in Lisbon.")],
    }
    lines, edits, moved, start = text.split("\n"), [], [], 0
    for number, line in enumerate(list(lines)):
        if len(line) > 80 and line[0] not in "#|<" and chance.random() < 0.4:
            for kind in chance.sample([*rules, "move"], 6):
                if kind == "move" and line[0].isalpha() and text.count(line[:60]) == 1:
                    moved.append((number, line))
                    lines[number] = ""
                    edits.append((kind, start, start + len(line)))
                    break
                found = [
                    (m, new) for old, new in rules.get(kind, ()) for m in re.finditer(old, line)
                ]
                if found:
                    match, new = chance.choice(found)
                    lines[number] = line[: match.start()] + new + line[match.end() :]
                    edits.append((kind, start + match.start(), start + match.end()))
                    break
        start += len(line) + 1
    for number, line in moved:
        blanks = [k for k, one in enumerate(lines) if not one and k > 25 and abs(k - number) > 30]
        # Above a list, it would become that list's lead-in, and so change the items' place.
        blanks = [k for k in blanks if re.match(r"[A-Z#]", "".join(lines[k : k + 3]))]
        lines[chance.choice(blanks)] = f"\n{line}\n"
    return "\n".join(lines), edits


def reformatted(text: str, chance: random.Random) -> str:
    """Wrapped anew, renumbered and with other emphasis."""
    text = re.sub(r"(?m)^(#* ?)(\d+)\. ", lambda m: f"{m[1]}{int(m[2]) + 1}. ", text)
    wrapper = textwrap.TextWrapper(chance.randrange(50, 100), break_long_words=False)
    return "\n".join(
        line if line.startswith(("#", "|", "  -")) or "](" in line else wrapper.fill(line)
        for line in text.replace("**", "").split("\n")
    )


def quality(options: argparse.Namespace) -> bool:
    scorer, dev = load_scorer(options.model), options.split == "dev"
    paths = [
        p for p in sorted(DATA.glob("policy-versions/*/*.md")) if (p.parent.name < "2023") == dev
    ]
    results = defaultdict(list)
    for path, seed in ((path, seed) for path in paths for seed in range(options.seeds)):
        chance, old = random.Random(f"{path.name}{seed}{path.parent.name}"), path.read_text("utf-8")
        new, edits = edited(old, chance)
        passages = diff(scorer, old, reformatted(new, chance) if seed % 2 else new)["passages"]
        touched = set()
        for kind, start, end in edits:
            own = [
                k
                for k, p in enumerate(passages)
                if (s := p["a_span"]) and s[0] < end and start < s[1]
            ]
            if kind == "sentence added":
                after = next(
                    k for k, p in enumerate(passages) if (s := p["a_span"]) and s[0] < start <= s[1]
                )
                own = [k for k in (after, after + 1) if "Lisbon" in (passages[k]["b"] or "")]
            touched.update(own)
            found = [passages[k] for k in own]
            statuses = {one["status"] for one in found}
            if kind == "move":
                right = all(one["moved"] and one["score"] == 1 for one in found)
            elif kind.startswith("sentence"):
                right = statuses == {"added" if "added" in kind else "removed"}
            else:  # and with its own new version, not with another passage
                right = statuses == {"changed"} and all(
                    difflib.SequenceMatcher(None, one["a"].split(), one["b"].split()).ratio() >= 0.5
                    for one in found
                )
            results[kind].append(right)
            if options.errors and not right:
                print(kind, repr(old[start:end][:40]), *found[:2], sep="\n  ")
        for k, one in enumerate(passages):
            if k not in touched:
                results["untouched"].append(one["status"] == "same" and not one["moved"])
                if options.errors and not results["untouched"][-1]:
                    print("untouched", one)
    untouched = results.pop("untouched")
    found = [right for own in results.values() for right in own]
    rows = [*sorted(results.items()), ("all edits and moves", found), ("untouched", untouched)]
    table = [[kind, len(rights), np.mean(rights)] for kind, rights in rows]
    print(tabulate(table, ["Kind", "Cases", "Right"], "github", floatfmt=".2%"))
    return bool(np.mean(found) >= 0.98 and np.mean(untouched) >= 0.99)


def policy_pairs(split: str) -> list[tuple[Path, Path]]:
    """Each policy with its next version. The later one's year decides the split."""
    named = defaultdict(list)
    for path in sorted(DATA.glob("policy-versions/*/*.md")):
        named[path.name.replace("general-", "")].append(path)
    pairs = [pair for paths in named.values() for pair in itertools.pairwise(paths)]
    return [pair for pair in pairs if (pair[1].parent.name < "2023") == (split == "dev")]


def formats(options: argparse.Namespace) -> bool:
    scorer, table, suffixes = load_scorer(options.model), [], ("md", "html", "docx", "pdf")
    pairs = policy_pairs(options.split)
    with tempfile.TemporaryDirectory() as scratch:
        names = {path: f"{path.parent.name}-{path.stem}" for pair in pairs for path in pair}
        for path, name in names.items():
            shutil.copyfile(path, Path(scratch, f"{name}.md"))
            for suffix in suffixes[1:3]:
                command = ["pandoc", "-sf", "gfm+yaml_metadata_block", path, "-o"]
                subprocess.run([*command, Path(scratch, f"{name}.{suffix}")], check=True)
        command = ["soffice", f"-env:UserInstallation={Path(scratch).as_uri()}", "--convert-to"]
        files = [f"{name}.docx" for name in names.values()]
        subprocess.run([*command, "pdf", *files], cwd=scratch, check=True, capture_output=True)
        for pair in pairs:
            found = (
                diff(scorer, *(Path(scratch, f"{names[p]}.{s}") for p in pair)) for s in suffixes
            )
            # Only the Markdown has front matter.
            body = (
                [p for p in own["passages"] if p["section"] != ["Front matter"]] for own in found
            )
            counts = [sum(one["status"] != "same" for one in own) for own in body]
            table.append([names[pair[1]], *counts, max(abs(n / counts[2] - 1) for n in counts)])
    print(tabulate(table, ["Changes up to", *suffixes, "Most off docx"], "github", floatfmt=".0%"))
    return all(row[-1] <= 0.1 for row in table)


def conflicts(options: argparse.Namespace) -> bool:
    """A conflict is real if the passages are counterparts, and differ in what it names."""
    lines = Path(__file__).with_name("diff_conflicts.tsv").read_text("utf-8").splitlines()
    labels = {tuple(rest): label == "real" for label, *rest in (x.split("\t") for x in lines)}
    scorer, found = load_scorer(options.model), []
    for old, new in policy_pairs(options.split):
        for one in diff(scorer, old, new)["passages"]:
            for conflict in one["conflicts"]:
                key = f"{new.parent.name}/{new.stem}", conflict["message"]
                found.append(labels.get(key, False))
                if key not in labels:
                    print("unlabelled", *key, one["a"], one["b"], sep="\t")
    print(f"{sum(found)} of {len(found)} conflicts are real")
    return sum(found) >= 0.7 * len(found)


def importance(options: argparse.Namespace) -> bool:
    """The area under the ROC curve for changes of content, on the sets of one split."""
    scorer, table, rows, gold = load_scorer(options.model), [], [], []
    for name, about in stsframe.datasets("revisions/").items():
        if about["part"] != options.split:
            continue
        pairs = stsframe.dataset(name).sample(500)
        texts = list(zip(pairs.texts_a, pairs.texts_b, strict=True))
        ours = [max(one["importance"] for one in diff(scorer, *p)["passages"]) for p in texts]
        counts = [Indel.distance(a.split(), b.split()) for a, b in texts]
        table.append([name, len(texts), *(roc_auc_score(pairs.scores, x) for x in (ours, counts))])
        if name.endswith(("iterater_wiki", "swipe")):  # real revisions, not made-up ones
            pairs = stsframe.dataset(name).sample(1500)
            sides = zip(pairs.texts_a, pairs.texts_b, strict=True)
            changes = [Change([Passage(a)], [Passage(b)]) for a, b in sides]
            rows += steps().judge.measured(changes, Comparison(scorer, "english", []))[1]
            gold += pairs.scores
    print(
        tabulate(table, ["Set", "Pairs", "Importance", "Changed words"], "github", floatfmt=".3f")
    )
    if rows:
        fitted = LogisticRegression(class_weight="balanced").fit(np.array(rows)[:, 1:], gold)
        print("WEIGHTS =", tuple(np.append(fitted.intercept_, fitted.coef_).round(2).tolist()))
    return all(row[2] > row[3] for row in table)


def versions(kind: str, words: int) -> tuple[str, str]:
    chance = random.Random(0)
    if kind in ("prose", "unrelated"):
        paths = sorted(DATA.glob("enwiki-sample/*"))
        texts = ("".join(p.read_text("utf-8") for p in paths[k::2]) for k in (0, 1))
        old, other = (" ".join(re.sub("<.*>", "", text).split(" ")[:words]) for text in texts)
        if kind == "unrelated":
            return old, other
        return old, re.sub(WORD, lambda m: m[0] if chance.random() > 0.03 else "invoice", old)
    clause = "The supplier shall deliver the goods to the buyer within {} days of the order."
    count = words // len(clause.split())
    if kind == "one clause, a tenth edited":
        days = [30] * count, [30 + 30 * (chance.random() < 0.1) for _ in range(count)]
    else:
        days = list(range(count)), list(range(count, 2 * count))
    old, new = ("\n\n".join(map(clause.format, side)) for side in days)
    return old, new


def speed(kinds: list[str]) -> bool:
    """The whole command with its page, in CPU seconds, beside difflib on the same paragraphs."""
    table = []
    for kind in kinds:
        row: list = [kind]
        for words in (10_000, 100_000, 1_000_000):
            with tempfile.TemporaryDirectory() as folder:
                texts = versions(kind, words)
                for name, text in zip("ab", texts, strict=True):
                    Path(folder, name).write_text(text, "utf-8")
                command = [sys.executable, "-m", "stsframe", "diff", "a", "b", "--html", "c"]
                quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
                _, status, usage = os.wait4(subprocess.Popen(command, cwd=folder, **quiet).pid, 0)
                assert status == 0
            row += [usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024][
                : 1 + (words > 10_000)
            ]
            if words == 100_000:
                start = time.process_time()
                list(difflib.unified_diff(*(text.splitlines() for text in texts)))
                peer = time.process_time() - start
        table.append([*row, peer])
    names = ["10,000 words, s", "100,000, s", "MB", "1,000,000, s", "MB", "difflib at 100,000, s"]
    print(tabulate(table, ["", *names], "github", floatfmt=".2f"))
    return all(r[2] <= min(10, 13 * r[1]) and r[3] <= 1024 and r[4] <= 13 * r[2] for r in table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--seeds", type=int, default=2)
    parser.add_argument("--model", default="default")
    parser.add_argument("--errors", action="store_true", help="list the cases that go wrong")
    for job in (formats, conflicts, importance):
        parser.add_argument(f"--{job.__name__}", dest="job", action="store_const", const=job)
    parser.add_argument("--speed", nargs="*", choices=KINDS, help="by default, every kind")
    options = parser.parse_args()
    passed = (
        (options.job or quality)(options)
        if options.speed is None
        else speed(options.speed or KINDS)
    )
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
