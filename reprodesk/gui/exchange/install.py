"""Adds import and export to the window: the menu items, dropping and pasting."""

from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication, QKeySequence

from reprodesk.gui.desk import Desk
from reprodesk.gui.widgets.basic import button

if TYPE_CHECKING:
    from reprodesk.gui.exchange.importer import Importer


def install(desk: Desk) -> None:
    @cache
    def importer() -> "Importer":
        from reprodesk.gui.exchange.importer import Importer

        return Importer(desk)

    def paste() -> None:
        importer().receive(QGuiApplication.clipboard().mimeData())

    def export() -> None:
        from reprodesk.gui.exchange.export import ExportDialog

        ExportDialog(desk).open()

    add = desk.add_command
    pick = add("exchange", "&Import…", lambda: importer().pick(), "Ctrl+I")
    add("exchange", "Import a folder of PDFs…", lambda: importer().pick_folder())
    add("exchange", "Import from the &clipboard", paste, QKeySequence.StandardKey.Paste)
    add("exchange", "&Export…", export, "Ctrl+E")
    desk.tools.insertWidget(1, button("Import…", pick.trigger))
    desk.receive = lambda mime: importer().receive(mime)
