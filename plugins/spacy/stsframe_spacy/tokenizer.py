"""spaCy's analysis, as the core's flat arrays."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe import Strings, Tokens
from stsframe_spacy.pipeline import MODEL, VERSION, pipeline

# The parser's memory grows with its batch, so long texts go in pieces, and batches have a size.
# A piece ends with the text, or else at a sentence's end, or else at a space.
_PIECE = re.compile(r".{1,2000}\Z|.{1,2000}[.!?]\s|.{1,2000}\s|.{1,2000}", re.DOTALL)
_PIECE_WORDS = 400
_BATCH_TOKENS = 3000

_ATTRIBUTES = ("LEMMA", "TAG", "POS", "DEP", "HEAD", "ENT_IOB", "ENT_TYPE")
_BEGINS_ENTITY = 3


class _Piece(NamedTuple):
    """Part of text number `text`, ready to parse, and each token's start and end in the text."""

    text: int
    doc: Any
    spans: NDArray[np.int64]


@dataclass
class SpacyTokenizer:
    """English tokens with lemmas, tags, dependencies and entities, from `en_core_web_sm`.

    Stems are Snowball's and stop words are spaCy's. White space is never a token.

    - `entities`: also give the `entity` layer, which makes the analysis half as slow again.
    """

    entities: bool = True

    languages = ("english",)

    @property
    def layers(self) -> tuple[str, ...]:
        always = ("stem", "stop", "lemma", "tag", "pos", "head", "dep")
        return (*always, "entity") if self.entities else always

    def pins(self) -> dict[str, str]:
        return {MODEL: VERSION}

    def prepare(self) -> None:
        pipeline(self.entities)

    def tokenize(self, texts: Sequence[str]) -> Tokens:
        nlp = pipeline(self.entities)
        return self._analyse(nlp, texts, _split(nlp, texts))

    def annotate(self, words: Sequence[Sequence[str]]) -> Tokens:
        nlp = pipeline(self.entities)
        return self._analyse(nlp, [" ".join(text) for text in words], _given(nlp, words))

    def _analyse(self, nlp: Any, texts: Sequence[str], pieces: Iterable[_Piece]) -> Tokens:
        from Stemmer import Stemmer

        lengths = np.zeros(len(texts), np.int64)
        spans, rows = [np.empty((0, 2), np.int64)], [np.empty((0, len(_ATTRIBUTES)), np.uint64)]
        forms: list[str] = []
        with stsframe.progress(None, "parsing", len(texts), "text") as bar:
            for batch in _batches(pieces):
                docs = nlp.pipe([piece.doc for piece in batch], batch_size=len(batch))
                for piece, doc in zip(batch, docs, strict=True):
                    lengths[piece.text] += len(doc)
                    forms += [texts[piece.text][start:end] for start, end in piece.spans.tolist()]
                    spans.append(piece.spans)
                    rows.append(doc.to_array(_ATTRIBUTES))
                bar.update(batch[-1].text + 1 - bar.n)

        def named(codes: NDArray[Any]) -> Strings:
            distinct, ids = np.unique(codes, return_inverse=True)
            return Strings(ids.astype(np.int32), [nlp.vocab.strings[c] for c in distinct.tolist()])

        lemma, tag, pos, dep, head, iob, entity = np.concatenate(rows).T
        bounds = np.concatenate([[0], np.cumsum(lengths)])
        position = np.arange(bounds[-1]) - np.repeat(bounds[:-1], lengths)
        form, lemmas = Strings.intern(forms), named(lemma)
        lower = [word.lower() for word in form.values]
        layers: dict[str, Strings | NDArray[Any]] = {
            "form": form,
            "stem": form.renamed(Stemmer("english").stemWords(lower)),
            "stop": np.array([word in nlp.Defaults.stop_words for word in lower], bool)[form.ids],
            "lemma": lemmas.renamed(word.lower() for word in lemmas.values),
            "tag": named(tag),
            "pos": named(pos),
            "head": (position + head.astype(np.int64)).astype(np.int32),
            "dep": named(dep),
        }
        if self.entities:
            kinds = named(entity)
            layers["entity"] = Strings.intern(
                kinds.values[kind]
                and f"{'B' if code == _BEGINS_ENTITY else 'I'}-{kinds.values[kind]}"
                for kind, code in zip(kinds.ids.tolist(), iob.tolist(), strict=True)
            )
        start, end = np.ascontiguousarray(np.concatenate(spans).T, np.int32)
        return Tokens(bounds, start, end, layers)


def _split(nlp: Any, texts: Sequence[str]) -> Iterator[_Piece]:
    from spacy.tokens import Doc

    for number, text in enumerate(texts):
        for piece in _PIECE.finditer(text):
            doc = nlp.make_doc(piece[0])
            table = doc.to_array(("IDX", "LENGTH", "IS_SPACE", "NORM"))
            if table[:, 2].any():  # spaCy makes tokens of line breaks and doubled spaces
                table = table[table[:, 2] == 0]
                doc = Doc(nlp.vocab, [token.text for token in doc if not token.is_space])
                doc.from_array(["NORM"], np.ascontiguousarray(table[:, 3]))
            if len(doc):
                spans = table[:, :2].astype(np.int64).cumsum(axis=1) + piece.start()
                yield _Piece(number, doc, spans)


def _given(nlp: Any, texts: Sequence[Sequence[str]]) -> Iterator[_Piece]:
    from spacy.tokens import Doc

    for number, words in enumerate(texts):
        lengths = np.array([len(word) for word in words], np.int64)
        ends = np.cumsum(lengths + 1) - 1
        spans = np.column_stack([ends - lengths, ends])
        for first in range(0, len(words), _PIECE_WORDS):
            part = slice(first, first + _PIECE_WORDS)
            # spaCy refuses an empty token.
            yield _Piece(number, Doc(nlp.vocab, [word or "_" for word in words[part]]), spans[part])


def _batches(pieces: Iterable[_Piece]) -> Iterator[list[_Piece]]:
    batch: list[_Piece] = []
    size = 0
    for piece in pieces:
        batch.append(piece)
        size += len(piece.doc)
        if size >= _BATCH_TOKENS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
