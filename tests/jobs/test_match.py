import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import roc_auc_score

import stsframe
from stsframe.link import ranking


def test_the_columns_of_the_result(run):
    rows = run("match", "orders.csv", "catalogue.csv").rows
    assert " ".join(rows[0]) == (
        "left_row left_text right_row right_text rank score conflict "
        "left_order left_quantity right_sku right_price confidence"
    )
    assert [(row["left_row"], row["right_row"], row["right_sku"]) for row in rows] == [
        ("2", "2", "K-1"),
        ("3", "6", "S-1"),
        ("4", "4", "T-1"),
        ("5", "", ""),
    ]
    assert (rows[3]["left_order"], rows[3]["rank"], rows[3]["score"]) == ("5004", "", "")


def test_the_score_is_the_one_that_score_gives(model, demo):
    found = pd.DataFrame(model.match(demo.texts_a[::5], demo.texts_b, top=3, threshold=0.4))
    found = found.dropna(subset="rank")
    expected = model.predict(found.left_text, found.right_text)
    np.testing.assert_allclose(found.score, expected.scores, atol=1e-9)
    assert list(found.conflict) == expected.conflicts
    assert found.score.min() >= 0.4
    assert list(found["rank"]) == list(found.groupby("left_index").cumcount() + 1)
    assert found["rank"].max() == 3


def test_a_row_stays_blank_unless_it_is_likely_or_more_is_asked_for(model):
    left, right = ["Brixo toaster TS-90"], ["Brixo toaster TS-40", "Garden hose reel"]
    assert model.match(left, right)[0].right_index is None
    for option in {"threshold": 0.3}, {"top": 2}, {"min_confidence": 0}:
        found = model.match(left, right, **option)[0]
        assert found.right_index == 0 and found.confidence < 0.1


def test_a_rare_model_number_counts(model):
    numbers = random.Random(1).sample(range(100, 1000), 300)
    right = [f"Brixo wireless laser printer LP-{n}, black" for n in numbers]
    left = [f"brixo lp{n} printer" for n in numbers[:40]]
    found = model.match(left, right, threshold=0)
    assert [one.right_index for one in found] == list(range(40))


def test_meaning_finds_what_spelling_cannot(model, demo):
    right = [*demo.texts_a, *demo.texts_b, "physician's automobile"]
    assert model.match(["doctor's car"], right, threshold=0)[0].right_text == right[-1]


@pytest.mark.parametrize("vectors_read", [600, 5])
def test_the_search_finds_what_ranking_every_text_would(model, data, monkeypatch, vectors_read):
    steps = ["retriever.exact=0", f"retriever.vectors={vectors_read}"]
    pairs = stsframe.dataset("sick/trial")
    left, right = pairs.texts_a[:30], list(dict.fromkeys(pairs.texts_b + pairs.texts_a[30:]))
    found = {one[:3:2] for one in model.match(left, right, top=3, overrides=steps)}
    monkeypatch.setattr(ranking, "sizes", lambda top: (len(right), len(right)))
    best = {(one.left_index, one.right_index) for one in model.match(left, right, top=3)}
    assert len(best) > 60
    assert len(found & best) >= 0.97 * len(best)


def test_product_titles_are_matched_better_than_by_character_tf_idf(model, data):
    left, right, gold = set(), set(), set()
    for path in (data / "amazon-google").glob("*.txt"):
        for line in path.read_text("utf-8").splitlines():
            a, b, same = (cell.split(" COL ")[0].strip() for cell in line.split("\t"))
            a, b = (title.removeprefix("COL title VAL ").strip() for title in (a, b))
            right.add(b)
            if same == "1":
                left.add(a)
                gold.add((a, b))
    assert (len(left), len(right)) == (990, 2043)
    found = model.match(sorted(left), sorted(right), min_confidence=0)
    assert np.mean([(one.left_text, one.right_text) in gold for one in found]) > 0.744


def test_blanks_and_copies(run, sheet):
    left = sheet([["n", "text"], [1, ""], [2, "red kettle"]], "left.csv")
    right = sheet([["n", "text"], [1, "red kettle"], [2, ""], [], [3, "red kettle"]], "right.csv")
    done = run("match", left, right, "--top", 5)
    assert [(row["left_row"], row["right_row"], row["rank"]) for row in done.rows] == [
        ("2", "", ""),
        ("3", "2", "1"),
        ("3", "5", "2"),
    ]
    assert done.err.count("1 row has a blank text") == 2


def test_each_file_has_its_own_column_sheet_and_encoding(run):
    Path("left.csv").write_bytes("code;имя\nred pan;красный чайник\n".encode("cp1251"))
    with pd.ExcelWriter("right.xlsx") as book:
        for name, texts in [("old", ["x", "y"]), ("new", ["z", "красный чайник"])]:
            pd.DataFrame({"item": texts, "note": texts[::-1]}).to_excel(book, sheet_name=name)
    options = ["--columns", "имя,item", "--sheet", "new", "--encoding", "cp1251"]
    [row] = run("match", "left.csv", "right.xlsx", *options).rows
    assert (row["right_row"], row["score"]) == ("3", "1,0")


def test_a_paper_run(run, paper):
    rows = run("match", "orders.csv", "catalogue.csv", "--model", paper, "--threshold", 1).rows
    assert [rows[0]["right_sku"], rows[2]["right_sku"]] == ["K-1", "T-1"]
    expected = stsframe.load(paper).score(rows[2]["left_text"], rows[2]["right_text"])
    assert float(rows[2]["score"]) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("option", "message"),
    [(["--top", 0], "from 1 to 1000"), (["--threshold", 80], "0 to 1"), (["--top", "x"], "--top")],
)
def test_bad_options(run, option, message):
    assert message in run("match", "orders.csv", "catalogue.csv", *option, code=2).err


def test_empty_lists(model):
    assert model.match([], ["a"]) == []
    assert [one.right_index for one in model.match(["a", None], [])] == [None, None]


def test_a_match_is_its_fields(model):
    [found] = model.match(["a red kettle"], ["red kettle", "garden hose"])
    assert 0.5 < pd.DataFrame([found]).confidence[0] == found._replace(rank=2).confidence


def test_confidence_notices_rows_without_a_partner(model, data):
    """On product titles, of which a third have lost their partner."""
    left, right = (
        pd.read_csv(data / f"er-full-gold/D3/{name}.csv", sep="#").set_index("id").title
        for name in ("amazon", "gp")
    )
    links = pd.read_csv(data / "er-full-gold/D3/gt.csv", sep="#")[:600]
    right = right.drop(links.D2[::3])
    found = model.match(left[links.D1], right, threshold=0)
    is_right = np.array([right.index[one.right_index] for one in found]) == links.D2.to_numpy()
    chance, score = np.array([[one.confidence, one.score] for one in found]).T
    peer = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4)).fit([*left, *right])
    cosines = (peer.transform(left[links.D1]) @ peer.transform(right).T).toarray()
    second, first = np.sort(cosines)[:, -2:].T
    level = roc_auc_score(right.index[cosines.argmax(1)] == links.D2, 2 * first - second)
    assert roc_auc_score(is_right, chance) > max(level, roc_auc_score(is_right, score) + 0.03)
    assert is_right[chance > 0.8].mean() > 0.7 > 0.2 > is_right[chance < 0.2].mean()


def test_min_confidence_and_one_to_one(run, sheet):
    left = sheet([["text"], ["steel kettle"], ["red steel kettle"], ["kettle descaler"]], "l.csv")
    right = sheet([["text"], ["red steel kettle"], ["blue steel kettle"]], "r.csv")

    def chosen(*options):
        return [
            row["right_row"] for row in run("match", left, right, "--threshold", 0, *options).rows
        ]

    assert chosen("--min-confidence", "0,99") == ["", "2", ""]
    assert chosen("--one-to-one") == ["3", "2", ""]
    assert "from 0 to 1" in run("match", left, right, "--min-confidence", 90, code=2).err


def test_only_rows_of_a_block_are_matched(run, sheet, demo):
    texts = list(dict.fromkeys(demo.texts_b))
    right = [["text", "town"], *([text, town] for town in ("Rome", "Oslo") for text in texts)]
    left = [
        ["text", "city"],
        [texts[5], "oslo "],
        [texts[5], "Rome"],
        [texts[5], "Bern"],
        ["", "Rome"],
    ]
    found = run("match", sheet(left, "l.csv"), sheet(right, "r.csv"), "--block", "city=town").rows
    assert [row["right_row"] for row in found] == [str(len(texts) + 7), "7", "", ""]
