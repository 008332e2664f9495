import itertools
import random
from collections import defaultdict

import numpy as np
import pandas as pd
import pytest

from stsframe.search import dedupe, groups


def test_the_columns_of_the_result(run, sheet):
    texts = ["I forgot my password", "Otters hold hands", "", "I forgot my password!"]
    done = run(
        "dedupe", sheet([["Open tickets"], [], ["id", "text"], *enumerate(texts + texts[1:2])])
    )
    assert list(done.rows[0]) == ["id", "text", "group", "duplicate_of", "score"]
    assert [(row["group"], row["duplicate_of"]) for row in done.rows] == [
        ("1", ""),
        ("2", ""),
        ("", ""),
        ("1", "4"),
        ("2", "5"),
    ]
    assert done.rows[3]["score"] == run("score", texts[0], texts[3]).rows[0]["score"]
    assert "1 row has a blank text" in done.err


@pytest.mark.parametrize("block", [16, 1024])
def test_what_holds_for_every_group(model, demo, monkeypatch, block):
    monkeypatch.setattr(dedupe, "_BATCH", block)
    texts = demo.texts_a + demo.texts_b
    random.Random(1).shuffle(texts)
    members = model.dedupe(pd.Series(texts), threshold=0.7)
    together = defaultdict(set)
    for text, member in zip(texts, members, strict=True):
        together[member.group].add(text)
        if member.duplicate_of is not None:
            assert members[member.duplicate_of] == (member.group, None, None)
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


def test_conflicts_stay_apart_unless_asked(run, sheet):
    stem = "The printer beside the kitchen on floor"
    name = sheet([["text"], [f"{stem} 2 works"], [f"{stem} 5 works"], [f"{stem} 2 does not work"]])
    for option, expected in [([], "123"), (["--merge-conflicts"], "111")]:
        rows = run("dedupe", name, "--threshold", "0,1", *option).rows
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


def test_a_group_too_varied_to_check_is_reported(model, monkeypatch, caplog):
    monkeypatch.setattr(groups, "MOST_SAMPLED", 2)
    endings = ["", "now", "today", "please", "soon"]
    members = model.dedupe([f"reset the admin password {e}" for e in endings], threshold=0.5)
    assert {member.group for member in members} == {1}
    assert "so varied" in caplog.text


def test_a_paper_run_keeps_every_kind_of_conflict_apart(run, paper):
    rows = run("dedupe", "tickets.csv", "--model", paper, "--threshold", 3).rows
    group = [row["group"] for row in rows]
    assert group[0] == group[2]
    assert len({group[0], group[1], group[3], group[6]}) == 4


def test_lists_with_nothing_to_compare(model):
    assert model.dedupe([]) == []
    assert model.dedupe([None, " "]) == [(None, None, None)] * 2
    assert model.dedupe(["???", "!!!", "???"]) == [(1, None, None), (2, None, None), (1, 0, 1.0)]
