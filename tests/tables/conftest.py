import logging

import pytest

from stsframe.tables.input import open_table


@pytest.fixture
def read(tmp_path, caplog):
    """Write a file, unless its content is None, and read all of it."""
    caplog.set_level(logging.INFO, "stsframe")

    def read(content, name="pairs.csv", **options):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        with open_table(path, **options) as table:
            table.rows = list(table.rows)
            return table

    return read
