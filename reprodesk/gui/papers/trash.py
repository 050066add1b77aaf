"""Moving papers to the trash, restoring them, and deleting them permanently."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction

from reprodesk.common.words import count, shortened
from reprodesk.gui.desk import Desk
from reprodesk.gui.papers.library import QUICK_EDIT
from reprodesk.gui.widgets import dialogs
from reprodesk.gui.widgets.basic import button
from reprodesk.workspace.actions import papers


def install(desk: Desk) -> None:
    session, library = desk.session, desk.papers.library

    def act(action: Callable[..., None], verb: str, ids: list[str] | None = None) -> None:
        ids = ids or library.selected()
        do = session.do_slowly if len(ids) > QUICK_EDIT else session.do
        do(action, f"{verb} {count(len(ids), 'paper')}", papers=ids)

    def purge() -> None:
        ids = library.selected()
        what = count(len(ids), "paper")
        if len(ids) == 1:
            what = f"“{shortened(session.workspace.title(ids[0]), 40)}”"
        detail = (
            "All ratings, notes and hours go too, from everyone’s copy and from the backups. "
            "This cannot be undone."
        )
        answers = {"Delete permanently": partial(act, papers.purge_papers, "Deleted", ids)}
        dialogs.ask(desk, f"Delete {what} permanently?", detail, answers)

    add = partial(desk.add_command, "trash", needs_paper=True)
    trash = add("Move to trash", partial(act, papers.trash_papers, "Trashed"), "Del")
    trash.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    restore = add("&Restore", partial(act, papers.restore_papers, "Restored"))
    delete = add("Delete permanently…", purge)
    line = QAction(desk)
    line.setSeparator(True)
    library.table.addActions([line, trash, restore, delete])
    links = button("Restore", restore.trigger, "link"), button(delete.text(), purge, "link")
    for link in links:
        library.foot.addWidget(link)

    def offer() -> None:
        dossier = session.dossier
        trash.setVisible(not library.in_trash)
        restore.setVisible(library.in_trash or bool(dossier and dossier.paper.trashed_by))
        delete.setVisible(library.in_trash)
        for link in links:
            link.setVisible(library.in_trash and dossier is not None)

    library.listed.connect(offer)
    session.paper_changed.connect(offer)
    offer()
