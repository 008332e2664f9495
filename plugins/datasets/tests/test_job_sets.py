import json

import pytest

import stsframe
from stsframe_datasets.pairs import labelled_pairs
from stsframe_datasets.tables import entity_tables

SETS = {name: entry for name, entry in stsframe.datasets().items() if "part" in entry}


def test_pairs_come_from_the_records_that_meet_their_conditions(tmp_path):
    rows = [
        {"x": "a cat", "y": "a feline", "z": "a dog", "ok": True},
        {"x": "a cat", "y": "a feline", "z": "a cow", "ok": False},
    ]
    (path := tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    pairs = [
        {"a": "x", "b": "y", "gold": 1},
        {"a": "x", "b": "z", "gold": 0, "where": {"ok": True}},
    ]
    data = labelled_pairs(path, pairs=pairs)
    assert (data.texts_b, data.scores, data.groups) == (["a feline", "a dog"], [1, 0], ["1", "1"])


def test_a_gold_file_joins_rows_and_may_name_no_others(tmp_path):
    (table := tmp_path / "table.csv").write_text("id,name\n1,Ann\n2,Bo\n3,Anne\n4,Annie\n")
    (gold := tmp_path / "gold.csv").write_text("1,3\n3,4\n")
    found = entity_tables(table, gold, fields=["name"], entity="id", gold=True)
    assert found.left_entities == ["1", "2", "1", "1"]
    assert len(found.thinned(0)) == 2
    gold.write_text("1,9\n")
    with pytest.raises(stsframe.UserError, match="names the row '9'"):
        entity_tables(table, gold, fields=["name"], entity="id", gold=True)


def test_no_test_set_may_train_a_shipped_model():
    assert not [
        name for name, own in SETS.items() if own["part"] == "test" and own.get("permitted")
    ]


@pytest.mark.parametrize("name", [name for name, own in SETS.items() if not own.get("large")])
@pytest.mark.usefixtures("data")
def test_each_set_has_both_answers(name):
    data = stsframe.dataset(name)
    if isinstance(data, stsframe.Entities):
        assert data.repeated() and not data.thinned(0).repeated()
        assert all(any(row[field] for row in data.left) for field in data.fields)
    elif SETS[name]["part"] != "train":
        assert set(data.scores) == {0, 1}
    else:
        assert set(data.scores) <= {0, 1}
