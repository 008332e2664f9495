"""Claims as one self-contained page, each sentence beside its evidence."""

from collections.abc import Sequence
from pathlib import Path

import jinja2

from stsframe.documents.support import Support


def page(found: Sequence[tuple[int, Support]], least: float) -> str:
    """`found` has each claim's row. A sentence under `least` is marked as failing."""
    source = Path(__file__).with_suffix(".html").read_text("utf-8")
    template = jinja2.Template(source, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    failing = [(row, one) for row, one in found if not one.support >= least]
    passing = [(row, one) for row, one in found if one.support >= least]
    return str(template.render(failing=failing, passing=passing, least=least))
