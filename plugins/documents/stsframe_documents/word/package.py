"""The parts of a Word file, and hashes of those that are not read."""

import functools
import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from lxml import etree

import stsframe
from stsframe_documents.inline import digest

MAX_XML = 60_000_000  # bytes, unpacked: they are held as trees
MAX_UNPACKED = 1_000_000_000

_DAMAGED = "it is damaged or not a Word file; save it as .docx"
_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, etree.LxmlError)
# Word gives these new values on saving.
_VOLATILE = re.compile(r"rsid.*|id|name|(anchor|edit|para|text)Id|relativeHeight|spid|gfxdata")
_NO_CONTENT = {"txbxContent", "rPr", "ctrlPr", "extLst", "Fallback", "proofErr", "del"}


class Relation(NamedTuple):
    kind: str
    target: str
    external: bool


def name_of(node: Any) -> str:
    """Without its namespace, which the strict and the transitional format spell differently."""
    return str(node if isinstance(node, str) else node.tag).rpartition("}")[2]


def attribute(node: Any, name: str = "val") -> str | None:
    found = () if node is None else node.items()
    return next((str(value) for key, value in found if name_of(key) == name), None)


def value(node: Any, path: str, name: str = "val") -> str | None:
    return attribute(child(node, path), name)


def child(node: Any, path: str) -> Any:
    return None if node is None else node.find("{*}" + path.replace("/", "/{*}"))


def number(text: str | None, default: int = 0) -> int:
    return int(text) if text and re.fullmatch(r"-?\d{1,9}", text) else default


class Package:
    """`used` has the parts that were read or hashed."""

    def __init__(self, content: bytes) -> None:
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(content))
        except _FAULTS:
            raise stsframe.UserError(_DAMAGED) from None
        sizes = {part.filename: part.file_size for part in self._archive.infolist()}
        markup = sum(size for name, size in sizes.items() if name.endswith((".xml", ".rels")))
        if markup > MAX_XML or sum(sizes.values()) > MAX_UNPACKED:
            raise stsframe.UserError(
                f"unpacked, it has more than {MAX_XML // 10**6} MB of markup or "
                f"{MAX_UNPACKED // 10**6:,} MB in all, the limit; compare it in parts"
            )
        self.names = {name: size for name, size in sizes.items() if not name.endswith("/")}
        self.used: set[str] = set()
        self.relations = functools.cache(self._relations)
        self._hashes: dict[str, str] = {}
        mains = (one.target for one in self.relations("").values() if one.kind == "officeDocument")
        self.main = next(mains, "word/document.xml")
        if child(self.tree(self.main), "body") is None:
            raise stsframe.UserError(_DAMAGED)

    def _read(self, part: str) -> bytes:
        self.used.add(part)
        try:
            return self._archive.read(part)
        except _FAULTS:
            raise stsframe.UserError(_DAMAGED) from None

    def tree(self, part: str) -> Any:
        """None if there is no such part."""
        if part not in self.names:
            return None
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            root = (
                etree.fromstring(self._read(part), parser) if self.names[part] <= MAX_XML else None
            )
        except etree.LxmlError:
            root = None
        if root is None or root.getroottree().docinfo.doctype:
            raise stsframe.UserError(_DAMAGED)
        return root

    def _relations(self, part: str) -> dict[str, Relation]:
        folder, name = posixpath.split(part)
        root, found = self.tree(posixpath.join(folder, "_rels", f"{name}.rels")), {}
        for one in () if root is None else root:
            target, external = one.get("Target", ""), one.get("TargetMode") == "External"
            if not external:
                target = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
            found[one.get("Id")] = Relation(
                one.get("Type", "").rpartition("/")[2], target, external
            )
        return found

    def parts(self, kind: str) -> list[str]:
        """Those of a kind, such as `footer`, by their relation or by their usual name."""
        related = [one.target for one in self.relations(self.main).values() if one.kind == kind]
        named = [name for name in self.names if re.fullmatch(rf"word/{kind}\d*\.xml", name)]
        return sorted({*related, *named} & self.names.keys(), key=lambda name: (len(name), name))

    def hash_of_part(self, part: str) -> str:
        """With all that it refers to, as a chart does to its workbook."""
        if part not in self._hashes and part in self.names:
            self._hashes[part] = ""  # parts may refer to each other
            xml = part.endswith(".xml")
            own = self.hash_of(self.tree(part), part) if xml else digest(self._read(part))
            self._hashes[part] = own
        return self._hashes.get(part, "missing")

    def hash_of(self, node: Any, part: str) -> str:
        return digest("\0".join(self._content(node, part)))

    def _content(self, node: Any, part: str) -> Iterator[str]:
        yield f"<{name_of(node)}>{(node.text or '').strip()}"
        for key, text in sorted(node.items()):
            if ("relationships" in key or key.endswith("}relid")) and text in self.relations(part):
                _, target, external = self.relations(part)[text]
                yield target if external else self.hash_of_part(target)
            elif not _VOLATILE.fullmatch(name_of(key)):
                yield f"{name_of(key)}={text}"
        for one in node:
            if name_of(one) not in _NO_CONTENT or ("/math}" in one.tag and name_of(one) == "rPr"):
                yield from self._content(one, part)
        yield "</>"
