"""Controls for choosing among a table's columns."""

from collections.abc import Collection, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from reprodesk.common.errors import InputError
from reprodesk.gui.widgets.basic import named, tip
from reprodesk.gui.widgets.inputs import Select
from reprodesk.review.rubric import fold

#: A table's columns, and whether each holds numbers.
Headings = Mapping[str, bool]
_Check = Qt.CheckState


class ColumnSelect(Select):
    """One column. `usual` holds headings, folded, that are chosen without asking."""

    def __init__(self, name: str, *, optional: bool = False, usual: Sequence[str] = ()) -> None:
        self._blank = {None: "None" if optional else "Choose…"}
        super().__init__(name, self._blank)
        self._usual = usual

    def show_columns(self, headings: Headings) -> None:
        kept = self.value if self.value in headings else None
        usual = next((h for word in self._usual for h in headings if fold(h) == word), None)
        self.offer(self._blank | {heading: heading[:80] for heading in headings}, kept or usual)

    @property
    def required(self) -> str:
        if self.value is None:
            self.setFocus()
            raise InputError(f"Choose the column for “{self.accessibleName()}”")
        return str(self.value)


class ColumnList(QListWidget):
    """Any number of columns, ticked with the mouse or the space bar.

    With `numbers`, it offers only the columns that hold numbers, or only those that do not.
    """

    def __init__(
        self, name: str, rows: int = 6, usual: Collection[str] = (), *, numbers: bool | None = None
    ) -> None:
        super().__init__()
        named(self, name).setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setUniformItemSizes(True)
        self.setProperty("role", "card")
        self._rows, self._usual, self._numbers = rows, usual, numbers
        self._fit()

    @property
    def ticked(self) -> list[str]:
        items = map(self.item, range(self.count()))
        return [item.text() for item in items if item.checkState() == _Check.Checked]

    def show_columns(self, headings: Headings) -> None:
        kept = set(self.ticked)
        self.clear()
        offered = (h for h, numeric in headings.items() if self._numbers in (None, numeric))
        # Those ticked without asking come first, where they are seen.
        for heading in sorted(offered, key=lambda h: fold(h) not in self._usual):
            item = QListWidgetItem(heading)
            item.setToolTip(tip(heading))
            ticked = heading in kept or fold(heading) in self._usual
            item.setCheckState(_Check.Checked if ticked else _Check.Unchecked)
            self.addItem(item)
        self._fit()

    def tick(self, *headings: str) -> None:
        """As if the user had."""
        for heading in headings:
            self.findItems(heading, Qt.MatchFlag.MatchExactly)[0].setCheckState(_Check.Checked)

    def _fit(self) -> None:
        # Half a row shows that there are more.
        shown = self._rows + 0.5 if self.count() > self._rows else max(self.count(), 1)
        self.setFixedHeight(round(shown * (self.fontMetrics().height() + 10)) + 4)
