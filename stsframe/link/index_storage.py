"""The index folder: `index.json`, `state.json`, `arrays.npz` and `model/`. See docs/models.md."""

import dataclasses
import json
import logging
from pathlib import Path
from typing import Any

import numpy as np

from stsframe.components.capabilities import KeepsIndex, offers
from stsframe.components.protocols import Retriever
from stsframe.link.collection import Collection
from stsframe.link.similarity import Similarity
from stsframe.link.steps import Steps
from stsframe.runtime import state
from stsframe.runtime.downloads import sha256
from stsframe.runtime.errors import UserError
from stsframe.runtime.folders import Layout
from stsframe.scoring.scorer import Scorer, load_scorer
from stsframe.scoring.storage import MODEL
from stsframe.text.collection import Records, Vectors
from stsframe.text.spelling import Rarity

log = logging.getLogger(__name__)

FORMAT = 1
Id = int | str

_FILES = ("state.json", "arrays.npz", "model/model.json")
INDEX = Layout(
    "an index",
    "index.json",
    frozenset({"format", "size", "next_id", "sha256"}),
    lambda folder, manifest: [*manifest["sha256"], *MODEL.files(folder, "model")],
)
_PROBES = 8
_SAME_VECTOR = 0.995  # the least cosine; rounding to 8 bits, or another batch, costs under 0.002


@dataclasses.dataclass
class Contents:
    """All that an index holds. `columns` and `cells` are the other columns of an indexed file.

    `seen` has the version of each folder that it was loaded from or saved to, as of then.
    """

    similarity: Similarity
    retriever: Retriever
    collection: Collection
    texts: dict[Id, str]
    next_id: int
    labels: dict[Id, Id] = dataclasses.field(default_factory=dict)
    columns: list[str] = dataclasses.field(default_factory=list)
    cells: dict[Id, list[Any]] = dataclasses.field(default_factory=dict)
    seen: dict[Path, bytes] = dataclasses.field(default_factory=dict)


def write(folder: Path, contents: Contents) -> None:
    segments = contents.collection.segments
    tree, arrays = state.split(
        {
            "ids": list(contents.texts),
            "texts": list(contents.texts.values()),
            "rarity": segments[0].rarity,
            "segments": [
                [one.texts, one.vectors, one.present, *_index(contents.retriever, one)]
                for one in segments
            ],
        }
    )
    tree["cells"], tree["labels"] = list(contents.cells.items()), list(contents.labels.items())
    with INDEX.saving(folder) as draft:
        now = INDEX.version(folder)
        if now and now != contents.seen.get(folder.resolve(), now):
            raise UserError(
                f"the index {folder} was saved by another program or handle since this one last "
                "used it; load it again and repeat your changes, or save to another folder"
            )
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
        version = INDEX.version(draft)
    contents.seen[folder.resolve()] = version


def _index(retriever: Retriever, segment: Records) -> list[Any]:
    return retriever.get_index(segment) if offers(retriever, KeepsIndex) else []


def _encoder(similarity: Similarity) -> dict[str, Any] | None:
    if (encoder := similarity.encoder) is None:
        return None
    source = (
        "own" if encoder is similarity.scorer else similarity.scorer.search.cascade or "default"
    )
    return {"model": source, "features": encoder.encoder}


def read(folder: Path, expected: Scorer | None = None) -> Contents:
    """`expected` is a model that the index must have been built with."""
    return INDEX.reading(folder, lambda: _read(folder, expected))


def _read(folder: Path, expected: Scorer | None) -> Contents:
    if not (folder / "index.json").is_file():
        fault = "is not an index: it has no index.json" if folder.exists() else "does not exist"
        raise UserError(f"{folder} {fault}; `stsframe index` builds one")
    file = "index.json"
    try:
        header = json.loads(version := (folder / file).read_bytes())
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
        contents = _contents(folder, header, Similarity(scorer, ()))
        contents.seen[folder.resolve()] = version
        return contents
    except UserError as error:
        raise UserError(f"cannot open the index {folder}: {error}") from None
    except (ValueError, LookupError, TypeError, OSError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise UserError(f"the index {folder / file} is damaged: {cause}") from None


def _identity(scorer: Scorer) -> object:
    """What decides its scores. How it ranks may improve from one release to the next."""
    config = scorer.config | {"search": scorer.search.encoder}
    return config, scorer.scale, scorer.decision, state.pack(scorer.get_state())


def _contents(folder: Path, header: dict[str, Any], similarity: Similarity) -> Contents:
    tree = json.loads((folder / "state.json").read_bytes())
    saved = state.joined(tree, folder / "arrays.npz")
    rarity, segments = Rarity(*saved["rarity"]), []
    retriever = Steps.of(similarity.scorer, False).retriever
    for texts, (codes, scales), present, *index in saved["segments"]:
        if not (len(codes),) == scales.shape == present.shape == (len(texts),):
            raise ValueError("its arrays do not fit each other")
        segment = Records(texts, None, Vectors(codes, scales), rarity)
        segment.present = present
        if index and offers(retriever, KeepsIndex):
            retriever.set_index(segment, index)
        segments.append(segment)
    collection = Collection(similarity, segments, int(header["changes"]))
    if not _same_vectors(similarity, segments[0]):
        log.warning("%s: the encoder has been corrected, so the texts are indexed again", folder)
        texts = [one.texts[row] for one in segments for row in np.flatnonzero(one.present).tolist()]
        collection = Collection.of(similarity, texts)
    entries = dict(zip(saved["ids"], saved["texts"], strict=True))
    columns, cells = list(header["columns"]), dict(tree["cells"])
    next_id, labels = int(header["next_id"]), dict(tree.get("labels", ()))
    return Contents(similarity, retriever, collection, entries, next_id, labels, columns, cells)


def _same_vectors(similarity: Similarity, segment: Records) -> bool:
    sample = slice(None, None, len(segment.texts) // _PROBES + 1)
    then, now = segment.vectors.take(sample), similarity.vectors(segment.texts[sample])
    if then.codes.shape != now.codes.shape:
        return False
    return bool((then.cosines(now) >= _SAME_VECTOR * then.cosines(then)).all())
