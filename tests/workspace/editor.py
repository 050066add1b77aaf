"""A process that edits a workspace and reports what it was told is safe, until it is killed."""

import os
import random
import sys
from contextlib import suppress
from pathlib import Path

from reprodesk.common.errors import ReproDeskError
from reprodesk.review.paper import Paper
from reprodesk.review.record import kinds
from reprodesk.workspace import opening, sync


def edit(path, name, edits, sync_every, report):
    workspace, dice = opening.load(path), random.Random(name)
    os.write(report, b"opened\n")
    for number in range(edits):
        with workspace.edit("Import") as change:
            change.add(Paper(title=f"{name}-{number}"))
        os.write(report, f"acknowledged {number}\n".encode())
        if dice.random() < 1 / sync_every or number == edits - 1:
            with suppress(ReproDeskError):
                sync.sync(workspace, patient=True)
            if not sync.unsaved(workspace):
                os.write(report, f"saved {number}\n".encode())
    workspace.close()


def fork_on_request(path):
    """Forks an editor per line of input, since starting Python takes longer than the edits."""
    kinds()
    for line in sys.stdin:
        if not (pid := os.fork()):
            edit(path, line.strip(), 10**6, 3, 1)
        os.write(1, f"pid {pid}\n".encode())
        os.waitpid(pid, 0)
        os.write(1, b"dead\n")


if __name__ == "__main__":
    if sys.argv[2:]:
        edit(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]), 100, 1)
    else:
        fork_on_request(Path(sys.argv[1]))
