"""Matching and deduplicating records with no labels."""

import pickle
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import stsframe

FIELDS = ["name", "street", "town", "phone"]
STOCK = "match", "stock.csv", "supplier.csv", "--fields", "title,brand=maker,price"
CUSTOMERS = "dedupe", "customers.csv", "--fields", "name,street,city,phone,born"


def partition(labels, names=None):
    groups = {}
    for name, label in zip(range(len(labels)) if names is None else names, labels, strict=True):
        groups.setdefault(label, set()).add(name)
    return set(map(frozenset, groups.values()))


@pytest.mark.parametrize("partners", [240, 80, 0])
def test_confidence_follows_the_share_of_rows_with_a_partner(model, people, partners):
    clean, dirty = people
    left, right = (dirty, clean[:partners]) if partners else (dirty[:120], clean[120:])
    found = model.match(left, right, fields=FIELDS, min_confidence=0)
    said = np.array([one.confidence for one in found])
    right = np.array([one.left_index == one.right_index < partners for one in found])
    assert right.sum() >= 0.98 * partners
    assert ((said >= 0.5) == right).mean() > 0.97
    assert said.mean() == pytest.approx(right.mean(), abs=0.06)


def test_the_order_of_rows_changes_nothing(model, people):
    clean, dirty = people
    left, right = dirty.sample(frac=1, random_state=1), clean[:100].sample(frac=1, random_state=2)

    def matches(left, right):
        found = model.match(left, right, fields=FIELDS)
        return {(m.left_text, m.right_text, m.score, m.confidence, m.evidence) for m in found}

    def groups(table):
        return partition([m.group for m in model.dedupe(table, fields=FIELDS)], table.index)

    assert matches(left, right) == matches(dirty, clean[:100])
    both = pd.concat(people, ignore_index=True)
    found = groups(both)
    assert found == groups(both.sample(frac=1, random_state=3))
    assert len(found & {frozenset({i, i + 240}) for i in range(240)}) >= 235


def test_a_field_of_noise_loses_weight(model, people):
    noisy = (
        t.assign(noise=t.phone.sample(frac=1, random_state=k).to_numpy())
        for k, t in enumerate(people)
    )
    found = model.match(*noisy, fields=["name", "street", "phone", "noise:code"])
    assert sum(one.left_index == one.right_index for one in found) > 230
    moves = [
        float(one.evidence.split("noise ")[1].split()[0])
        for one in found
        if "noise -" in (one.evidence or "")
    ]
    assert min(moves) > -2


def test_match_gives_both_files_columns_and_the_evidence(run):
    rows = run(*STOCK).rows
    assert [row["right_row"] for row in rows] == ["3", "2", "4", ""]
    assert (rows[0]["left_price"], rows[0]["right_maker"]) == ("89.00", "Harwick Ltd")
    assert "brand blank" in rows[1]["evidence"] and "price +" in rows[2]["evidence"]
    assert rows[3]["left_title"] == "Garden hose 25 m" and not rows[3]["confidence"]
    assert run(*STOCK, "--min-confidence", "0").rows[3]["right_row"]
    assert [row["rank"] for row in run(*STOCK, "--top", "2").rows] == [*"121212", ""]
    assert [row["rank"] for row in run(*STOCK, "--threshold", "0.97").rows] == ["", "", "1", ""]


def test_one_to_one_and_blocks(run, sheet):
    ann, bob = ["Ann Harwick", "x"], ["Bob Tarvik", "y"]
    sheet([["name", "shop"], ["Ann Harwik", "x"], ann, bob, ["", ""], bob], "l.csv")
    sheet([["name", "branch"], ann, ["Bob Tarvik", "X"], bob], "r.csv")

    def partners(*options):
        rows = run("match", "l.csv", "r.csv", "--fields", "name", *options).rows
        return [row["right_row"] for row in rows if row["left_name"]]

    assert partners() == ["2", "2", "3", "3"]
    assert partners("--one-to-one") == ["", "2", "3", "4"]
    assert partners("--block", "shop=branch") == ["2", "2", "4", "4"]
    rows = run("dedupe", "r.csv", "--fields", "name", "--block", "branch").rows
    assert [row["group"] for row in rows] == ["1", "2", "3"]


def test_blocks_in_python(model):
    left = pd.DataFrame({"name": ["Ann Harwick"] * 3, "shop": ["x", "y", " X"]})
    right = {"name": ["Ann Harwick"] * 2, "branch": ["y", "x"]}
    found = model.match(left, right, fields=["name"], block="shop=branch")
    assert [one.right_index for one in found] == [1, 0, 1]
    assert [one.group for one in model.dedupe(left, fields=["name"], block="shop")] == [1, 2, 1]
    for table, options, message in [
        (left.name, {"block": "shop"}, "needs fields"),
        (left.name, {"block": "shop", "fields": ["name"]}, "must be a data frame"),
        (left, {}, "give fields"),
    ]:
        with pytest.raises(stsframe.UserError, match=message):
            model.dedupe(table, **options)


def test_dedupe_sees_through_forms_typos_and_swapped_columns(run):
    done = run(*CUSTOMERS, "--evidence")
    assert [row["duplicate_of"] for row in done.rows] == ["", "", "2", "", "3", "", "7"]
    assert "phone blank" in done.rows[4]["evidence"]
    assert "phone (phone)" in done.err and "born (birth_date)" in done.err
    assert not any(row["duplicate_of"] for row in run(*CUSTOMERS, "--threshold", "1").rows)


def test_conflicts_count_only_when_asked_for(run, sheet):
    fixed = ["Harwick Electronics", "14 Alder Road, Leeds"]
    name = sheet([["firm", "address", "note"], [*fixed, "is insured"], [*fixed, "is not insured"]])
    command = "dedupe", name, "--fields", "firm,address,note"
    assert [row["group"] for row in run(*command).rows] == ["1", "1"]
    done = run(*command, "--conflicts", "negation", "--list-conflicts", "apart.csv")
    assert [row["group"] for row in done.rows] == ["1", "2"] and "negation 1" in done.err
    assert pd.read_csv("apart.csv")[["left_row", "right_row"]].values.tolist() == [[2, 3]]


def test_a_family_is_not_one_person(model):
    rows = [
        ("Amy Clarke", "1992-10-25"),
        ("Riley Clarke", "1958-02-03"),
        ("Amy Clark", "25 Oct 1992"),
    ]
    table = [{"name": n, "born": b, "street": "11 Patten Street", "town": "Hull"} for n, b in rows]
    assert [one.group for one in model.dedupe(table, fields=list(table[0]))] == [1, 2, 1]


def test_a_neighbour_in_a_series_is_no_typo(model):
    codes = [f"P-{10_000 + number}" for number in range(12)]
    table = {"code": [*codes, "p10003"], "item": ["brass washer"] * 13, "maker": ["Tarvik"] * 13}
    found = model.dedupe(table, fields=list(table))
    assert [one.duplicate_of for one in found] == [None] * 12 + [3]


def test_a_table_without_duplicates_learns_none(model, people):
    surnames = sorted({name.split()[1] for name in people[0].name})
    trades = ["Electronics", "Logistics", "Foods", "Engineering", "Motors", "Textiles", "Media"]
    names = [f"{a} & {b} {trades[i % 7]} Ltd" for i, (a, b) in enumerate(pairwise(surnames))]
    names += [f"{a} {trades[(i + k) % 7]}" for i, a in enumerate(surnames) for k in (2, 4)]
    names.append(f"{names[0].replace('&', 'and')[:-3]} Limited")
    found = model.dedupe(names, fields=["name"])
    assert sum(one.duplicate_of is not None for one in found) < 6 and found[-1].duplicate_of == 0


def test_a_large_group_is_one_group(model, people):
    name = "Brenmoor Tarvik Logistics"
    spellings = [name[:i] + c + name[i + 1 :] for i in range(len(name)) for c in "aeiou"]
    members = model.dedupe([*spellings, *people[0].name[:50]], fields=["name:organisation"])
    groups = [member.group for member in members]
    assert groups[: len(spellings)].count(groups[20]) > 0.9 * len(spellings)
    assert groups[20] not in groups[len(spellings) :]


def test_tables_of_any_form_give_todays_tuples(model):
    left = pd.DataFrame({"Name": ["Ann Harwick", None], "zip": [60614, None]}, index=[7, 7])
    right = [{"who": "Bob Tarvik", "zip": "10001"}, {"who": "HARWICK, Ann", "zip": "60614"}]
    found = pickle.loads(pickle.dumps(model.match(left, right, fields=["name=who", "zip"])))
    assert all(isinstance(one, stsframe.Match) for one in found)
    assert found[0][:5] == (0, "Ann Harwick, 60614", 1, "HARWICK, Ann, 60614", 1)
    assert found[0].confidence > 0.9 and "zip +" in found[0].evidence
    assert found[1] == stsframe.Match(1, "")
    assert model.dedupe(left, fields=["name"]) == [stsframe.Member(1), stsframe.Member(None)]


def test_a_pair_is_explained_field_by_field(model):
    a = pd.Series({"name": "Ann Harwick", "town": "Leeds", "zip": None})
    b = {"name": "Ann Harwick", "town": "York", "zip": "10001"}
    found = model.explain(a, b, fields=list(b))
    parts = {part.what: part.value for part in found.contributions}
    assert parts["name"] > 0 > parts["town"] and "zip" not in parts
    assert sum(parts.values()) == pytest.approx(found.score)


@pytest.mark.parametrize(
    ("rows", "fields", "message"),
    [
        ([["name", "town"], ["Ann", "Leeds"]], "name,twon", "twon"),
        ([["name", "town"]], "name,town", "in.csv"),
        ([["name", "town"], ["Ann", ""], ["Bob", " "]], "name,town", "'town' is blank"),
        ([["name", "town"], ["Ann", ""]], "name,town", "'town' is blank"),
        ([["name", "town"], ["Ann", "Leeds"]], "name,Name", "named twice"),
        ([["name", "town"], ["Ann", "Leeds"]], "", "columns' names"),
    ],
)
def test_bad_input_is_named(run, sheet, rows, fields, message):
    assert message in run("dedupe", sheet(rows), "--fields", fields, code=2).err


@given(st.lists(st.tuples(st.text(max_size=8), st.text("01., -/", max_size=9)), max_size=5))
def test_every_row_comes_back(model, rows):
    table = [{"a": a, "b": b} for a, b in [("x", "1"), *rows]]
    assert len(model.dedupe(table, fields=["a", "b"])) == len(table)
    found = model.match(table, table, fields=["a", "b"], min_confidence=0)
    assert [one.left_index for one in found] == list(range(len(table)))
    assert all(0 <= one.confidence <= 1 for one in found if one.rank)
