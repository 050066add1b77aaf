import multiprocessing
import operator
import os
from functools import partial

import pytest

from reprodesk.common.errors import Cancelled
from reprodesk.common.worker import Worker
from reprodesk.robustness import parallel


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(parallel, "START_SECONDS", 0)
    monkeypatch.setattr(parallel.joblib, "cpu_count", lambda: 2)


def test_a_small_job_starts_no_process(monkeypatch):
    monkeypatch.undo()
    assert set(parallel.run_all(operator.call, [os.getpid] * 200, "")) == {os.getpid()}


def test_a_pool_keeps_the_order_and_avoids_lokys_tracker(eager):
    from joblib.externals.loky.backend.resource_tracker import _resource_tracker

    tracker, before = _resource_tracker._pid, multiprocessing.active_children()
    tasks = [partial(pow, 2, n) for n in range(30)] + [os.getpid] * 10 + [type(None)]
    found = parallel.run_all(operator.call, tasks, "")
    assert found[:30] == [2**n for n in range(30)]
    assert set(found[30:40]) - {os.getpid()}
    assert found[40] is None
    assert _resource_tracker._pid == tracker
    assert multiprocessing.active_children() == before


def test_cancelling_ends_the_pool(eager):
    def progress(done, total, what):
        if done > 1:
            raise Cancelled

    before = multiprocessing.active_children()
    with pytest.raises(Cancelled):
        parallel.run_all(abs, range(500), "", progress)
    assert multiprocessing.active_children() == before


def test_the_windows_worker_can_start_a_pool(tmp_path, monkeypatch):
    (tmp_path / "pooled.py").write_text(
        "import operator, os\n"
        "from reprodesk.robustness import parallel\n"
        "def processes(progress):\n"
        "    parallel.START_SECONDS, parallel.joblib.cpu_count = 0, lambda: 2\n"
        "    return set(parallel.run_all(operator.call, [os.getpid] * 9, '', progress))\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    worker = Worker()
    try:
        assert len(worker.call("pooled:processes", {})) > 1
    finally:
        worker.stop()
