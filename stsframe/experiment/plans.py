"""Which models an experiment has, and what each of them trains on."""

import json
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe.components import model_config
from stsframe.components.specs import Spec
from stsframe.runtime.errors import UserError


@dataclass
class Plan:
    """One model's config and its training data, and the test sets that it serves."""

    model: Spec
    train: list[Spec]
    drop_overlap: bool
    untrained: bool
    sets: list[str] = field(default_factory=list)


def plans(config: Spec) -> list[Plan]:
    found: dict[str, Plan] = {}
    for name in config["task"]["sets"] or [None]:
        own = config | config["sets"].get(name, {})
        recipe = {key: own[key] for key in ("language", "seed", *model_config.KEYS)}
        plan = Plan(recipe, own["train"], own["drop_overlap"], own["untrained"])
        plan = found.setdefault(json.dumps(vars(plan)), plan)
        plan.sets += [name] if name else []
    return list(found.values())


def with_defaults(config: Spec) -> Spec:
    """A stored config, with each setting upgraded and checked, and any newer one at its default."""

    def resolved(part: Spec) -> Spec:
        whole = model_config.restore(config | part)
        return part | {key: whole[key] for key in model_config.KEYS if key in part}

    checked = resolved(config) | {"sets": {k: resolved(v) for k, v in config["sets"].items()}}
    plans(checked)
    return checked


def sample(rows: NDArray[Any], size: float | None, seed: int) -> NDArray[Any]:
    """A number or a share of the rows. With one seed, a larger sample holds a smaller one."""
    if size is None:
        return rows
    count = size if isinstance(size, int) else max(2, round(size * len(rows)))
    if count > len(rows):
        raise UserError(f"train_size={size} is more than the {len(rows):,} pairs to train on")
    return np.sort(np.random.default_rng(seed).permutation(rows)[:count])
