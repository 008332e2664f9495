"""Command-line overrides, in Hydra's grammar, as layers of plain data."""

from collections.abc import Sequence
from typing import Any

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Override, Quote, QuotedString
from hydra.errors import HydraException
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from stsframe.runtime.errors import UserError


def parse(overrides: Sequence[str]) -> list[Override]:
    parsed = []
    for override in overrides:
        try:
            parsed += OverridesParser.create().parse_overrides([override])
        except HydraException:
            raise UserError(
                f"cannot read '{override}'; write KEY=VALUE, and put a value with spaces, commas, "
                "brackets or accents in quotes that reach the program, as in KEY=\"'a b'\""
            ) from None
    return parsed


def as_typed(override: str) -> str:
    """Quote a file's or a column's name that Hydra's grammar cannot take, as `données (v2).csv`."""
    key, _, value = override.partition("=")
    if key.startswith("task.") or key in ("model", "hydra.run.dir", "hydra.sweep.dir"):
        try:
            parse([override])
        except UserError:
            if not value.startswith(("[", "{", "'", '"')):
                return f"{key}={QuotedString(value, Quote.single).with_quotes()}"
    return override


def layers(overrides: Sequence[Override]) -> list[dict[str, Any]]:
    """One nested mapping an override. Choices come before their settings, whatever the order."""
    found = []
    for override in sorted(overrides, key=lambda one: one.key_or_group.count(".")):
        if override.is_sweep_override():
            raise UserError(
                f"'{override.input_line}' is a sweep: add -m, or write a list as KEY=[a,b]"
            )
        value: Any = None if override.is_delete() else override.value()
        if override.key_or_group == "features":
            names = override.value() if isinstance(override.value(), list) else [override.value()]
            if override.is_add() and not isinstance(value, dict):
                value = {name: {} for name in names}  # type: ignore[union-attr]
            elif override.is_delete():
                value = dict.fromkeys(names)  # type: ignore[arg-type]
        for key in reversed(override.key_or_group.split(".")):
            value = {key: value}
        found.append(value)
    return found


def interpolate(tree: dict[str, Any]) -> dict[str, Any]:
    """Resolve OmegaConf's `${...}`, such as `${oc.env:HOME}`."""
    if "${" not in repr(tree):
        return tree
    try:
        resolved: Any = OmegaConf.to_container(OmegaConf.create(tree), resolve=True)
    except OmegaConfBaseException as error:
        raise UserError(f"in the config: {str(error).splitlines()[0]}") from None
    return dict(resolved)
