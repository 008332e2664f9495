"""How many seeded edits `diff` finds in the policies, and how its time grows.

    python benchmarks/diff.py [--split dev] [--seeds N] [--model NAME_OR_DIR] [--errors]
    python benchmarks/diff.py --public
    python benchmarks/diff.py --speed [KIND ...]

The rules were developed on the policies of 2017 and 2020, with every other rewording below. The
reported figures are from 2023 and 2026, with the rest. The rewordings are model-written, as is
the list of equivalents that `diff` uses, and the two overlap. `--public` has pairs from elsewhere.
"""

import argparse
import difflib
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import textwrap
import time
import zipfile
from collections import defaultdict
from pathlib import Path

import numpy as np
from tabulate import tabulate

from stsframe.documents.diff import diff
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
REWORDINGS = """must>shall, purchase>buy, provide>supply, allow>permit, require>need, help>assist,
    promptly>quickly, notify>inform, terminate>end, modify>alter, obtain>get, retain>keep,
    delete>erase, display>show, additional>extra, choose>select, prior to>before, if>in the event
    that, in order to>to, do not>don't, will not>won't, cannot>can't, for example>for instance,
    including>inclusive of, regarding>about, such as>like, because>since, before>prior to, you
    must>you are required to, you may>you are permitted to, ensure>make sure, prohibited>forbidden,
    receive>get, disclose>reveal, occur>happen, permission>authorization, necessary>needed,
    begin>start, entire>whole, certain>particular, immediately>at once, accurate>correct,
    protect>safeguard, violate>breach, submit>send in, only>solely, each>every, about>regarding,
    laws>statutes, attempt>try, collect>gather, use the>utilize the, unlawful>illegal,
    agree that>agree, provides>supplies, allows>permits, requires>needs, changes>alterations,
    responsible for>accountable for, send>transmit, create a>make a, upon>on, within 30>within
    thirty, at any time>whenever, however>but, we will>we'll, you are>you're"""
KINDS = ["prose", "unrelated", "one clause, a tenth edited", "one clause, all edited"]
WORD = r"(?<= )[a-z]{6,}(?= )"


def swaps(listed: str) -> list[tuple[str, str]]:
    pairs = (pair.split(">") for pair in " ".join(listed.split()).split(", "))
    return [(rf"(?<= ){old}(?= )", new) for old, new in pairs]


def edited(text: str, chance: random.Random, dev: bool) -> tuple[str, list[tuple[str, int, int]]]:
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
        "rewording": swaps(REWORDINGS)[dev::2],
        "split": [(r"(?<=[a-z]{4})(?:, and|;) (you|we)(?= )", lambda m: f". {m[1].title()}")],
        "join": [(r"(?<=[a-z]{4})\. (You|We)(?= )", lambda m: f", and {m[1].lower()}")],
    }
    lines, edits, moved, start = text.split("\n"), [], [], 0
    for number, line in enumerate(list(lines)):
        if len(line) > 80 and line[0] not in "#|<" and chance.random() < 0.4:
            for kind in chance.sample([*rules, "move", "rewording", "rewording"], 6):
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
                    new = new if isinstance(new, str) else new(match)
                    lines[number] = line[: match.start()] + new + line[match.end() :]
                    edits.append((kind, start + match.start(), start + match.end()))
                    break
        start += len(line) + 1
    for number, line in moved:
        blanks = [k for k, one in enumerate(lines) if not one and k > 25 and abs(k - number) > 30]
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
        new, edits = edited(old, chance, dev)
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
                right = statuses == {"same"} and all(one["moved"] for one in found)
            elif kind.startswith("sentence"):
                right = statuses == {"added" if "added" in kind else "removed"}
            else:  # and with its own new version, not with another passage
                wanted = "reworded" if kind in ("rewording", "split", "join") else "changed"
                right = statuses == {wanted} and all(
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
    harmless = ("rewording", "split", "join")
    found = [right for kind in results if kind not in harmless for right in results[kind]]
    rows = [*sorted(results.items()), ("all edits and moves", found), ("untouched", untouched)]
    table = [[kind, len(rights), np.mean(rights)] for kind, rights in rows]
    print(tabulate(table, ["Kind", "Cases", "Right"], "github", floatfmt=".2%"))
    return bool(np.mean(found) >= 0.98 and np.mean(untouched) >= 0.99)


def public(options: argparse.Namespace) -> None:
    """Pairs that people labelled, each as the one difference between two documents."""
    with zipfile.ZipFile(DATA / "breaking-nli/breaking_nli_dataset.zip") as archive:
        swapped = list(map(json.loads, archive.read("data/dataset.jsonl").splitlines()))
    lines = (DATA / "stsbenchmark/sts-test.csv").read_text("utf-8").splitlines()
    rated = [line.split("\t")[4:7] for line in lines]
    sets = defaultdict(list)
    for row in swapped:
        if row["gold_label"] == "contradiction":
            sets["Breaking NLI, contradictions"].append((row["sentence1"], row["sentence2"]))
        elif (row["gold_label"], row["category"]) == ("entailment", "synonyms"):
            sets["Breaking NLI, synonyms"].append((row["sentence1"], row["sentence2"]))
    sets["STS Benchmark, rated 5"] = [(a, b) for gold, a, b in rated if float(gold) == 5]
    sets["STS Benchmark, rated under 4"] = [(a, b) for gold, a, b in rated if float(gold) < 4]
    scorer, table = load_scorer(options.model), []
    for name, pairs in sorted(sets.items()):
        chosen = random.Random(0).sample(pairs, min(len(pairs), 500))
        found = ({one["status"] for one in diff(scorer, *pair)["passages"]} for pair in chosen)
        table.append([name, len(chosen), np.mean([one <= {"same", "reworded"} for one in found])])
    print(tabulate(table, ["Pairs", "Cases", "Called reworded"], "github", floatfmt=".1%"))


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
    parser.add_argument("--seeds", type=int, default=6)
    parser.add_argument("--model", default="default")
    parser.add_argument("--errors", action="store_true", help="list the cases that go wrong")
    parser.add_argument("--public", action="store_true")
    parser.add_argument("--speed", nargs="*", choices=KINDS, help="by default, every kind")
    options = parser.parse_args()
    if options.public:
        public(options)
        return
    passed = quality(options) if options.speed is None else speed(options.speed or KINDS)
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
