import os
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import settings

from reprodesk.common.clock import Clock
from reprodesk.workspace import opening, profile, sync

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).parent.parent.parent / "shared"


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test sees the developer's own settings or workspaces."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("REPRODESK_HOME", str(home))
    return home


@pytest.fixture(scope="session")
def shared():
    """The folder of third-party data that we may test with but not redistribute."""
    if not SHARED.is_dir():
        reason = "needs the third-party reference data in ../shared"
        if os.environ.get("REPRODESK_REQUIRE_SHARED"):
            pytest.fail(reason)
        pytest.skip(reason)
    return SHARED


@pytest.fixture(scope="session")
def study_file(shared):
    return shared / "data/study/BLIND_reproducable_2.0.csv"


@pytest.fixture
def cli():
    """Runs a command in this process; the result has stdout, stderr and exit_code."""
    from click.testing import CliRunner

    from reprodesk.cli import commands

    return lambda *args: CliRunner().invoke(commands, list(map(str, args)), catch_exceptions=False)


class SetClock(Clock):
    def __init__(self):
        self.wall, self.ticks = datetime(2026, 6, 10, 12, tzinfo=UTC), 1000.0

    def now(self):
        return self.wall

    def steady(self):
        return self.ticks

    def advance(self, **length):
        self.wall += timedelta(**length)
        self.ticks += timedelta(**length).total_seconds()


@pytest.fixture
def clock():
    return SetClock()


@pytest.fixture
def workspace(tmp_path, clock):
    """An empty workspace, lab.sqlite, opened by Reviewer A."""
    profile.update(name="Reviewer A")
    created = opening.create(tmp_path / "lab.sqlite", clock=clock)
    yield created
    created.close()


@pytest.fixture
def colleague(tmp_path_factory, clock):
    """Opens a file, or creates it, as another person on another computer, and syncs it."""
    opened = []

    def join(path, name="Reviewer B", clock=clock):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("REPRODESK_HOME", str(tmp_path_factory.mktemp("colleague")))
            profile.update(name=name)
            opened.append((opening.load if path.exists() else opening.create)(path, clock=clock))
        sync.sync(opened[-1])
        return opened[-1]

    yield join
    for each in opened:
        each.close()
