"""Components and their specs. A spec is plain data: a registered name and its settings."""

import contextlib
import dataclasses
import functools
import json
import typing
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

import msgspec

from stsframe.components.capabilities import Fits, HasLanguages, NeedsLayers, members, offers
from stsframe.components.registry import COMPONENTS, KINDS, registry
from stsframe.runtime.errors import PluginError, UserError, describe, unknown
from stsframe.text.languages import language_name

T = TypeVar("T")
Spec = dict[str, Any]

SHARED_KINDS = ("tokenizer", "word_sim", "aligner")
SHARED_SETTINGS = ("language", "seed")
_PROTOCOLS = {about.protocol: kind for kind, about in COMPONENTS.items()}


def slot(default: str | Mapping[str, Any] | None = None, *, needs: str | Iterable[str] = ()) -> Any:
    """A setting that holds another component, of the kind that its annotation names.

    The run's top-level tokenizer, word_sim or aligner fills a slot that the run leaves open.
    Where there is none, `default` does: a registered name, or a spec. `needs` names the optional
    members that it must have, such as `word_vectors`; one without them is refused before any work.
    """
    wanted = (needs,) if isinstance(needs, str) else tuple(needs)
    return dataclasses.field(kw_only=True, metadata={"slot": default, "needs": wanted})


class Setting(NamedTuple):
    type: Any
    default: Any
    slot: str | None
    needs: tuple[str, ...] = ()


@functools.cache
def settings(cls: type) -> dict[str, Setting]:
    """The settings of a component class. For a slot, `slot` is the kind that it holds."""
    try:
        hints = typing.get_type_hints(cls)
    except NameError as error:
        raise PluginError(
            f"{cls.__module__}.{cls.__name__} has a bad annotation: {error}"
        ) from None
    found = {}
    for field in dataclasses.fields(cls):
        if field.init:
            kind = _PROTOCOLS.get(hints[field.name])
            default: Any = field.metadata.get("slot") if kind else field.default
            if not kind and field.default_factory is not dataclasses.MISSING:
                default = field.default_factory()
            found[field.name] = Setting(
                hints[field.name], default, kind, field.metadata.get("needs", ())
            )
    return found


def as_spec(given: Any, where: str) -> Spec:
    """A bare name stands for a spec that has only the name."""
    if isinstance(given, str):
        return {"name": given}
    if isinstance(given, Mapping):
        return dict(given)
    raise UserError(f"{where} must be a name, or a mapping of a name and settings, not {given!r}")


def expand(kind: str, given: Any, shared: Mapping[str, Any], where: str) -> Spec:
    """The whole spec: every setting checked and present, and every slot filled.

    `shared` holds the run's top-level choices, and `where` is the spec's place in the config.
    """
    spec = as_spec(given, where)
    if "name" not in spec:
        choices = ", ".join(registry().names(kind))
        raise UserError(f"{where} has settings but no name; add {where}=NAME, one of: {choices}")
    name = spec.pop("name")
    known = settings(registry().get(kind, name))
    for key in spec:
        if key not in known:
            raise UserError(f"{where} is '{name}': {unknown('setting', key, known)}")
    whole: Spec = {"name": name}
    for key, setting in known.items():
        if setting.slot:
            whole[key] = _fill(setting, spec.get(key), shared, f"{where}.{key}")
        else:
            fallback = shared[key] if key in SHARED_SETTINGS and key in shared else setting.default
            whole[key] = _typed(key, spec.get(key, fallback), setting, f"{where}.{key}")
    return whole


def upgraded(kind: str, spec: Spec) -> Spec:
    """A whole spec that an earlier release stored, in the settings that its components have now."""
    cls = registry().get(kind, spec["name"])
    spec = cls.upgraded(dict(spec)) if hasattr(cls, "upgraded") else spec
    slots = {key: one.slot for key, one in settings(cls).items() if one.slot and key in spec}
    return spec | {key: upgraded(slot, spec[key]) for key, slot in slots.items()}


def _fill(setting: Setting, given: Any, shared: Mapping[str, Any], where: str) -> Spec:
    """A slot's spec. Settings given without a name adjust whatever would have filled it."""
    kind = str(setting.slot)
    spec = {} if given is None else as_spec(given, where)
    if "name" not in spec:
        filler = shared.get(kind) or setting.default
        if filler is None:
            choices = ", ".join(registry().names(kind))
            raise UserError(f"{where} is not set; choose from: {choices}")
        spec = as_spec(filler, where) | spec
        # A top-level component that wraps another of its kind must not be put inside itself.
        shared = {key: value for key, value in shared.items() if key != kind}
    return expand(kind, spec, shared, where)


def _typed(key: str, value: Any, setting: Setting, where: str) -> Any:
    if value is dataclasses.MISSING:
        raise UserError(f"{where} is not set, and has no default")
    if key == "language":
        return language_name(value)
    try:
        return json.loads(json.dumps(msgspec.to_builtins(msgspec.convert(value, setting.type))))
    except msgspec.ValidationError as error:
        if typing.get_origin(setting.type) is typing.Literal:
            raise unknown(
                f"value of {where}", value, map(str, typing.get_args(setting.type))
            ) from None
        raise UserError(f"{where} cannot be {value!r}: {error}") from None


def construct(kind: str, spec: Spec, pool: dict[str, Any]) -> Any:
    """The component for a whole spec. Equal specs of kinds that learn nothing share `pool`."""
    key = json.dumps([kind, spec], sort_keys=True)
    if key in pool:
        return pool[key]
    cls = registry().get(kind, spec["name"])
    values = {
        name: construct(setting.slot, spec[name], pool)
        if setting.slot
        else msgspec.convert(spec[name], setting.type)
        for name, setting in settings(cls).items()
    }
    try:
        component = cls(**values)
    except ValueError as error:
        raise UserError(f"the {KINDS[kind].noun} '{spec['name']}': {error}") from None
    if kind in SHARED_KINDS:
        pool[key] = component
    return component


def build(kind: str, spec: str | Mapping[str, Any], **shared: Any) -> Any:
    """A registered component, from its name or spec, with its slots filled and checked.

    `kind` is `tokenizer`, `word_sim`, `aligner`, `features` or `learner`. The keywords stand
    for a run's top level: `tokenizer`, `word_sim`, `aligner`, `language` and `seed`.
    """
    component = construct(kind, expand(kind, spec, shared, kind), {})
    check(component, language_name(shared.get("language", "english")))
    return component


def clone(component: T, **changes: Any) -> T:
    """An unfitted copy with some settings changed. Learners and extractors in slots are copied."""
    source: Any = component
    for name, setting in settings(source.__class__).items():
        if setting.slot and setting.slot not in SHARED_KINDS and name not in changes:
            changes[name] = clone(getattr(source, name))
    return typing.cast(T, dataclasses.replace(source, **changes))


def walk(component: Any) -> Iterator[Any]:
    """A component, then all those in its slots, however deep."""
    return (part for _, part in _placed(component, ""))


def _placed(component: Any, where: str) -> Iterator[tuple[str, Any]]:
    """As `walk`, with each one's key in the config."""
    yield where, component
    for name, setting in settings(component.__class__).items():
        if setting.slot:
            yield from _placed(getattr(component, name), f"{where}.{name}".lstrip("."))


def check(component: Any, language: str, where: str = "") -> None:
    """Refuse, before any work, a component that lacks what it needs. `where` is its config key."""
    for key, part in _placed(component, where):
        spoken = part.languages if offers(part, HasLanguages) else None
        wanted = getattr(part, "language", language)
        if spoken is not None and wanted not in spoken:
            only = ", ".join(name.title() for name in spoken)
            raise UserError(f"{describe(part)} works for {only} only, not for {wanted.title()}")
        if offers(part, Fits) and not all(hasattr(part, name) for name in members(Fits)):
            raise PluginError(f"{describe(part)} has fit, so it needs get_state and set_state")
        _check_slots(part, f"{key}.".lstrip("."))
        _check_layers(part, f"{key}.".lstrip("."))


def _check_slots(part: Any, prefix: str) -> None:
    for name, setting in settings(part.__class__).items():
        filler = getattr(part, name)
        if lacking := [need for need in setting.needs if not hasattr(filler, need)]:
            fitting = [
                other
                for other, one in _defaults(str(setting.slot))
                if all(hasattr(one, need) for need in setting.needs)
            ]
            raise UserError(
                f"{describe(part)} needs {', '.join(lacking)} of its {name}, which "
                f"{describe(filler)} lacks; {_advice(prefix + name, fitting)}"
            )


def _check_layers(part: Any, prefix: str) -> None:
    needs = set(part.needs if offers(part, NeedsLayers) else ()) - {"form"}
    if not needs:
        return
    tokenizer = getattr(getattr(part, "aligner", None), "tokenizer", None)
    tokenizer = getattr(part, "tokenizer", tokenizer)
    if tokenizer is None:
        raise PluginError(f"{describe(part)} needs layers, but has no tokenizer or aligner slot")
    if lacking := sorted(needs - set(tokenizer.layers)):
        key = prefix + ("tokenizer" if hasattr(part, "tokenizer") else "aligner.tokenizer")
        fitting = [name for name, one in _defaults("tokenizer") if needs <= set(one.layers)]
        raise UserError(
            f"{describe(part)} needs {', '.join(lacking)}, which {describe(tokenizer)} "
            f"does not give; {_advice(key, fitting)}"
        )


def _advice(key: str, fitting: list[str]) -> str:
    if not fitting:
        return f"set {key} to one that does, though none is installed"
    others = f" (or {', '.join(fitting[1:])})" if fitting[1:] else ""
    return f"set {key}={fitting[0]}{others}"


def _defaults(kind: str) -> Iterator[tuple[str, Any]]:
    """Each component of a kind that can be built without settings."""
    for name in registry().names(kind):
        with contextlib.suppress(UserError):
            yield name, construct(kind, expand(kind, name, {}, name), {})
