"""A pytest plugin: `--skipped-in REPORT.xml` runs just the tests that an earlier run skipped."""

from xml.etree import ElementTree

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--skipped-in", required=True, help="the earlier run's --junitxml file")


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    # Going by what passed, a test that the report lacks or spells otherwise is run, and not lost.
    passed = {
        f"{case.get('classname')}.{case.get('name')}"
        for case in ElementTree.parse(config.getoption("skipped_in")).iter("testcase")
        if case.find("skipped") is None
    }
    items[:] = [item for item in items if _report_name(item) not in passed]


def _report_name(item: pytest.Item) -> str:
    path, _, name = item.nodeid.partition("::")
    return f"{path.removesuffix('.py').replace('/', '.')}.{name}"
