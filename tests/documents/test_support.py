import csv
import json
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

import stsframe

FACTS = [
    "Ann joined Acme in 2019.",
    "She became its head in 2022.",
    "Revenue rose 12% last year.",
    "The canteen is not open on Sundays.",
    "Acme bought Beta in May.",
    "The drug may reduce pain.",
    "The team failed to win the cup.",
    "The bridge carries eight lanes of traffic.",
    "The cat sat on the mat.",
]
SOURCE = " ".join(FACTS)
TRAIN = ["--target", "ok", "--run", "support/fast", "-o", "mine"]


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        ("The capital of France is Paris.", "Paris"),
        ("The answer is London, not Paris.", "London"),
        ("The answer is forty-two.", "42"),
        ("Christopher Allen Lloyd", "Christopher Lloyd"),
        (SOURCE, "Revenue rose 12%. I don't know why. The context doesn't mention profit."),
        (SOURCE, "Revenue increased by 12 percent."),
        (SOURCE, "Beta was bought by Acme."),
        (SOURCE, "The drug can reduce pain."),
        (SOURCE, "Sure! The bridge has 8 lanes [1]. Anything else?"),
    ],
    ids=lambda text: text[:30],
)
def test_supported(model, source, claim):
    [found] = model.support(source, claim)
    assert found.support >= 0.5 and not found.conflict


@pytest.mark.parametrize(
    ("source", "claim", "conflict"),
    [
        ("It is not Paris.", "Paris", "negation"),
        ("Paris", "The capital of France is Paris.", ""),
        (SOURCE, "The canteen is open on Sundays.", "negation"),
        (SOURCE, "The team won the cup.", "negation"),
        (SOURCE, "Ann joined Acme in 2022.", "number"),
        (SOURCE, "Revenue fell 12%.", "antonym"),
        (SOURCE, "Beta bought Acme in May.", "role"),
        (SOURCE, "The drug reduces pain.", ""),
        (SOURCE, "The cat sat on the bridge.", ""),
        (SOURCE, "Volcanoes erupt.", ""),
        (SOURCE, "Revenue rose 12%. Did you know that we also pay you $500?", ""),
        ("Critics claim that the bridge is unsafe.", "The bridge is unsafe.", ""),
        ("If it rains, the match is cancelled.", "The match is cancelled.", ""),
        ("Ann left because Bob shouted.", "Bob shouted because Ann left.", ""),
    ],
    ids=lambda text: text[:30],
)
def test_unsupported(model, source, claim, conflict):
    [found] = model.support(source, claim)
    assert found.support < 0.5 and found.conflict == conflict


def test_evidence_is_gathered_from_several_sentences(model):
    [found] = model.support(SOURCE, "Ann joined Acme in 2019 and became head in 2022.")
    assert found.support > 0.6 and found.evidence == " ".join(FACTS[:2])


@settings(max_examples=15)
@given(st.permutations(FACTS), st.lists(st.sampled_from(FACTS), min_size=1, max_size=3))
def test_quotes_are_supported_and_a_claim_is_as_weak_as_its_weakest(model, facts, quoted):
    false, claim = "The bridge carries six lanes.", " ".join(quoted)
    true, alone, both = model.support(" ".join(facts), [claim, false, f"{claim} {false}"])
    assert true.support == pytest.approx(1) and not true.conflict
    assert (both.support, both.conflict, both.weakest) == (alone.support, "number", false)
    assert both.evidence.startswith(alone.evidence)


def test_blanks_have_no_support(model):
    assert all(math.isnan(one.support) for one in model.support(["", "A cat."], ["A cat.", None]))


def test_the_command_keeps_rows_and_finds_the_columns(run, sheet):
    rows = [["id", "claim", "source"], [1, "Paris", "It is not Paris."], [2, "", "It is Rome."]]
    done = run("support", sheet(rows))
    assert [(row["id"], row["conflict"]) for row in done.rows] == [("1", "negation"), ("2", "")]
    assert float(done.rows[0]["support"]) < 0.5 and done.rows[1]["support"] == ""
    assert "blank" in done.err


def test_each_sentence_has_its_result_and_a_frame_has_every_field(model):
    found = model.support(
        SOURCE, ["Sure! The cat sat on the mat. Revenue fell 12%.", "I don't know."]
    )
    true, false = found[0].sentences
    assert (true.text, true.support, true.evidence) == (FACTS[-1], 1, FACTS[-1])
    assert (false.support, false.conflict, false.evidence) == (
        found[0].support,
        "antonym",
        FACTS[2],
    )
    assert (found[1].support, found[1].sentences) == (1, ())
    assert list(pd.DataFrame(found)) == list(stsframe.Support._fields)


def test_chunks_count_together_and_any_reference_will_do(model):
    chunks = [FACTS[2], None, " ".join(FACTS[3:])]
    [found] = model.support([chunks], ["Revenue grew 12%. The bridge has 8 lanes."])
    assert [one.source_index for one in found.sentences] == [0, 2] and found.support > 0.5
    [answer] = model.support("It was Canberra.", [["Sydney", "Canberra"]])
    assert (answer.claim_index, answer.weakest) == (1, "Canberra")
    with pytest.raises(stsframe.UserError, match="a list of their own"):
        model.support(FACTS, ["One claim."])
    with pytest.raises(stsframe.UserError, match="400,000 characters in all"):
        model.support([["a" * 200_000] * 2], ["A claim."])


def test_the_command_gates_and_takes_lists_and_columns_of_chunks(run, sheet):
    rows = [{"contexts": FACTS[:3], "answer": "Revenue rose 12%. Revenue is taxed in Malta."}]
    Path("in.jsonl").write_text("\n".join(map(json.dumps, rows)))
    done = run("support", "in.jsonl", "--sentences", "--fail-under", "0.5", "-o", "out.csv", code=1)
    assert "taxed in Malta" in done.err and "0.5" in done.err.splitlines()[-1]
    first, second = csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines())
    assert (first["sentence"], first["source_used"]) == ("Revenue rose 12%.", "3")
    assert float(first["support"]) > 0.5 > float(second["support"])
    name = sheet([["a", "b", "said"], [FACTS[0], FACTS[2], "Revenue rose 12%."]])
    [row] = run("support", name, "--columns", "a,b,said", "--fail-under", "0.5").rows
    assert row["source_used"] == "2"
    blank = sheet([["source", "claim"], [SOURCE, ""]])
    assert "is blank" in run("support", blank, "--fail-under", "0.5", code=1).err


def test_the_page_marks_each_sentence_beside_its_evidence(run, sheet, browser, tmp_path):
    rows = [[SOURCE, FACTS[0]], [SOURCE, f"{FACTS[2]} <script>alert(1)</script> pays 9 dividends."]]
    run("support", sheet([["source", "claim"], *rows]), "--html", "page.html")
    page = browser.new_page()
    page.goto((tmp_path / "page.html").as_uri())
    assert page.inner_text("h1") == "1 of 2 claims fail"
    assert "<script>" in page.inner_text(".fail") and not page.locator("script").count()
    assert page.locator(".pass .evidence").all_inner_texts() == [FACTS[2], FACTS[0]]


def test_overrides_change_settings_and_add_features_by_their_direction(model, plugin):
    @dataclass
    class Shouting:
        def columns(self):
            return [stsframe.Column("loud", direction=-1)]

        def extract(self, pairs):
            return np.array([[5.0 * claim.endswith("!")] for _, claim in pairs])

    plugin(feature_extractors={"shouting": Shouting})
    claims = ["Revenue grew 12%.", "Revenue grew 12%!"]
    calm, loud = model.support(SOURCE, claims, overrides=["+features=shouting"])
    assert calm == model.support(SOURCE, claims[0])[0] and loud.support < 0.1
    both = "Ann joined Acme in 2019 and became head in 2022."
    [narrow] = model.support(SOURCE, both, overrides=["features.grounding.passages=1"])
    assert narrow.evidence in FACTS
    with pytest.raises(stsframe.UserError, match="needs the feature"):
        model.support(SOURCE, both, overrides=["features=shouting"])


def test_training_corrects_the_shipped_model_and_does_no_harm(model, run, sheet):
    data = stsframe.dataset("support/answers")
    few, rest = data.take(range(20)), data.take(range(20, 200))
    rows = zip(few.texts_b, few.texts_a, map(int, few.scores), strict=True)
    done = run("train", sheet([["answer", "context", "ok"], *rows]), *TRAIN)
    assert "calibration_error" in done.out
    before, after = (
        np.array([one.support for one in own.support(rest.texts_a, rest.texts_b)])
        for own in (model, stsframe.load("mine"))
    )
    assert 0 < abs(after - before).mean() < 0.1
    assert roc_auc_score(rest.scores, after) > roc_auc_score(rest.scores, before) - 0.01
    # A user for whom only a near quotation counts gets lower chances.
    strict = stsframe.train(rest.texts_a, rest.texts_b, before > 0.75, run="support/fast")
    quality = strict.info["quality"]
    assert quality["model"]["calibration_error"] < quality["default"]["calibration_error"] / 2


def test_another_language_is_checked_with_its_own_words():
    demo = stsframe.dataset("demo/train").take(range(20))
    spanish = stsframe.Model.from_run("fast", ["language=spanish"])
    spanish.fit(demo.texts_a, demo.texts_b, demo.scores)
    source = "La tienda abre los domingos. El envío cuesta 5 euros."
    true, false = spanish.support(
        source, ["El envío cuesta 5 euros", "La tienda no abre los domingos."]
    )
    assert true.support > 0.5 > false.support
