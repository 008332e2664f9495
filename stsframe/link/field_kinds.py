"""Telling each column's kind, and writing its values in that kind's plain form."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from stsframe.components.capabilities import HasNarrowerKinds, HasParts, HasPlainForms, offers
from stsframe.components.registry import registry
from stsframe.components.specs import as_spec, build
from stsframe.link.rows import reformed
from stsframe.runtime.errors import UserError, broken
from stsframe.text.columns import block_key
from stsframe.text.tokens import Strings

_SAMPLE = 400


class Typed(NamedTuple):
    """A column's kind, by its name and as a component, and the column in its plain form.

    It is all or a part of the user's `field`, whose kind is `whole`.
    """

    name: str
    kind: Any
    plain: Strings
    field: str
    written: Strings
    whole: str


def typed(field: str, column: Strings, given: Any, language: str) -> Typed:
    """`given` is the spec that the user set, or None."""
    ids, values = column
    sample = [values[i] for i in np.sort(ids)[:: len(ids) // _SAMPLE + 1].tolist() if values[i]]
    sample = sample or [value for value in values[: _SAMPLE + 1] if value]
    spec = {} if given is None else as_spec(given, f"kinds.{field}")
    name = spec.get("name") or _recognised(field, sample, registry().names("field_kind"), language)
    kind = build("field_kind", spec | {"name": name}, language=language)
    if len(spec) == 1 and "name" in spec and offers(kind, HasNarrowerKinds):
        name = _recognised(field, sample, [name, *kind.narrower], language)
        kind = build("field_kind", name, language=language)
    plain = kind.plain(values) if offers(kind, HasPlainForms) else list(map(block_key, values))
    if len(plain) != len(values):
        raise broken(kind, "must give one plain form for each value")
    forms = [value and form for value, form in zip(values, plain, strict=True)]
    return Typed(name, kind, reformed(column, forms), field, column, name)


def split(field: str, column: Strings, given: Any, language: str) -> dict[str, Typed]:
    """The column under its own name, or else each of its parts."""
    whole = typed(field, column, given, language)
    if not offers(whole.kind, HasParts):
        return {field: whole}
    return {
        f"{field}.{kind}": typed(field, reformed(column, values), kind, language)._replace(
            whole=whole.name
        )
        for kind, values in whole.kind.parts(column.values).items()
    }


def _recognised(field: str, sample: list[str], names: Sequence[str], language: str) -> str:
    fits = {}
    for name in names:
        try:
            kind = build("field_kind", name, language=language)
        except UserError:  # it needs a setting, so only the user can choose it
            continue
        fits[name] = float(kind.recognise(field, sample))
    if not fits:
        raise UserError("no field kind is installed; they come with the plugin 'records'")
    return max(fits, key=fits.__getitem__)
