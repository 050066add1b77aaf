import gc

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from reprodesk.gui import app as launcher
from reprodesk.gui.window import MainWindow
from reprodesk.workspace import profile
from reprodesk.workspace.actions import papers


@pytest.fixture(scope="session")
def themed(qapp, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REPRODESK_HOME", str(tmp_path_factory.mktemp("home")))
        return launcher.application()


@pytest.fixture
def window(themed, qtbot, clock):
    """The real window at 1366x768, with no workspace open."""
    window = MainWindow(clock)
    window.resize(1366, 740)
    window.show()
    window.activateWindow()
    qtbot.waitActive(window)
    yield window
    window.detach()
    window.close()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)


@pytest.fixture
def desk(window, tmp_path):
    """The window's contents, on an empty workspace."""
    profile.update(name="Reviewer A")
    window.start(tmp_path / "lab.sqlite")
    QApplication.processEvents()
    return window.desk


@pytest.fixture
def paper(desk):
    """The id of a paper that is in view."""
    added = papers.add_paper(desk.session.workspace, title="A paper", year=2020)
    desk.show_paper(added.id)
    QApplication.processEvents()
    return added.id


class Dialogs:
    """Answers whichever dialog is on top, as a user would."""

    def __init__(self, qtbot):
        self.qtbot = qtbot

    def top(self, kind=object):
        def shown():
            return QApplication.activeModalWidget()

        self.qtbot.waitUntil(
            lambda: shown() is not None and isinstance(shown(), kind), timeout=20_000
        )
        return shown()

    def press(self, text):
        """Press a message box's button, and return the box's text."""
        box = self.top(QMessageBox)
        said = f"{box.text()}\n\n{box.informativeText()}".strip()
        next(button for button in box.buttons() if button.text() == text).click()
        self.qtbot.wait(5)
        return said

    def pick(self, path):
        dialog = self.top(QFileDialog)
        dialog.setDirectory(str(path.parent))
        dialog.focusWidget().clearFocus()  # Qt ignores a selection while the name is being typed
        dialog.selectFile(str(path))
        dialog.accept()


@pytest.fixture
def dialogs(qtbot):
    return Dialogs(qtbot)


@pytest.fixture
def settle(qtbot):
    """Waits for a desk's background jobs."""
    return lambda desk: qtbot.waitUntil(lambda: not desk.session.jobs.running, timeout=60_000)
