"""Likely foreign keys among a profile's tables, as a list and a diagram."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from workbench.charts.colours import colours_of
from workbench.charts.diagram import Diagram, diagram_picture
from workbench.model.report import Relationship
from workbench.structure.relate import relationships_grid
from workbench.ui.grid_table import GridTable
from workbench.ui.widgets import Line, button, column, export_button, row, splitter


class DiagramView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.diagram, self.chosen = Diagram([]), -1

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().base())
            self.diagram.paint(painter, colours_of(self.palette()), self.chosen)


class RelationshipsTab(QWidget):
    export_requested = Signal(object, str)

    def __init__(self, find: Callable[[], None]) -> None:
        super().__init__()
        self._found: tuple[Relationship, ...] = ()
        self._source = ""
        self.find_button, self.status = button("Find re&lationships", find, "primary"), Line(look="muted")
        self.export_button = export_button("Export d&iagram", self._export)
        self.table, self._view, self._area = GridTable("Relationships", widest=300), DiagramView(), QScrollArea()
        self.table.placeholder = (
            "Find relationships reads these tables again, whole, and looks for likely foreign keys."
        )
        self.table.row_chosen.connect(self._highlight)
        self._area.setWidget(self._view)
        self._area.setWidgetResizable(True)
        body = splitter((self.table, 2), (self._area, 3), vertical=True)
        self.setLayout(
            column(row(self.find_button, self.status, self.export_button, grow=self.status), body, grow=body, margin=6)
        )

    def show_relationships(self, found: tuple[Relationship, ...], source: str) -> None:
        self._found, self._source = found, source
        self.table.show_grid(relationships_grid(found))
        self._view.diagram, self._view.chosen = Diagram(found), -1
        self._view.setMinimumSize(self._view.diagram.size)
        self._view.update()
        for widget in (self._area, self.export_button):
            widget.setVisible(bool(found))

    def _highlight(self, position: int) -> None:
        self._view.chosen = position
        self._view.update()

    def _export(self, target: str) -> None:
        self.export_requested.emit(diagram_picture(self._found, self._source), target)
