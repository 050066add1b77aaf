"""Menu items about the window and the workspace as a whole."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QGridLayout, QLineEdit

from reprodesk import __version__
from reprodesk.gui import theme, workspaces
from reprodesk.gui.desk import Desk
from reprodesk.gui.widgets import dialogs
from reprodesk.gui.widgets.basic import column, label, literal, row
from reprodesk.gui.widgets.inputs import Select
from reprodesk.gui.window import MainWindow
from reprodesk.workspace import backups, profile, sync
from reprodesk.workspace.actions import people


class NameDialog(dialogs.FormDialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Your name")
        self._workspace, self.name = desk.session.workspace, QLineEdit(profile.load().name)
        self.add("Name", self.name)

    def save(self) -> None:
        people.set_name(self._workspace, name=self.name.text())


class BackupDialog(dialogs.FormDialog):
    def __init__(self, desk: Desk) -> None:
        intro = (
            "A backup is taken on each day that you work, and before each merge. "
            "It opens as a separate workspace, and this one stays as it is."
        )
        super().__init__(desk, "Restore a backup", "Restore as…", intro)
        self._desk = desk
        kept = {path: path.stem for path in backups.existing(desk.session.workspace)}
        self.backup = Select("Backup", kept or {None: "There is none yet"})
        self.add("Backup", self.backup)
        for control in (self.backup, self.confirm):
            control.setEnabled(bool(kept))

    def save(self) -> None:
        desk, backup = self._desk, self.backup.value

        def restore(target: Path) -> None:
            desk.session.jobs.in_thread(
                "Restoring",
                lambda _: backups.restore(backup, target),
                lambda _: desk.open_requested.emit(target),
            )

        name = f"{desk.session.workspace.path.stem} restored.sqlite"
        dialogs.pick_new_file(
            desk, "Restore as", name, workspaces.FILTER, restore, may_replace=False
        )


class KeysDialog(dialogs.ReadingDialog):
    """Every shortcut, under the name of its menu."""

    _COLUMNS = ("&File", "&Edit", "&Analyse"), ("&Paper",), ("&View",)

    def __init__(self, desk: Desk) -> None:
        intro = (
            "In a form, a digit chooses an answer and moves on, Backspace clears it, and Alt+N "
            "adds a note. Ctrl+Tab goes to the next tab."
        )
        super().__init__(desk, "Keyboard shortcuts", intro)
        names = {action: name.rstrip("…") for name, action in desk.commands.items()}
        columns = row(spacing=36)
        for titles in self._COLUMNS:
            grid = QGridLayout()
            grid.setHorizontalSpacing(14)
            grid.setVerticalSpacing(3)
            for title in titles:
                grid.addWidget(label(title[1:].upper(), "section"), grid.rowCount(), 0)
                for action in desk.menus[title].actions():
                    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
                    if keys:
                        grid.addWidget(label(names[action]), line := grid.rowCount(), 0)
                        grid.addWidget(label(keys, "muted"), line, 1)
            columns.addLayout(column(grid, None))
        self.form.addRow(columns)
        self.setMinimumWidth(self.sizeHint().width())  # Qt would stop at two thirds of the screen


def install(window: MainWindow, desk: Desk) -> None:
    add, keys, workspace = desk.add_command, QKeySequence.StandardKey, desk.session.workspace
    add("workspace", "&New workspace…", lambda: workspaces.choose_new(window))
    add("workspace", "&Open workspace…", lambda: workspaces.choose(window), keys.Open)
    recent = desk.add_menu("workspace", "Open &recent")
    for path in map(Path, profile.load().recent):
        if path not in (workspace.path, workspaces.sample_path()):
            text = literal(f"{path.stem}, in {path.parent}")
            recent.addAction(text, partial(workspaces.open_path, window, path))
    recent.addAction("The sample", partial(workspaces.open_sample, window))
    add("backups", "Restore a &backup…", lambda: BackupDialog(desk).open())
    add("backups", "Forget this workspace on this computer…", lambda: _forget(window, desk))
    add("quit", "&Quit", window.close, "Ctrl+Q")
    add("profile", "Your &name…", lambda: NameDialog(desk).open())
    add("help", "&Keyboard shortcuts", lambda: KeysDialog(desk).open(), "F1")
    add("help", "&About ReproDesk", lambda: _about(desk))
    _add_themes(desk)
    desk.open_requested.connect(lambda path: workspaces.open_path(window, path))
    desk.session.syncing.status_changed.connect(lambda: _offer_rewrite(desk))
    if workspace.path == workspaces.sample_path():
        text = "This is a sample. Its papers, ratings and hours are made up, so change anything."
        desk.set_banner(
            "sample", text, {"Start my own workspace": lambda: workspaces.open_own(window)}
        )


def _add_themes(desk: Desk) -> None:
    menu, group = desk.add_menu("theme", "&Theme"), QActionGroup(desk)
    for choice, text in theme.CHOICES.items():
        action = desk.commands[text] = menu.addAction(text, partial(_choose_theme, choice))
        action.setCheckable(True)
        action.setChecked(choice == profile.load().window.get("theme", ""))
        group.addAction(action)


def _choose_theme(choice: str) -> None:
    profile.remember(theme=choice)
    if isinstance(app := QApplication.instance(), QApplication):
        theme.apply(app, choice)


def _offer_rewrite(desk: Desk) -> None:
    session, path = desk.session, desk.session.workspace.path
    missing = bool(session.syncing.failure) and path.parent.is_dir() and not path.exists()
    if missing != ("missing" in desk.banners):
        text = f"{path.name} is no longer in its folder. Your work is safe on this computer."
        answers = {"Write it again": lambda: session.do(sync.write_anew)}
        desk.set_banner("missing", text if missing else "", answers)


def _forget(window: MainWindow, desk: Desk) -> None:
    workspace, warned = desk.session.workspace, bool(desk.session.syncing.failure)

    def forget() -> None:
        if not (window.detach() or warned):
            workspaces.open_path(window, workspace.path)
            detail = f"{workspace.path.name} cannot be reached, so this may be your only copy."
            dialogs.tell(window, "Nothing was deleted.", detail)
            return
        workspace.replica.forget()
        profile.update(recent=tuple(p for p in profile.load().recent if p != str(workspace.path)))
        workspaces.offer_others(window)

    detail = f"This deletes the private copy and its backups. {workspace.path.name} itself stays."
    if warned:
        detail += " The file cannot be reached just now, so this may be the only copy of your work."
    dialogs.ask(desk, "Forget this workspace on this computer?", detail, {"Forget": forget})


def _about(desk: Desk) -> None:
    detail = (
        "The rubric and the study behind the forecast are Edward Raff’s (2019, 2021). "
        "The MLI checklist follows Janusz Wojtusiak (2021).\n\n"
        "Free software under the MIT licence, built with Qt and PySide6 under the LGPL 3."
    )
    dialogs.tell(desk, f"ReproDesk {__version__}", detail)
