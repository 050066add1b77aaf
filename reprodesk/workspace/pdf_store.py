"""PDFs beside the workspace: copying them in, finding them again, and clearing up after a purge."""

import hashlib
import os
import re
import shutil
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from reprodesk.common import files
from reprodesk.common.errors import InputError
from reprodesk.common.progress import Progress, silent
from reprodesk.pdf.limits import check_size
from reprodesk.review.paper import Paper
from reprodesk.workspace.changes import to_json
from reprodesk.workspace.derive import EACH

if TYPE_CHECKING:
    from reprodesk.workspace.workspace import Workspace

_SUFFIX = ".pdfs"
_MARK = 10  # characters of the hash that end a copy's name
# A drive, a network share or a step upwards, on any system. Even resolving a share contacts it.
_ESCAPES = re.compile(r"^/|[\\:\x00-\x1f]|(^|/)\.\.[. ]*(/|$)")
_Known = dict[str, tuple[int, int, str]]  # by path: size, time of last change, hash


@dataclass(frozen=True)
class Found:
    path: Path
    pdf_path: str
    pdf_hash: str  # of the file as it is now, which is not the paper's if it was replaced


def folder(workspace: "Workspace") -> Path:
    return workspace.path.with_suffix(_SUFFIX)


def inside(workspace: "Workspace", pdf_path: str) -> Path | None:
    """The file that a stored path names, if it is there and within the workspace's folder."""
    if _ESCAPES.search(pdf_path) or not pdf_path.lower().endswith(".pdf"):
        return None
    with suppress(OSError, RuntimeError, ValueError):  # a name too long, or a loop of links
        path = (workspace.path.parent / pdf_path).resolve()
        if path.is_relative_to(workspace.path.parent) and path.is_file():
            return path
    return None


def check(path: Path) -> None:
    """Refuse what is not a PDF, or is too large, without reading it all."""
    try:
        check_size(path.name, path.stat().st_size)
        if path.is_file():
            with path.open("rb") as file:
                if b"%PDF-" in file.read(1029):
                    return
    except OSError as error:
        raise InputError(f"{path.name}: {error.strerror}") from error
    raise InputError(f"{path.name}: the file is not a PDF")


def store(workspace: "Workspace", path: Path) -> tuple[str, str]:
    """Copy a PDF in, or link it where it lies. Returns the `pdf_path` and `pdf_hash`."""
    check(path)
    root, source, pdf_hash = workspace.path.parent, path.resolve(), digest(path)
    _note_size(workspace, source, pdf_hash)
    # Another workspace's copy would go when its paper is purged there.
    borrowed = source.parent.suffix == _SUFFIX and source.parent != folder(workspace)
    if source.is_relative_to(root) and not borrowed:
        pdf_path = source.relative_to(root).as_posix()
        if pdf_path.isprintable() and inside(workspace, pdf_path):
            return pdf_path, pdf_hash
    copies = folder(workspace)
    if not copies.is_dir():
        copies.mkdir(exist_ok=True)
        files.copy_access(root, copies)
    if copies.is_symlink():
        raise InputError(f"{copies.name} is a link to another folder, so PDFs cannot go there")
    ending = _ending(pdf_hash)
    same = (copies / name for name in _names(copies) if name.endswith(ending))
    target = next((p for p in same if not p.is_symlink() and digest(p) == pdf_hash), None)
    if target is None:
        stem = _portable(path.stem)
        while os.path.lexists(copies / f"{stem}{ending}"):  # a copy that was since edited
            stem += "_"
        target = copies / f"{stem}{ending}"
        with files.replacing(target) as sibling:
            shutil.copyfile(source, sibling)
            files.copy_access(workspace.path, sibling)
    return target.relative_to(root).as_posix(), pdf_hash


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def locate(workspace: "Workspace", paper: Paper, progress: Progress = silent) -> Found | None:
    """The paper's file, wherever it now is in the folder; failing that, what took its place."""
    named = inside(workspace, paper.pdf_path)
    if named:
        check_size(named.name, named.stat().st_size)
    there = Found(named, paper.pdf_path, digest(named)) if named else None
    if there:
        _note_size(workspace, there.path, there.pdf_hash)
    if not paper.pdf_hash or (there and there.pdf_hash == paper.pdf_hash):
        return there
    return _search(workspace, paper, progress) or there


def note_purged(workspace: "Workspace", papers: Collection[str]) -> None:
    """Before a purge erases the log, note privately which files these papers ever had."""
    query = f"""SELECT paper, json_extract(fields, '$.pdf_hash') AS hash FROM changes
        WHERE paper IN {EACH} AND kind = 'paper' AND hash NOT NULL"""
    had: dict[str, list[str]] = {}
    for paper, pdf_hash in workspace.db.execute(query, [to_json(list(papers))]) if papers else ():
        had.setdefault(paper, []).append(pdf_hash)
    if had:
        workspace.local.set("purged-pdfs", _purged(workspace) | had)


def discard_purged(workspace: "Workspace", papers: Collection[str]) -> None:
    """Remove what `note_purged` noted for those of its papers that did go.

    A file that is open cannot be deleted on Windows, so it stays noted for the next call.
    """
    noted = _purged(workspace)
    if due := {h for paper in noted if paper in papers for h in noted[paper]}:
        done = due - discard(workspace, due)
        workspace.local.set("hashes", {})  # it names files
        left = {p: v for p, v in noted.items() if p not in papers or not done.issuperset(v)}
        workspace.local.set("purged-pdfs", left)


def discard(workspace: "Workspace", hashes: Iterable[str]) -> set[str]:
    """Remove our copies of these files, and what was read from them, unless a paper has them.

    A file that the user put in the folder, renamed or edited is theirs, and stays. Returns the
    hashes of those that the system would not let go.
    """
    query = "SELECT 1 FROM paper_keys WHERE pdf_hash = ?"
    unused = {h for h in hashes if not workspace.db.execute(query, [h]).fetchone()}
    workspace.local.erase([cache_key(pdf_hash) for pdf_hash in unused])
    endings, stuck = tuple(map(_ending, unused)), set()
    for name in _names(folder(workspace)):
        path = name.endswith(endings) and inside(workspace, f"{folder(workspace).name}/{name}")
        try:
            if path and path.parent == folder(workspace) and digest(path) in unused:
                path.unlink()
        except OSError:
            stuck |= {pdf_hash for pdf_hash in unused if name.endswith(_ending(pdf_hash))}
    return stuck


def cache_key(pdf_hash: str) -> str:
    """What to pass as `paper` to the local store, for values that should go with a file."""
    return f"pdf {pdf_hash}"


def _ending(pdf_hash: str) -> str:
    return f"-{pdf_hash[:_MARK]}.pdf"


def _size(workspace: "Workspace", pdf_hash: str) -> int | None:
    return workspace.local.get("size", int, paper=cache_key(pdf_hash))


def _note_size(workspace: "Workspace", path: Path, pdf_hash: str) -> None:
    if _size(workspace, pdf_hash) is None:
        workspace.local.set("size", path.stat().st_size, paper=cache_key(pdf_hash))


def _purged(workspace: "Workspace") -> dict[str, list[str]]:
    return workspace.local.get("purged-pdfs", dict[str, list[str]], {})


def _names(copies: Path) -> list[str]:
    return os.listdir(copies) if copies.is_dir() else []  # noqa: PTH208 (ten times faster)


def _portable(stem: str) -> str:
    """No dot is left, so with the hash after it no name is one that Windows reserves."""
    plain = unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode()
    return re.sub(r"[^A-Za-z0-9]+", "-", plain)[:60].strip("-") or "paper"


def _search(workspace: "Workspace", paper: Paper, progress: Progress) -> Found | None:
    """Reading an online-only file downloads it, so known sizes and hashes go first."""
    size = _size(workspace, paper.pdf_hash)
    known: _Known = workspace.local.get("hashes", _Known, {})
    before, name = dict(known), paper.pdf_path.rpartition("/")[2]
    paths = sorted(_pdfs(workspace, progress), key=lambda path: not path.endswith(name))
    try:
        for done, pdf_path in enumerate(paths):
            progress(done, len(paths), "Looking for the PDF")
            with suppress(OSError, InputError):
                path = inside(workspace, pdf_path)
                if path and size in (None, path.stat().st_size):
                    status = path.stat()
                    check_size(path.name, status.st_size)
                    stamp = status.st_size, status.st_mtime_ns
                    if known.get(pdf_path, ())[:2] != stamp:
                        known[pdf_path] = *stamp, digest(path)
                    if known[pdf_path][2] == paper.pdf_hash:
                        return Found(path, pdf_path, paper.pdf_hash)
    finally:
        if known != before:
            workspace.local.set("hashes", known)
    return None


def _pdfs(workspace: "Workspace", progress: Progress) -> Iterator[str]:
    root = workspace.path.parent
    for parent, folders, names in os.walk(root):
        progress(0, 0, "Looking for the PDF")
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in names:
            if name.lower().endswith(".pdf") and name.isprintable():
                yield Path(parent, name).relative_to(root).as_posix()
