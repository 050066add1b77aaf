"""The Lab page, the commands for sharing and dual review, and their banners."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

from PySide6.QtCore import QTimer

from reprodesk.gui.desk import Desk


def install(desk: Desk) -> None:
    def later(name: str) -> Callable[[], Any]:
        return lambda: resolve_name(f"{__package__}.{name}")(desk)

    add = desk.add_command
    desk.add_page("Lab", later("page:LabPage"), "Ctrl+2")
    add("share", "&Merge a colleague’s file…", later("sharing:choose_merge"))
    add("share", "&Send a copy…", later("sharing:send_copy"))
    assign = add("paper", "Assi&gn…", later("assigning:assign_selected"), needs_paper=True)
    table = desk.papers.library.table
    table.insertAction(next(a for a in table.actions() if a.isSeparator()), assign)
    add(
        "paper",
        "&Submit my rating",
        later("submitting:submit"),
        "Ctrl+Shift+Return",
        needs_paper=True,
    )

    def watch() -> None:
        if not desk.session.closed:
            later("notices:Notices")()
            later("identity:Identity")()

    QTimer.singleShot(1, desk, watch)
