"""The steps of `diff`: readers of five formats, the pairing of passages, and the verdict."""

import stsframe
from stsframe_documents.html import Html
from stsframe_documents.judge import Wording
from stsframe_documents.markdown import Markdown, Text
from stsframe_documents.pairing import Staged
from stsframe_documents.pdf import Pdf
from stsframe_documents.word import Word


@stsframe.hookimpl
def stsframe_document_readers() -> dict[str, type]:
    return {"html": Html, "markdown": Markdown, "pdf": Pdf, "text": Text, "word": Word}


@stsframe.hookimpl
def stsframe_pairers() -> dict[str, type]:
    return {"staged": Staged}


@stsframe.hookimpl
def stsframe_judges() -> dict[str, type]:
    return {"wording": Wording}
