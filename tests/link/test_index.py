import json
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import stsframe
from stsframe import UserError
from stsframe.link import collection, index_storage

MODEL, DEMO = stsframe.load(), stsframe.dataset("demo/train")
TEXTS = list(dict.fromkeys(DEMO.texts_b))
QUERIES = list(dict.fromkeys(DEMO.texts_a))[:12]
SAVED = sorted(Path(__file__).with_name("saved").glob("format*"))


@pytest.fixture
def folder(tmp_path):
    MODEL.index(TEXTS).save(tmp_path / "index")
    return tmp_path / "index"


def test_hits_are_what_match_and_score_give():
    index = MODEL.index(TEXTS, ids=[f"t{n}" for n in range(len(TEXTS))])
    hits = index.search(QUERIES, top=3)
    assert hits[2] == index.search(QUERIES[2], top=3)
    matches = MODEL.match(QUERIES, TEXTS, top=3, threshold=0)
    assert [hit[:5] for own in hits for hit in own] == [
        (f"t{m.right_index}", m.right_text, m.score, m.confidence, m.conflict) for m in matches
    ]
    assert hits[0][0].score == pytest.approx(MODEL.score(QUERIES[0], hits[0][0].text))
    assert index.search(["", None]) == [[], []]
    assert all(hit.score >= 0.6 for hit in index.search(QUERIES[0], top=9, threshold=0.6))


@pytest.mark.parametrize("others", [[], TEXTS], ids=["alone", "among others"])
@pytest.mark.parametrize(
    ("held", "same", "twin"),
    [
        (
            "How do I enable two-factor login?",
            "turn on two factor login",
            "How do I disable two-factor login?",
        ),
        ("Brixo toaster TS-40 black", "BRIXO TS40 toaster", "Brixo toaster TS-90 black"),
        ("Gooseberry jam, 340 g jar", "gooseberry jam 340g", "Blackcurrant jam, 340 g jar"),
        ("Your order was sent", "your order has been sent", "Your order will be sent"),
        (
            "Be brief and polite. " * 9 + "Where is the café?",
            "Be brief and polite. " * 9 + "where's the cafe",
            "Be brief and polite. " * 9 + "May I take photos?",
        ),
    ],
)
def test_a_near_twin_is_not_served(others, held, same, twin):
    [right], [wrong] = MODEL.index([held, *others]).search([same, twin])
    assert right.text == wrong.text == held
    assert right.confidence > 0.5 > wrong.confidence


def test_texts_of_one_label_are_no_rivals(tmp_path):
    texts = ["I forgot my password", "How do I reset my password?", "My password does not work"]
    query, others = "help, I need a new password", ["Where is my parcel?", "Can I pay by card?"]
    [plain] = MODEL.index(texts + others).search(query)
    index = MODEL.index(others, labels=[7, None])
    index.add(texts, labels="reset")
    index.save(tmp_path / "index")
    [hit] = stsframe.load_index(tmp_path / "index").search(query)
    assert (hit.text, hit.label, plain.label) == (plain.text, "reset", None)
    assert hit.confidence > max(0.5, plain.confidence + 0.05)
    assert [own[0].label for own in index.search(others)] == [7, None]
    with pytest.raises(UserError, match="2 texts but 1 labels"):
        index.add(["a", "b"], labels=["x"])
    index.remove(0)
    index.add(others[:1], ids=[0])
    assert len(index) == 5 and index.search(others[0])[0].label is None


def test_the_command_takes_labels(run, sheet):
    rows = [["question", "answer"], ["I forgot my password", "A1"], ["Reset my password", "A1"]]
    run("index", sheet(rows), "--label", "answer", "-o", "faq")
    assert {hit.label for hit in stsframe.load_index("faq").search("password", 2)} == {"A1"}


def test_ids():
    index = MODEL.index({"k": " red kettle", "t": "blue teapot", "blank": None})
    index.add(["red kettle", "green mug"])
    assert (len(index), "blank" in index) == (5, True)
    assert [hit[:2] for hit in index.search("red kettle", top=2)] == [
        ("k", " red kettle"),
        (3, "red kettle"),
    ]
    index.remove(np.array([3, 4]))
    index.add("green mug")
    assert index.search("green mug")[0].id == 5


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda index: index.add(["x", "y"], [7, 0]), "0 is in the index already"),
        (lambda index: index.add(["x", "y"], [7, 7]), "7 occurs twice"),
        (lambda index: index.add(["x"], [7, 8]), "1 texts but 2 ids"),
        (lambda index: index.add(["x"], [1.5]), "whole number or a string"),
        (lambda index: index.remove([0, "nine"]), "no id 'nine'"),
    ],
)
def test_a_refused_change_changes_nothing(change, message):
    index = MODEL.index(["red kettle", "blue teapot"])
    with pytest.raises(UserError, match=message):
        change(index)
    assert [hit.id for hit in index.search("red kettle", top=5)] == [0, 1]


@settings(max_examples=10)
@given(st.lists(st.sets(st.integers(0, len(TEXTS) - 1), max_size=6), max_size=6), st.booleans())
def test_after_any_changes_it_finds_what_a_fresh_one_would(steps, empty):
    held = {} if empty else dict(enumerate(TEXTS[:140]))
    index = MODEL.index(held)
    for step in steps:
        gone, new = step & held.keys(), {key: TEXTS[key] for key in step - held.keys()}
        index.remove(gone)
        index.add(new)
        held = {key: text for key, text in held.items() if key not in gone} | new
    queries = [*QUERIES, *(TEXTS[key] for step in steps for key in step)]
    for ours, fresh in zip(index.search(queries), MODEL.index(held).search(queries), strict=True):
        assert len(ours) == len(fresh)
        for hit, other in zip(ours, fresh, strict=True):
            assert held[hit.id] == hit.text
            # Rarity may have drifted, which can swap two texts that were all but level.
            assert hit.id == other.id or abs(hit.score - other.score) < 0.15
            assert hit.confidence == pytest.approx(other.confidence, abs=0.1)


def test_small_additions_share_few_segments(monkeypatch, tmp_path):
    monkeypatch.setattr(collection, "DRIFT", 10)
    index = MODEL.index(TEXTS[:100])
    for text in TEXTS[100:140]:
        index.add([text])
    index.remove([3, 120])
    assert 2 <= len(index._contents.collection.segments) <= 6
    index.save(tmp_path)
    found = [hits[0].id for hits in stsframe.load_index(tmp_path).search(TEXTS[:140])]
    assert [n for n, key in enumerate(found) if key != n] == [3, 120]


def test_threads_search_while_another_changes_it():
    index = MODEL.index(TEXTS)

    def work(n):
        if n % 4:
            return index.search(TEXTS[n])[0].id
        index.add([f"lorem ipsum {n} {k}" for k in range(5)], [f"{n}-{k}" for k in range(5)])
        index.remove([f"{n}-0"])
        return n

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(60))) == list(range(60))


@pytest.mark.parametrize("texts", [TEXTS, [], [""]], ids=["full", "empty", "blank"])
def test_a_saved_or_pickled_index_is_the_same(tmp_path, texts):
    index = MODEL.index(texts)
    index.save(tmp_path)
    for twin in (stsframe.load_index(tmp_path, MODEL), pickle.loads(pickle.dumps(index))):
        assert twin.search(QUERIES, top=2) == index.search(QUERIES, top=2)
        twin.add(["otters hold hands"])
        assert twin.search("otters holding hands")[0].id == len(texts)


@pytest.mark.parametrize(
    "file", ["index.json", "state.json", "arrays.npz", "model/model.json", "model/arrays.npz"]
)
@pytest.mark.parametrize("harm", [lambda p: p.write_bytes(p.read_bytes()[:-20]), Path.unlink])
def test_a_damaged_file_is_named(folder, file, harm):
    harm(folder / file)
    with pytest.raises(UserError, match=file):
        stsframe.load_index(folder)


def test_another_model_or_a_newer_format_is_refused(folder):
    other = stsframe.Model.from_run("demo/demo").fit(DEMO.texts_a, DEMO.texts_b, DEMO.scores)
    with pytest.raises(UserError, match="built with another model"):
        stsframe.load_index(folder, other)
    header = json.loads((folder / "index.json").read_bytes())
    (folder / "index.json").write_text(json.dumps(header | {"format": 99}))
    with pytest.raises(UserError, match="format 99, newer"):
        stsframe.load_index(folder)


def test_vectors_of_an_earlier_encoder_are_replaced(tmp_path, caplog):
    index = MODEL.index(TEXTS)
    expected = index.search(QUERIES)
    index._contents.collection.segments[0].vectors.codes[:, :100] *= -1
    index.save(tmp_path)
    assert stsframe.load_index(tmp_path).search(QUERIES) == expected
    assert "indexed again" in caplog.text


def test_saving_is_whole_and_keeps_other_files(folder, monkeypatch):
    (folder / "notes.txt").write_text("mine")
    MODEL.index(["one"]).save(folder)
    assert (folder / "notes.txt").read_text() == "mine"
    with pytest.raises(UserError, match="is not an index"):
        MODEL.index(["one"]).save(folder.parent)
    monkeypatch.setattr(np, "savez", lambda *_: open("/no/such/disk"))  # noqa: PTH123, SIM115
    with pytest.raises(OSError, match="disk"):
        MODEL.index(TEXTS).save(folder)
    assert len(stsframe.load_index(folder)) == 1
    assert [path.name for path in folder.parent.iterdir()] == ["index"]


def test_an_index_of_each_format_is_kept():
    assert [path.name for path in SAVED] == [f"format{n + 1}" for n in range(index_storage.FORMAT)]


@pytest.mark.parametrize("saved", SAVED, ids=lambda path: path.name)
def test_released_indexes_open_whole(saved, tmp_path):
    """These folders are never written again."""
    index = stsframe.load_index(shutil.copytree(saved, tmp_path / "copy"))
    expected = json.loads((saved / "found.json").read_bytes())
    assert len(index) == expected["size"]
    for query, (key, text, score) in expected["hits"].items():
        [hit] = index.search(query)
        assert hit[:3] == (key, text, pytest.approx(score, abs=0.02))


@pytest.mark.parametrize("key", [[], ["--id", "sku"]])
def test_match_gives_the_same_from_an_index_as_from_its_file(run, key):
    run("index", "catalogue.csv", "-o", "shop", *key)
    ours, direct = (run("match", "orders.csv", right).rows for right in ("shop", "catalogue.csv"))
    assert ours == [row | {"right_row": row["right_sku"]} if key else row for row in direct]
    run("match", "orders.csv", "shop", "-o", "out.parquet")
    assert pd.read_parquet("out.parquet").right_sku[0] == "K-1"
    assert "is not an index" in run("match", "orders.csv", ".", code=2).err


def test_embed_gives_unit_rows():
    vectors = MODEL.embed(pd.Series(["a car", "an automobile", "a parsnip", None]))
    assert np.linalg.norm(vectors, axis=1) == pytest.approx([1, 1, 1, 0], abs=1e-5)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2]
    assert MODEL.embed([]).shape == (0, vectors.shape[1])
