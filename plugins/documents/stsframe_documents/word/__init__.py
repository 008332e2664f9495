"""Word's .docx: WordprocessingML, as part 1 of ECMA-376 defines it."""

from collections.abc import Iterator
from dataclasses import dataclass

import stsframe


@dataclass
class Word:
    """Word files, with tracked changes accepted. Without `comments`, those are left out."""

    comments: bool = True

    def claim(self, source: stsframe.Source) -> float:
        return 0.9 if source.content.startswith(b"PK\x03\x04") else 0

    def read(self, source: stsframe.Source) -> Iterator[stsframe.Block]:
        from stsframe_documents.word.body import blocks
        from stsframe_documents.word.package import Package

        try:
            return iter(blocks(Package(source.content), self.comments))
        except RecursionError:
            raise stsframe.UserError("its elements are nested too deeply") from None
