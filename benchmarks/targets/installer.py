"""The size and start-up of the Linux installer, which is built first if there is none."""

import subprocess
import sys
from pathlib import Path

from benchmarks.harness import Timing
from benchmarks.targets.start import start_up

ROOT = Path(__file__).parents[2]


def run(scratch):
    if sys.platform != "linux":
        return
    if not any(ROOT.glob("dist/*.tar.xz")):
        subprocess.run([sys.executable, ROOT / "packaging/build.py"], check=True, stdout=sys.stderr)
    archive = max(ROOT.glob("dist/*.tar.xz"), key=lambda path: path.stat().st_mtime)
    subprocess.run(["tar", "-C", scratch, "-xf", archive], check=True)
    files = [path for path in (scratch / "reprodesk").rglob("*") if not path.is_dir()]
    installed = sum(path.lstat().st_size for path in files) / 1e6
    yield Timing("Installed size", installed, 450, unit="MB")
    yield Timing("Download size", archive.stat().st_size / 1e6, 120, unit="MB")
    yield from start_up([scratch / "reprodesk/reprodesk"], "installed")
