"""Driving the real window."""

import gc
import time
from contextlib import contextmanager
from itertools import pairwise


def wait_until(condition, patience=300):
    """Run the window's events until the condition holds."""
    from PySide6.QtWidgets import QApplication, QMessageBox

    deadline = time.perf_counter() + patience
    QApplication.processEvents()
    while not condition():
        if isinstance(box := QApplication.activeModalWidget(), QMessageBox):
            raise RuntimeError(f"The window said: {box.text()} {box.informativeText()}")
        if time.perf_counter() > deadline:
            raise TimeoutError
        time.sleep(0.001)
        QApplication.processEvents()


def pause(length):
    end = time.perf_counter() + length
    wait_until(lambda: time.perf_counter() > end)


def settle(desk):
    wait_until(lambda: not desk.session.jobs.running)


def shown(results):
    """Wait for a `ResultsView` to hold results, and to have drawn the plot of the one in view."""
    wait_until(
        lambda: results.current and not (results.current.plot and results.picture.pixmap.isNull())
    )


def dialog(kind=""):
    """Wait for the dialog whose class has this name."""
    from PySide6.QtWidgets import QApplication

    wait_until(lambda: type(QApplication.activeModalWidget()).__name__ == kind)
    return QApplication.activeModalWidget()


def pick(path):
    """Answer the file dialog that is opening. Returns what presses its button."""
    box = dialog("QFileDialog")
    box.setDirectory(str(path.parent))
    box.focusWidget().clearFocus()  # Qt ignores a selection while the name is being typed
    box.selectFile(str(path))
    pause(0.1)
    return box.accept


def until_said(desk, begin):
    """What calls `begin` and waits for the status bar's word that it is done."""
    said = []
    desk.session.said.connect(said.append)
    return lambda: (begin(), wait_until(lambda: said))


@contextmanager
def open_window(workspace):
    """The real window at 1366x768 on a workspace; yields its desk."""
    from reprodesk.gui.app import show_window

    window = show_window()
    window.resize(1366, 740)
    window.start(workspace)
    gc.freeze()  # as the application does
    settle(window.desk)
    pause(0.1)
    settle(window.desk)
    try:
        yield window.desk
    finally:
        window.detach()
        window.close()


def timed(work):
    """How long `work` takes, and the longest time between two turns of the event loop in it."""
    from PySide6.QtCore import QTimer

    ticks = [time.perf_counter()]
    timer = QTimer(interval=1)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    work()
    ticks.append(time.perf_counter())
    timer.stop()
    return ticks[-1] - ticks[0], max(later - earlier for earlier, later in pairwise(ticks))
