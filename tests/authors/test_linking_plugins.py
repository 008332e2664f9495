"""A plugin changes match and dedupe at once, with no labels."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

import stsframe
from stsframe.testing import ConformanceError, check_component

TUTORIAL = Path(__file__).parents[2] / "docs" / "plugin-tutorial.md"


@pytest.fixture
def grid():
    module = {"__name__": __name__}
    exec(re.findall(r"```python\n(.*?)```", TUTORIAL.read_text("utf-8"), re.DOTALL)[-1], module)
    return module["Grid"]


@pytest.fixture
def places():
    """120 pubs of three names, and the same ones surveyed again, a few metres out."""
    rng = np.random.default_rng(0)
    points, names = rng.integers(400_000, 420_000, (120, 2)), ["Swan", "Red Lion", "Crown"] * 40
    return [
        {"name": names, "grid": [f"{x} {y}" for x, y in own]}
        for own in (points, points + rng.integers(-20, 21, points.shape))
    ]


def right(found):
    return sum(one.left_index == one.right_index for one in found)


def test_the_tutorials_kind_links_places_by_their_distance(plugin, grid, places):
    model = stsframe.load()
    before = right(model.match(*places, fields=["name", "grid:text"]))
    plugin(field_kinds={"grid": grid})
    check_component(grid())
    assert right(model.match(*places, fields=["name", "grid"])) >= 110 > 2 * before


def test_a_feature_counts_by_its_direction(plugin, places):
    @dataclass
    class Metres:
        way: int = -1

        def columns(self):
            return [stsframe.Column("metres", direction=self.way)]

        def extract(self, pairs):
            points = np.array(
                [stsframe.record_values(["name", "grid"], t)[1].split() for t in pairs.texts], float
            )
            return np.linalg.norm(points[pairs.a] - points[pairs.b], axis=1)[:, None]

    plugin(feature_extractors={"metres": Metres})
    job = {"fields": ["name", "grid:code"], "overrides": ["+features=metres"]}
    found = stsframe.load().match(*places, **job)
    assert right(found) >= 110 and "metres.metres +" in found[0].evidence
    job["overrides"].append("features.metres.way=0")
    with pytest.raises(stsframe.UserError, match="needs labels"):
        stsframe.load().match(*places, **job)


def test_a_distance_without_its_direction_does_not_conform():
    @dataclass
    class Lengths:
        def recognise(self, name, values):
            return 0

        def compare(self, field, a, b):
            return [abs(len(x) - len(y)) for x, y in zip(field.take(a), field.take(b), strict=True)]

    with pytest.raises(ConformanceError, match="direction"):
        check_component(Lengths())


def test_broken_steps_are_named(plugin):
    @dataclass
    class Astray:
        def candidates(self, queries, records, count):
            return [0], [len(records)]

        def cluster(self, records, a, b, odds, ask):
            return np.arange(len(records)) + 1

    plugin(retrievers={"astray": Astray}, clusterers={"astray": Astray})
    for step, fault in [("retriever", "outside"), ("clusterer", "one of its members")]:
        with pytest.raises(stsframe.PluginError, match=fault):
            stsframe.load().dedupe(["a cat", "a dog"], overrides=[f"{step}=astray"])
