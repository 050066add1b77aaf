"""Adds this feature to the window."""

from PySide6.QtWidgets import QWidget

from reprodesk.gui.desk import Desk


def install(desk: Desk) -> None:
    def build() -> QWidget:
        from reprodesk.gui.study.page import StudyPage

        return StudyPage(desk.session)

    desk.add_page("Study", build, "Ctrl+3", pinned=False)
