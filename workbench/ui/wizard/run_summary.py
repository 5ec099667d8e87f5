"""What a run will read and count, as a list of tables and a list of profiles."""

from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from workbench.model.names import counted
from workbench.model.plan import Plan
from workbench.model.selection import TableName
from workbench.model.views import Cell, Grid
from workbench.profiles.wording import changed_options, request_title
from workbench.tables.open_table import Method
from workbench.ui.grid_table import GridTable
from workbench.ui.painting import RIGHT
from workbench.ui.widgets import Line, column, frame, label, row, splitter
from workbench.ui.wizard.draft import Draft
from workbench.ui.wizard.profiles_page import cost_text
from workbench.ui.wizard.table_page import rough_rows

_FEW_TABLES = 3


class RunSummary(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._methods: Mapping[TableName, Method] = {}
        self._tables_listed = 0
        self.size_line = Line(look="strong")
        self._place = Line(look="muted")
        self._place.setAlignment(RIGHT)
        self.tables = GridTable("Tables", widest=260)
        self.requests = GridTable("Profiles", widest=420)
        above = frame(column(row(self.size_line, self._place, grow=self._place), self.tables))
        below = frame(column(label("Profiles", "strong"), self.requests))
        self._lists = splitter((above, 1), (below, 1), vertical=True)
        self.setLayout(column(self._lists))

    def show_plan(self, plan: Plan) -> None:
        draft = self._draft
        chosen = sum(len(draft.chosen_columns(choice.table)) for choice in plan.tables)
        profiled = sum(len(draft.profiled_columns(choice.table)) for choice in plan.tables)
        size = f"{counted(len(plan.tables), 'table')}, {counted(profiled, 'column')}"
        self.size_line.setText(f"{size}; the limit leaves out {chosen - profiled:,}" if chosen > profiled else size)
        self._place.setText(plan.source.location)
        rows = []
        for request in plan.requests:
            own_table = str(request.table) if request.table and len(plan.tables) > 1 else ""
            covers = ", ".join(filter(None, [own_table, cost_text(request, draft)]))
            rows.append((request_title(request), covers, changed_options(request) or "Defaults"))
        for table, tests in draft.tests_to_apply().items():
            for name, test in tests.items():
                subject = f"{table}.{name}" if len(plan.tables) > 1 else name
                kinds = {"Type to test": test.type_name, "Pattern to test": test.pattern}
                rows += [(kind, subject, value) for kind, value in kinds.items() if value]
        self.requests.show_grid(Grid(("Profile", "Covers", "Options"), tuple(rows)))
        if len(plan.tables) != self._tables_listed:
            self._tables_listed = len(plan.tables)
            self._lists.setSizes([1000, 3000] if len(plan.tables) <= _FEW_TABLES else [2000, 1000])
        self.show_methods(self._methods)

    def show_methods(self, methods: Mapping[TableName, Method]) -> None:
        self._methods = methods
        entries = self._draft.ticked_entries()
        has_sizes = any(entry.rows is not None for entry in entries)
        rows: list[tuple[Cell, ...]] = []
        for entry in entries:
            method = methods.get(entry.table)
            size = [rough_rows(entry.rows)] if has_sizes else []
            rows.append((str(entry.table), *size, self._columns_of(entry.table), method.reason if method else ""))
        headings = ("Table", *(["Rows"] if has_sizes else []), "Columns", "How it is counted")
        self.tables.show_grid(Grid(headings, tuple(rows)), keep_place=True)

    def _columns_of(self, table: TableName) -> str:
        every = len(self._draft.column_names.get(table, ()))
        profiled = len(self._draft.profiled_columns(table))
        if not every:
            return "cannot be read"
        return f"all {every:,}" if profiled >= every else f"{profiled:,} of {every:,}"
