# The one PyInstaller spec, for every system. packaging/build.py runs it.
import os
import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs

from reprodesk import __version__

HERE = Path(SPECPATH)
ROOT, BUILD = HERE.parent, HERE.parent / "build"

# Commands, views and worker functions are imported by name, which PyInstaller cannot follow.
ours = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in (ROOT / "reprodesk").rglob("*.py")
]
analysis = Analysis(
    [str(ROOT / "reprodesk/__main__.py")],
    pathex=[str(HERE / "standins"), str(ROOT)],
    hiddenimports=[*ours, "_rl_accel"],  # which ReportLab imports by name too
    hookspath=[str(HERE / "hooks")],
    datas=[
        (ROOT / "resources", "reprodesk/resources"),
        (ROOT / "data", "reprodesk/data"),
        (BUILD / "THIRD-PARTY-NOTICES.txt", "."),
        *collect_data_files("xgboost", includes=["VERSION"]),
    ],
    # PyInstaller follows libxgboost's links, which brings libomp into the Mac app.
    binaries=collect_dynamic_libs("xgboost"),
    # python-docx reaches its templates through this folder, so it must exist.
    module_collection_mode={"docx.parts": "pyz+py"},
    hooksconfig={"matplotlib": {"backends": ["Agg", "PDF", "SVG"]}},
    excludes=[
        *("llvmlite", "tkinter", "readline", "curses", "IPython", "setuptools", "pkg_resources"),
        *("pytest", "_pytest", "hypothesis", "mypy", "pdfplumber", "pdfminer", "cryptography"),
        *("psutil", "rich", "pygments", "sqlalchemy", "alembic", "PIL._avif", "PIL.ImageQt"),
    ],
)

UNUSED = re.compile(
    r"Qt6?(Quick|Qml|Pdf|VirtualKeyboard|Egl)|opengl32sw|qgtk3|qpdf|virtualkeyboard|sample_data"
    r"|PySide6.(Qt.)?translations|plugins.(egldevice|generic|tls|networkinformation)"
    r"|platforms.(lib)?q(eglfs|linuxfb|minimal|vnc|vkkhr|direct2d)"
)
# Of a Linux system's own libraries, take what Python needs and what desktops may lack. The rest
# must match the user's graphics drivers and fonts, and are the .deb's dependencies.
OURS_TO_BRING = re.compile(
    r"python|libssl|libcrypto|libsqlite|libffi|liblzma|libbz2|libuuid|libexpat|libmpdec"
    r"|libxcb-(cursor|icccm|image|keysyms|render-util|util)"
)


def wanted(name, source, kind):
    from_system = kind == "BINARY" and source.startswith(("/lib", "/usr/lib")) and "-packages" not in source
    foreign = sys.platform == "linux" and from_system and not OURS_TO_BRING.search(source)
    return not (UNUSED.search(name) or foreign)


binaries = [entry for entry in analysis.binaries if wanted(*entry)]
datas = [entry for entry in analysis.datas if wanted(*entry)]
# These hooks load their libraries at every start, and ours need neither.
scripts = [s for s in analysis.scripts if s[0] not in ("pyi_rth_nltk", "pyi_rth_mplconfig")]
modules = PYZ(analysis.pure)


def program(name, console):
    return EXE(
        modules,
        scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else str(BUILD / "icon.png"),
        codesign_identity=os.environ.get("MACOS_SIGNING_IDENTITY") or None,
    )


programs = [program("reprodesk", console=sys.platform != "darwin")]
if sys.platform == "win32":  # a program there has a console or has none
    programs.append(program("reprodesk-window", console=False))
# A folder, not one file, so that Qt's libraries can be replaced as the LGPL asks.
folder = COLLECT(*programs, binaries, datas, name="reprodesk")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="ReproDesk.app",
        icon=str(BUILD / "icon.png"),
        bundle_identifier="org.reprodesk.ReproDesk",
        version=__version__,
        info_plist={
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "ReproDesk workspace",
                    "CFBundleTypeExtensions": ["sqlite"],
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Alternate",
                }
            ],
        },
    )
