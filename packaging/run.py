"""Install what is needed into .venv, then run something. It needs only Python 3.11 or later.

python packaging/run.py [ARGUMENT...]   the app, with the arguments of `reprodesk`
python packaging/run.py test            the tests
python packaging/run.py lint            ruff, mypy and import-linter
python packaging/run.py bench           the benchmarks
python packaging/run.py installer       this system's installers, into dist/
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
PINS = ROOT / "packaging/constraints.txt"
TASKS = {
    "test": [["python", "-m", "pytest", "-n", "2"]],
    "lint": [
        ["ruff", "check", "."],
        ["ruff", "format", "--check", "."],
        ["mypy"],
        ["lint-imports"],
    ],
    "bench": [["python", "-m", "benchmarks"]],
    "installer": [["python", "packaging/build.py"]],
}


def call(command, **options):
    if code := subprocess.call([str(part) for part in command], **options):
        sys.exit(code)


def install(for_development):
    wanted = hashlib.sha256(PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamps = [VENV / "installed-dev", VENV / "installed"][: 1 if for_development else 2]
    if any(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    print("Installing into .venv, once. This takes a few minutes.", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit("Python cannot make an environment. On Debian: sudo apt-get install python3-venv")
    project = ".[dev]" if for_development else "."
    call(
        [PYTHON, "-m", "pip", "install", "-q", "-c", PINS, "-e", project],
        cwd=ROOT,
        stdout=sys.stderr,
    )
    stamps[-1].write_text(wanted)


def system_libraries(required):
    """As root on Debian or Ubuntu, install what Qt lacks. Otherwise say how to."""
    if (
        sys.platform == "darwin"
        and subprocess.run([PYTHON, "-c", "import xgboost"], capture_output=True).returncode
    ):
        print("Training and the Study page need OpenMP. Run: brew install libomp", file=sys.stderr)
    if sys.platform != "linux":
        return
    script = "from reprodesk.gui.system import missing; print(*(p[0] for p in missing()))"
    absent = subprocess.check_output([PYTHON, "-c", script], text=True).split()
    if absent and os.geteuid() == 0 and shutil.which("apt-get"):
        call(["apt-get", "update", "-qq"], stdout=sys.stderr)
        call(["apt-get", "install", "-y", "-qq", *absent], stdout=sys.stderr)
    elif absent and required:
        sys.exit(f"Qt needs system libraries. Run: sudo apt-get install {' '.join(absent)}")


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("ReproDesk needs Python 3.11 or later.")
    task = TASKS.get(arguments[0]) if arguments else None
    install(for_development=task is not None)
    system_libraries(required=task is not None)  # the app names what it lacks by itself
    if task is None:
        call([PYTHON, "-m", "reprodesk", *arguments])
        return
    environment = {**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}"}
    for program, *options in task:
        call([BIN / program, *options, *arguments[1:]], cwd=ROOT, env=environment)


if __name__ == "__main__":
    main(sys.argv[1:])
