import json
from pathlib import Path

import pytest

import stsframe

A, B = "The parcels were delivered to Anna on Monday", "The package was not delivering to Anna"


def test_words_reasons_and_conflicts(model):
    found = model.explain(A, B)
    reasons = {(one.a, one.b): one.reason for one in found.matched}
    assert reasons["Anna", "Anna"] == "same word"
    assert reasons["delivered", "delivering"] == "same stem"
    assert reasons["parcels", "package"] in ("synonym", "close vectors")
    assert "Monday" in found.unmatched_a
    assert "not" in found.unmatched_b
    assert [conflict.kind for conflict in found.conflicts] == ["negation"]
    for one in found.matched:
        assert A[found.words_a[one.i].start : found.words_a[one.i].end] == one.a
        assert B[found.words_b[one.j].start : found.words_b[one.j].end] == one.b


@pytest.mark.parametrize(
    "pair", [(A, B), (B, A), (A, A), ("Tax is due", "Otters hold hands"), ("???", "你好")]
)
def test_contributions_add_up_to_the_score(model, pair):
    found = model.explain(*pair)
    assert found.score == model.score(*pair)
    assert sum(part.value for part in found.contributions) == pytest.approx(found.score, abs=1e-9)
    printed = [
        float(line.split()[0]) for line in str(found).splitlines() if line[:3] in ("  +", "  -")
    ]
    assert sum(printed) == pytest.approx(round(found.score, 2))


def test_a_negation_is_what_lowers_the_score(model):
    moves = model.explain("It was delivered", "It was not delivered").contributions[1:]
    assert "negation" in min(moves, key=lambda move: move.value).what


def test_a_fault_that_is_absent_earns_no_credit(model):
    moves = model.explain("The shop opens at 9", "The store opens at 10").contributions
    assert not [move for move in moves if "negation" in move.what or "roles" in move.what]
    assert all(move.value < 0 for move in moves if "numbers" in move.what)


def test_terminal_and_json(run, model):
    assert run("explain", A, B).out == f"{model.explain(A, B)}\n"
    found = json.loads(run("explain", A, B, "--json").out)
    assert found["score"] == model.score(A, B)
    assert found["conflicts"][0]["kind"] == "negation"
    assert "\x1b" not in run("explain", "\x1b[2Jclear", "clear").out


def test_a_paper_run(run, paper):
    found = json.loads(run("explain", A, B, "--json", "--model", paper).out)
    assert found["label"] in stsframe.load(paper).classes
    assert {one["a"]: one["reason"] for one in found["matched"]}["delivered"] == "same stem"
    assert sum(part["value"] for part in found["contributions"]) == pytest.approx(found["score"])


def test_a_learner_without_contributions_says_so(demo):
    model = stsframe.Model.from_run("demo/demo", ["learner=svr"])
    found = model.fit(demo.texts_a, demo.texts_b, demo.scores).explain(A, B)
    assert found.contributions is None
    assert "svr, cannot give contributions" in str(found)
    assert "svr, cannot give contributions" in found.to_html()


def test_the_page_draws_each_link_between_its_words(run, model, browser):
    run("explain", A, B + " " + "x" * 200, "--html", "why.html")
    matched = model.explain(A, B + " " + "x" * 200).matched
    for width in (1280, 375):
        page, requests = browser.new_page(viewport={"width": width, "height": 1200}), []
        page.on("request", lambda request, seen=requests: seen.append(request.url))
        page.goto(Path("why.html").resolve().as_uri())
        assert len(requests) == 1
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert "negation" in page.locator(".conflict").inner_text()
        ends = page.evaluate(
            """[...document.querySelectorAll('path')].map(path =>
                [[0, -12], [path.getTotalLength(), 12]].map(([along, aside]) => {
                    const at = path.getPointAtLength(along).matrixTransform(path.getScreenCTM());
                    return document.elementFromPoint(at.x + aside, at.y).textContent;
                }))"""
        )
        assert ends == [[one.a, one.b] for one in matched]
