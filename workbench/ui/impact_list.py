"""What a table or a column comes from, and what depends on it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QBoxLayout, QLabel, QWidget

from workbench.model.lineage import Lineage
from workbench.model.report import Report
from workbench.structure.lineage.wording import ImpactLine, impact_in
from workbench.ui.controls import show_or_hide
from workbench.ui.icons import Iconed, icon
from workbench.ui.widgets import STRETCH, Line, button, column, empty, frame, label, literal, row, tooltip
from workbench.workspace.document.document import Document
from workbench.workspace.lineage import has_views, lineage_of
from workbench.workspace.tasks import Latest, Task

_LINES_IN_A_PANE = 6
_LINES_AT_ONCE = 30  # more would hold the window up


class _Section(QWidget):
    def __init__(self, title: str, first: int, name_widget: Callable[[ImpactLine], QWidget]) -> None:
        super().__init__()
        self.lines: Sequence[ImpactLine] = ()
        self.title = label(title, "strong")
        self.note = label(look="muted", wrap=True)
        self._first = first
        self._name_widget = name_widget
        self._entries = column()
        self._entries.setSpacing(4)
        self._more = button("", partial(self._add, _LINES_AT_ONCE), "link")
        layout = column(self.title, self.note, self._entries, row(self._more, STRETCH))
        layout.setContentsMargins(0, 6, 0, 0)
        self.setLayout(layout)

    def show_lines(self, lines: Sequence[ImpactLine], note: str = "") -> None:
        self.lines = lines
        show_or_hide(self.note, note)
        self.setVisible(bool(lines or note))
        empty(self._entries)
        self._add(self._first)

    def _add(self, count: int) -> None:
        shown = self._entries.count()
        for line in self.lines[shown : shown + count]:
            self._entries.addWidget(frame(self._entry(line), "entry"))
        left = len(self.lines) - self._entries.count()
        self._more.setText(f"Show {left:,} more" if left <= _LINES_AT_ONCE else f"Show more of the other {left:,}")
        self._more.setVisible(left > 0)

    def _entry(self, line: ImpactLine) -> QBoxLayout:
        picture = QLabel()
        picture.setAccessibleName("View" if line.is_view else "Table")
        Iconed(
            picture, partial(icon, "table-eye" if line.is_view else "table", "danger" if line.is_failing else "muted")
        )
        words = column(self._name_widget(line), label(line.remark[:300], "small", wrap=True))
        words.setSpacing(2)
        layout = row(column(picture, STRETCH), words, grow=words)
        layout.setContentsMargins(0, 3, 0, 6)
        return layout


class ImpactList(QWidget):
    """The list hides itself if the source is no database. With `open_table`, a profiled table's name is a link."""

    def __init__(self, open_table: Callable[[int], object] | None = None, is_roomy: bool = False) -> None:
        super().__init__()
        self._open_table = open_table
        self._is_roomy = is_roomy
        self._subject: tuple[Document, int, str] | None = None
        self._shown: tuple[Report, int, str, bool] | None = None
        self._tracing: Latest | None = None
        first = _LINES_AT_ONCE if is_roomy else _LINES_IN_A_PANE
        self.origins = _Section("What it comes from", first, self._name_widget)
        self.dependents = _Section("What depends on it", first, self._name_widget)
        self.untraced = _Section("Not traced", first // 2, self._name_widget)
        self.trace_button = button("", self._trace)
        self.status = label(look="muted", wrap=True)
        self.status.hide()
        self.coverage = Line(look="muted")
        self.coverage.hide()
        tracing = row(self.trace_button, self.coverage, STRETCH), self.status
        sections = self.origins, self.dependents, self.untraced
        self.setLayout(column(*tracing, *sections) if is_roomy else column(*sections, *tracing))

    def show_for(self, document: Document, position: int, column: str = "") -> None:
        """Call this whenever the document may have changed. It does nothing if there is nothing new to show."""
        report = document.report
        self._subject = document, position, column
        shown = report, position, column, document.run.is_running
        if self._shown and self._shown[0] is report and self._shown[1:] == shown[1:]:
            return
        self._shown = shown
        applies = has_views(report.plan) and not (report.plan and report.plan.tables[position].query)
        if self.parentWidget():  # or it would show as a window of its own
            self.setVisible(applies or self._is_roomy)
        impact = impact_in(report, position, column)
        note = impact.dependents_note if applies else "Lineage is traced for the tables of a database."
        self.coverage.setText(impact.coverage)
        self.coverage.setVisible(self._is_roomy)
        self.origins.show_lines(impact.origins, impact.origins_note)
        self.dependents.show_lines(impact.dependents, note)
        self.untraced.title.setText(f"Not traced ({len(impact.untraced):,})")
        self.untraced.show_lines(impact.untraced)
        self.trace_button.setText("Trace again" if report.lineage else "Trace the views")
        is_offered = self._is_roomy or report.lineage is None
        self.trace_button.setVisible(applies and is_offered and document.has_source and not document.run.is_running)

    def _name_widget(self, line: ImpactLine) -> QWidget:
        tables = [profiled.table for profiled in self._shown[0].tables] if self._shown else []
        if not (self._open_table and line.table in tables):
            return Line(str(line.table))
        link = button(literal(str(line.table)), partial(self._open_table, tables.index(line.table)), "link")
        link.setToolTip(tooltip(f"Open {line.table}"))
        link.setMinimumWidth(20)  # a long name must not widen the pane
        return link

    def _trace(self) -> None:
        assert self._subject is not None
        document = self._subject[0]
        tables = document.open_tables

        def work(task: Task) -> Lineage:
            with tables.using(task.job) as opener:
                return lineage_of(opener.connection(), task.job)

        def take(lineage: Lineage) -> None:
            self._say("")
            document.add_lineage(lineage)
            if self._subject:
                self.show_for(*self._subject)

        if self._tracing:
            self._tracing.stop()
        self._tracing = document.asker(self)
        self._tracing.start(work, take, lambda error: self._say(str(error)), self._say)

    def _say(self, text: str) -> None:
        show_or_hide(self.status, text)
