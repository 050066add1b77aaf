"""The Export dialog."""

from pathlib import Path

from PySide6.QtCore import Qt

from reprodesk.common.words import count
from reprodesk.exchange.exporting.kinds import EXPORTS, FORMATS
from reprodesk.gui.desk import Desk
from reprodesk.gui.widgets import dialogs
from reprodesk.gui.widgets.basic import label
from reprodesk.gui.widgets.inputs import Select


class ExportDialog(dialogs.FormDialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Export", "Export…")
        self._desk, self._selected = desk, desk.papers.library.selected()
        self.what = Select("What", {name: export.label for name, export in EXPORTS.items()})
        self.format, self.help = Select("Format"), label(role="muted", wrap=True)
        self.help.setFixedHeight(3 * self.fontMetrics().lineSpacing() + 4)
        self.help.setAlignment(Qt.AlignmentFlag.AlignTop)
        scopes = {"all": "All outside the trash"}
        if self._selected:
            scopes["selected"] = f"The {count(len(self._selected), 'selected paper')}"
        self.scope = Select("Papers", scopes)
        self.add("What", self.what)
        self.form.addRow("", self.help)
        self.add("Format", self.format)
        self.add("Papers", self.scope)
        self.what.currentIndexChanged.connect(self._offer_formats)
        self._offer_formats()

    def _offer_formats(self) -> None:
        export = EXPORTS[self.what.value]
        names = FORMATS | ({"json": "CSL-JSON"} if self.what.value == "references" else {})
        self.help.setText(export.help)
        self.format.offer({kind: names[kind] for kind in export.formats})

    def save(self) -> None:
        desk, what, kind = self._desk, self.what.value, self.format.value
        session, workspace = desk.session, desk.session.workspace
        papers = self._selected if self.scope.value == "selected" else None

        def write(path: Path) -> None:
            session.jobs.in_process(
                "Exporting",
                "reprodesk.exchange.exporting.run:export_apart",
                {"replica": workspace.replica, "out": path, "what": what, "papers": papers},
                session.said.emit,
                lane="export",
            )

        # The workspace's name may be the lab's, which an anonymous table should not carry.
        name = "study" if what == "study" else f"{workspace.path.stem} {what}"
        filters = f"{self.format.currentText()} (*.{kind})"
        dialogs.pick_new_file(desk, "Export as", f"{name}.{kind}", filters, write)
