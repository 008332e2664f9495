"""Finding the passages that share rare words, with no model."""

import itertools
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from stsframe.text.tokens import Strings

_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
TOKEN = re.compile(
    rf"(?:(?<![\w)])[-−.](?=\d))?\d+(?:[.,:/]\d+)*|[{_UNSPACED}]"
    rf"|[^\W\d_{_UNSPACED}]+(?:['’][^\W\d_]+)*|\S"
)
"""A number, a word or a single sign."""

PUNCTUATION = frozenset(".,;:!?…'\"‘’“”„«»()[]{}-‐‑–—_*|/。，、；：！？")

_COMMON = 200  # passages; a term in more is no guide, and would make the search quadratic


def words(text: str) -> list[str]:
    """In lower case, without punctuation. A sign such as `$` or `<` is a word."""
    found = TOKEN.findall(text.casefold().replace("’", "'"))
    return [word for word in found if word not in PUNCTUATION]


def weighted(passages: Sequence[Sequence[str]]) -> Any:
    """A sparse unit row for each passage: its words and pairs of words, by how rare they are."""
    # Five letters serve as a stem in any language.
    stems = Strings.intern(w[:5] if w.isalpha() else w for w in itertools.chain(*passages))
    ids, count = stems.ids.astype(np.int64), len(stems.values)
    rows = np.repeat(np.arange(len(passages)), [len(passage) for passage in passages])
    joined = rows[1:] == rows[:-1]
    pairs, pair_ids = np.unique((ids[:-1] * count + ids[1:])[joined], return_inverse=True)
    places = np.append(rows, rows[1:][joined]), np.append(ids, count + pair_ids)
    shape = len(passages), count + len(pairs) + 1
    matrix = sparse.csr_matrix((np.ones(len(places[0]), np.float32), places), shape)
    rarity = np.log1p(len(passages) / np.maximum(matrix.getnnz(axis=0), 1))
    rarity[count:] /= 2
    matrix.data = rarity[matrix.indices].astype(np.float32)
    lengths = np.sqrt(np.asarray(matrix.power(2).sum(axis=1)).ravel())
    matrix.data /= np.repeat(lengths, np.diff(matrix.indptr))
    return matrix


def nearest(queries: Any, rows: Any, count: int) -> list[tuple[int, int]]:
    """Pairs of a query and a row of `weighted`: for each query, up to `count` of the most alike."""
    postings = rows.T.tocsr()
    sizes = np.diff(postings.indptr)
    postings.data[np.repeat(sizes > _COMMON, sizes)] = 0
    postings.eliminate_zeros()
    pairs = []
    for start in range(0, queries.shape[0], 1000):
        found = queries[start : start + 1000] @ postings
        for query, (first, last) in enumerate(itertools.pairwise(found.indptr.tolist()), start):
            best = np.argsort(-found.data[first:last])
            pairs += [(query, row) for row in found.indices[first + best[:count]].tolist()]
    return pairs


def cosines(left: Any, right: Any, i: NDArray[Any], j: NDArray[Any]) -> NDArray[np.float64]:
    """Of `left[i[k]]` and `right[j[k]]`, for each k."""
    parts = [
        np.asarray(left[i[k : k + 20_000]].multiply(right[j[k : k + 20_000]]).sum(axis=1)).ravel()
        for k in range(0, len(i), 20_000)
    ]
    return np.concatenate([np.empty(0), *parts])
