"""The analysis results that are attached to the paper, for its report."""

from PySide6.QtWidgets import QStackedLayout

from reprodesk.common.words import shortened
from reprodesk.gui.claims.parts import RecordList
from reprodesk.gui.claims.tab import ResultsTab
from reprodesk.gui.session import PaperView
from reprodesk.gui.widgets.basic import column, empty_state, label, panel
from reprodesk.gui.widgets.results import Picture
from reprodesk.review.dossier import Dossier
from reprodesk.review.finding import Finding
from reprodesk.workspace.actions.findings import remove_finding

_LONGEST = 600  # characters of a reading, which may be a colleague's text


class AttachedView(PaperView):
    def __init__(self, tab: ResultsTab) -> None:
        super().__init__(tab.session)
        self.findings = RecordList("In the report", "", {}, None, self._remove)
        self.findings.setMaximumHeight(170)
        self.reading, self.picture = label(role="muted", wrap=True), Picture("Plot")
        self.reading.setMinimumWidth(120)  # or one long word would widen the page
        layout = column(self.findings, self.reading, self.picture, None, margins=10, spacing=8)
        layout.setStretch(2, 100)
        advice = "Run an analysis from the Analyse menu, and attach its result for the report."
        self._stack = QStackedLayout(self)
        self._stack.addWidget(empty_state("No results are attached", advice))
        self._stack.addWidget(panel(layout, "surface"))
        self.findings.table.selectionModel().selectionChanged.connect(self._preview)

    def refresh(self, dossier: Dossier) -> None:
        findings, names = dossier.all(Finding), self.session.workspace.names
        rows = [(each.title, each.item, names.get(each.reviewer, "")) for each in findings]
        self._stack.setCurrentIndex(int(bool(findings)))
        self.findings.show_records(findings, ("Result", "Checklist item", "By"), rows)
        self._preview()

    def _preview(self) -> None:
        at = self.findings.table.current
        finding = Finding() if at is None else self.findings.records[at]
        self.reading.setText(shortened(finding.reading, _LONGEST))
        self.picture.show_png(finding.png)
        self.picture.setVisible(not self.picture.pixmap.isNull())

    def _remove(self, finding: Finding) -> None:
        self.session.do(remove_finding, finding=finding)
