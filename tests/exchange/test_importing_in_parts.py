"""An import too large to hold in memory is written in parts, and behaves as one."""

import pytest

from reprodesk.common.errors import Cancelled
from reprodesk.exchange.importing.run import import_all
from reprodesk.workspace import undo
from reprodesk.workspace.actions import imports

ROWS = [f"Paper {n % 7},Reviewer {'BC'[n // 7]},{n + 1}" for n in range(14)]


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setattr(imports, "_MOST_PENDING", 3)
    monkeypatch.setattr(imports, "_REPORT_EVERY", 1)
    (tmp_path / "t.csv").write_text("\n".join(["Title,Reviewer,Pages", *ROWS]))
    return tmp_path / "t.csv"


def pages(workspace):
    return [sorted(r.answers["pages"] for r in d.ratings.values()) for d in workspace.dossiers()]


def test_it_finds_its_own_papers_and_is_one_undo_step(workspace, table):
    notices = []
    workspace.listeners.append(notices.append)
    assert import_all(workspace, [table]).counts["added"] == 7
    expected = [[n, n + 7] for n in range(1, 8)]
    assert (pages(workspace), len(notices)) == (expected, 1)
    undo.undo(workspace)
    assert (pages(workspace), undo.next_action(workspace)) == ([], None)
    undo.undo(workspace, redo=True)
    assert pages(workspace) == expected


def test_cancelling_takes_back_the_parts_already_written(workspace, table):
    def cancel_late(done, total, what):
        if what == imports.HOLDING[0] and done > 10:
            raise Cancelled

    with pytest.raises(Cancelled):
        import_all(workspace, [table], progress=cancel_late)
    assert (pages(workspace), workspace.names) == ([], {})
