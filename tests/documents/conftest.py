import pytest

import stsframe


@pytest.fixture(scope="session")
def model():
    return stsframe.load()


@pytest.fixture(scope="session")
def policy(data):
    return lambda name: (data / "policy-versions" / f"{name}.md").read_text("utf-8")
