"""Likely foreign keys among a profile's tables, as a list and a diagram."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from workbench.charts.colours import colours_of
from workbench.charts.diagram import Diagram, diagram_picture
from workbench.charts.pictures import Size
from workbench.model.names import counted
from workbench.model.report import Relationship
from workbench.structure.relate import relate, relationships_grid
from workbench.ui.charting.saving import export_button
from workbench.ui.grid_table import GridTable
from workbench.ui.widgets import Line, Notice, button, column, row, splitter
from workbench.workspace.document.document import Document
from workbench.workspace.tasks import Latest, Task


class DiagramView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.diagram = Diagram([])
        self.chosen = -1

    def show_diagram(self, diagram: Diagram) -> None:
        self.diagram = diagram
        self.setMinimumSize(diagram.size)
        self.highlight(-1)

    def highlight(self, position: int) -> None:
        self.chosen = position
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().base())
            self.diagram.paint(painter, colours_of(self.palette()), self.chosen)


class RelationshipsTab(QWidget):
    export_requested = Signal(object, str)

    def __init__(self, document: Document, notice: Notice) -> None:
        super().__init__()
        self._document = document
        self._notice = notice
        self._finding = Latest(document.tasks, self)
        self.find_button = button("Find re&lationships", partial(document.with_access, self._find), "primary")
        self.status = Line(look="muted")
        self.export_button = export_button("Export d&iagram", self._export)
        self.table = GridTable("Relationships", widest=300)
        self._view = DiagramView()
        self._area = QScrollArea()
        self.table.placeholder = (
            "Find relationships reads these tables again, whole, and looks for likely foreign keys."
        )
        self.table.row_chosen.connect(self._view.highlight)
        self._area.setWidget(self._view)
        self._area.setWidgetResizable(True)
        body = splitter((self.table, 2), (self._area, 3), vertical=True)
        self.setLayout(
            column(row(self.find_button, self.status, self.export_button, grow=self.status), body, grow=body, margin=6)
        )

    def refresh(self) -> None:
        found = self._document.report.relationships
        self.table.show_grid(relationships_grid(found))
        self._view.show_diagram(Diagram(found))
        for widget in (self._area, self.export_button):
            widget.setVisible(bool(found))

    def _find(self) -> None:
        rows = self._document.rows()

        def work(task: Task) -> tuple[list[Relationship], list[str]]:
            with rows.tables.using(task.job) as opener:
                return relate(rows.plan, opener, task.job)

        self.find_button.setEnabled(False)
        self._notice.say("Looking for relationships…", actions={"Stop": partial(self._stop, "Stopped.")})
        self._finding.start(
            work, lambda found: self._take(*found), lambda error: self._stop(str(error)), self.status.setText
        )

    def _take(self, found: list[Relationship], problems: list[str]) -> None:
        self.table.placeholder = "No likely foreign keys were found."
        self._stop(f"Found {counted(len(found), 'relationship')}.")
        self._notice.say(" ".join(problems), "warning")
        self._document.add_relationships(found)

    def _stop(self, text: str) -> None:
        self._finding.stop()
        self._notice.hide()
        self.find_button.setEnabled(True)
        self.status.setText(text)

    def _export(self, target: str, size: Size) -> None:
        report = self._document.report
        source = report.plan.source.name if report.plan else ""
        self.export_requested.emit(diagram_picture(report.relationships, source, size), target)
