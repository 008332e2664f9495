"""A model's config: the whole, checked specs of everything that it is made of."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec

from stsframe.components.specs import SHARED_KINDS, Spec, expand, upgraded
from stsframe.runtime.errors import UserError, unknown
from stsframe.text.languages import language_name

KEYS = (*SHARED_KINDS, "features", "learner", "output", "search")


class Output(msgspec.Struct, frozen=True):
    """Rules that stand between the learner and the score.

    With `passages`, long texts are compared sentence by sentence. That is for a model which
    learnt from sentences, as the shipped ones did.
    """

    clip: bool = True
    identical: bool = False
    symmetric: bool = False
    passages: bool = False


class Search(msgspec.Struct, frozen=True):
    """What an index, `match` and `dedupe` need to know of a model beyond its scores.

    `encoder` is the key in `features` whose vectors find candidates. `same_label` is the label
    whose chance serves as the score of a model that gives only labels; training sets it to the
    one that identical texts get. With `fallback`, an English model that has no encoder, or other
    conflict rules, borrows those of the default model. `spelling` is spelling's share in the
    ranking of matches, and `meaning` the share of the rest that, among sentences, goes to the
    encoder's cosine in place of the score. `cascade` names a cheap shipped model that then does the
    searching, and leaves this one only the pairs whose outcome it could change. `steps` lays
    the run's own retriever, clusterer and kinds of field over those of `conf/job/`. `support` names
    the shipped model that checks claims for this one; by default, one that uses its inference
    model if it has one.
    """

    encoder: str | None = None
    same_label: str | None = None
    fallback: bool = True
    support: Literal["support/fast", "support/balanced"] | None = None
    spelling: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.5
    cascade: Literal["default", "balanced"] | None = None
    meaning: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.0
    steps: dict[str, Any] = {}


def resolve(given: Mapping[str, Any], language: str, seed: int) -> Spec:
    """Fill every slot and setting. A resolved config resolves to itself."""
    config: Spec = {"language": language_name(language), "seed": seed}
    shared = config | {kind: given[kind] for kind in SHARED_KINDS if given.get(kind)}
    for kind in SHARED_KINDS:
        others = {key: value for key, value in shared.items() if key != kind}
        config[kind] = expand(kind, shared[kind], others, kind) if kind in shared else None
    config["features"] = {
        key: expand("features", spec, shared, f"features.{key}")
        for key, spec in (given.get("features") or {}).items()
    }
    learner = given.get("learner")
    config["learner"] = expand("learner", learner, shared, "learner") if learner else None
    config["output"] = msgspec.to_builtins(strict(given.get("output") or {}, Output, "output"))
    config["search"] = msgspec.to_builtins(strict(given.get("search") or {}, Search, "search"))
    return config


def restore(stored: Spec) -> Spec:
    """A model's config as any release stored it. A setting that is newer gets its default."""
    parts = {
        kind: upgraded(kind, stored[kind])
        for kind in (*SHARED_KINDS, "learner")
        if stored.get(kind)
    }
    parts["features"] = {
        key: upgraded("features", one) for key, one in (stored.get("features") or {}).items()
    }
    return resolve(stored | parts, stored["language"], stored["seed"])


def strict(given: Any, schema: Any, where: str) -> Any:
    """`given` as a msgspec struct, refusing keys that the struct lacks."""
    for key in given if isinstance(given, Mapping) else ():
        if key not in schema.__struct_fields__:
            raise UserError(f"{where}: {unknown('setting', key, schema.__struct_fields__)}")
    try:
        return msgspec.convert(given, schema)
    except msgspec.ValidationError as error:
        raise UserError(f"{where}: {error}") from None


def in_language(config: Spec, language: str) -> Spec:
    """The same config for another language, in every component that took the run's own."""

    def change(node: Any) -> Any:
        if not isinstance(node, dict):
            return node
        return {
            key: language if (key, value) == ("language", config["language"]) else change(value)
            for key, value in node.items()
        }

    return dict(change(config))
