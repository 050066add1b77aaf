"""Starting, opening, creating and putting away workspaces, with the questions those raise."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtWidgets import QCheckBox, QLineEdit

from reprodesk.common import files
from reprodesk.common.errors import InputError, ReproDeskError, explain
from reprodesk.gui.exchange.suffixes import IMPORTED
from reprodesk.gui.session import Session
from reprodesk.gui.widgets import dialogs
from reprodesk.gui.widgets.basic import button, empty_state
from reprodesk.gui.window import MainWindow
from reprodesk.workspace import opening, profile, replica, sync
from reprodesk.workspace.errors import UpgradeNeeded

FILTER = "ReproDesk workspaces (*.sqlite);;All files (*)"


class Welcome(dialogs.FormDialog):
    def __init__(self, window: MainWindow, path: Path | None) -> None:
        intro = (
            "Rate a paper, see how long reproducing it may take, and time the work. "
            "Your name goes beside your answers when you share a workspace."
        )
        super().__init__(window, "Welcome to ReproDesk", "Start", intro)
        self.name, self.sample = QLineEdit(), QCheckBox("Look around a sample workspace first")
        self.add("Your name", self.name)
        if path is None:
            self.sample.setChecked(True)
            self.form.addRow("", self.sample)
        self.cancel.setText("Quit")
        self.rejected.connect(window.close)
        self.accepted.connect(
            lambda: open_sample(window) if self.sample.isChecked() else start(window, path)
        )

    def save(self) -> None:
        if not self.name.text().strip():
            raise InputError("Enter your name")
        profile.update(name=" ".join(self.name.text().split()))


def start(window: MainWindow, path: Path | None) -> None:
    me = profile.load()
    if not me.name:
        Welcome(window, path).open()
    elif path and path.suffix.lower() in IMPORTED:
        if window.desk is None:
            start(window, None)
        if window.desk and window.desk.receive:
            dropped = QMimeData()
            dropped.setUrls([QUrl.fromLocalFile(path.resolve())])
            window.desk.receive(dropped)
    elif path or me.recent:
        open_path(window, path or Path(me.recent[0]))
    else:
        open_own(window)


def open_own(window: MainWindow) -> None:
    """The default workspace, in the user's documents."""
    open_path(window, files.documents() / "My papers.sqlite")


def sample_path() -> Path:
    return files.home().resolve() / "Sample.sqlite"


def open_sample(window: MainWindow) -> None:
    from reprodesk.workspace.sample import create_sample

    path = sample_path()
    if not path.exists():
        create_sample(path)
    open_path(window, path)


def open_path(
    window: MainWindow, path: Path, *, may_upgrade: bool = False, new: bool = False
) -> None:
    """Open a workspace, creating it if there never was one at that path."""
    path, desk = path.resolve(), window.desk
    if desk and desk.session.workspace.path == path and not new:
        return

    def again(may_upgrade: bool = may_upgrade) -> None:
        open_path(window, path, may_upgrade=may_upgrade, new=new)

    if desk and not desk.timer_bar.may_leave(again):
        return
    if not desk:
        offer_others(window)
    try:
        if not new and (known := opening.known_elsewhere(path)):
            _ask_moved(window, path, known)
            return
        if new or not (path.exists() or any(r.path == path for r in replica.known())):
            workspace = opening.create(path, clock=window.clock)
        else:
            workspace = opening.load(path, clock=window.clock, may_upgrade=may_upgrade)
    except UpgradeNeeded as needed:
        others = ", ".join(needed.members)
        detail = (
            f"{others} will need this version to sync again; their work is kept. " if others else ""
        )
        answers = {"Upgrade": lambda: again(True)}
        dialogs.ask(
            window,
            f"Upgrade {path.name} to the new format?",
            f"{detail}A backup is taken first.",
            answers,
        )
    except (ReproDeskError, OSError) as error:
        dialogs.tell(window, explain(error))
    else:
        recent = dict.fromkeys((str(path), *profile.load().recent))
        profile.update(recent=tuple(recent)[:8])
        window.attach(workspace)


def choose(window: MainWindow) -> None:
    dialogs.pick_files(
        window, "Open a workspace", FILTER, lambda paths: open_path(window, paths[0])
    )


def choose_new(window: MainWindow) -> None:
    dialogs.pick_new_file(
        window,
        "New workspace",
        "Papers.sqlite",
        FILTER,
        lambda path: open_path(window, path, new=True),
        may_replace=False,
    )


def put_away(session: Session) -> bool:
    """Returns whether all of this computer's work is in the shared file."""
    session.syncing.stop()
    # What cannot be done now is safe in the replica, and is taken up at the next opening.
    with suppress(ReproDeskError):
        session.timers.stop_all()
    session.jobs.close()
    saved = False
    with suppress(ReproDeskError):
        sync.sync(session.workspace)
        saved = True
    session.close()
    return saved


def offer_others(window: MainWindow) -> None:
    buttons = (
        button("Open a workspace…", lambda: choose(window), "primary"),
        button("New workspace…", lambda: choose_new(window)),
    )
    text = "A workspace is one file that holds your papers, ratings and hours."
    window.setCentralWidget(empty_state("No workspace is open", text, *buttons))
    buttons[0].setFocus()


def _ask_moved(window: MainWindow, path: Path, known: replica.Replica) -> None:
    def moved() -> None:
        window.detach()
        opening.moved(known, path)
        open_path(window, path)

    def copied() -> None:
        try:
            opening.separate(path)
        except (ReproDeskError, OSError) as error:
            dialogs.tell(window, explain(error))
        else:
            open_path(window, path)

    now = "is not there now"
    with suppress(OSError):  # such as a share that is no longer ours to read
        now = "is still there" if known.path.exists() else now
    detail = (
        f"You last had this workspace at {known.file}, and that file {now}.\n\n"
        "If it moved, your work will be saved to the new place. A copy becomes a separate "
        "workspace. To take in a colleague’s changes instead, use File > Merge."
    )
    dialogs.ask(
        window,
        f"Was {path.name} moved, or is it a copy?",
        detail,
        {"It moved": moved, "It is a copy": copied},
    )
