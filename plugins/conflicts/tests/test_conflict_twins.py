"""Each rule against a plain statement of it, on texts made for that rule."""

from hypothesis import given
from hypothesis import strategies as st

import stsframe

CONFLICTS = stsframe.build("features", "conflicts")


def check(batch, write, twin):
    """In a batch, since the rules pick their places from all its pairs at once."""
    pairs = stsframe.Pairs(*([write(pair[side]) for pair in batch] for side in (0, 1)))
    found = [set() for _ in batch]
    for finding in CONFLICTS.findings(pairs):
        found[finding.pair].add(finding.kind)
    assert found == [twin(*pair) for pair in batch]


def batches(one):
    return st.lists(st.tuples(one, one), min_size=1, max_size=5)


@given(batches(st.tuples(st.booleans(), st.sampled_from(["rise", "climb", "fall", "drop"]))))
def test_negations_and_antonyms(batch):
    def twin(a, b):
        denied, opposed = a[0] != b[0], (a[1] in "rise climb") != (b[1] in "rise climb")
        return set() if denied == opposed else {"negation" if denied else "antonym"}

    check(batch, lambda x: f"The rents will {'not ' * x[0]}{x[1]} in the harbour district", twin)


UNITS = {"g": ("mass", 1), "kg": ("mass", 1000), "ml": ("volume", 1), "litres": ("volume", 1000)}


@given(batches(st.tuples(st.sampled_from([2, 5, 2000, 5000]), st.sampled_from(list(UNITS)))))
def test_numbers_and_units(batch):
    def twin(a, b):
        (what, size), (other, other_size) = UNITS[a[1]], UNITS[b[1]]
        if what == other and a[0] * size == b[0] * other_size:
            return set()
        return {"unit" if a[0] == b[0] and what != other else "number"}

    check(batch, lambda x: f"The cook stirred {x[0]} {x[1]} of syrup into the pot", twin)


@given(batches(st.permutations(["Anna", "Oslo", "Marek", "Lisbon"]).map(lambda names: names[:2])))
def test_names_and_roles(batch):
    def twin(a, b):
        return {"name"} if set(a) != set(b) else {"role"} if a != b else set()

    check(batch, lambda x: f"Last winter, {x[0]} defeated {x[1]} in the final round", twin)


MODALS = {"must": 0, "shall": 0, "has to": 0, "may": 1, "can": 1, "should": 2}
PARTIES = {"landlord": 0, "lessor": 0, "tenant": 1, "lessee": 1}


@given(batches(st.tuples(st.sampled_from(list(PARTIES)), st.sampled_from(list(MODALS)))))
def test_terms(batch):
    def twin(a, b):
        differ = {
            "party": PARTIES[a[0]] != PARTIES[b[0]],
            "obligation": MODALS[a[1]] != MODALS[b[1]],
        }
        return {kind for kind in differ if differ[kind]}

    check(batch, lambda x: f"The {x[0]} {x[1]} paint the garden fence each spring", twin)


@given(batches(st.sampled_from(["", " Pro", " Mini"])) | batches(st.sampled_from(["", " charger"])))
def test_added_words(batch):
    check(batch, lambda x: f"Zorva Tab 5{x}", lambda a, b: {"variant"} if a != b else set())
