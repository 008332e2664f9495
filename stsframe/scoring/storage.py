"""The model folder: `model.json`, `state.json` and `arrays.npz`. See docs/models.md."""

import contextlib
import hashlib
import json
import logging
import os
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec

from stsframe.components import code, model_config
from stsframe.components.registry import registry
from stsframe.runtime.errors import UserError
from stsframe.runtime.folders import Layout
from stsframe.runtime.state import pack, unpack

log = logging.getLogger(__name__)

FORMAT = 1
SHIPPED = Path(__file__).parents[1] / "models"
_FILES = ("state.json", "arrays.npz")
MODEL = Layout(
    "a model",
    "model.json",
    frozenset({"format", "plugins", "features", "pins", "sha256"}),
    lambda _, manifest: manifest["sha256"],
)


class Decision(msgspec.Struct, frozen=True):
    """How a model that was trained on yes and no turns its score into one of them.

    The log odds of its `same` are a sum with the weights `same`: of the score less `threshold`, of
    the default model's log odds, and of 1.
    """

    threshold: float
    no: str
    yes: str
    same: tuple[float, float, float] = (10.0, 0.0, 0.0)


class Saved(msgspec.Struct, kw_only=True):
    """The content of `model.json`."""

    format: int = FORMAT
    plugins: dict[str, str]
    scale: tuple[float, float]
    training_sets: list[dict[str, Any]]
    info: dict[str, Any]
    decision: Decision | None = None
    same_label: str | None = None
    config: dict[str, Any]
    features: list[str]
    pins: dict[str, list[str]]
    code: dict[str, str] = {}
    seen: list[int] = []
    confidence: dict[str, dict[str, float]] = {}
    same: "Saved | None" = None
    sha256: dict[str, str] = {}


def plugins(components: Iterable[Any]) -> dict[str, str]:
    """The versions of the core and of the plugins that some components come from."""
    origins = filter(None, map(registry().origin, components))
    used = [registry().plugins[0], *(plugin for _, _, plugin in origins)]
    return {plugin.name: plugin.version for plugin in used}


def write(folder: Path, saved: Saved, state: Any) -> None:
    contents = dict(zip(_FILES, pack(state, compress=True), strict=True))
    saved.code = code.hashes(saved.plugins)
    saved.sha256 = {name: hashlib.sha256(content).hexdigest() for name, content in contents.items()}
    contents["model.json"] = json.dumps(msgspec.to_builtins(saved), indent=1).encode() + b"\n"
    with MODEL.saving(folder) as draft:
        for name, content in contents.items():
            (draft / name).write_bytes(content)


def shipped_names(pattern: str) -> list[str]:
    """`*` gives the models for every job, and `*/*` those that do one job for them."""
    found = SHIPPED.glob(f"{pattern}/model.json")
    return sorted(path.parent.relative_to(SHIPPED).as_posix() for path in found)


def find(name_or_dir: str | os.PathLike[str]) -> Path:
    """The folder of a shipped model, of a saved one, or of a run's only model."""
    folder = Path(name_or_dir)
    names = shipped_names("*")
    if name_or_dir in (*names, *shipped_names("*/*")):
        if (folder / "model.json").exists():
            log.warning("using the shipped model '%s'; write ./%s for the folder", folder, folder)
        return SHIPPED / folder
    MODEL.settle(folder)
    if (folder / "metrics.json").exists():
        folder /= "model"
    if (folder / "model.json").exists():
        return folder
    if several := sorted(str(path.parent) for path in folder.glob("*/model.json")):
        raise UserError(f"{folder} holds several models; choose from: {', '.join(several)}")
    if folder.exists():
        raise UserError(f"{folder} is not a model folder: it has no model.json")
    raise UserError(
        f"no model '{name_or_dir}'; give a model's folder or one of: {', '.join(names)}"
    )


@contextlib.contextmanager
def damage(folder: Path, file: str = "") -> Iterator[None]:
    """Report whatever goes wrong with a model's data as one message."""
    try:
        yield
    except UserError as error:
        raise UserError(f"cannot open the model {folder}: {error}") from None
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        OSError,
        zipfile.BadZipFile,
    ) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise UserError(f"the model {folder / file} is damaged: {cause}") from None


def read(folder: Path) -> tuple[Saved, Any]:
    return MODEL.reading(folder, lambda: _read(folder))


def _read(folder: Path) -> tuple[Saved, Any]:
    with damage(folder, "model.json"):
        header = json.loads((folder / "model.json").read_bytes())
        if header["format"] > FORMAT:
            raise UserError(
                f"it has format {header['format']}, newer than this release reads ({FORMAT}); "
                "upgrade stsframe"
            )
        saved = msgspec.convert(header, Saved)
        if saved.format < 1 or not saved.scale[0] < saved.scale[1]:
            raise ValueError("its format or its scale is impossible")
        _check_plugins(saved.plugins)
        for name in code.edited(saved.code):
            log.warning(
                "the code of the plugin '%s' has changed since the model %s was saved, so its "
                "scores may differ; train it again, or restore that code",
                *(name, folder),
            )
        for part in filter(None, [saved, saved.same]):
            part.config = model_config.restore(part.config)
    contents = []
    for name in _FILES:
        with damage(folder, name):
            contents.append((folder / name).read_bytes())
            if hashlib.sha256(contents[-1]).hexdigest() != saved.sha256[name]:
                raise ValueError("its checksum is not the one in model.json")
    with damage(folder):
        return saved, unpack(*contents)


def _check_plugins(needed: dict[str, str]) -> None:
    installed = {plugin.name for plugin in registry().plugins}
    for name, version in needed.items():
        if name not in installed:
            cause = registry().skipped.get(name)
            state = f"failed to load ({cause})" if cause else "is not installed"
            raise UserError(f"it needs the plugin '{name}' {version}, which {state}")


def check_pins(folder: Path, saved: dict[str, list[str]], here: dict[str, list[str]]) -> None:
    for what, pins in saved.items():
        if here.get(what) != pins:
            raise UserError(
                f"the model {folder} was trained with {what} {', '.join(pins)}, but this machine "
                f"has {', '.join(here.get(what, ['none']))}; restore that one, or train again"
            )
