"""Hydra's config loader, with components composed by stsframe's own rules.

Hydra merges mappings, so a run's `learner.bags` would linger after `learner=linear`, and a slot
could not be chosen and adjusted in one command. This loader lets Hydra compose its own part
(launchers, sweeps, folders) and hands everything else to `compose`. Only this file uses classes
that Hydra does not promise to keep, which is why the dependency is held below 1.4.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hydra import version
from hydra._internal.config_loader_impl import ConfigLoaderImpl, get_overrides_dirname
from hydra._internal.hydra import Hydra
from hydra._internal.utils import create_config_search_path
from hydra.core.config_search_path import SearchPathQuery
from hydra.core.global_hydra import GlobalHydra
from hydra.types import RunMode
from omegaconf import DictConfig, open_dict

from stsframe.components.registry import COMPONENTS, registry
from stsframe.config.compose import compose
from stsframe.config.library import Library
from stsframe.config.overrides import parse


class Loader(ConfigLoaderImpl):
    def __init__(self, own: Sequence[Path] = ()) -> None:
        path = create_config_search_path(str(registry().plugins[0].config_dirs[0]))
        for folder in own:
            path.prepend("command-line", f"file://{folder}", SearchPathQuery(provider="schema"))
        super().__init__(path)
        self._own = list(own)
        self._said: set[str] = set()

    def load_configuration(
        self,
        config_name: str | None,
        overrides: list[str],
        run_mode: RunMode,
        *args: Any,
        **kwargs: Any,
    ) -> DictConfig:
        parsed = parse(overrides)
        ours = [override for override in parsed if not override.is_hydra_override()]
        hydras = [str(override.input_line) for override in parsed if override.is_hydra_override()]
        config = super().load_configuration(config_name, hydras, run_mode, *args, **kwargs)
        lines = [str(override.input_line) for override in ours]
        config.hydra.overrides.task = lines
        naming = config.hydra.job.config.override_dirname
        config.hydra.job.override_dirname = get_overrides_dirname(
            ours, naming.exclude_keys, naming.item_sep, naming.kv_sep
        )
        if run_mode == RunMode.RUN:
            with open_dict(config):
                for key, value in compose(lines, Library(self._own, self._said)).items():
                    config[key] = _escaped(value)
        return config

    def get_group_options(self, group_name: str, *args: Any, **kwargs: Any) -> list[str]:
        """What a sweep such as `learner=glob(*)` ranges over."""
        if group_name in COMPONENTS:
            return registry().names(group_name)
        if group_name == "task":
            return Library(self._own).names("task")
        if group_name == "run":
            return Library(self._own).all_runs()
        return super().get_group_options(group_name, *args, **kwargs)


def start_hydra(own: Sequence[Path]) -> Any:
    """Hydra, set up to run experiments with the config folders `own` beside the installed ones."""
    version.setbase("1.3")
    hydra = Hydra("stsframe", Loader(own))
    GlobalHydra.instance().clear()
    GlobalHydra.instance().initialize(hydra)
    return hydra


def _escaped(node: Any) -> Any:
    """Resolved text stays text when OmegaConf reads it again."""
    if isinstance(node, str):
        return re.sub(r"(\\*)\$\{", r"\1\1\\${", node)
    if isinstance(node, dict):
        return {key: _escaped(value) for key, value in node.items()}
    return [_escaped(value) for value in node] if isinstance(node, list | tuple) else node
