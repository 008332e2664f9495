"""A name and an address in one cell."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from stsframe_records.cleaning import folded, share
from stsframe_records.kinds.texts import Text
from stsframe_words import is_given_name

_LABEL = re.compile(r"([a-z][a-z .,'-]{1,60}?)[ ,]+(\d+[a-z]?[ ,]+.{1,80})")


def _name(value: str) -> list[str]:
    found = _LABEL.fullmatch(value)
    return re.findall(r"[a-z][a-z'-]*", found[1] if found else value)


@dataclass
class Addressee(Text):
    """A person's name and then a street address, as on an envelope, compared part by part."""

    def recognise(self, name: str, values: Sequence[str]) -> float:
        fits = share(values, _LABEL.fullmatch) > 0.8
        return 0.78 * (
            fits and share(values, lambda v: any(map(is_given_name, _name(v)[:2]))) > 0.2
        )

    def parts(self, values: Sequence[str]) -> dict[str, list[str]]:
        cells = list(map(folded, values))
        names = [_name(cell) or [""] for cell in cells]
        if sum(is_given_name(own[0]) - any(map(is_given_name, own[1:2])) for own in names) > 0:
            names = [[own[-1], *own[:-1]] for own in names]
        return {
            "surname": [own[0] for own in names],
            "given_name": [" ".join(own[1:]) for own in names],
            "address": [found[2] if (found := _LABEL.fullmatch(cell)) else "" for cell in cells],
        }
