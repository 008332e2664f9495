"""An index: texts with ids, searched many times, changed, saved and loaded."""

import os
import threading
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from stsframe.link import index_storage, ranking
from stsframe.link.collection import Collection, check_size
from stsframe.link.index_storage import Contents, Id
from stsframe.link.similarity import Similarity
from stsframe.link.steps import Steps
from stsframe.runtime.errors import UserError
from stsframe.runtime.progress import progress
from stsframe.scoring.scorer import Scorer
from stsframe.text import columns
from stsframe.text.collection import Records
from stsframe.text.columns import tidy


class Hit(NamedTuple):
    """A text that a search found.

    `score` is the model's for the pair, `confidence` the chance that this is the right match, and
    `conflict` the kinds of conflict with the query, space-separated. `label` is the text's, if any.
    """

    id: int | str
    text: str
    score: float
    confidence: float
    conflict: str
    label: int | str | None = None


class Index:
    """Texts to search among. Get one from `Model.index` or `stsframe.load_index`.

    Any number of threads may search it at once, also while another adds or removes texts.
    `len(index)` counts its texts, and `id in index` asks for one.
    """

    def __init__(self, contents: Contents) -> None:
        self._contents, self._lock = contents, threading.Lock()
        self._ids: dict[str, list[Id]] = {}
        for key, text in contents.texts.items():
            self._ids.setdefault(tidy(text), []).append(key)

    def __len__(self) -> int:
        return len(self._contents.texts)

    def __contains__(self, key: object) -> bool:
        return key in self._contents.texts

    def __reduce__(self) -> tuple[Any, ...]:
        return Index, (self._contents,)

    def search(self, query: Any, top: int = 1, *, threshold: float | None = None) -> Any:
        """The `top` hits for a text, the best first; for a list of texts, a list of such lists.

        With `threshold`, only texts that score at least that are hits.
        """
        similarity, queries = self._contents.similarity, columns.tidy_column(query)
        least = -np.inf if threshold is None else similarity.checked(threshold)
        distinct, size = list(filter(None, dict.fromkeys(queries))), ranking.batch_size(top)
        batches = [distinct[start : start + size] for start in range(0, len(distinct), size)]
        hits: dict[str, list[Hit]] = {"": []}
        for batch in progress(batches, "searching", unit="batch") if len(batches) > 1 else batches:
            segments, known = self._contents.collection.segments, [t in self._ids for t in batch]
            asked = Records(batch, None, similarity.vectors(batch))
            listed = ranking.candidates(
                similarity, self._contents.retriever, segments, asked, top, known
            )
            labels = self._contents.labels
            shared = {
                text: labels[key]
                for text in (set(listed.texts) if labels else ())
                for key in self._ids.get(text, ())[:1]
                if key in labels
            }
            best = ranking.best(similarity, listed, len(batch), top, least, shared)
            for text, found in zip(batch, best, strict=True):
                hits[text] = [
                    Hit(key, written, *one[1:], labels.get(key))
                    for one in found
                    for key in self._ids.get(one.text, ())[:top]
                    if (written := self._contents.texts.get(key))
                ][:top]
        return hits[queries[0]] if isinstance(query, str) else [[*hits[text]] for text in queries]

    def add(self, texts: Any, ids: Any = None, labels: Any = None) -> None:
        """Add texts, as `Model.index` takes them. Ids are by default the next positions."""
        with self._lock:
            contents = self._contents
            new = _entries(texts, ids, contents.next_id, contents.texts)
            labelled = _labelled(new, labels)
            distinct = filter(None, dict.fromkeys(map(tidy, new.values())))
            contents.collection.add([text for text in distinct if text not in self._ids])
            contents.labels.update(labelled)
            contents.texts.update(new)
            contents.next_id = _next_id(new, contents.next_id)
            for key, text in new.items():
                self._ids.setdefault(tidy(text), []).append(key)

    def remove(self, ids: Any) -> None:
        """Remove the texts with these ids. If one is unknown, none is removed."""
        with self._lock:
            contents, keys = self._contents, dict.fromkeys(_checked_ids(ids))
            for key in keys:
                if key not in contents.texts:
                    raise UserError(f"the index has no id {key!r}")
            texts = {tidy(contents.texts[key]) for key in keys}
            left = {text: [key for key in self._ids[text] if key not in keys] for text in texts}
            contents.collection.remove([text for text, own in left.items() if text and not own])
            for text, own in left.items():
                self._ids[text] = own
                if not own:
                    del self._ids[text]
            for key in keys:
                del contents.texts[key]
                contents.cells.pop(key, None)
                contents.labels.pop(key, None)

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write the index and its model as a folder of data, replacing an index that is there."""
        with self._lock:
            index_storage.write(Path(folder), self._contents)


def contents_of(scorer: Scorer, texts: Any, ids: Any = None, labels: Any = None) -> Contents:
    entries = _entries(texts, ids, 0, {})
    labelled = _labelled(entries, labels)
    distinct = list(filter(None, dict.fromkeys(map(tidy, entries.values()))))
    similarity = Similarity(scorer, distinct)
    retriever, collection = Steps.of(scorer, False).retriever, Collection.of(similarity, distinct)
    return Contents(similarity, retriever, collection, entries, _next_id(entries, 0), labelled)


def _entries(texts: Any, ids: Any, start: int, taken: Mapping[Id, str]) -> dict[Id, str]:
    if ids is None and isinstance(texts, Mapping):
        ids = texts.keys()
    values = columns.texts(texts)[0]
    check_size(len(taken) + len(values))
    keys = range(start, start + len(values)) if ids is None else _checked_ids(ids)
    if len(keys) != len(values):
        raise UserError(f"there are {len(values)} texts but {len(keys)} ids")
    entries: dict[Id, str] = {}
    for key, text in zip(keys, values, strict=True):
        if key in entries or key in taken:
            fault = "occurs twice" if key in entries else "is in the index already; remove it first"
            raise UserError(f"the id {key!r} {fault}")
        entries[key] = text
    return entries


def _labelled(entries: Mapping[Id, str], labels: Any) -> dict[Id, Id]:
    """Each label by its text's id. A whole number stays one, and a blank label is none."""
    if labels is None:
        return {}
    if isinstance(labels, Mapping):
        if strange := [key for key in labels if key not in entries]:
            raise UserError(f"there is a label for the id {strange[0]!r}, but no text")
        labels = [labels.get(key) for key in entries]
    given = [labels] * len(entries) if isinstance(labels, str | int) else list(labels)
    if len(given) != len(entries):
        raise UserError(f"there are {len(entries)} texts but {len(given)} labels")
    rows = zip(entries, given, columns.texts(given)[0], strict=True)
    return {
        key: int(label) if isinstance(label, int | np.integer) else text.strip()
        for key, label, text in rows
        if text.strip()
    }


def _checked_ids(ids: Any) -> list[Id]:
    given = [ids] if isinstance(ids, str) or not isinstance(ids, Iterable) else ids
    keys = [key.item() if isinstance(key, np.generic) else key for key in given]
    for key in keys:
        if type(key) not in (int, str):
            raise UserError(f"an id must be a whole number or a string, not {key!r}")
    return keys


def _next_id(entries: Mapping[Id, str], start: int) -> int:
    return max([start + len(entries), *(key + 1 for key in entries if isinstance(key, int))])
