"""Different people and things stay apart, and one who moved is found. The tables are made up."""

import random
from itertools import combinations
from pathlib import Path

import pandas as pd
import pytest

import stsframe

TABLES = sorted(Path(__file__).with_name("tables").glob("*.csv"))
GIVEN = "Maria Stefan Priya Tom Anjali Hassan Mei Oskar Leonie Rafael Ivy Chidi Greta Omar".split()  # noqa: SIM905


def joined(labels):
    return {(i, j) for i, j in combinations(range(len(labels)), 2) if labels[i] == labels[j]}


def groups(model, table, **options):
    table = pd.DataFrame(table)
    return [one.group for one in model.dedupe(table, **{"fields": list(table)} | options)]


@pytest.mark.parametrize("path", TABLES, ids=lambda path: path.stem)
def test_near_twins_stay_apart_and_copies_merge(model, path):
    table = pd.read_csv(path, dtype=str)
    gold, found = joined(list(table.pop("entity"))), joined(groups(model, table))
    assert found <= gold and len(found) >= 0.8 * len(gold)
    assert joined(groups(model, table[table.columns[::-1]])) == found


@pytest.fixture(scope="module")
def residents(people):
    rng = random.Random(0)
    return [
        {
            "first": (first := rng.choice(GIVEN)),
            "last": (last := row.name.split()[1]),
            "email": f"{first}.{last}{k}@example.org",
            "dob": f"{rng.randint(1940, 2000)}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}",
            "street": row.street,
            "town": row.town,
            "phone": row.phone,
        }
        for k, row in enumerate(people[0].itertuples())
    ]


@pytest.mark.parametrize("dropped", [[], ["dob"], ["email"], ["dob", "email"]])
@pytest.mark.parametrize("twins", [False, True])
def test_copies_do_not_teach_that_relatives_are_one(model, residents, dropped, twins):
    relatives = [
        one | {"first": GIVEN[GIVEN.index(one["first"]) - 1], "email": f"p{k}@example.com"}
        for k, one in enumerate(residents[:50])
    ]
    relatives = [
        one | {"dob": one["dob"] if twins else residents[-k]["dob"]}
        for k, one in enumerate(relatives, 1)
    ]
    copies = [
        one | {"street": one["street"].replace("Road", "Rd."), "phone": ""}
        for one in residents[100:]
    ]
    found = groups(model, pd.DataFrame(residents + relatives + copies).drop(columns=dropped))
    assert joined(found) == {(100 + k, 290 + k) for k in range(140)}


def test_movers_are_found(model, residents):
    moved = [
        one | {key: residents[-k][key] for key in ("street", "town", "phone")}
        for k, one in enumerate(residents[:20], 1)
    ]
    assert joined(groups(model, residents + moved)) == {(k, 240 + k) for k in range(20)}


@pytest.mark.parametrize(
    "default",
    [{"dob": "1923-11-11", "phone": "20255501"}, {"dob": "1900-01-01", "phone": "9999999"}],
)
def test_a_forms_default_is_a_blank(model, residents, default):
    table = [one | default if k < 60 else one for k, one in enumerate(residents)] + residents[:1]
    *others, last = model.dedupe(table, fields=["first", "last", "dob", "phone", "street"])
    assert last.duplicate_of == 0 and "dob blank; phone blank" in last.evidence
    assert not any(one.duplicate_of for one in others)


def test_junk_and_rows_that_say_little_form_no_group(model, residents):
    rng = random.Random(0)
    junk = [
        {key: "".join(rng.choices("\ufffd?Ã¿", k=9)) for key in ("first", "last", "street")}
        for _ in range(40)
    ]
    found = groups(model, residents + junk + [{"town": residents[0]["town"]}] * 5)
    assert not joined([group or -k for k, group in enumerate(found)])


def test_a_nickname_beats_a_name_that_is_spelt_alike(model):
    left = [{"first": "Bill", "last": "Harwick", "born": "28/11/62"}]
    right = [
        {"first": n, "last": "Harwick", "born": "1962-11-28T00:00:00"} for n in ("Jill", "William")
    ]
    [found] = model.match(left, right, fields=list(left[0]))
    assert found.right_index == 1 and "(nickname)" in found.evidence
    assert found.evidence.endswith("(equal)")
    assert model.match(left, right[:1], fields=list(left[0]))[0].right_index is None


def test_a_column_of_row_ids_does_not_keep_copies_apart(model, residents):
    table = pd.DataFrame(residents + residents[:30]).assign(customer_id=range(5000, 5270))
    assert joined(groups(model, table)) == {(k, 240 + k) for k in range(30)}


def test_rules_keep_apart_and_join(model):
    table = {
        "name": ["Ann Harwick", "Ann Harwick", "Ann Harwik", "A. Tarvik", "Bob Stone"],
        "since": ["2020-01-05", "6 Jan 2021", "n/a", "5 January 2020", ""],
        "card": ["C-17", "", "", "c17", ""],
    }
    assert groups(model, table, fields=["name"]) == [1, 1, 1, 2, 3]
    found = groups(model, table, fields=["name"], must_agree="since", identifier=["card"])
    assert found[0] == found[3] != found[1] and found[2] in found[:2]
    [match] = model.match({"name": "Zed", "card": "C17"}, table, fields=["name"], identifier="card")
    assert (match.right_index, match.confidence) in [(0, 1), (3, 1)]
    with pytest.raises(
        stsframe.UserError, match="--must-agree name, but joined by --identifier card"
    ):
        groups(model, table, must_agree="name", identifier="card")


def test_blocks_of_several_columns(run, sheet):
    name = sheet([["name", "a", "b"], *(["Ann Harwick", a, b] for a, b in ["xx", "xy", "XY"])])
    rows = run("dedupe", name, "--fields", "name", "--block", "a,b").rows
    assert [row["group"] for row in rows] == ["1", "2", "2"]


def test_a_kind_is_set_and_an_unknown_one_is_named(run, sheet):
    fields = "dedupe", "customers.csv", "--fields"
    assert (
        "name (text), phone (code)"
        in run(*fields, "name:text,phone", "--set", "kinds.phone=code").err
    )
    assert "field kind 'fone' (did you mean 'phone'" in run(*fields, "name,phone:fone", code=2).err
    name = sheet([["contact:email", "contact"], ["ann@example.org", "x"], ["ANN@example.org", "y"]])
    assert run("dedupe", name, "--fields", "contact:email").rows[1]["duplicate_of"] == "2"


def test_explain_agrees_with_the_job(run, model):
    job = "customers.csv", "--fields", "name,street,city,phone,born"
    row = run("dedupe", *job, "--evidence").rows[6]
    told = run("explain", 8, row["linked_to"], "--in", *job).out
    assert row["evidence"] in told and f"Score: {float(row['confidence']):.2f}" in told
    assert [term.split()[0] for term in row["evidence"].split("; ")] == job[2].split(",")
    alone = run("explain", "Bill Stone,Leeds", "William Stone,Leeds", "--fields", "name,town").out
    assert "(nickname)" in alone


def test_a_text_that_looks_like_json_is_a_text():
    assert stsframe.record_values(["a", "b"], '{"b": "x"}') == ['{"b": "x"}', ""]
    one, other = (stsframe.record_text("ab", own) for own in (["x", ""], ["", "x"]))
    assert len(stsframe.Pairs([one], [other]).texts) == 2
