"""All groups in the order of a report, with those that moved and those that have no partner."""

from collections.abc import Iterator, Sequence

from stsframe.components.document_steps import Comparing, Pairer
from stsframe.runtime.errors import broken
from stsframe.text.documents import Group, Passage, unmoved


def ordered(
    pairer: Pairer, old: Sequence[Passage], new: Sequence[Passage], model: Comparing
) -> list[Group]:
    """In the new version's order. What was removed follows its old neighbour."""
    groups = [Group(group.a, group.b) for group in pairer.pair(old, new, model)]
    for side, passages in enumerate((old, new)):
        spans = [(group.a, group.b)[side] for group in groups]
        taken = [k for span in spans for k in span]
        if not all(spans) or len(set(taken) & set(range(len(passages)))) != len(taken):
            raise broken(pairer, "gave an empty group, a passage twice, or one that does not exist")
    fixed = set(unmoved(groups))
    owners = [{k: group for group in groups for k in (group.a, group.b)[s]} for s in (0, 1)]
    places: list[tuple[float, Group]] = [
        (group.b.start, group._replace(moved=group not in fixed)) for group in groups
    ]
    places += [(span.start, Group(range(0), span)) for span in _unpaired(new, owners[1])]
    removed, after = {span.start: span for span in _unpaired(old, owners[0])}, 0
    for i in range(len(old)):
        if i in removed:
            places.append((after - 0.5, Group(removed[i], range(0))))
        elif owners[0].get(i) in fixed:
            after = owners[0][i].b.stop
    return [group for _, group in sorted(places, key=lambda place: place[0])]


def _unpaired(passages: Sequence[Passage], paired: dict[int, Group]) -> Iterator[range]:
    """Each alone, but a heading together with its section if none of that has a partner."""
    ends = list(range(1, len(passages) + 1))
    for k in reversed(range(len(passages))):
        if (parent := passages[k].parent) >= 0:
            ends[parent] = max(ends[parent], ends[k])
    start = 0
    while start < len(passages):
        span = range(start, ends[start] if passages[start].role == "heading" else start + 1)
        if any(k in paired for k in span):
            span = span[:1]
        if start not in paired:
            yield span
        start = span.stop
