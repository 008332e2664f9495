"""PDF, whose paragraphs, lists and tables must be told from where the words stand."""

from collections.abc import Iterator
from dataclasses import dataclass

import stsframe


@dataclass
class Pdf:
    """PDF files that hold text. Running headers and footers are read once, without page numbers."""

    def claim(self, source: stsframe.Source) -> float:
        start = source.content[:1024]
        found = start.startswith(b"%PDF") or (source.suffix == ".pdf" and b"%PDF" in start)
        return float(found)

    def read(self, source: stsframe.Source) -> Iterator[stsframe.Block]:
        from stsframe_documents.pdf.layout import blocks
        from stsframe_documents.pdf.pages import pages

        return blocks(pages(source.content))
