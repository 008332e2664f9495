"""The extractor that compares two records field by field."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe import Column, Pairs, State, UserError
from stsframe_records import closeness, forms, overlap
from stsframe_records.analysis import Rarity, Records, folded_columns
from stsframe_records.kinds.codes import run_in_series

# Each measure's direction. The first three and `close` run from -1 to 1.
MEASURES = {
    "spelling": 1,
    "words": 1,
    "contained": 1,
    "rare": 1,
    "replaced": -1,
    "added": -1,
    "numbers": -1,
    "close": 1,
    "given": 0,
}
# `dates` is 1 if any field holds two wholly different dates.
OF_THE_WHOLE = dict(list(MEASURES.items())[:-2]) | {"dates": -1}
_SPELLING, _OF_WORDS, _CLOSE, _GIVEN, _DATES = 0, slice(1, 7), 7, 8, 7
_CHUNK = 16_384  # pairs


@dataclass
class Fields:
    """Compares records field by field, and as wholes, by how rare their words are.

    `fields` names the fields. What each holds (text, name, code, number or date) is told from the
    training records, unless `kinds` gives it. All of a field's columns are 0 if it is blank on
    either side.
    """

    fields: list[str] = dataclasses.field(default_factory=lambda: ["text"])
    kinds: dict[str, str] = dataclasses.field(default_factory=dict)

    threadsafe = True

    def __post_init__(self) -> None:
        if not self.fields or len(set(self.fields)) < len(self.fields):
            raise UserError("fields must name one field or more, each once")
        for name, kind in self.kinds.items():
            if name not in self.fields or kind not in forms.KINDS:
                raise UserError(f"kinds: give one of the fields one of {', '.join(forms.KINDS)}")

    def columns(self) -> list[Column]:
        return [
            Column(f"record_{m}", "the whole record", way) for m, way in OF_THE_WHOLE.items()
        ] + [
            Column(f"field{number}_{measure}", name, direction)
            for number, name in enumerate(self.fields, 1)
            for measure, direction in MEASURES.items()
        ]

    def fit(self, pairs: Pairs, scores: NDArray[Any] | None) -> "Fields":
        columns = folded_columns(self.fields, pairs.texts)
        distinct = [list(set(column.values) - {""}) for column in columns]
        self.forms_: list[Any] = [
            [self.kinds.get(name) or forms.kind_of(values), forms.day_comes_first(values)]
            for name, values in zip(self.fields, distinct, strict=True)
        ]
        self.series_ = [
            kind == "code" and run_in_series(list({forms.plain(v, kind, False) for v in values}))
            for (kind, _), values in zip(self.forms_, distinct, strict=True)
        ]
        records, total = self._records(pairs, columns), len(pairs.texts)
        self.words_ = Rarity.of(records.word_hashes[records.counts(None).indices], total)
        self.grams_ = Rarity.of(records.grams(None).indices, total)
        return self

    def field_kinds(self) -> dict[str, str]:
        return {name: kind for name, (kind, _) in zip(self.fields, self.forms_, strict=True)}

    def plain_texts(self, pairs: Pairs) -> list[str]:
        columns = [[values[i] for i in ids.tolist()] for ids, values in self._records(pairs).values]
        return [" ".join(filter(None, row)) for row in zip(*columns, strict=True)]

    def extract(self, pairs: Pairs) -> NDArray[np.float64]:
        records = self._records(pairs)
        matrix = np.zeros((len(pairs), len(OF_THE_WHOLE) + len(self.fields) * len(MEASURES)))
        whole = matrix[:, : len(OF_THE_WHOLE)]
        parts = np.split(matrix[:, len(OF_THE_WHOLE) :], len(self.fields), axis=1)
        chunks = [slice(start, start + _CHUNK) for start in range(0, len(pairs), _CHUNK)]
        # `other` is where a field holds two different codes of a series.
        blank, other = np.zeros((2, len(pairs), len(parts)), bool)
        for f, ((ids, values), (kind, _)) in enumerate(
            zip(records.values, self.forms_, strict=True)
        ):
            a, b = ids[pairs.a], ids[pairs.b]
            # A price or a size of 0 usually stands for one that is not known.
            known = np.array([v != "" and (kind, v) != ("number", "0") for v in values], bool)
            given = known[a] & known[b]
            close = closeness.OF_KIND[kind](values, a[given], b[given])
            if self.series_[f]:
                other[given, f] = close < closeness.ONE_TYPO
                close[other[given, f]] = 0
            if kind == "date":
                matrix[given, _DATES] = np.maximum(matrix[given, _DATES], close < closeness.FAR)
            parts[f][given, _CLOSE] = 2 * close - 1
            parts[f][:, _GIVEN], blank[:, f] = 1, ~given
        overlaps = overlap.Overlaps(records, self.words_.weights[records.word_hashes])
        for rows in chunks:
            sums = overlaps(pairs.a[rows], pairs.b[rows])[..., : overlap.LEFT]
            for f, (kind, _) in enumerate(self.forms_):
                if kind not in ("text", "name"):
                    close = (parts[f][rows, _CLOSE, None] + 1) / 2 * ~blank[rows, f, None]
                    _as_one_word(sums[:, :, f], close ** (4 if kind == "number" else 1))
                    _as_other_numbers(sums[:, :, f], other[rows, f])
                parts[f][rows, _OF_WORDS] = _of_words(sums[:, :, f])
            together = sums.sum(axis=2)
            together[..., overlap.RAREST_LEFT] = sums[..., overlap.RAREST_LEFT].max(axis=2)
            whole[rows, _OF_WORDS] = _of_words(together)
        for field, part in zip([None, *range(len(parts))], [whole, *parts], strict=True):
            vectors = self.grams_.vectors(records.grams(field))
            for rows in chunks:
                product = vectors[pairs.a[rows]].multiply(vectors[pairs.b[rows]])
                part[rows, _SPELLING] = 2 * (product @ np.ones(product.shape[1], np.float32)) - 1
        for f, part in enumerate(parts):
            part[other[:, f], _SPELLING] = -1
            part[blank[:, f]] = 0
        return matrix

    def _records(self, pairs: Pairs, columns: Sequence[Any] = ()) -> Records:
        def analysed() -> Records:
            return Records(columns or folded_columns(self.fields, pairs.texts), self.forms_)

        return pairs.memo((Records, repr((self.fields, self.forms_))), analysed)

    def get_state(self) -> State:
        rarities = {"words": self.words_, "grams": self.grams_}
        return {"forms": self.forms_, "series": self.series_} | {
            k: dataclasses.asdict(v) for k, v in rarities.items()
        }

    def set_state(self, state: State) -> None:
        self.forms_ = [list(form) for form in state["forms"]]
        self.series_ = list(state["series"])
        self.words_, self.grams_ = Rarity(**state["words"]), Rarity(**state["grams"])


def _as_one_word(sums: NDArray[Any], close: NDArray[Any]) -> None:
    """A code, a number or a date matches at least as well as it is close, and holds no numbers."""
    size, shared, left = (sums[..., k] for k in (overlap.SIZE, overlap.SHARED, overlap.RAREST_LEFT))
    np.maximum(shared, size * close, out=shared)
    np.minimum(left, size - shared, out=left)
    sums[..., overlap.NUMBERS :] = 0


def _as_other_numbers(sums: NDArray[Any], rows: NDArray[Any]) -> None:
    """In these `rows`, the codes share nothing, however alike they are spelt."""
    sums[rows, :, overlap.SHARED] = 0
    sums[rows, :, overlap.RAREST_LEFT] = sums[rows, :, overlap.SIZE]
    sums[rows, :, overlap.NUMBERS :] = 1


def _of_words(sums: NDArray[Any]) -> NDArray[np.float64]:
    """The measures from `words` to `numbers`, given both sides' sums for one field."""
    size, shared, rarest, numbers, numbers_left = np.moveaxis(sums, 2, 0)
    covered = shared / np.maximum(size, 1e-9)
    measures = [
        2 * np.sqrt(covered.prod(axis=1)) - 1,
        2 * covered.max(axis=1) - 1,
        np.tanh(shared.min(axis=1) / 2),
        rarest.min(axis=1),
        rarest.max(axis=1),
        (numbers_left / np.maximum(numbers, 1)).min(axis=1) ** 0.5,
    ]
    return np.column_stack(measures)
