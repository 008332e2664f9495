import random

import pandas as pd
import pytest

import stsframe

SYLLABLES = [a + b for a in "bdfgklmnprstvz" for b in ("a", "e", "i", "o", "ul", "an", "er")]


@pytest.fixture(scope="session")
def model():
    return stsframe.load()


@pytest.fixture(scope="session")
def books():
    """Made-up books. A third have a retyped copy, and a third an edition of another year."""
    rng, rows = random.Random(2), []

    def words(count):
        return " ".join("".join(rng.choices(SYLLABLES, k=3)).title() for _ in range(count))

    for work in range(150):
        book = {"title": words(4), "writer": words(2), "year": str(rng.randint(1950, 2000))}
        rows.append(book | {"work": work, "edition": work})
        if work % 3 == 0:
            rows.append(rows[-1] | {"title": book["title"].upper()[:-1]})
        if work % 3 == 1:
            rows.append(rows[-1] | {"year": str(int(book["year"]) + 20), "edition": -work})
    return pd.DataFrame(rows).assign(key=lambda table: [f"B{k}" for k in table.index])
