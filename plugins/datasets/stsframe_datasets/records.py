"""The records of a published file, whatever its format."""

import csv
import io
import json
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from stsframe import UserError


def records(
    path: Path,
    separator: str | None = None,
    header: Sequence[str] | None = None,
    members: Sequence[str] = (),
    encoding: str = "utf-8-sig",
    quoted: bool = False,
) -> list[dict[str, Any]]:
    """JSON or JSON Lines, or with `separator` a table. `members` are files in an archive.

    Only commas and semicolons come with quoting, unless the table is `quoted`.
    """
    if path.suffix == ".parquet":
        import pyarrow.parquet

        return list(pyarrow.parquet.read_table(path).to_pylist())
    found: list[dict[str, Any]] = []
    try:
        files: list[Any] = [zipfile.Path(path, member) for member in members]
        for file in files or [path]:
            text = file.read_bytes().decode(encoding)
            if separator:
                quoting: Any = csv.QUOTE_MINIMAL if quoted or separator in ",;" else csv.QUOTE_NONE
                lines = io.StringIO(text, newline="")
                found += csv.DictReader(
                    lines, header, delimiter=separator, quoting=quoting, skipinitialspace=True
                )
            elif text.startswith("["):
                found += json.loads(text)
            else:
                found += [json.loads(line) for line in text.split("\n") if line.strip()]
    except (ValueError, csv.Error, zipfile.BadZipFile) as error:
        raise UserError(f"{path} is not the published file: {error}") from None
    return found


def text(value: Any) -> str:
    """A list is paragraphs, each of which may be a record with a `text`."""
    if isinstance(value, list):
        return "\n\n".join(one["text"] if isinstance(one, dict) else one for one in value).strip()
    return "" if value is None else str(value).strip()
