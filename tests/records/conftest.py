import random

import pandas as pd
import pytest

import stsframe

SYLLABLES = [a + b for a in "bdfgklmnprstvz" for b in ("a", "e", "i", "o", "ul", "an", "er")]


@pytest.fixture(scope="session")
def model():
    return stsframe.load()


@pytest.fixture(scope="session")
def people():
    """Two tables of the same 240 people, row for row. The second has typos and blanks."""
    rng = random.Random(1)

    def word():
        return "".join(rng.choices(SYLLABLES, k=3)).title()

    def spoilt(value):
        at = rng.randrange(len(value))
        return rng.choices([value, value[:at] + value[at + 1 :], ""], [7, 2, 1])[0]

    given, surnames, towns = ([word() for _ in range(size)] for size in (30, 60, 8))
    clean = pd.DataFrame(
        {
            "name": f"{rng.choice(given)} {rng.choice(surnames)}",
            "street": f"{rng.randint(1, 99)} {word()} Road",
            "town": rng.choice(towns),
            "phone": str(rng.randrange(10**7, 10**8)),
        }
        for _ in range(240)
    )
    return clean, clean.map(spoilt)
