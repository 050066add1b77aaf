"""Adds this feature to the window."""

from PySide6.QtWidgets import QWidget

from reprodesk.gui.desk import Desk


def install(desk: Desk) -> None:
    def build() -> QWidget:
        from reprodesk.gui.robustness.page import robustness_page

        return robustness_page(desk.session)

    desk.add_page("Robustness", build, "Ctrl+4", pinned=False)
