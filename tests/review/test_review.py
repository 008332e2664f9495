"""Questions, answers and the audit, in Python."""

import json
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import stsframe
from stsframe.link.correction import Correction, design

FIELDS = ["title", "writer", "year"]


def joined(labels):
    return {(i, j) for i, j in combinations(range(len(labels)), 2) if labels[i] == labels[j]}


def groups(review):
    return [one.group for one in review.result()]


@pytest.mark.parametrize("gold", ["work", "edition"])
def test_a_few_answers_teach_what_counts_as_one(model, books, gold):
    review, truth = model.review(books, fields=FIELDS), list(books[gold])
    assert review.result() == model.dedupe(books, fields=FIELDS)
    for _ in range(12):
        i, j = review.ask()
        assert review.ask() == (i, j)
        review.answer(i, j, truth[i] == truth[j])
    assert joined(groups(review)) == joined(truth)


@pytest.mark.parametrize("gold", ["work", "edition"])
def test_answers_teach_match_too(model, books, gold):
    left, right = books[books.duplicated("work")], books.drop_duplicates("work")
    review, (mine, theirs) = (
        model.review(left, right, fields=FIELDS),
        (list(t[gold]) for t in (left, right)),
    )
    for _ in range(15):
        i, j = review.ask()
        review.answer(i, j, mine[i] == theirs[j])
    expected = [theirs.index(own) if own in theirs else None for own in mine]
    assert [one.right_index for one in review.result()] == expected


@settings(max_examples=15)
@given(st.lists(st.tuples(st.integers(0, 7), st.integers(0, 7), st.booleans()), max_size=8))
@pytest.mark.parametrize("fields", [None, ["text"]])
def test_every_answer_holds_or_is_refused(model, fields, answers):
    texts = [
        "red kettle",
        "red kettle",
        "Red kettle!",
        "a red kettle",
        "blue teapot",
        "blue tea pot",
        "otter",
        "tax",
    ]
    review = model.review(texts, fields=fields)
    for i, j, same in answers:
        before = list(review.answers)
        try:
            review.answer(i, j, same)
        except stsframe.UserError as error:
            assert review.answers == before and (i == j or "but joined by the answer" in str(error))
    found = groups(review)
    assert all((found[i] == found[j]) == same for i, j, same, _ in review.answers)


def test_what_answers_imply_is_never_asked(model):
    names = [
        f"Harwick {trade} {form}" for trade in ("Tools", "Tolls") for form in ("Ltd", "Group", "UK")
    ]
    review, asked = model.review(names, fields=["name"]), []
    while pair := review.ask():
        asked.append(pair)
        review.answer(*pair, pair[0] // 3 == pair[1] // 3)
    assert groups(review) == [1, 1, 1, 2, 2, 2]
    assert sum(i // 3 == j // 3 for i, j in asked) <= 4 and len(asked) < 13


def test_texts_are_matched_as_the_answers_say(model):
    review = model.review(["grey sofa", "garden hose"], ["gray sofa", "couch", "irrigation pipe"])
    review.answer(0, 0, False)
    review.answer(1, 2, True)
    found = review.result()
    assert found[0].right_index != 0 and found[1][2:5] == (2, "irrigation pipe", 1)


def test_the_audit_bounds_the_precision(model, books):
    review = model.review(books, fields=["title", "writer"])
    assert review.precision() == (0, 1)
    for _ in range(40):
        i, j = review.ask(audit=True)
        assert groups(review)[i] == groups(review)[j]
        review.answer(i, j, books.edition[i] == books.edition[j])
    found, (low, high) = joined(groups(review)), review.precision()
    assert low < len(found & joined(list(books.edition))) / len(found) < high < low + 0.5


def test_answers_about_doubtful_pairs_leave_sure_ones_alone():
    doubtful, sure = np.linspace(-1, 2, 30), np.array([-9.0, 6.0, 9.0])
    fitted = Correction.fit(design(doubtful, {}), doubtful, np.zeros(30, bool))
    assert (fitted.odds(design(doubtful, {}), doubtful) < 0).all()
    assert (np.abs(fitted.odds(design(sure, {}), sure) - sure) <= 3.5).all()


def test_bad_answers_are_named(model):
    review = model.review(["a kettle", "", "a teapot"])
    for answer, message in [
        ((0, 9, True), "no row"),
        ((0, 1, True), "blank"),
        ((0, 2, "no"), "True"),
    ]:
        with pytest.raises(stsframe.UserError, match=message):
            review.answer(*answer)


def test_the_task_plots_f1_against_the_answers(run, books, tmp_path):
    books.to_csv("books.csv", index=False)
    task = (
        "task=linking",
        "task.file=books.csv",
        "task.entity=work",
        "task.fields=[title,writer,year]",
    )
    for count in (0, 12):
        run(*task, f"task.answers={count}", f"hydra.run.dir=with{count}")
    none, some = (
        json.loads((tmp_path / f"with{n}/metrics.json").read_text())["mean"]["f1"] for n in (0, 12)
    )
    assert none < some == 1
    run("compare", "with0", "with12", "--html", "curve.html")
    assert "12 answers: 1.0000" in (tmp_path / "curve.html").read_text()
