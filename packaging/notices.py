"""Gathers the licences of everything that an installer holds."""

import os
import re
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parent.parent
NOT_SHIPPED = {"numba", "llvmlite", "sqlalchemy", "alembic", "pip", "setuptools"}
# Qt's and XGBoost's wheels only name their licences. Debian has the texts; builders on other
# systems point this variable at a copy of that folder.
TEXTS = Path(os.environ.get("REPRODESK_LICENCE_TEXTS", "/usr/share/common-licenses"))
SYSTEM_PACKAGES = ("libssl3*", "libsqlite3-0", "libffi8", "liblzma5", "libbz2-1.0", "libuuid1")
SYSTEM_PACKAGES += ("libexpat1", "libxcb-cursor0", "libxcb-icccm4", "libxcb-image0")
SYSTEM_PACKAGES += ("libxcb-keysyms1", "libxcb-render-util0", "libxcb-util1")
QT = """\
ReproDesk uses Qt and PySide6, copyright The Qt Company Ltd. and contributors, unmodified, under
the GNU Lesser General Public License version 3, printed below with the GPL that it extends.
Their source is at https://download.qt.io/official_releases/, and the licences of the code within
Qt at https://doc.qt.io/qt-6/licenses-used-in-qt.html. They are ordinary shared libraries in the
PySide6 and shiboken6 folders of this installation, and you may replace them with your own."""


def shipped(name, found):
    distribution = metadata.distribution(name)
    key = distribution.name.lower()
    if key not in found and key not in NOT_SHIPPED:
        found[key] = distribution
        for requirement in map(Requirement, distribution.requires or ()):
            if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
                shipped(requirement.name, found)
    return found


def licence_of(distribution):
    about = distribution.metadata
    named = [c.rpartition(":: ")[2] for c in about.get_all("Classifier", ()) if c.startswith("Lic")]
    files = [f for f in distribution.files if re.search(r"licen[sc]e|copying|notice", str(f), re.I)]
    texts = [read(f.locate()) for f in files if f.suffix not in (".py", ".pyc", ".pyi")]
    return "\n\n".join(
        [about.get("License-Expression") or about.get("License") or ", ".join(named), *texts]
    )


def read(path):
    return Path(path).read_text("utf-8", "replace")


def write(path):
    if not all((TEXTS / name).exists() for name in ("LGPL-3", "GPL-3", "Apache-2.0")):
        sys.exit("Set REPRODESK_LICENCE_TEXTS to a folder with LGPL-3, GPL-3 and Apache-2.0.")
    folders = sysconfig.get_path("stdlib"), sys.base_prefix
    python = next(p for folder in folders if (p := Path(folder, "LICENSE.txt")).exists())
    sections = {
        "ReproDesk": read(ROOT / "LICENSE"),
        "Qt and PySide6": "\n\n".join([QT, read(TEXTS / "LGPL-3"), read(TEXTS / "GPL-3")]),
        "Python": read(python),
        "The Apache licence, for XGBoost": read(TEXTS / "Apache-2.0"),
    }
    for name, distribution in sorted(shipped("reprodesk", {}).items()):
        if name != "reprodesk":
            sections[f"{distribution.name} {distribution.version}"] = licence_of(distribution)
    for package in SYSTEM_PACKAGES:
        for notice in Path("/usr/share/doc").glob(f"{package}/copyright"):
            sections[notice.parent.name] = read(notice)
    for notice in TEXTS.glob("libomp*"):
        sections["libomp"] = read(notice)
    path.write_text("".join(f"{'=' * 79}\n{n}\n\n{t}\n\n" for n, t in sections.items()), "utf-8")
