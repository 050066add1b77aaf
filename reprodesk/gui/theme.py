"""Light and dark themes, and icons that follow them."""

from dataclasses import asdict
from string import Template

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QIconEngine, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from reprodesk.common.files import RESOURCES
from reprodesk.common.palette import DARK, LIGHT, Palette

CHOICES = {"": "Follow the system", "light": "Light", "dark": "Dark"}
_ICONS = RESOURCES / "icons"
_Role = QPalette.ColorRole
_ROLES = {
    "window": (_Role.Window, _Role.Button, _Role.AlternateBase),
    "surface": (_Role.Base, _Role.ToolTipBase),
    "text": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
    "muted": (_Role.PlaceholderText,),
    "line": (_Role.Mid, _Role.Dark),
    "accent": (_Role.Highlight, _Role.Accent, _Role.Link),
    "on_accent": (_Role.HighlightedText,),
}


def colours() -> Palette:
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def apply(app: QApplication, choice: str = "") -> None:
    system_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    theme = DARK if choice == "dark" or (not choice and system_dark) else LIGHT
    palette = QPalette(QColor(theme.window))
    for name, roles in _ROLES.items():
        for role in roles:
            palette.setColor(role, QColor(getattr(theme, name)))
    for role in _ROLES["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(theme.muted))
    size = app.font().pointSizeF()
    sizes = {"small": round(size * 0.9, 1), "large": round(size * 1.25, 1), "huge": size * 2.4}
    app.setPalette(palette)
    sheet = (RESOURCES / "window.qss").read_text("utf-8").partition("\n")[2]
    app.setStyleSheet(Template(sheet).substitute(asdict(theme) | sizes, icons=_ICONS.as_posix()))


def icon(name: str, colour: str = "text") -> QIcon:
    """A file of resources/icons, drawn in a colour of whichever theme is current."""
    return QIcon(_Icon((_ICONS / f"{name}.svg").read_text("utf-8"), colour))


class _Icon(QIconEngine):
    def __init__(self, svg: str, colour: str) -> None:
        super().__init__()
        self._svg, self._colour = svg, colour

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        colour = getattr(colours(), "line" if mode == QIcon.Mode.Disabled else self._colour)
        QSvgRenderer(self._svg.replace("currentColor", colour).encode()).render(painter, rect)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, pixmap.rect(), mode, state)
        return pixmap

    def clone(self) -> QIconEngine:
        return _Icon(self._svg, self._colour)
