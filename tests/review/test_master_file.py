"""Answers, group ids and merged records, from one month to the next."""

from pathlib import Path

import pandas as pd
import pytest

JOB = "--fields", "title,writer,year"
COLUMNS = ["key", "title", "writer", "year"]


def read(name):
    return pd.read_csv(name, dtype=str, keep_default_na=False)


def save(table, name):
    table.to_csv(name, index=False)
    return name


@pytest.mark.parametrize("named", [[], ["--id", "key"]])
def test_a_filled_sheet_holds_in_any_order_with_rows_added_and_gone(run, books, named):
    run("review", save(books[:200], "jan.csv"), *JOB, *named, "--ask", 15, "-o", "sheet.csv")
    sheet = read("sheet.csv")
    assert len(sheet) == 15 == len({*sheet.left_id}) and not sheet.same.any()
    save(
        sheet.assign(same=(sheet.left_work == sheet.right_work).map({True: "Y", False: "no"})),
        "sheet.csv",
    )
    later = books[books.key != sheet.left_key[0]].sample(frac=1, random_state=0)
    done = run("dedupe", save(later, "feb.csv"), *JOB, *named, "--answers", "sheet.csv")
    found = pd.DataFrame(done.rows)
    assert found.group.nunique() == found.work.nunique() == len(found.groupby(["group", "work"]))
    assert "since a row is not here: 1" in done.err
    assert (
        "not just an earlier result"
        in run("review", "jan.csv", *JOB, "--ask", 1, "-o", "sheet.csv", code=2).err
    )


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (
            ["B0,B1,yes", "B1,B2,yes", "B2,B0,no"],
            "row 4 of in.csv and row 2 of in.csv are different",
        ),
        (["B0,B1,yes", "B1,B0,no"], "are different, but joined by the answer"),
        (["B0,B1,perhaps"], "row 2 answers 'perhaps'"),
        (["X1,X2,yes"], "is about other rows, such as 'X1'"),
    ],
)
def test_bad_answers_are_named(run, books, lines, message):
    Path("answers.csv").write_text("\n".join(["left_id,right_id,same", *lines]))
    job = save(books[:9], "in.csv"), *JOB, "--id", "key", "--answers", "answers.csv"
    assert message in run("dedupe", *job, "-o", "out.csv", code=2).err
    assert not Path("out.csv").exists()


def test_repeated_ids_are_named(run, books):
    done = run("dedupe", save(books[:9], "in.csv"), *JOB, "--id", "work", code=2)
    assert "row 2 of in.csv and row 3 of in.csv both have the id '0'" in done.err


def test_match_takes_answers(run):
    Path("answers.csv").write_text("left_id,right_id,same\n5004,K-1,yes\n5002,S-1,no\n")
    rows = run(
        "match",
        "orders.csv",
        "catalogue.csv",
        "--id",
        "order=sku",
        "--columns",
        "item,product",
        "--answers",
        "answers.csv",
    ).rows
    assert rows[3]["right_sku"] == "K-1" and rows[1]["right_sku"] != "S-1"


@pytest.mark.parametrize("named", [[], ["--id", "key"]])
def test_group_ids_last_and_are_never_used_again(run, books, named):
    months = [books[:150], books.drop(range(100, 180)), books[:90], books]
    ids, given = {}, set()
    for month, table in enumerate(months):
        table = table[COLUMNS].sample(frac=1, random_state=month)
        earlier = ["--previous", f"out{month - 1}.csv"] * bool(month)
        done = run("dedupe", save(table, "in.csv"), *JOB, *named, *earlier, "-o", f"out{month}.csv")
        now = dict(read(f"out{month}.csv")[["key", "group"]].values)
        assert all(now[key] == group for key, group in ids.items() if key in now)
        assert not (set(now.values()) - set(ids.values())) & given
        assert "merged" not in done.err and "split" not in done.err
        ids, given = now, given | set(now.values())
    assert len(set(ids.values())) == books.edition.nunique()


def test_old_groups_change_only_for_a_new_reason_which_is_listed(run, books):
    table, job = books[COLUMNS][:30].copy(), ("in.csv", *JOB, "--id", "key")
    run("dedupe", save(table, "in.csv"), *job[1:], "-o", "jan.csv")
    old = read("jan.csv")
    old.loc[1, "group"] = "99"  # the user has split a pair of copies by hand
    save(old, "jan.csv")
    table.loc[6, ["title", "writer"]] = "Wholly Another Book", "By Someone Else"
    save(table, "in.csv")
    Path("answers.csv").write_text("left_id,right_id,same\nB2,B4,yes\n")
    done = run("dedupe", *job, "--previous", "jan.csv", "--answers", "answers.csv")
    assert [row["group"] for row in done.rows[:7]] == [
        "1",
        "99",
        "2",
        done.rows[3]["group"],
        "2",
        "5",
        "100",
    ]
    assert "groups 2 and 4 merged into 2" in done.err and "group 5 split into 5 and 100" in done.err


def test_a_previous_file_of_other_data_is_refused(run, books):
    run("dedupe", save(books[:20], "in.csv"), *JOB, "-o", "jan.csv")
    other = save(books[100:120].assign(key=books.key[:20].to_numpy()), "other.csv")
    for named in ([], ["--id", "key"]):
        assert (
            "of other data"
            in run("dedupe", other, *JOB, *named, "--previous", "jan.csv", code=2).err
        )
    assert "no column 'group'" in run("dedupe", other, *JOB, "--previous", "in.csv", code=2).err


@pytest.fixture
def shops(sheet):
    head = ["name", "street", "phone", "seen"]
    ann = "Ann Harwick", "14 Alder Road"
    sheet(
        [
            head,
            [*ann, "4960142", "2024-05-01"],
            [*ann, "", "2023-01-09"],
            ["Bo Tarvik", "2 Mill Lane", "", ""],
        ],
        "web.csv",
    )
    sheet(
        [
            ["Street", "Name", "seen", "email"],
            ["14 Alder Rd", ann[0], "3 June 2024", "ann@example.org"],
        ],
        "till.csv",
    )
    return "dedupe", "web.csv", "till.csv", "--fields", "name,street"


def test_several_files(run, shops):
    rows = run(*shops).rows
    assert [(row["source"], row["source_row"], row["group"]) for row in rows] == [
        ("web", "2", "1"),
        ("web", "3", "1"),
        ("web", "4", "2"),
        ("till", "2", "1"),
    ]
    found = [row["group"] for row in run(*shops, "--one-per-file").rows]
    assert found[0] != found[1] and found[3] in found[:2]


@pytest.mark.parametrize(
    ("prefer", "street"),
    [
        ([], "14 Alder Road"),
        (["--prefer-newest", "seen"], "14 Alder Rd"),
        (["--prefer-source", "till.csv"], "14 Alder Rd"),
    ],
)
def test_merging_loses_no_filled_field(run, shops, prefer, street):
    for _ in range(2):  # the second run replaces the first one's files
        run(*shops, "--merged", "merged.csv", "--list-disagreements", "other.csv", *prefer)
    merged = read("merged.csv")
    assert (
        list(merged) == ["group", "name", "street", "phone", "seen", "email"] and len(merged) == 2
    )
    assert merged.loc[0, ["street", "phone", "email"]].tolist() == [
        street,
        "4960142",
        "ann@example.org",
    ]
    assert read("other.csv").column.tolist() == ["street", "seen"]
