"""The commands for papers: add, edit, tag, trash, undo, and moving about the page."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence

from reprodesk.gui.desk import Desk
from reprodesk.gui.papers import trash
from reprodesk.gui.papers.dialogs import PaperDialog, TagDialog
from reprodesk.gui.papers.library import QUICK_EDIT
from reprodesk.gui.widgets.basic import button, icon_button
from reprodesk.workspace import overview, undo


def install(desk: Desk) -> None:
    session, page, add = desk.session, desk.papers, desk.add_command
    workspace, library = session.workspace, desk.papers.library
    on_paper = partial(add, needs_paper=True)

    def begin(paper: str) -> None:
        desk.show_paper(paper)
        reveal("Annotate")

    def add_paper() -> None:
        PaperDialog(desk, workspace, added=begin).open()

    def edit() -> None:
        if session.dossier:
            PaperDialog(desk, workspace, session.dossier.paper).open()

    def show_history() -> None:
        from reprodesk.gui.papers.history import HistoryDialog

        if session.dossier:
            HistoryDialog(desk, workspace, session.dossier).open()

    def tag(remove: bool) -> None:
        ids, dossier = library.selected(), session.dossier
        own = remove and len(ids) == 1 and dossier and dossier.id == ids[0]
        tags = dossier.paper.tags if own and dossier else overview.tags(workspace)
        if remove and not tags:
            session.said.emit("There is no tag to remove")
        else:
            TagDialog(desk, session, ids, tags, remove=remove).open()

    def find() -> None:
        desk.show_page("Papers")
        if not page.sizes()[0]:
            page.setSizes([400, page.width() - 400])
        library.search.setFocus()
        library.search.selectAll()

    def reveal(form: str) -> None:
        desk.show_page("Papers")
        page.forms.reveal(form).setFocus()

    add("paper", "&Add a paper…", add_paper, QKeySequence.StandardKey.New)
    in_context = [
        on_paper("paper", "&Edit details…", edit, "F2"),
        on_paper("paper", "Add a &tag…", lambda: tag(False), "Ctrl+Shift+T"),
        on_paper("paper", "Remove a tag…", lambda: tag(True)),
        on_paper("paper", "&History…", show_history, "Ctrl+Shift+H"),
    ]
    library.table.addActions(in_context)
    library.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    library.table.doubleClicked.connect(edit)
    page.add_requested.connect(add_paper)
    desk.tools.addWidget(button("Add paper", add_paper, icon="plus"))

    add("edit", "&Find a paper", find, "Ctrl+K")
    on_paper("tabs", "Next paper", lambda: library.step(1), "Alt+Down")
    on_paper("tabs", "Previous paper", lambda: library.step(-1), "Alt+Up")
    for number, form in enumerate(("Annotate", "Checklist", "Attempt"), 1):
        on_paper("tabs", form, partial(reveal, form), f"Alt+{number}")
    add("timer", "Start or pause the timer", desk.timer_bar.toggle, "Ctrl+T")
    add("timer", "Stop the timer", desk.timer_bar.stop, "Ctrl+.")
    desk.timer_bar.offered.connect(partial(desk.set_banner, "timer"))
    desk.timer_bar.refresh()
    trash.install(desk)
    _install_undo(desk)


def _install_undo(desk: Desk) -> None:
    session, workspace = desk.session, desk.session.workspace

    def install_one(verb: str, keys: QKeySequence.StandardKey) -> None:
        redo = verb == "Redo"

        def run() -> None:
            said = f"{'Redid' if redo else 'Undid'}: {undo.next_action(workspace, redo=redo)}"
            if undo.next_size(workspace, redo=redo) > QUICK_EDIT:
                job = session.jobs.in_thread(
                    f"{verb}ing",
                    lambda progress: undo.undo(workspace, redo=redo, progress=progress),
                    lambda _: session.said.emit(said),
                )
                desk.wait_for(job)
            else:
                session.do(undo.undo, said, redo=redo)
            name()

        def name() -> None:
            step = undo.next_action(workspace, redo=redo)
            action.setText(f"&{verb}: {step}" if step else f"&{verb}")
            for control in (action, tool):
                control.setEnabled(step is not None)

        action = desk.add_command("undo", verb, run, keys)
        tool = icon_button(verb.lower(), verb, action.trigger)
        desk.tools.addWidget(tool)
        session.changed.connect(name)
        name()

    install_one("Undo", QKeySequence.StandardKey.Undo)
    install_one("Redo", QKeySequence.StandardKey.Redo)
