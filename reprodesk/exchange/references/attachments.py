"""The PDFs that an export points to."""

import re
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

_WEB = re.compile(r"(?:https?|ftp)://", re.IGNORECASE)
_FILE_LINK = re.compile(r"file:(?://(?:localhost)?(?=/|[a-z]:)|(?=/))(?:/(?=[a-z]:))?", re.I)
_ENDNOTE = "internal-pdf://"
_ENTRY = re.compile(r"(?:\\.|[^;])+")
# Zotero, Mendeley and JabRef write description:path:type, and escape the colons within.
_DESCRIBED = re.compile(r"(?:\\.|[^:\\])*:(.*?):(?:application/[\w-]+|pdf)?(?::.*)?", re.I)
_MENDELEY_ESCAPE = re.compile(r"\$\\backslash\$|\{\\([_&%#~])\}")


def pdf_paths(link: str) -> list[str]:
    """The path in a link, if that is to a PDF on a disk."""
    link = link.strip()
    if not link.lower().endswith(".pdf") or _WEB.match(link):
        return []
    if found := _FILE_LINK.match(link):
        return [unquote(link[found.end() :])]
    return [link.removeprefix(_ENDNOTE)]


def bibtex_pdf_paths(field: str) -> list[str]:
    paths = []
    field = _MENDELEY_ESCAPE.sub(lambda found: found[1] or "\\", field)
    for entry in _ENTRY.findall(field):
        described = _DESCRIBED.fullmatch(entry)
        path = re.sub(r"\\([\\:;_&%#$])", r"\1", described[1] if described else entry)
        # Mendeley leaves out the root.
        rootless = entry.endswith(":pdf") and path.startswith(("Users/", "home/"))
        paths += pdf_paths("/" + path if rootless else path)
    return paths


def locate(file: str, export: Path) -> Path | None:
    """Where one of `Reference.files` is on this computer, given the export that named it."""
    written = PureWindowsPath(file)  # which understands both kinds of slash
    folder = export.parent
    # Merely looking at \\host\share would contact a computer that the file's author chose.
    places = [] if file.replace("\\", "/").startswith("//") else [folder / written.as_posix()]
    if not written.anchor:
        places.append(export.with_suffix(".Data") / "PDF" / written.as_posix())  # EndNote
    places.append(folder / written.name)
    for place in places:
        try:
            if place.is_file():
                return place
        except OSError:
            continue
    return None
