import json
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

import stsframe
from stsframe.text.overlap import words

CLAUSES = [
    "The tenant must pay the rent on the first day of the month.",
    "Pets are not allowed in the building.",
    "The landlord repairs the roof and the heating.",
    "Either party may end the lease with 60 days of notice.",
    "Bicycles are kept in the cellar.",
    "A deposit of $900 is held until the keys come back.",
]
clauses = st.lists(st.sampled_from(CLAUSES), min_size=1, max_size=8)


def statuses(model, old, new):
    """Of what stands between two clauses that stay."""
    found = model.diff(*(f"{CLAUSES[0]}\n\n{text}\n\n{CLAUSES[1]}" for text in (old, new)))
    return [passage["status"] for passage in found["passages"][1:-1]]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("We will notify you within 30 days.", "We'll tell you within thirty days."),
        ("Payment is due in 30 days.", "Payment is due in thirty (30) days."),
        ("The fee is $1,000.", "The fee is 1000 dollars."),
        ("It ends on 1 March 2025.", "It terminates on March 1, 2025."),
        ("Customers can buy tickets.", "Customers may purchase tickets."),
        ("The firm stores your data in Europe.", "Your data is stored in Europe by the firm."),
        ("Call us if you have questions.", "If you have questions, call us."),
        ("Staff wear a badge, and they sign in.", "Staff wear a badge. They sign in."),
    ],
)
def test_rewordings(model, old, new):
    assert statuses(model, old, new) == statuses(model, new, old) == ["reworded"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("You must give notice.", "You may give notice."),
        ("The buyer pays the seller.", "The seller pays the buyer."),
        ("The buyer pays the seller.", "The buyer is paid by the seller."),
        ("Fees are due in 30 days.", "Fees are due in 30 business days."),
        ("Fees are due in 30 days.", "Fees are due in sixty (30) days."),
        ("You may copy and sell it.", "You may copy or sell it."),
        ("You do not have to attend.", "You must not attend."),
        ("A few users are affected.", "Few users are affected."),
        ("The balance is -50 euros.", "The balance is 50 euros."),
        ("The fee is 5 dollars.", "The fee is €5."),
        ("Use it while x < 5.", "Use it while x > 5."),
        ("The service is free.", "The service was free."),
        ("Only staff may enter.", "Staff may only enter."),
        ("It binds the Customer.", "It binds the Client."),
        ("See [the rules](https://a.example).", "See [the rules](https://b.example)."),
        ("Der Mieter muss die Miete zahlen.", "Der Mieter kann die Miete zahlen."),
    ],
)
def test_changes(model, old, new):
    assert statuses(model, old, new) == statuses(model, new, old) == ["changed"]


@given(clauses, st.integers(30, 90))
def test_wrapping_numbering_and_emphasis_change_nothing(model, chosen, width):
    old = "\n\n".join(f"{k + 1}. {text}" for k, text in enumerate(chosen))
    new = "\r\n\r\n".join(
        textwrap.fill(f"({chr(97 + k)}) {text}".replace(" the ", " **the** "), width)
        for k, text in enumerate(chosen)
    )
    found = model.diff(old, new)["passages"]
    assert [(one["status"], one["moved"]) for one in found] == [("same", False)] * len(chosen)


@given(clauses, clauses, st.integers(0, 200), st.sampled_from(["not ", "7 ", "small ", "the "]))
def test_both_versions_are_covered_and_other_words_are_never_the_same(model, a, b, at, word):
    old, new = " ".join(a), " ".join(b)
    at = new.rfind(" ", 0, at) + 1
    new = new[:at] + word + new[at:]
    found = model.diff(old, new)["passages"]
    for key, text in [("a_span", old), ("b_span", new)]:
        spans = sorted(one[key] for one in found if one[key])
        assert " ".join(text[start:end] for start, end in spans) == text
    for one in found:
        assert (one["a"] is None) == (one["status"] == "added")
        assert (one["b"] is None) == (one["status"] == "removed")
        assert one["status"] != "same" or words(one["a"]) == words(one["b"])


def test_a_clause_that_moved_and_changed(model):
    moved = [*CLAUSES[:1], *CLAUSES[2:], CLAUSES[1].replace("not ", "")]
    *rest, last = model.diff("\n\n".join(CLAUSES), "\n\n".join(moved))["passages"]
    assert (last["status"], last["moved"], last["a"]) == ("changed", True, CLAUSES[1])
    assert [one["kind"] for one in last["conflicts"]] == ["negation"]
    assert {(one["status"], one["moved"]) for one in rest} == {("same", False)}


def test_one_edit_among_copies_of_a_clause(model):
    old = [CLAUSES[3]] * 300
    new = [*old[:170], CLAUSES[3].replace("60", "90"), *old[171:]]
    found = model.diff("\n\n".join(old), "\n\n".join(new))["passages"]
    assert [(k, p["status"]) for k, p in enumerate(found) if p["status"] != "same"] == [
        (170, "changed")
    ]


def test_boilerplate_in_which_every_clause_was_edited(model):
    old, new = (
        "\n\n".join(CLAUSES[3].replace("60", str(days)) for days in range(first, first + 100))
        for first in (100, 500)
    )
    assert [one["status"] for one in model.diff(old, new)["passages"]] == ["changed"] * 100


def test_a_word_in_a_real_policy(model, policy):
    old = policy("2020/github-terms-of-service")
    new = old.replace("You must provide a valid", "You may provide a valid")
    [one] = [p for p in model.diff(old, new)["passages"] if p["status"] != "same"]
    assert [conflict["kind"] for conflict in one["conflicts"]] == ["obligation"]
    assert "You may provide" in new[slice(*one["b_span"])]


def test_the_command_prints_what_python_gives(run, model, tmp_path):
    names = "lease-2024.txt", "lease-2025.txt"
    found = model.diff(*((tmp_path / name).read_text("utf-8") for name in names))
    assert json.loads(run("diff", *names, "--json").out) == found
    assert run("diff", *names).out == f"{found}\n"
    assert "is also the input" in run("diff", *names, "--html", names[0], code=2).err


def test_a_document_cannot_command_the_terminal(model):
    assert "\x1b" not in str(model.diff("The fee is low.", "The fee is \x1b[2Jlow."))


def test_limits(model):
    for text, limit in [("word " * 2_000_001, "characters"), ("a\n" * 600_001, "lines")]:
        with pytest.raises(stsframe.UserError, match=f"the new text: it has more .* {limit}"):
            model.diff("A text.", text)


def test_the_page(model, browser, tmp_path):
    markup = "<script>document.title='taken'</script><img src=x> " + "w" * 200
    old = ["# Rules", *CLAUSES]
    new = ["# Rules", CLAUSES[0].replace("must", "may"), *CLAUSES[1:4], markup, *CLAUSES[4:]]
    path = tmp_path / "page.html"
    path.write_text(model.diff("\n\n".join(old), "\n\n".join(new)).to_html(), "utf-8")
    tab, requests = browser.new_page(), []
    tab.on("request", lambda request: requests.append(request.url))
    for width in (1280, 390):
        tab.set_viewport_size({"width": width, "height": 800})
        tab.goto(path.as_uri())
        assert tab.evaluate("document.documentElement.scrollWidth") <= width
        a, b = (tab.locator(f".row.changed .{side}").bounding_box() for side in ("old", "new"))
        assert (a["y"] == b["y"]) == (width == 1280)
    assert set(requests) == {path.as_uri()} and not tab.locator("script, img").count()
    assert tab.locator(".row:visible").count() == 2
    assert tab.locator("h2:visible").all_inner_texts() == ["Rules"]
    assert tab.locator(".row.changed :is(del, ins)").all_inner_texts() == ["must", "may"]
    tab.locator("summary").nth(1).click()
    assert tab.locator(".row.same:visible").count() == 3
    tab.click("label[for=added]")
    assert tab.locator("h2:visible").all_inner_texts() == ["Rules"]
    assert markup in tab.locator(".row:visible").inner_text()
