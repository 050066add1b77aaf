"""Merging a colleague's file, and sending a copy."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QRadioButton

from reprodesk.common.words import count
from reprodesk.gui.desk import Desk
from reprodesk.gui.widgets import dialogs
from reprodesk.gui.widgets.basic import column, label, named, row
from reprodesk.gui.widgets.inputs import Select
from reprodesk.gui.workspaces import FILTER
from reprodesk.workspace import colleague, copies
from reprodesk.workspace.actions import people
from reprodesk.workspace.colleague import Gains

_FORMS = {
    "whole": (
        "The whole workspace",
        "Everything, with its history and deleted text. Anyone who opens it with other tools can "
        "read answers that blind review hides.",
    ),
    "packet": (
        "A blind packet",
        "The papers, the assignments and this reviewer’s own work. It holds nobody else’s answers, "
        "and merges back when they return it.",
    ),
    "anonymous": (
        "An anonymous copy",
        "What you can see today, without members’ names, history, pictures or the trash. "
        "It cannot be merged back.",
    ),
}


def choose_merge(desk: Desk) -> None:
    def preview(paths: list[Path]) -> None:
        work = partial(colleague.preview, desk.session.workspace, paths[0])
        desk.session.jobs.in_thread(f"Reading {paths[0].name}", work, partial(offer, paths[0]))

    def offer(path: Path, gains: Gains) -> None:
        if gains.changes:
            MergeDialog(desk, path, gains).open()
        else:
            dialogs.tell(desk, f"{path.name} has nothing new.", "\n".join(gains.lines()[1:]))

    dialogs.pick_files(desk, "Merge a colleague’s file", FILTER, preview)


class MergeDialog(dialogs.FormDialog):
    def __init__(self, desk: Desk, path: Path, gains: Gains) -> None:
        verb = f"Merge, and delete {count(len(gains.purges), 'paper')}" if gains.purges else "Merge"
        super().__init__(desk, "Merge a colleague’s file", verb, f"{path.name} would bring:")
        self._desk, self._path, self._gains = desk, path, gains
        self.lines = named(QListWidget(), "What will change")
        self.lines.setWordWrap(True)
        self.lines.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.lines.addItems(gains.lines())
        note = "A backup is taken first, and their file is not changed. A merge cannot be undone."
        self.form.addRow(self.lines)
        self.form.addRow(label(note, "muted", wrap=True))
        self.setMinimumWidth(540)
        if gains.purges:
            self.default_to_cancel()

    def save(self) -> None:
        session, path, gains = self._desk.session, self._path, self._gains
        session.jobs.in_thread(
            "Merging",
            lambda p: colleague.merge_file(session.workspace, path, previewed=gains, progress=p),
            lambda done: session.said.emit(
                f"Merged {count(done.changes, 'change')} from {path.name}"
            ),
        )


class SendDialog(dialogs.FormDialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Send a copy", "Save as…")
        self._desk, workspace = desk, desk.session.workspace
        others = {id: name for id, name in people.members(workspace).items() if id != workspace.me}
        self.reviewer = Select("For", others or {"": "Add them under Lab > Members"})
        self.forms = {key: QRadioButton(title) for key, (title, _) in _FORMS.items()}
        for key, (_, text) in _FORMS.items():
            extra = [label("for"), self.reviewer] if key == "packet" else []
            about = row(label(text, "muted", wrap=True), margins=(22, 0, 0, 4))
            self.form.addRow(column(row(self.forms[key], *extra, None), about, spacing=2))
        self.form.addRow(label("PDFs are not inside a copy: send their folder too.", "small"))
        self.forms["packet"].setEnabled(bool(others))
        self.reviewer.setEnabled(bool(others))
        self.reviewer.activated.connect(lambda: self.forms["packet"].setChecked(True))
        self.forms["whole"].setChecked(True)
        self.setMinimumWidth(540)
        self.resize(540, self.heightForWidth(540))

    def save(self) -> None:
        session, reviewer = self._desk.session, self.reviewer.value
        workspace, stem = session.workspace, session.workspace.path.stem
        write: Callable[..., None]
        if self.forms["packet"].isChecked():
            person = re.sub(r"[^\w -]", "", self.reviewer.currentText())
            name, write = f"{stem} for {person}", partial(copies.write_packet, reviewer=reviewer)
        elif self.forms["anonymous"].isChecked():
            name, write = "Anonymous copy", copies.write_anonymous
        else:
            name, write = f"Copy of {stem}", copies.write_whole

        def chosen(path: Path) -> None:
            session.jobs.in_thread(
                "Writing the copy",
                lambda progress: write(workspace, path, progress=progress),
                lambda _: session.said.emit(f"Saved {path}"),
            )

        # Even an earlier copy of this workspace may have come back with a colleague's work in it.
        dialogs.pick_new_file(
            self._desk, "Send a copy", f"{name}.sqlite", FILTER, chosen, may_replace=False
        )


def send_copy(desk: Desk) -> None:
    SendDialog(desk).open()
