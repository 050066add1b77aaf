"""Builds this system's installers into dist/, and runs the self-test on what it built."""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import notices

from reprodesk import __version__

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
FROZEN = BUILD / "frozen/reprodesk"
ICON = ROOT / "resources/icons/app.svg"
NAME = f"reprodesk-{__version__}-{sys.platform.replace('32', 'dows').replace('darwin', 'macos')}"
NAME += f"-{platform.machine().lower()}"


def run(*command, **options):
    subprocess.run([str(part) for part in command], check=True, **options)


def freeze():
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    image = QImage(512, 512, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    image.save(str(BUILD / "icon.png"))
    notices.write(BUILD / "THIRD-PARTY-NOTICES.txt")
    places = "--distpath", FROZEN.parent, "--workpath", BUILD / "work"
    run(
        sys.executable,
        "-m",
        "PyInstaller",
        "-y",
        "--log-level=WARN",
        *places,
        HERE / "reprodesk.spec",
    )
    shutil.copy(BUILD / "THIRD-PARTY-NOTICES.txt", FROZEN)


def self_test(program):
    """Away from the checkout, and with no Python on the path."""
    hidden = ("PYTHON", "VIRTUAL_ENV", "LD_LIBRARY_PATH", "DYLD")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(hidden)}
    with tempfile.TemporaryDirectory() as away:
        run(program, "self-test", "--full", cwd=away, env=environment | {"PATH": away})


def linux():
    # Only these: stripping breaks the libraries that wheels have patched.
    for pattern in ("libpython*", "python3*/lib-dynload/*", "kiwisolver/*.so", "fontTools/**/*.so"):
        if found := list(FROZEN.glob(f"_internal/{pattern}")):
            run("strip", "--strip-debug", *found)
    for extra in (ICON, HERE / "linux/reprodesk.desktop", HERE / "linux/add-to-menu.sh"):
        shutil.copy(extra, FROZEN)
    archive = DIST / f"{NAME}.tar.xz"
    run(
        "tar",
        "-C",
        FROZEN.parent,
        "--owner=0",
        "--group=0",
        "-I",
        "xz -T0 -9",
        "-cf",
        archive,
        FROZEN.name,
    )
    with tempfile.TemporaryDirectory() as unpacked:
        run("tar", "-C", unpacked, "-xf", archive)
        self_test(Path(unpacked, "reprodesk/reprodesk"))
    if shutil.which("dpkg-deb"):
        deb()


def deb():
    root = BUILD / "deb"
    shutil.rmtree(root, ignore_errors=True)
    shutil.copytree(FROZEN, root / "opt/reprodesk", symlinks=True)
    for source, target in {
        ICON: "usr/share/icons/hicolor/scalable/apps/reprodesk.svg",
        HERE / "linux/reprodesk.desktop": "usr/share/applications/reprodesk.desktop",
        BUILD / "THIRD-PARTY-NOTICES.txt": "usr/share/doc/reprodesk/copyright",
    }.items():
        (root / target).parent.mkdir(parents=True)
        shutil.copy(source, root / target)
    (root / "usr/bin").mkdir()
    (root / "usr/bin/reprodesk").symlink_to("/opt/reprodesk/reprodesk")
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    control = (HERE / "linux/control").read_text()
    facts = {"version": __version__, "architecture": architecture, "libc": platform.libc_ver()[1]}
    (root / "DEBIAN").mkdir(0o755)
    (root / "DEBIAN/control").write_text(control.format(**facts, kib=size(root) // 1024))
    run(
        "dpkg-deb",
        "--root-owner-group",
        "-Zxz",
        "-z9",
        "--build",
        root,
        DIST / f"reprodesk_{__version__}_{architecture}.deb",
    )


def windows():
    sign_for_windows(*FROZEN.glob("*.exe"))
    shutil.make_archive(str(DIST / f"{NAME}-portable"), "zip", FROZEN.parent, FROZEN.name)
    compiler = shutil.which("iscc") or Path(
        os.environ["PROGRAMFILES(X86)"], "Inno Setup 6/ISCC.exe"
    )
    settings = f"/DVersion={__version__}", f"/DFrozen={FROZEN}", f"/O{DIST}", f"/F{NAME}-setup"
    run(compiler, "/Q", *settings, HERE / "windows/installer.iss")
    sign_for_windows(DIST / f"{NAME}-setup.exe")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as installed:
        run(DIST / f"{NAME}-setup.exe", "/VERYSILENT", "/SUPPRESSMSGBOXES", f"/DIR={installed}")
        self_test(Path(installed, "reprodesk.exe"))
        run(Path(installed, "unins000.exe"), "/VERYSILENT", "/SUPPRESSMSGBOXES")


def sign_for_windows(*programs):
    if thumbprint := os.environ.get("WINDOWS_CERTIFICATE_THUMBPRINT"):
        tool = max(
            Path(os.environ["PROGRAMFILES(X86)"]).glob("Windows Kits/10/bin/*/x64/signtool.exe")
        )
        stamp = "/tr", "http://timestamp.digicert.com", "/td", "sha256"
        run(tool, "sign", "/sha1", thumbprint, "/fd", "sha256", *stamp, *programs)


def macos():
    app, volume, image = FROZEN.parent / "ReproDesk.app", BUILD / "volume", DIST / f"{NAME}.dmg"
    if not any(app.rglob("libomp.dylib")):
        sys.exit("The app lacks libomp. Run `brew install libomp` and build again.")
    shutil.rmtree(volume, ignore_errors=True)
    run("ditto", app, volume / app.name)
    shutil.copy(BUILD / "THIRD-PARTY-NOTICES.txt", volume)
    (volume / "Applications").symlink_to("/Applications")
    run(
        "hdiutil",
        "create",
        "-ov",
        "-volname",
        "ReproDesk",
        "-format",
        "ULMO",
        "-srcfolder",
        volume,
        image,
    )
    if identity := os.environ.get("MACOS_SIGNING_IDENTITY"):
        run("codesign", "--sign", identity, "--timestamp", image)
    if profile := os.environ.get("MACOS_NOTARY_PROFILE"):
        run("xcrun", "notarytool", "submit", image, "--keychain-profile", profile, "--wait")
        run("xcrun", "stapler", "staple", image)
    with tempfile.TemporaryDirectory() as mounted:
        run("hdiutil", "attach", "-nobrowse", "-mountpoint", mounted, image)
        try:
            self_test(Path(mounted, "ReproDesk.app/Contents/MacOS/reprodesk"))
        finally:
            run("hdiutil", "detach", "-force", mounted)


def size(folder):
    return sum(path.lstat().st_size for path in folder.rglob("*") if not path.is_dir())


if __name__ == "__main__":
    for folder in (BUILD, DIST):
        folder.mkdir(exist_ok=True)
    freeze()
    {"linux": linux, "win32": windows, "darwin": macos}[sys.platform]()
    print(f"Installed size: {size(FROZEN) / 1e6:.0f} MB")
    for built in sorted(DIST.glob(f"reprodesk?{__version__}*")):
        print(f"{built.name}: {built.stat().st_size / 1e6:.0f} MB")
