"""The Claims part: the tolerance, the grid, and the outcome that it suggests."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QTimer

from reprodesk.common.errors import InputError, ReproDeskError
from reprodesk.common.words import shortened
from reprodesk.exchange.claim_cells import direction_of, pasted_cells, typed_fields
from reprodesk.gui import tables
from reprodesk.gui.attempt.dialogs import OutcomeDialog
from reprodesk.gui.claims.dialogs import ClaimDialog, ToleranceDialog
from reprodesk.gui.claims.grid import ClaimsGrid
from reprodesk.gui.claims.importing import import_table
from reprodesk.gui.claims.parts import ResultsDialog
from reprodesk.gui.claims.tab import AttemptView, ResultsTab
from reprodesk.gui.widgets import dialogs
from reprodesk.gui.widgets.basic import OneLine, button, column, label, panel, row, say, tip
from reprodesk.gui.widgets.results import ResultsView
from reprodesk.review.attempt import STATES, Attempt
from reprodesk.review.claim import Claim, spelling
from reprodesk.review.comparison import tally
from reprodesk.review.logbook import Logbook
from reprodesk.study.claim_results import claim_results
from reprodesk.workspace.actions.claims import MAX_CLAIMS, remove_claims, save_claims
from reprodesk.workspace.actions.papers import require

_ADVICE = (
    "Set the tolerance before you see results. Then type in the grid, paste cells from a "
    "spreadsheet, or import a table."
)


class ClaimsView(AttemptView):
    def __init__(self, tab: ResultsTab) -> None:
        super().__init__(tab)
        self._shown: Logbook | None = None
        self.grid, self.tolerance = ClaimsGrid(), OneLine()
        self.detail, self.problem = label(role="muted", wrap=True), label(role="warning", wrap=True)
        self.outcome, self.reason = label(role="strong"), label(role="small", wrap=True)
        self.change = button("Change…", self._change_tolerance, "link")
        self.bring = button("Import…", self._choose_table, "link")
        self.details = button("Details…", self._open_details, "link")
        self.remove = button("Remove", self._remove, "link")
        self.plot = button("Plot…", self._plot, "link")
        self.seeds = button("Compare seeds", self._compare_seeds, "link")
        self.decide = button("Decide…", self._decide)
        self.change.setAccessibleName("Change the tolerance")
        self.detail.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self.detail.setAlignment(Qt.AlignmentFlag.AlignTop)
        links = row(self.details, self.remove, self.seeds, None, self.bring, self.plot)
        suggestion = row(
            column(self.outcome, self.reason, spacing=0), self.decide, margins=(10, 6, 10, 6)
        )
        suggestion.setStretch(0, 1)
        layout = column(
            row(self.tolerance, self.change, None, margins=(10, 6, 10, 2)),
            self.grid,
            column(links, self.problem, self.detail, margins=(10, 2, 10, 4), spacing=2),
            panel(suggestion, "footer"),
            spacing=0,
        )
        layout.setStretch(1, 1)
        self.fill(layout, self.grid)
        self.grid.claims.typed.connect(lambda at, cells: self._enter(at, [cells]))
        self.grid.pasted.connect(self._paste)
        self.grid.details_wanted.connect(self._open_details)
        self.grid.selectionModel().selectionChanged.connect(self._describe)

    def show_logbook(self, logbook: Logbook) -> None:
        if self._shown and self._shown.attempt.id != logbook.attempt.id:
            self.grid.finish_editing()
        self._shown, suggestion = logbook, logbook.suggestion
        self.grid.claims.show_comparisons(logbook.comparisons)
        self.grid.fit()
        self.tolerance.setText(f"Tolerance: {logbook.tolerance_text}")
        self.tolerance.setToolTip(tip("\n".join(logbook.tolerance_history)))
        outcome = STATES[suggestion.outcome].lower() if suggestion.outcome else "none yet"
        self.outcome.setText(f"Suggested outcome: {outcome}")
        self.reason.setText(suggestion.reason)
        self.decide.setEnabled(bool(suggestion.attempted))
        self.plot.setEnabled(any(c.relative_gap is not None for c in logbook.comparisons))
        self._describe()

    def _describe(self) -> None:
        selected, comparisons = self.grid.selected, self.grid.claims.comparisons
        self.details.setText("Details…" if selected else "Add…")
        self.remove.setEnabled(bool(selected))
        self.seeds.setEnabled(bool(self._seeded()))
        flagged = sum(bool(each.warnings) for each in comparisons)
        if len(selected) == 1:
            self.detail.setText(str(selected[0]))
            say(self.problem, " ".join(selected[0].warnings))
        else:
            self.detail.setText(f"{tally(comparisons)}." if comparisons else _ADVICE)
            say(self.problem, "Select a row marked ! to read its warning." if flagged else "")

    def _enter(self, first: int, rows: Sequence[Mapping[str, str]]) -> None:
        """Store typed or pasted cells from this row on, or none if one cannot be read."""
        assert self._shown is not None
        claims, attempt = self._shown.all(Claim), self._shown.attempt
        known = {spelling(claim.metric): claim.better for claim in claims if claim.metric}
        added, changed, unsure = [], [], set()
        try:
            for at, cells in enumerate(rows, first):
                fields = _fields(cells, f"Row {at - first + 1} of the paste: " if rows[1:] else "")
                if metric := fields.get("metric"):
                    if better := direction_of(metric, known):
                        fields["better"] = better
                    elif at >= len(claims) or claims[at].kind == "number":
                        unsure.add(metric)
                if at < len(claims):
                    changed.append((claims[at], fields))
                elif any(text.strip() for text in cells.values()):
                    added.append(replace(Claim(), **fields))
            save_claims(self.session.workspace, attempt=attempt, added=added, changed=changed)
        except ReproDeskError as error:
            # After the cursor has moved on, which would replace the message.
            QTimer.singleShot(0, self, partial(say, self.problem, str(error)))
        else:
            if unsure:
                QTimer.singleShot(0, self, partial(self._ask_direction, attempt, sorted(unsure)))

    def _ask_direction(self, attempt: Attempt, metrics: list[str]) -> None:
        def answer(better: str) -> None:
            claims = Logbook(require(self.session.workspace, attempt.paper), attempt).all(Claim)
            changed = [(c, {"better": better}) for c in claims if c.metric == metrics[0]]
            self.session.do(save_claims, attempt=attempt, changed=changed)
            if metrics[1:]:
                self._ask_direction(attempt, metrics[1:])

        answers = {way: partial(answer, way.lower()) for way in ("Higher", "Lower")}
        question = f"Is “{shortened(metrics[0], 80)}” better when higher or lower?"
        dialogs.ask(self, question, "The verdict depends on it. Details… can change it.", answers)

    def _paste(self, text: str) -> None:
        from reprodesk.exchange.claims_table import has_headings

        if has_headings(text):
            import_table(self, self.logbook.attempt, text)
        elif text.count("\n") > MAX_CLAIMS:
            say(self.problem, f"That would pass the limit of {MAX_CLAIMS:,} claims for an attempt")
        elif not (fields := self.grid.fields_from_cursor):
            say(self.problem, "Paste into one of the columns up to our runs.")
        else:
            at = self.grid.currentIndex().row()
            try:
                rows = pasted_cells(text, fields)
            except InputError as error:
                say(self.problem, str(error))
            else:
                self._enter(at if at >= 0 else len(self.grid.claims.comparisons), rows)

    def _choose_table(self) -> None:
        attempt = self.logbook.attempt

        def chosen(paths: list[Path]) -> None:
            import_table(self, attempt, paths[0])

        dialogs.pick_files(self, "Import claims", tables.FILTER, chosen)

    def _change_tolerance(self) -> None:
        ToleranceDialog(self, self.session.workspace, self.logbook).open()

    def _open_details(self) -> None:
        claim = next((each.claim for each in self.grid.selected), None)
        ClaimDialog(self, self.session.workspace, self.logbook, claim).open()

    def _remove(self) -> None:
        self.session.do(remove_claims, claims=[each.claim for each in self.grid.selected])

    def _plot(self) -> None:
        view = ResultsView(self.session, "", "")
        view.show_results(claim_results(self.logbook.comparisons))
        ResultsDialog(self, "Claims", view).open()

    def _seeded(self) -> list[Claim]:
        """The selected claims with runs or, for one, those on its data set and metric."""
        claims = [each.claim for each in self.grid.selected]
        if len(claims) == 1:
            task = claims[0].identity[::3]
            claims = [
                c.claim for c in self.grid.claims.comparisons if c.claim.identity[::3] == task
            ]
        claims = [claim for claim in claims if claim.runs]
        alike = len({(spelling(claim.metric), claim.better) for claim in claims}) == 1
        return claims if alike and any(len(claim.runs) > 1 for claim in claims) else []

    def _compare_seeds(self) -> None:
        from reprodesk.gui.robustness.seeds import open_seeds

        claims, runs = self._seeded(), dict[str, list[float]]()
        for number, claim in enumerate(claims, 1):
            runs[claim.name + (f" ({number})" if claim.name in runs else "")] = claim.values
        if len(claims) == 1 and claims[0].claimed is not None:
            runs["As claimed"] = [claims[0].claimed]
        open_seeds(self.tab.desk, runs, claims[0].better == "higher")

    def _decide(self) -> None:
        OutcomeDialog(self, self.session, self.dossier, self.logbook.attempt).open()


def _fields(cells: Mapping[str, str], place: str) -> dict[str, Any]:
    try:
        return typed_fields(cells)
    except InputError as error:
        raise InputError(f"{place}{error}. Nothing was changed.") from None
