"""A feature's benchmark, and the process that times one side of it.

python -m benchmarks.feature MODULE:CLASS FOLDER SIZE SIDE REPEATS
"""

import json
import os
import sys
from contextlib import contextmanager
from pathlib import Path
from pkgutil import resolve_name

from benchmarks.harness import seconds


class Feature:
    """One job, done by a script around other libraries and through each interface that has it.

    `baseline`, `python` and `window` are generators that set up, and yield the work to time.
    `command` returns the arguments of `reprodesk`. Each side runs in a process of its own.
    """

    WORK = ""  # with {} for the size
    USUAL = 0
    AGAINST = ""
    #: A click in an open window is held to the baseline's work alone, without its start-up.
    INSTANT = False
    python = command = window = None

    def __init__(self, folder, size):
        self.folder, self.size = folder, size

    def prepare(self):
        """Write the inputs. Features of one module share a folder, and so their inputs."""

    def input(self, name):
        return self.folder / f"{self.size}-{name}"

    def fresh(self, suffix=".sqlite"):
        return self.folder / f"{os.urandom(4).hex()}{suffix}"


def main(name, folder, size, side, repeats):
    steps = contextmanager(getattr(resolve_name(name)(Path(folder), int(size)), side))
    times = []
    for _ in range(int(repeats)):
        with steps() as work:
            if side == "window":
                from benchmarks.window import timed

                times.append(timed(work))
            else:
                times.append(seconds(work))
    print(json.dumps(times))


if __name__ == "__main__":
    main(*sys.argv[1:])
