"""Adds this feature to the window."""

from reprodesk.gui.desk import Desk


def install(desk: Desk) -> None:
    pass
