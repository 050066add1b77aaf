import os
from pathlib import Path

import pytest
from hypothesis import settings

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
