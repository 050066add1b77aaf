from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from reprodesk.gui.widgets.dialogs import pick_files, pick_new_file


def test_they_start_beside_the_workspace_and_then_where_the_last_ended(desk, dialogs, tmp_path):
    (table := tmp_path / "data" / "runs.csv").parent.mkdir()
    table.touch()
    picked, starts = [], []
    for _ in range(2):
        pick_files(desk, "Choose", "All files (*)", picked.extend)
        starts.append(Path(dialogs.top(QFileDialog).directory().path()))
        dialogs.pick(table)
    assert starts == [tmp_path, table.parent] and picked == [table, table]

    pick_new_file(desk, "Save", "report.pdf", "PDF (*.pdf)", picked.append)
    assert Path(dialogs.top(QFileDialog).directory().path()) == tmp_path
    dialogs.top().reject()
