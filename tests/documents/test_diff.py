import json
import re
import textwrap

import openpyxl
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
        ("Pay prior to delivery.", "Pay before delivery."),
        ("The colour of the licence is red.", "The color of the license is red."),
        ("We do the maintenance.", "We do the maintenence."),
        ("If it rains you may stay.", "If it rains, you may stay."),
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
        ("The director signs the report.", "The manager signs the report."),
        ("Customer may assign the contract.", "Customer may delegate the contract."),
        ("Supplier is the exclusive distributor.", "Supplier is an exclusive distributor."),
        ("The deadline is 03/04/2026.", "The deadline is 04/03/2026."),
        ("Payment is due within 30 days.", "Payment is due within one month."),
        ("It is 5 miles away.", "It is 8 km away."),
        ("It needs version 3.10.", "It needs version 3.1."),
        ("Staff who are late lose a day.", "Staff, who are late, lose a day."),
        ("It covers packing for shipment or sale.", "It covers packing for shipment, or sale."),
        ("If you are late, you pay, and we stop.", "If you are late, you pay. We stop."),
        ("The tenant's keys are kept.", "The tenants' keys are kept."),
        ("You must re-sign the form.", "You must resign the form."),
        ("[Pay here](https://pay.example/a1).", "[Pay here](https://pay.example/b2)."),
        ("Run `rm *.tmp` first.", "Run `rm .tmp` first."),
        ("It holds 10<sup>6</sup> rows.", "It holds 106 rows."),
        ("The result is 2*3*4 in all.", "The result is 234 in all."),
        ("The fee is ~~5~~ 7 euros.", "The fee is 5 ~~7~~ euros."),
        ("Send it to <name> today.", "Send it to <firm> today."),
        ("![Plan](a.png)", "![Plan](b.png)"),
        ("```\nif a:\n    b\nc\n```", "```\nif a:\n    b\n    c\n```"),
        ("[^1]: $500", "[^1]: $900"),
        ("Run `echo '$a'` first.", 'Run `echo "$a"` first.'),
        ("500. That is the fee.", "900. That is the fee."),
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


def differing(model, old, new, **options):
    return [one for one in model.diff(old, new, **options)["passages"] if one["status"] != "same"]


TABLE = "| Cost | Tenant pays | Landlord pays |\n|-|-|-|\n| Roof | {} | {} |\n| Bins | X | |"
SPACED = "Cost      Tenant pays     Landlord pays\nRoof      {:16}{}\nBins      X"


@pytest.mark.parametrize(
    ("old", "new", "text", "places"),
    [
        (
            "You may:\n\n- copy it\n- sell it\n\nYou must not:\n\n- break it",
            "You may:\n\n- copy it\n\nYou must not:\n\n- sell it\n- break it",
            "sell it",
            ["You may:", "You must not:"],
        ),
        (
            "You may:\n(a) copy it\n(b) sell it\nYou must not:\n(a) break it",
            "You may:\n(a) copy it\nYou must not:\n(a) sell it\n(b) break it",
            "sell it",
            ["You may:", "You must not:"],
        ),
        (
            "## Covered\n\nFire is.\n\nFlood is.\n\n## Not covered\n\nWar is.",
            "## Covered\n\nFire is.\n\n## Not covered\n\nFlood is.\n\nWar is.",
            "Flood is.",
            ["Covered", "Not covered"],
        ),
        (
            "- These are excluded:\n  - travel\n- training",
            "- These are excluded:\n  - travel\n  - training",
            "training",
            ["the top level", "These are excluded:"],
        ),
        (
            "They prevail in this order:\n\n1. The Form\n2. The Annex\n3. These Terms",
            "They prevail in this order:\n\n1. These Terms\n2. The Form\n3. The Annex",
            "These Terms",
            ["3", "1"],
        ),
        (TABLE.format("", "X"), TABLE.format("X", ""), "X", ["Landlord pays", "Tenant pays"]),
        (SPACED.format("", "X"), SPACED.format("X", ""), "X", ["Landlord pays", "Tenant pays"]),
    ],
)
def test_a_passage_in_another_place_has_changed(model, old, new, text, places):
    [one] = differing(model, old, new)
    assert one["status"] == "changed" and one["b"].endswith(text) and one["importance"] >= 0.6
    assert re.search(".*".join(map(re.escape, places)), one["notes"][0])


def test_an_edited_heading_or_a_new_column_changes_nothing_below(model):
    old = f"# Costs\n\n{CLAUSES[0]}\n\n{TABLE.format('', 'X')}"
    new = old.replace("# Costs", "# Who bears what").replace("| Cost |", "| Cost | Due |")
    new = (
        new.replace("|-|", "|-|-|", 1)
        .replace("Roof |", "Roof | May |")
        .replace("Bins |", "Bins | |")
    )
    assert [one["b"] for one in differing(model, old, new)] == ["# Who bears what", "Due", "May"]


def test_sections_and_clauses_are_named_in_full(model):
    text = "# Lease\n\n## 4. Rent\n\n4.1 It is due.\n\n4.2 You must:\n\n(a) sign;\n\n(b) pay {}."
    [one] = differing(model, text.format("$5"), text.format("$7"))
    assert (one["section"], one["clause"]) == (["Lease", "4. Rent", "4.2 You must:"], "4.2(b)")


def test_a_renamed_term_is_one_entry(model):
    acts = ["ships the goods", "keeps a record", "bears the risk", "answers within 5 days"]
    old = "\n\n".join(f"The Supplier {act}." for act in acts)
    found = model.diff(old, old.replace("Supplier", "Vendor").replace("5", "9"))
    passages = found["passages"]
    assert [one["status"] for one in passages] == ["changed", "reworded", "reworded", "changed"]
    assert [[c["kind"] for c in one["conflicts"]] for one in passages] == [[], [], [], ["number"]]
    assert str(found).count("\nCHANGED") == 2 and "REWORDED" not in str(found)
    assert "“Supplier” is renamed “Vendor”" in passages[0]["notes"][0]


@pytest.mark.parametrize(("old", "new"), [("on Monday", "on Friday"), ("must", "may")])
def test_not_all_that_is_replaced_throughout_is_a_rename(model, old, new):
    text = "\n\n".join(f"Staff {old} {act}." for act in ("sign in", "wear a badge", "lock up"))
    found = differing(model, text, text.replace(old, new))
    assert [one["status"] for one in found] == ["changed"] * 3


def test_a_removed_section_is_one_entry(model):
    kept = f"# Rent\n\n{CLAUSES[0]}\n\n"
    [one] = differing(model, kept + "# Rules\n\n## More\n\n" + " ".join(CLAUSES[1:]), kept)
    assert one["status"] == "removed" and one["a"].startswith("# Rules") and CLAUSES[-1] in one["a"]


def test_what_matters_comes_first_in_real_policies(model, policy):
    old, new = (policy(f"{year}/github-corporate-terms-of-service") for year in (2017, 2020))
    passages = model.diff(old, new)["passages"]
    first = sorted(passages, key=lambda one: -one["importance"])[:5]
    assert any("24 months" in (one["a"] or "") and "12 months" in (one["b"] or "") for one in first)
    assert all((one["importance"] == 0) == (one["status"] == "same") for one in passages)
    old, new = (
        policy("2023/github-privacy-statement"),
        policy("2026/github-general-privacy-statement"),
    )
    [date] = [one for one in differing(model, old, new) if "October 10, 2023" in (one["a"] or "")]
    assert date["b"].startswith("Effective date")


def test_the_command_prints_what_python_gives(run, model, tmp_path):
    names = "lease-2024.txt", "lease-2025.txt"
    found = model.diff(*((tmp_path / name).read_text("utf-8") for name in names))
    assert json.loads(run("diff", *names, "--json").out) == found
    assert found == model.diff(*(tmp_path / name for name in names))
    assert run("diff", *names).out == f"{found}\n"
    assert "is also the input" in run("diff", *names, "--html", names[0], code=2).err


def test_the_table_the_check_and_the_settings(run, tmp_path):
    names = [tmp_path / f"lease-{year}.txt" for year in (2024, 2025)]
    run("diff", names[0], names[0], "--check", "-o", "changes.xlsx")
    run("diff", *names, "--check", "-o", "changes.xlsx", "--html", "page.html", code=1)
    header, first, *rest = openpyxl.load_workbook("changes.xlsx").active.values
    row = dict(zip(header, first, strict=True))
    assert (row["new"], row["conflict"], len(rest)) == ("Late payment costs $40.", "number", 5)
    assert str(tmp_path) not in (tmp_path / "page.html").read_text("utf-8")
    assert "damaged or not a Word" in run("diff", *names, "--set", "reader=word", code=2).err
    assert "did you mean 'word'" in run("diff", *names, "--set", "readers.wrod.x=1", code=2).err


def test_overrides_set_the_judge(model):
    texts = "Call us if you have questions.", "If you have questions, call us."
    [one] = differing(model, *texts, overrides=["judge.min_same=1"])
    assert one["status"] == "changed"


def test_a_document_cannot_command_the_terminal(model):
    assert "\x1b" not in str(model.diff("The fee is low.", "The fee is \x1b[2Jlow."))


def test_limits(model):
    with pytest.raises(stsframe.UserError, match="nested too deeply"):
        model.diff("A text.", "".join(f"{'  ' * depth}- item\n" for depth in range(40)))
    for text, limit in [("word " * 2_000_001, "characters"), ("a\n" * 600_001, "lines")]:
        with pytest.raises(stsframe.UserError, match=f"the new text: it has more .* {limit}"):
            model.diff("A text.", text)


def test_the_page(model, browser, tmp_path):
    markup = "<script>document.title='taken'</script><img src=x> " + "w" * 200
    matter = "---\ntitle: Lease\n---"
    old = [matter, "# Rules", *CLAUSES]
    new = [
        matter,
        "# Rules",
        CLAUSES[0].replace("must", "may"),
        *CLAUSES[1:4],
        markup,
        *CLAUSES[4:],
    ]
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
    assert tab.locator("h2:visible").all_inner_texts() == ["Most important", "Rules"]
    for key, status in [("n", "changed"), ("n", "added"), ("p", "changed")]:
        tab.keyboard.press(key)
        assert status in tab.evaluate("document.activeElement.className")
    assert tab.locator(".row.changed :is(del, ins)").all_inner_texts() == ["must", "may"]
    tab.locator("summary").nth(2).click()
    assert tab.locator(".row.same:visible").count() == 3
    tab.click("label[for=added]")
    assert tab.locator("main h2:visible").all_inner_texts() == ["Rules"]
    assert markup in tab.locator(".row:visible").inner_text()
