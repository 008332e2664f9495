"""The index folder: `index.json`, `state.json`, `arrays.npz` and `model/`. See docs/models.md."""

import dataclasses
import json
import logging
import shutil
from pathlib import Path
from typing import Any

import numpy as np

from stsframe.runtime import state
from stsframe.runtime.atomic import new_folder
from stsframe.runtime.downloads import sha256
from stsframe.runtime.errors import UserError
from stsframe.scoring.scorer import Scorer, load_scorer
from stsframe.search.collection import Collection
from stsframe.search.segment import Segment, Vectors
from stsframe.search.similarity import Similarity
from stsframe.search.spelling import Rarity

log = logging.getLogger(__name__)

FORMAT = 1
Id = int | str

_FILES = ("state.json", "arrays.npz", "model/model.json")
_PROBES = 8
_SAME_VECTOR = 0.995  # the least cosine; rounding to 8 bits, or another batch, costs under 0.002


@dataclasses.dataclass
class Contents:
    """All that an index holds. `columns` and `cells` are the other columns of an indexed file."""

    similarity: Similarity
    collection: Collection
    texts: dict[Id, str]
    next_id: int
    columns: list[str] = dataclasses.field(default_factory=list)
    cells: dict[Id, list[Any]] = dataclasses.field(default_factory=dict)


def check_target(folder: Path) -> None:
    """Refuse to put an index where something else lives."""
    if folder.is_file() or (
        folder.is_dir() and any(folder.iterdir()) and not (folder / "index.json").exists()
    ):
        raise UserError(f"{folder} exists and is not an index; choose a new or empty folder")


def write(folder: Path, contents: Contents) -> None:
    check_target(folder)
    segments = contents.collection.segments
    tree, arrays = state.split(
        {
            "ids": list(contents.texts),
            "texts": list(contents.texts.values()),
            "rarity": segments[0].rarity,
            "segments": [
                [one.texts, one.vectors, one.present, one.postings, one.cells] for one in segments
            ],
        }
    )
    tree["cells"] = list(contents.cells.items())
    with new_folder(folder) as draft:
        contents.similarity.scorer.save(draft / "model")
        (draft / "state.json").write_text(json.dumps(tree, separators=(",", ":"), default=str))
        np.savez(draft / "arrays.npz", *arrays)
        header = {
            "format": FORMAT,
            "size": len(contents.texts),
            "encoder": _encoder(contents.similarity),
            "same_label": contents.similarity.label,
            "next_id": contents.next_id,
            "changes": contents.collection.changes,
            "columns": contents.columns,
            "sha256": {name: sha256(draft / name) for name in _FILES},
        }
        (draft / "index.json").write_bytes(json.dumps(header, indent=1).encode() + b"\n")
        if folder.is_dir():  # whatever the user keeps beside the index stays
            ours = [path.name for path in draft.iterdir()]
            shutil.copytree(
                folder,
                draft,
                symlinks=True,
                ignore=lambda parent, _: ours if Path(parent) == folder else [],
                dirs_exist_ok=True,
            )


def _encoder(similarity: Similarity) -> dict[str, Any] | None:
    if (encoder := similarity.encoder) is None:
        return None
    source = (
        "own" if encoder is similarity.scorer else similarity.scorer.search.cascade or "default"
    )
    return {"model": source, "features": encoder.encoder}


def read(folder: Path, expected: Scorer | None = None) -> Contents:
    """`expected` is a model that the index must have been built with."""
    if not (folder / "index.json").is_file():
        fault = "is not an index: it has no index.json" if folder.exists() else "does not exist"
        raise UserError(f"{folder} {fault}; `stsframe index` builds one")
    file = "index.json"
    try:
        header = json.loads((folder / file).read_bytes())
        if header["format"] > FORMAT:
            raise UserError(
                f"it has format {header['format']}, newer than this release reads ({FORMAT}); "
                "upgrade stsframe"
            )
        checksums = {name: header["sha256"][name] for name in _FILES}
        for file, checksum in checksums.items():
            if sha256(folder / file) != checksum:
                raise ValueError("its checksum is not the one in index.json")
        file = ""
        scorer = load_scorer(folder / "model")
        if expected is not None and _identity(expected) != _identity(scorer):
            raise UserError("it was built with another model; name none, or build it again")
        scorer.same_label = header["same_label"]
        return _contents(folder, header, Similarity(scorer, ()))
    except UserError as error:
        raise UserError(f"cannot open the index {folder}: {error}") from None
    except (ValueError, LookupError, TypeError, OSError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise UserError(f"the index {folder / file} is damaged: {cause}") from None


def _identity(scorer: Scorer) -> object:
    return scorer.config, scorer.scale, scorer.decision, state.pack(scorer.get_state())


def _contents(folder: Path, header: dict[str, Any], similarity: Similarity) -> Contents:
    tree = json.loads((folder / "state.json").read_bytes())
    saved = state.joined(tree, folder / "arrays.npz")
    rarity, segments = Rarity(*saved["rarity"]), []
    for texts, vectors, present, postings, cells in saved["segments"]:
        segment = Segment(texts, Vectors(*vectors), rarity)
        segment.present, segment.postings, segment.cells = present, postings, tuple(cells)
        segment.check()
        segments.append(segment)
    collection = Collection(similarity, segments, int(header["changes"]))
    if not _same_vectors(similarity, segments[0]):
        log.warning("%s: the encoder has been corrected, so the texts are indexed again", folder)
        texts = [one.texts[row] for one in segments for row in np.flatnonzero(one.present).tolist()]
        collection = Collection.of(similarity, texts)
    entries = dict(zip(saved["ids"], saved["texts"], strict=True))
    columns, cells = list(header["columns"]), dict(tree["cells"])
    return Contents(similarity, collection, entries, int(header["next_id"]), columns, cells)


def _same_vectors(similarity: Similarity, segment: Segment) -> bool:
    sample = slice(None, None, len(segment.texts) // _PROBES + 1)
    then, now = segment.vectors.take(sample), similarity.vectors(segment.texts[sample])
    if then.codes.shape != now.codes.shape:
        return False
    return bool((then.cosines(now) >= _SAME_VECTOR * then.cosines(then)).all())
