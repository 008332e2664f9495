"""Models that earlier releases saved still open, whole, and predict as they did.

Each folder of saved/ is a model, with what it predicted then. None is ever regenerated.
"""

import json
from pathlib import Path

import pytest

import stsframe
from stsframe.components.model_config import restore
from stsframe.scoring.pipeline import Pipeline
from stsframe.scoring.storage import FORMAT

FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("saved/*/model.json"))


def test_every_format_has_a_saved_model():
    formats = {json.loads((folder / "model.json").read_bytes())["format"] for folder in FOLDERS}
    assert formats == set(range(1, FORMAT + 1))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_saved_model_predicts_as_it_did(folder, request):
    if "spacy" in json.loads((folder / "model.json").read_bytes())["plugins"]:
        request.getfixturevalue("data")
    expected = json.loads((folder / "predicted.json").read_bytes())
    found = stsframe.load(folder).predict(expected["texts_a"], expected["texts_b"])
    assert found.scores == pytest.approx(expected["scores"], abs=1e-4)
    assert (found.labels, found.conflicts) == (expected["labels"], expected["conflicts"])


@pytest.mark.parametrize("switches", [None, False, True], ids=["0.1", "0.2 off", "0.2 on"])
def test_stored_switches_become_todays_settings(switches):
    typed, kinds = ({} if switches is None else {key: switches} for key in ("typed", "all_kinds"))
    features = {
        "words": {"name": "word_matching", **typed},
        "conflicts": {"name": "conflicts", "aligner": {"name": "greedy", **typed}, **kinds},
    }
    config = restore({"language": "english", "seed": 1, "features": features})
    names = {column.name for column in Pipeline(config).columns}
    new, old = {"words.numbers", "words.respelt", "conflicts.unit"}, {"words.numbers_low"}
    assert names & (new | old) == (new if switches else old)
    assert restore(config) == config
