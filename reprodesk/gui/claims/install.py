"""The Results tab, reports, and the commands for checklists."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

from reprodesk.gui.desk import Desk
from reprodesk.workspace.workspace import Notice


def install(desk: Desk) -> None:
    def later(name: str) -> Callable[[], Any]:
        return lambda: resolve_name(f"{__package__}.{name}")(desk)

    def reveal() -> None:
        desk.show_page("Papers")
        desk.papers.views.reveal("Results").setFocus()

    def offer_checklists(notice: Notice) -> None:
        if "lab_checklist" in notice.kinds:
            desk.session.paper_changed.emit()

    add = desk.add_command
    desk.papers.views.add("Results", later("tab:ResultsTab"))
    add("tabs", "Results", reveal, "Alt+4", needs_paper=True)
    add("report", "&Report…", later("reporting:open_report"), "Ctrl+R", needs_paper=True)
    add("analyse", "Checklist &plots…", later("checklists:open_plots"))
    add("analyse", "Check a model’s predictions (MLI-2, 3, 6)…", later("predictions:choose_table"))
    add("profile", "Add a chec&klist…", later("checklists:choose_checklist"))
    desk.session.changed.connect(offer_checklists)
