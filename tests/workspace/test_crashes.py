"""Real processes, killed at random."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from reprodesk.workspace import opening, shared_file

EDITOR = [sys.executable, Path(__file__).with_name("editor.py")]


def last(lines, word):
    return max((int(line.split()[1]) for line in lines if line.startswith(word)), default=-1)


def titles(workspace):
    return {dossier.paper.title for dossier in workspace.dossiers()}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the next test covers Windows")
def test_200_kills_lose_no_acknowledged_edit(tmp_path):
    path, dice, acknowledged = tmp_path / "lab.sqlite", random.Random(0), set()
    opening.create(path).close()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen([*EDITOR, path], **pipes) as parent:
        for kill in range(200):
            parent.stdin.write(f"{kill}\n")
            # Counted in edits, whatever the machine's speed. Some die in their very first.
            lines, edits = [], dice.randrange(5)
            while (
                "opened\n" not in lines
                or last(lines, "pid") < 0
                or last(lines, "acknowledged") + 1 < edits
            ):
                lines.append(parent.stdout.readline())
                assert lines[-1] not in ("dead\n", ""), "the workspace did not open"
            time.sleep(dice.uniform(0, 0.02))
            os.kill(last(lines, "pid"), signal.SIGKILL)
            lines += iter(parent.stdout.readline, "dead\n")
            acknowledged |= {f"{kill}-{n}" for n in range(last(lines, "acknowledged") + 1)}
            shared_file.peek(path)
    assert len(acknowledged) > 100
    with opening.opened(path) as workspace:
        assert acknowledged <= titles(workspace)
        assert workspace.db.execute("PRAGMA integrity_check").fetchone() == ("ok",)


def test_eight_processes_share_one_file_under_fire(tmp_path, colleague):
    (tmp_path / "lab").mkdir()
    path, dice, copies = tmp_path / "lab/lab.sqlite", random.Random(0), []
    colleague(path).close()
    with ExitStack() as stack:
        editors = [
            stack.enter_context(
                subprocess.Popen(
                    [*EDITOR, path, str(n), "1000"],
                    stdout=stack.enter_context((tmp_path / f"{n}.log").open("w")),
                    env=os.environ | {"REPRODESK_HOME": str(tmp_path / f"home{n}")},
                )
            )
            for n in range(8)
        ]

        def said(n):
            return (tmp_path / f"{n}.log").read_text().split("\n")[:-1]

        doomed = {n: dice.randrange(200, 800) for n in range(3)}
        while any(editor.poll() is None for editor in editors):
            time.sleep(0.4)
            for n, edits in doomed.items():
                if last(said(n), "acknowledged") > edits:
                    editors[n].kill()
            with suppress(PermissionError):  # Windows, while an editor has it open
                copies.append(shutil.copyfile(path, tmp_path / f"copy{len(copies)}"))
                if dice.random() < 0.3:
                    shutil.copyfile(dice.choice(copies), tmp_path / "swap").replace(path)

    assert [editor.returncode for editor in editors[3:]] == [0] * 5
    saved = {f"{n}-{edit}" for n in range(8) for edit in range(last(said(n), "saved") + 1)}
    assert len(saved) > 5000
    assert saved <= titles(colleague(path, "A newcomer"))
    for copy in copies:
        with shared_file.read(copy) as opened:
            assert opened.db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
