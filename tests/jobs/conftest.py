import pytest

import stsframe


@pytest.fixture(scope="session")
def model():
    return stsframe.load()


@pytest.fixture(scope="session")
def demo():
    return stsframe.dataset("demo/train")


@pytest.fixture(scope="session")
def paper(data, demo, tmp_path_factory):
    """The folder of UNAL-NLP's run2: another scale, labels, and no vectors or aligner."""
    folder = tmp_path_factory.mktemp("paper") / "model"
    unfitted = stsframe.Model.from_run("sick/run2")
    unfitted.fit(demo.texts_a, demo.texts_b, demo.scores, demo.labels, scale=(1, 5)).save(folder)
    return folder
