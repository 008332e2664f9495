import itertools
import random
import tracemalloc
from collections import defaultdict

import numpy as np
import pandas as pd
import pytest

import stsframe
from stsframe.scoring.scorer import Scorer


def test_the_columns_of_the_result(run, sheet):
    texts = ["I forgot my password", "Otters hold hands", "", "I forgot my password!"]
    done = run(
        "dedupe", sheet([["Open tickets"], [], ["id", "text"], *enumerate(texts + texts[1:2])])
    )
    assert list(done.rows[0]) == ["id", "text", "group", "duplicate_of", "score", "confidence"]
    assert [(row["group"], row["duplicate_of"]) for row in done.rows] == [
        ("1", ""),
        ("2", ""),
        ("", ""),
        ("1", "4"),
        ("2", "5"),
    ]
    assert done.rows[3]["score"] == run("score", texts[0], texts[3]).rows[0]["score"]
    assert "1 row has a blank text" in done.err


def test_what_holds_for_every_group(model, demo):
    texts = demo.texts_a + demo.texts_b
    random.Random(1).shuffle(texts)
    members = model.dedupe(pd.Series(texts), threshold=0.7)
    together = defaultdict(set)
    for text, member in zip(texts, members, strict=True):
        together[member.group].add(text)
        if member.duplicate_of is not None:
            assert members[member.duplicate_of] == stsframe.Member(member.group)
            assert member.score >= 0.7
            assert member.score == pytest.approx(model.score(text, texts[member.duplicate_of]))
    inside = [pair for group in together.values() for pair in itertools.combinations(group, 2)]
    assert len(inside) > 40
    assert not any(model.predict(*zip(*inside, strict=True)).conflicts)
    # Nearly no representative could have joined another, as an exhaustive search shows.
    firsts = [text for text, one in zip(texts, members, strict=True) if one.duplicate_of is None]
    between = model.predict(*zip(*itertools.combinations(firsts, 2), strict=True))
    missed = (between.scores >= 0.7) & (np.array(between.conflicts) == "")
    assert missed.sum() <= 0.05 * (len(texts) - len(firsts))


def test_only_the_same_thing_is_merged(model):
    texts = [
        "Pear cider 500 ml",
        "Plum cider 500 ml",
        "pear cidre, 0.5 L",
        "Pear cider vinegar 500 ml",
    ]
    members = model.dedupe(texts)
    assert [member.group for member in members] == [1, 2, 1, 3]
    assert members[2].confidence == pytest.approx(model.same(texts[0], texts[2]))
    for cut in {"min_confidence": 0.001}, {"threshold": 0.6}:
        assert model.dedupe(texts[:2], **cut)[1].group == 1
    assert model.dedupe(texts, min_confidence=1)[2].group == 3


def test_a_shared_preamble_merges_nothing(model):
    preamble = "You answer the questions of a museum's visitors. Be brief and polite. " * 6
    asked = ["Where is the café?", "May I take photos?", "where is the cafe"]
    assert [one.group for one in model.dedupe([preamble + text for text in asked])] == [1, 2, 1]


def test_conflicts_stay_apart_unless_asked(run, sheet):
    stem = "The printer beside the kitchen on floor"
    name = sheet([["text"], [f"{stem} 2 works"], [f"{stem} 5 works"], [f"{stem} 2 does not work"]])
    for option, expected in [([], "123"), (["--conflicts", "none"], "111")]:
        rows = run("dedupe", name, "--threshold", "0", *option).rows
        assert "".join(row["group"] for row in rows) == expected


def test_members_that_conflict_stay_apart_however_many_lie_between(model):
    spellings = [(word.lower(), word.title(), word.upper()) for word in ("take", "the", "pills")]
    plain = list(
        map(" ".join, itertools.product(*spellings, ["daily.", "daily!", "Daily", "DAILY"]))
    )
    texts = ["Take the pills daily", *plain[:30], "Take the 2 pills daily", *plain[30:]]
    members = model.dedupe([*texts, "Take the 8 pills daily"], threshold=0.4)
    assert members[31].group == members[-2].group == 1
    assert members[-1].group != 1


def test_a_paper_run_keeps_every_kind_of_conflict_apart(run, paper):
    rows = run("dedupe", "tickets.csv", "--model", paper, "--threshold", 3).rows
    group = [row["group"] for row in rows]
    assert group[0] == group[2]
    assert len({group[0], group[1], group[3], group[6]}) == 4


def test_lists_with_nothing_to_compare(model):
    assert model.dedupe([]) == []
    assert model.dedupe([None, " "]) == [stsframe.Member(None)] * 2
    found = [one[:3] for one in model.dedupe(["???", "!!!", "???"])]
    assert found == [(1, None, None), (2, None, None), (1, 0, 1.0)]


def partition(texts, members):
    together = defaultdict(set)
    for text, member in zip(texts, members, strict=True):
        together[member.group].add(text)
    return set(map(frozenset, together.values()))


@pytest.mark.parametrize("seed", [1, 2])
def test_the_groups_do_not_depend_on_the_order_of_the_rows(model, demo, seed):
    texts = demo.texts_a + demo.texts_b
    shuffled = random.Random(seed).sample(texts, len(texts))
    one, other = (partition(t, model.dedupe(t, threshold=0.6)) for t in (texts, shuffled))
    assert one == other
    assert sum(len(group) > 2 for group in one) > 5


def test_many_spellings_make_one_group(model, demo):
    cases = [(word, word.lower(), word.upper()) for word in ("Brenmoor", "Tarvik", "Ltd")]
    spellings = [
        f"{a}{gap}{b}{comma} {c}{stop}"
        for a, b, c in itertools.product(*cases)
        for gap, comma, stop in itertools.product([" ", "  ", " - "], ["", ","], ["", "."])
    ]
    members = model.dedupe(spellings + demo.texts_b)
    assert {member.group for member in members[: len(spellings)]} == {1}


@pytest.mark.parametrize("order", list(itertools.permutations(range(4)))[::5])
def test_groups_do_not_chain(model, order):
    chain = ["cheap hotel Rome", "cheap hotel Paris", "luxury hotel Paris", "luxury villa Paris"]
    threshold = model.score(chain[:-1], chain[1:]).min() - 0.01
    assert max(model.score(chain[0], chain[2]), model.score(chain[0], chain[3])) < threshold
    texts = [chain[i] for i in order]
    members = model.dedupe(texts, threshold=threshold, conflicts="none")
    assert len({member.group for member in members}) < 4
    for text, member in zip(texts, members, strict=True):
        if member.duplicate_of is not None:
            assert model.score(text, texts[member.duplicate_of]) >= threshold


def test_many_like_lines_need_no_full_matrix(model, monkeypatch):
    """benchmarks/dedupe.py --tickets runs 200,000 of these."""
    lines = [f"ticket {n} about printer {n % 50}" for n in range(3000)]
    model.dedupe(lines[:99])
    scored, judge = [], Scorer.judge
    monkeypatch.setattr(Scorer, "judge", lambda s, a, b: scored.append(len(a)) or judge(s, a, b))
    tracemalloc.start()
    members = model.dedupe(lines)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len({member.group for member in members}) == len(lines)
    assert len(lines) < sum(scored) < 12 * len(lines)
    assert peak < 150e6


def test_a_tiny_call_leaves_nothing_behind(model):
    model.dedupe(["a red kettle", "red kettle"])
    tracemalloc.start()
    model.dedupe(["a red kettle", "red kettle"])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2e6


def test_conflicts_are_counted_listed_and_chosen(run, sheet):
    stem = "The printer beside the kitchen on floor"
    name = sheet([["text"], [f"{stem} 2 works"], [f"{stem} 5 works"], [f"{stem} 2 never works"]])
    done = run("dedupe", name, "--threshold", 0, "--list-conflicts", "apart.csv")
    assert "kept apart by a conflict: 3 (" in done.err
    assert "negation 2" in done.err
    listed = pd.read_csv("apart.csv").set_index(["left_row", "right_row"]).conflict
    assert (listed[2, 3], listed[2, 4]) == ("number", "negation")
    for kinds, expected in [("negation", "112"), ("Number", "121"), ("none", "111")]:
        rows = run("dedupe", name, "--threshold", 0, "--conflicts", kinds).rows
        assert "".join(row["group"] for row in rows) == expected
    assert "did you mean 'number'" in run("dedupe", name, "--conflicts", "numbers", code=2).err


def test_no_conflict_overrules_a_model_of_yes_and_no(demo):
    answers = ["yes" if score > 3.3 else "no" for score in demo.scores]
    mine = stsframe.train(demo.texts_a, demo.texts_b, answers, run="fast", folds=2)
    texts = ["A baker is slicing a loaf of bread", "No baker is slicing a loaf of bread"]
    assert mine.predict(*texts).labels == ["yes"]
    assert [member.group for member in mine.dedupe(texts)] == [1, 1]
    assert [member.group for member in mine.dedupe(texts, conflicts="all")] == [1, 2]


def test_only_rows_of_a_block_are_grouped(run, sheet, demo):
    rows = [[text, town] for town in ("Oslo", "Rome", " OSLO") for text in demo.texts_b[:40]]
    found = run("dedupe", sheet([["text", "town"], *rows]), "--block", "town").rows
    oslo, rome, again = ([row["group"] for row in found[i : i + 40]] for i in (0, 40, 80))
    assert oslo == again
    assert not set(oslo) & set(rome)
    assert len(set(oslo)) == len(set(rome))
