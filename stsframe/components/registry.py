"""Finds the installed plugins, and knows which of them offers what."""

import dataclasses
import functools
import logging
import re
from collections.abc import Iterator, Mapping
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

import pluggy

from stsframe.components import capabilities, document_steps, hookspecs, protocols
from stsframe.runtime.errors import DESCRIPTIONS, PluginError, unknown

log = logging.getLogger(__name__)


class Kind(NamedTuple):
    hook: str
    noun: str
    requires: tuple[str, ...] = ()
    protocol: type | None = None


COMPONENTS = {
    "tokenizer": Kind(
        "stsframe_tokenizers", "tokenizer", ("layers", "tokenize"), protocols.Tokenizer
    ),
    "word_sim": Kind("stsframe_word_sims", "word_sim", ("__call__",), protocols.WordSim),
    "aligner": Kind("stsframe_aligners", "aligner", ("tokenizer", "align"), protocols.Aligner),
    "features": Kind(
        "stsframe_feature_extractors",
        "feature extractor",
        ("columns", "extract"),
        protocols.FeatureExtractor,
    ),
    "learner": Kind(
        "stsframe_learners",
        "learner",
        ("targets", "fit", "predict", "get_state", "set_state"),
        protocols.Learner,
    ),
    "field_kind": Kind(
        "stsframe_field_kinds", "field kind", ("recognise", "compare"), protocols.FieldKind
    ),
    "retriever": Kind("stsframe_retrievers", "retriever", ("candidates",), protocols.Retriever),
    "clusterer": Kind("stsframe_clusterers", "clusterer", ("cluster",), protocols.Clusterer),
    "document_reader": Kind(
        "stsframe_document_readers",
        "document reader",
        ("claim", "read"),
        document_steps.DocumentReader,
    ),
    "pairer": Kind("stsframe_pairers", "pairer", ("pair",), document_steps.Pairer),
    "judge": Kind("stsframe_judges", "judge", ("judge",), document_steps.Judge),
}
KINDS = COMPONENTS | {
    "reader": Kind("stsframe_readers", "reader"),
    "metric": Kind("stsframe_metrics", "metric"),
    "resource": Kind("stsframe_resources", "resource"),
    "report": Kind("stsframe_reports", "report"),
    "command": Kind("stsframe_commands", "command"),
}
CORE = "stsframe"


@dataclasses.dataclass(eq=False)
class Plugin:
    name: str
    distribution: str
    version: str
    module: Any
    offers: dict[str, dict[str, Any]] = dataclasses.field(default_factory=dict)
    config_dirs: list[Path] = dataclasses.field(default_factory=list)


class Registry:
    def __init__(self) -> None:
        self.plugins: list[Plugin] = []
        self.skipped: dict[str, str] = {}
        self._manager = pluggy.PluginManager("stsframe")
        self._manager.add_hookspecs(hookspecs)

    def register(
        self, module: object, name: str, distribution: str = "", version: str = ""
    ) -> None:
        """Add a plugin whole, or raise and add none of it."""
        hooks = [hook for hook in dir(hookspecs) if hook.startswith("stsframe_")]
        for attribute in dir(module):
            marked = self._manager.parse_hookimpl_opts(module, attribute) is not None
            if marked and attribute not in hooks:
                raise PluginError(str(unknown("hook", attribute, hooks)))
            if attribute in hooks and not marked:
                raise PluginError(f"{attribute} lacks the decorator @stsframe.hookimpl")
        plugin = Plugin(name, distribution or name, version, module)
        try:
            self._manager.register(module, f"{plugin.distribution}:{name}")
            for kind, about in KINDS.items():
                for answer in self._ask(module, about.hook):
                    plugin.offers[kind] = _checked(kind, answer)
            for answer in self._ask(module, "stsframe_config_dirs"):
                plugin.config_dirs = [Path(folder) for folder in answer]
        except Exception:
            if self._manager.is_registered(module):
                self._manager.unregister(module)
            raise
        self.plugins.append(plugin)
        _introduce(plugin)

    def unregister(self, module: object) -> None:
        self._manager.unregister(module)
        self.plugins = [plugin for plugin in self.plugins if plugin.module is not module]

    def _ask(self, module: object, hook: str) -> list[Any]:
        impls = getattr(self._manager.hook, hook).get_hookimpls()
        return [impl.function() for impl in impls if impl.plugin is module]

    def offers(self, kind: str) -> Iterator[tuple[str, Any, Plugin]]:
        for plugin in self.plugins:
            for name, item in plugin.offers.get(kind, {}).items():
                yield name, item, plugin

    def names(self, kind: str) -> list[str]:
        return sorted({name for name, _, _ in self.offers(kind)})

    def get(self, kind: str, name: str) -> Any:
        found = [(item, plugin) for offered, item, plugin in self.offers(kind) if offered == name]
        if not found:
            raise unknown(KINDS[kind].noun, name, self.names(kind))
        if len(found) > 1:
            raise clash(f"{KINDS[kind].noun} '{name}'", [plugin for _, plugin in found])
        return found[0][0]

    def origin(self, component: object) -> tuple[str, str, Plugin] | None:
        """A component's kind, registered name and plugin."""
        for kind in COMPONENTS:
            for name, item, plugin in self.offers(kind):
                if item is type(component):
                    return kind, name, plugin
        return None


def _introduce(plugin: Plugin) -> None:
    """Name a plugin's components for messages, and warn of capabilities that they misspell."""
    for kind, about in COMPONENTS.items():
        for name, cls in plugin.offers.get(kind, {}).items():
            DESCRIPTIONS[cls] = f"the {about.noun} '{name}' of the plugin '{plugin.name}'"
            own = set(dir(cls)) - {field.name for field in dataclasses.fields(cls)}
            for written, meant in capabilities.near_misses(kind, own):
                log.warning("%s has '%s'; did you mean '%s'?", DESCRIPTIONS[cls], written, meant)


def clash(what: str, plugins: list[Plugin]) -> PluginError:
    both = " and ".join(f"'{plugin.name}' ({plugin.distribution})" for plugin in plugins)
    return PluginError(f"the plugins {both} each offer the {what}; rename or uninstall one")


def _checked(kind: str, answer: object) -> dict[str, Any]:
    about = KINDS[kind]
    if not isinstance(answer, Mapping):
        raise PluginError(f"{about.hook} must return a dict by name")
    if kind in COMPONENTS:
        for name, cls in answer.items():
            if not (isinstance(cls, type) and dataclasses.is_dataclass(cls)):
                raise PluginError(f"its {about.noun} '{name}' must be a dataclass")
            fields = {field.name for field in dataclasses.fields(cls)}
            if "name" in fields or not re.fullmatch(r"\w[\w-]*", str(name)):
                raise PluginError(
                    f"its {about.noun} '{name}' needs a one-word name, and no setting 'name'"
                )
            if lacking := [
                needed for needed in about.requires if needed not in {*dir(cls), *fields}
            ]:
                raise PluginError(f"its {about.noun} '{name}' lacks {', '.join(lacking)}")
    if kind == "metric":
        if odd := [n for n in answer if n == "n" or not re.fullmatch(r"\w[\w-]*", str(n))]:
            raise PluginError(f"its metric '{odd[0]}' needs a one-word name, other than 'n'")
        return {
            name: one if isinstance(one, hookspecs.Metric) else hookspecs.Metric(one)
            for name, one in answer.items()
        }
    return dict(answer)


def _entry_points() -> list[tuple[metadata.EntryPoint, str, str]]:
    """Each plugin once: one that is installed on its own wins over the copy in the core's wheel."""
    found = [
        (point, point.dist.name, point.dist.version)
        for point in metadata.entry_points(group="stsframe")
        if point.dist
    ]
    separate = {point.value for point, distribution, _ in found if distribution != CORE}
    kept = [entry for entry in found if entry[1] != CORE or entry[0].value not in separate]
    return sorted(kept, key=lambda entry: (entry[0].name != CORE, entry[0].name, entry[1]))


@functools.cache
def registry() -> Registry:
    found = Registry()
    for point, distribution, version in _entry_points():
        try:
            found.register(point.load(), point.name, distribution, version)
        except (Exception, SystemExit) as error:
            cause = error if isinstance(error, PluginError) else f"{type(error).__name__}: {error}"
            found.skipped[point.name] = " ".join(str(cause).split())
            log.warning(
                "skipped the plugin '%s' (%s): %s",
                point.name,
                distribution,
                found.skipped[point.name],
            )
    if not found.plugins or found.plugins[0].name != CORE:
        raise PluginError("stsframe's own commands are not registered; install it again with pip")
    return found
