"""The PDF tab, and the commands for reading, evidence and suggestions."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtGui import QKeySequence

from reprodesk.gui.desk import Desk
from reprodesk.gui.reader.placeholder import choose_pdf
from reprodesk.gui.reader.state import PaperPdf

_PDF, _OTHERWISE = "PDF", "Why"
_ROOM_FOR_OUTLINE = 760  # pixels, for the outline and a legible page beside it


def install(desk: Desk) -> None:
    page, pdf = desk.papers, PaperPdf.of(desk.session)
    add = partial(desk.add_command, needs_paper=True)

    def build() -> Any:
        made: Any = page.view("reader.view:Reader")()
        made.widen_requested.connect(toggle_list)
        made.outline_toggled.connect(make_room)
        return made

    def reader() -> Any:
        desk.show_page("Papers")
        return page.views.reveal(_PDF)

    def accept(unsure: bool) -> None:
        desk.show_page("Papers")
        form: Any = page.forms.reveal("Annotate")
        form.accept_all(unsure=unsure)

    def toggle_list() -> None:
        left, right = page.sizes()
        page.setSizes([0, left + right] if left else [400, right - 400])

    lent: list[int] = []  # the page's sizes before the list made way

    def make_room(outline: bool) -> None:
        """On a small screen the outline takes the paper list's room, and not the page's."""
        nonlocal lent
        sizes, before, lent = page.sizes(), lent, []
        if outline and sizes[0] and page.views.width() < _ROOM_FOR_OUTLINE:
            lent = sizes
            toggle_list()
        elif before and not sizes[0]:
            page.setSizes(before)

    page.views.add(_PDF, build, 0)
    pdf.wanted.connect(lambda place: reader().show_place(place))
    add("pdf", "Choose a &PDF…", lambda: choose_pdf(desk, pdf))
    needing_pdf = [desk.add_command("pdf", "Unlink the PDF", pdf.unlink)]
    for text, unsure, held in (("confident", False, "Ctrl"), ("all", True, "Alt")):
        action = add("pdf", f"Accept {text} suggestions", partial(accept, unsure))
        action.setShortcuts([QKeySequence(f"{held}+{key}") for key in ("Return", "Enter")])
    add("tabs", "PDF", lambda: reader().setFocus(), "Alt+0")
    desk.add_command("reading", "Show or hide the paper list", toggle_list, "F9")
    commands: list[tuple[str, str, Callable[[], object], str]] = [
        ("pdf", "Attach the passage as evidence", pdf.attach, "Ctrl+L"),
        ("pdf", "Next suggested place", lambda: pdf.step(1), "Alt+Right"),
        ("pdf", "Previous suggested place", lambda: pdf.step(-1), "Alt+Left"),
        ("edit", "Find in the PDF", lambda: reader().find_text(), "Ctrl+F"),
        ("edit", "Next match", lambda: reader().search.step(1), "F3"),
        ("edit", "Previous match", lambda: reader().search.step(-1), "Shift+F3"),
        ("reading", "Go to page", lambda: reader().ask_page(), "Ctrl+G"),
        ("reading", "Outline", lambda: reader().toggle_outline(), "Ctrl+Shift+O"),
        ("reading", "Zoom in", lambda: reader().canvas.zoom_by(1), "Ctrl++"),
        ("reading", "Zoom out", lambda: reader().canvas.zoom_by(-1), "Ctrl+-"),
        ("reading", "Fit the width", lambda: reader().canvas.set_zoom(0), "Ctrl+0"),
    ]
    needing_pdf += [desk.add_command(*command) for command in commands]
    # Most keyboards need Shift for the plus.
    desk.commands["Zoom in"].setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])

    default = _OTHERWISE

    def follow() -> None:
        """Show the PDF where there is one, unless the reviewer has chosen another view."""
        nonlocal default
        for action in needing_pdf:
            action.setEnabled(pdf.version is not None)
        views, wanted = page.views, _PDF if pdf.version else _OTHERWISE
        titles = [views.tabText(index) for index in range(views.count())]
        if wanted != default and titles[views.currentIndex()] == default:
            views.setCurrentIndex(titles.index(wanted))
        default = wanted

    pdf.changed.connect(follow)
    follow()
