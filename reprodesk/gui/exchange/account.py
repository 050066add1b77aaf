"""The account of an import: what became of every record."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from reprodesk.common.results import Cell
from reprodesk.gui.desk import Desk
from reprodesk.gui.widgets import dialogs
from reprodesk.gui.widgets.basic import button, column, label, row, say
from reprodesk.gui.widgets.inputs import Select
from reprodesk.gui.widgets.table import CellTable
from reprodesk.workspace.incoming import Account, Line

_COLUMNS = ("File", "Line", "Result", "Title", "Reason")
_SHOWN = {
    "": "Every record",
    "notable": "Those to check",
    "added": "Added",
    "merged": "Merged",
    "skipped": "Skipped",
}
_REMARKS = 4


class _Rows(Sequence[Sequence[Cell]]):
    """Cells for the lines in view only, as there may be a million."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, position: Any) -> Any:
        line = self.lines[position]
        return line.file, line.line or None, line.result.capitalize(), line.title, line.reason


class AccountDialog(QDialog):
    def __init__(self, desk: Desk, account: Account, summary: str) -> None:
        super().__init__(desk)
        self.setWindowTitle("What was imported")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._desk, self._account, self._rows = desk, account, _Rows(())
        self.records = CellTable("Records", 4)
        notable = any(line.notable for line in account.lines)
        self.shown = Select("Show", _SHOWN, "notable" if notable else "")
        self.detail = label(wrap=True)
        remarks = label(role="muted", wrap=True)
        more = ["…"] * (len(account.remarks) > _REMARKS)
        self.save = button("Save as CSV…", self._pick)
        close = button("Close", self.accept, "primary")
        close.setDefault(True)
        bottom = row(label("Show"), self.shown, None, self.save, close)
        parts = label(summary, wrap=True), remarks, self.records, self.detail, bottom
        self.setLayout(column(*parts, margins=16, spacing=10))
        say(remarks, "\n".join(account.remarks[:_REMARKS] + more))
        self.resize(1040, 560)
        self.shown.activated.connect(self._show)
        self.records.selectionModel().selectionChanged.connect(self._explain)
        self.records.activated.connect(self._go_to_paper)
        self._show()

    def _show(self) -> None:
        wanted, lines = self.shown.value, self._account.lines
        if wanted:
            lines = [n for n in lines if (n.notable if wanted == "notable" else n.result == wanted)]
        self._rows = _Rows(lines)
        self.records.show_rows(_COLUMNS, self._rows)
        self.records.setColumnWidth(0, min(self.records.columnWidth(0), 180))
        self.records.selectRow(0)
        self._explain()

    def _explain(self) -> None:
        current = self.records.current
        line = None if current is None else self._rows.lines[current]
        said = line and f"{line.place}: {line.result}{'; ' if line.reason else ''}{line.reason}."
        self.detail.setText((said or "There are no such records.")[:400])

    def _go_to_paper(self) -> None:
        if paper := self._rows.lines[self.records.current or 0].paper:
            self._desk.show_paper(paper)
            self.accept()

    def _pick(self) -> None:
        dialogs.pick_new_file(self, "Save the account", "import", "CSV (*.csv)", self._save)

    def _save(self, path: Path) -> None:
        from reprodesk.exchange.exporting.run import refuse_workspace
        from reprodesk.exchange.tables.writing import write_csv

        def work(_: object) -> None:
            refuse_workspace(path)
            write_csv(path, _COLUMNS, rows)

        session, rows = self._desk.session, _Rows(self._account.lines)
        session.jobs.in_thread("Saving", work, lambda _: session.said.emit(f"Saved {path.name}"))
