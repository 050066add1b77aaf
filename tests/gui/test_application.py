import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QLockFile

from reprodesk.common.errors import Cancelled, InputError, ReproDeskError
from reprodesk.common.worker import Worker
from reprodesk.gui import crash, instance, system


def test_a_second_start_opens_its_file_in_the_running_window(
    window, desk, qtbot, tmp_path, private_home
):
    lock = QLockFile(str(private_home / "window.lock"))
    assert lock.tryLock(0)
    instance.Listener(window)
    with subprocess.Popen(
        [sys.executable, "-m", "reprodesk", "second.sqlite"], cwd=tmp_path
    ) as second:
        try:
            qtbot.waitUntil(lambda: window.windowTitle().startswith("second"), timeout=30_000)
            assert second.wait(30) == 0
        finally:
            second.kill()
            lock.unlock()
    assert window.desk.session.workspace.path == (tmp_path / "second.sqlite").resolve()


def test_an_unexpected_error_is_logged_and_the_dialog_says_where(window, dialogs):
    handler = crash.Handler(window)
    try:
        {}["absent"]
    except KeyError:
        handler.handle(*sys.exc_info())
    assert str(crash.log_file()) in dialogs.press("OK")
    assert "KeyError: 'absent'" in crash.log_file().read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' wheels hold all of Qt's needs")
def test_a_missing_system_library_gives_the_line_to_run(monkeypatch):
    monkeypatch.setitem(system.ALWAYS, "libabsent.so.9", ("libabsent9", "absent"))
    with pytest.raises(ReproDeskError, match="sudo apt-get install libabsent9"):
        system.check()


def test_a_worker_reports_errors_survives_a_crash_and_can_be_cancelled():
    def cancel_once_started(done, total, what, calls=iter(range(3))):  # noqa: B008
        if next(calls, None) is None:
            raise Cancelled

    worker = Worker()
    try:
        pid = worker.call("os:getpid", {})
        with pytest.raises(InputError, match="not a ReproDesk model"):
            worker.call("reprodesk.forecast.model:from_json", {"content": "{}"})
        assert worker.call("os:getpid", {}) == pid != os.getpid()
        with pytest.raises(ReproDeskError, match="stopped unexpectedly"):
            worker.call("os:_exit", {"status": 3})
        with pytest.raises(Cancelled):
            worker.call(
                "subprocess:call",
                {"args": [sys.executable, "-c", "import time; time.sleep(9)"]},
                cancel_once_started,
            )
        assert worker.call("os:getpid", {}) != pid
    finally:
        worker.stop()
