"""A data set in memory: labelled pairs, or whole tables whose entities are known."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from stsframe.runtime.errors import UserError


@dataclass(frozen=True)
class Dataset:
    """Pairs of texts and their gold: any of scores, labels and word links, one entry a pair.

    Where there are links, each text is its tokens joined by single spaces. Pairs of one of the
    `groups`, such as a query or a document, share a fold and are resampled together.
    """

    ids: Sequence[str]
    texts_a: Sequence[str]
    texts_b: Sequence[str]
    scores: Sequence[float] | None = None
    labels: Sequence[str] | None = None
    links: Sequence[frozenset[tuple[int, int]]] | None = None
    groups: Sequence[str] | None = None

    def __len__(self) -> int:
        return len(self.ids)

    def take(self, rows: Sequence[int]) -> "Dataset":
        columns = vars(self).items()
        return Dataset(**{k: [v[row] for row in rows] for k, v in columns if v is not None})

    @staticmethod
    def joined(parts: Sequence[tuple[str, "Dataset"]]) -> "Dataset":
        """Named data sets as one, with the gold that all of them have."""
        columns: dict[str, Any] = {}
        for key in (field.name for field in fields(Dataset)):
            if all(getattr(data, key) is not None for _, data in parts):
                named = key in ("ids", "groups") and len(parts) > 1
                own = ((name, value) for name, data in parts for value in getattr(data, key))
                columns[key] = [f"{name}:{value}" if named else value for name, value in own]
        return Dataset(**columns)

    def sample(self, size: int) -> "Dataset":
        """About `size` pairs, as whole groups. A larger sample holds a smaller one."""
        if size >= len(self):
            return self
        groups = self.groups or self.ids
        kept = _some(groups, size)
        return self.take([row for row, group in enumerate(groups) if group in kept])


@dataclass(frozen=True)
class Entities:
    """A table to deduplicate or, with `right`, to look up in another, and each row's entity.

    A row maps each of the `fields` to its text. Rows with one entity are the same thing.
    """

    fields: Sequence[str]
    left: Sequence[Mapping[str, str]]
    left_entities: Sequence[str]
    right: Sequence[Mapping[str, str]] | None = None
    right_entities: Sequence[str] = ()

    def __len__(self) -> int:
        return len(self.left)

    def linked(self, pairs: Iterable[Sequence[str]]) -> "Entities":
        """Take the entities for the rows' ids, and join those of each pair, left one first."""
        from scipy.cluster.hierarchy import DisjointSet

        sides = [
            [(side, key) for key in keys]
            for side, keys in enumerate([self.left_entities, self.right_entities])
        ]
        if twice := [key for own in sides for (_, key), n in Counter(own).items() if n > 1]:
            raise UserError(f"two rows of a table have the id '{twice[0]}'")
        joined = DisjointSet([*sides[0], *sides[1]])
        for first, *others in pairs:
            for node in [(0, first), *((int(self.right is not None), key) for key in others)]:
                if node not in joined:
                    table = "" if self.right is None else ("left ", "right ")[node[0]]
                    raise UserError(
                        f"the gold names the row '{node[1]}', which the {table}table lacks"
                    )
                joined.merge((0, first), node)
        names: dict[object, str] = {}
        left, right = (
            [names.setdefault(joined[node], str(len(names) + 1)) for node in own] for own in sides
        )
        return replace(self, left_entities=left, right_entities=right)

    def repeated(self) -> list[str]:
        """The entities that have a true pair."""
        if self.right is None:
            return [entity for entity, count in Counter(self.left_entities).items() if count > 1]
        right = set(self.right_entities)
        return [entity for entity in dict.fromkeys(self.left_entities) if entity in right]

    def take(self, left: Sequence[int], right: Sequence[int]) -> "Entities":
        return Entities(
            self.fields,
            [self.left[row] for row in left],
            [self.left_entities[row] for row in left],
            None if self.right is None else [self.right[row] for row in right],
            [self.right_entities[row] for row in right],
        )

    def thinned(self, share: float) -> "Entities":
        """The tables once only a `share` of the repeated entities keep their true pairs.

        Each of the others keeps one random row or, of two tables, its rows in one of them.
        """
        chance, repeated = random.Random(0), self.repeated()
        gone = chance.sample(repeated, len(repeated) - round(share * len(repeated)))
        if self.right is None:
            order = chance.sample(range(len(self)), len(self))
            last, lone = {self.left_entities[row]: row for row in order}, set(gone)
            rows = enumerate(self.left_entities)
            return self.take([k for k, own in rows if own not in lone or last[own] == k], [])
        sides = [(self.left_entities, set(gone[::2])), (self.right_entities, set(gone[1::2]))]
        return self.take(*([k for k, e in enumerate(own) if e not in out] for own, out in sides))

    def sample(self, size: int) -> "Entities":
        """About `size` left rows, as whole entities. A right table stays whole."""
        kept = _some(self.left_entities, size)
        rows = [row for row, entity in enumerate(self.left_entities) if entity in kept]
        return self.take(rows, range(len(self.right_entities)))


def _some(groups: Sequence[str], size: int) -> set[str]:
    """Random groups, until they have `size` members."""
    sizes, kept = Counter(groups), set()
    for group in random.Random(0).sample(list(sizes), len(sizes)):
        if size > 0:
            kept.add(group)
            size -= sizes[group]
    return kept
