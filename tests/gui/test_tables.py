from PySide6.QtGui import QImage

from reprodesk.gui.widgets.table import CellTable


def left_edge(table, row):
    """Where the ink of a row's figure begins."""
    cell = table.visualRect(table.model().index(row, 0))
    image = table.viewport().grab(cell).toImage().convertToFormat(QImage.Format.Format_Grayscale8)
    across, down = range(image.width()), range(image.height())
    return next(x for x in across if any(image.pixel(x, y) != image.pixel(0, 0) for y in down))


def test_figures_line_up_on_their_decimal_points(themed, qtbot):
    qtbot.addWidget(table := CellTable("Figures"))
    table.show_rows(["Alpha"], [[0.8], [0.06502], [0.0], [0.48]])
    table.show()
    edges = [left_edge(table, row) for row in range(4)]
    assert max(edges) - min(edges) <= 1
    assert table.model().index(0, 0).data() == "0.8"
