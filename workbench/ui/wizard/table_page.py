from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QComboBox

from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.plan import HIDDEN_SQL
from workbench.model.report import Level
from workbench.model.selection import TableChoice, TableName
from workbench.model.views import Grid
from workbench.sources.base import Preview, TableEntry
from workbench.ui.grid_table import GridTable
from workbench.ui.icons import column_icon, icon
from workbench.ui.tick_list import TickList
from workbench.ui.widgets import STRETCH, Line, Notice, button, column, frame, label, named, row, splitter
from workbench.ui.wizard.draft import Draft
from workbench.ui.wizard.page import Page
from workbench.ui.wizard.parts import PreviewSize
from workbench.ui.wizard.query_dialog import QueryDialog
from workbench.workspace import browse
from workbench.workspace.plans import QUERY
from workbench.workspace.tasks import Latest, Tasks

_ICONS = {"view": "table-eye", "query": "code-tags", "file": "file-table-outline"}


def rough_rows(rows: int | None) -> str:
    if rows is None:
        return ""
    rounded = float(f"{rows:.3g}")  # first, since 999,999 rounds up to the next unit
    for size, unit in ((10**9, "bn"), (10**6, "M"), (1000, "k")):
        if rounded >= size:
            return f"~{rounded / size:g}{unit}"
    return f"~{rows}"


def _size(entry: TableEntry) -> str:
    if entry.rows is None:
        return ""
    return f"{rough_rows(entry.rows)} {'row' if entry.rows == 1 else 'rows'}"


class TablePage(Page):
    name = "Table"
    question = "Which table, and which of its columns?"
    partition_chosen = Signal(str)  # as a filter

    def __init__(self, draft: Draft, tasks: Tasks) -> None:
        super().__init__(draft, tasks)
        self._previews = Latest(tasks, self)
        self._shown: TableName | None = None
        self._without_columns: set[TableName] = set()
        self._ticks_follow = True  # until the user ticks for themselves, the table looked at is the one chosen
        self._partitioned: TableName | None = None  # whose partitions are listed
        self.tables = TickList("table")
        self.columns = TickList("column")
        self.tables.ticked_by_user.connect(self._tables_ticked)
        self.tables.current_changed.connect(self._table_chosen)
        self.tables.list.itemClicked.connect(self._follow)
        self._without_views = self.tables.add_choice("No views", self._tables_proper)
        self._without_views.setToolTip("Tick all the tables, and none of the views")
        self.columns.ticked_by_user.connect(self._columns_ticked)
        self.preview = GridTable("Preview", widest=300)
        self._caption = Line(look="strong")
        self.notice = Notice()
        self._query_button = button("&Query…", self._ask_for_query, "chip")
        self._query_button.setToolTip("Profile the rows of a SQL query")
        self.preview_size = PreviewSize(draft, tasks)
        self.preview_size.chosen.connect(self._read_preview)
        self.partitions = named(QComboBox(maxVisibleItems=25, minimumContentsLength=24), "Partition")
        self.partitions.activated.connect(self._partition_chosen)
        self.partitions.hide()
        headings = (
            row(label("Tables", "strong"), STRETCH, self._query_button),
            row(label("Columns", "strong")),
            row(self._caption, self.partitions, self.preview_size, grow=self._caption),
        )
        for heading in headings:
            heading.addStrut(self.fontMetrics().height() + 14)
        self._tables_box = frame(column(headings[0], self.tables))
        columns = frame(column(headings[1], self.columns))
        # A notice takes its room from the foot of the preview, and so moves nothing.
        preview = frame(column(headings[2], self.preview, self.notice, grow=self.preview))
        self.setLayout(column(splitter((self._tables_box, 6), (columns, 5), (preview, 11))))

    @staticmethod
    def applies(draft: Draft) -> bool:
        return len(draft.entries) != 1 or not draft.entries[0].has_schema_step

    def _tables_proper(self) -> list[int]:
        return [position for position, entry in enumerate(self.draft.entries) if entry.kind == "table"]

    def enter(self) -> None:
        entries = self.draft.entries
        draft = self.draft
        names = [entry.table for entry in entries]
        is_database = draft.source is not None and not draft.source.is_files
        # A database's one table is ticked for want of a better one, and gives way. A sheet was ticked for its data.
        self.tables.is_provisional = draft.tick_default() and len(draft.ticked) == 1 and entries[0].kind != "sheet"
        self._ticks_follow = len(draft.ticked) == 1
        self.preview_size.refresh()
        self._shown = None
        self._without_columns.clear()
        remarks = [entry.kind if entry.kind in ("view", "query") else _size(entry) for entry in entries]
        icons = [partial(icon, _ICONS.get(entry.kind, "table")) for entry in entries]
        ticked = [names.index(table) for table in draft.ticked]
        self.tables.show_items(
            [table.name for table in names], ticked, remarks, [table.schema for table in names], icons
        )
        self._without_views.setVisible(any(entry.kind == "view" for entry in entries))
        self._query_button.setVisible(is_database)
        self._tables_box.setVisible(is_database or len(entries) > 1)
        self.tables.choose(next((position for position in ticked if entries[position].rows != 0), ticked[0]))
        (self.tables if len(entries) > 1 else self.columns).list.setFocus()

    def _ask_for_query(self) -> None:
        dialog = QueryDialog(self, self.draft.choice(QUERY).query)
        dialog.accepted.connect(lambda: self._use_query(dialog.editor.toPlainText().strip()))
        dialog.open()

    def _use_query(self, query: str) -> None:
        draft = self.draft
        draft.entries = [entry for entry in draft.entries if entry.kind != "query"]
        if query:
            draft.entries.append(TableEntry(QUERY, "query"))
        draft.choices[QUERY] = TableChoice(QUERY, query=query)
        draft.ticked = [QUERY]
        draft.learn_columns(QUERY, [], complete=True)
        del draft.columns[QUERY], draft.column_names[QUERY]
        self.enter()
        self.changed.emit()

    def _tables_ticked(self) -> None:
        ticked = [self.draft.entries[position].table for position in self.tables.ticked()]
        added = [table for table in ticked if table not in self.draft.ticked]
        self._ticks_follow = False
        self.draft.ticked = ticked
        if len(added) == 1:
            self.tables.choose(self._position_of(added[0]))
        self.changed.emit()

    def _position_of(self, table: TableName) -> int:
        return [entry.table for entry in self.draft.entries].index(table)

    def _follow(self) -> None:
        if self._ticks_follow and self._shown:
            self.tables.is_provisional &= self.draft.ticked == [self._shown]
            self.tables.tick([self._position_of(self._shown)])
            self.draft.ticked = [self._shown]
            self.changed.emit()

    def _table_chosen(self, position: int) -> None:
        if position < 0:
            return
        table = self._shown = self.draft.entries[position].table
        if not QApplication.mouseButtons():  # a click may yet turn out to be on the tick box
            self._follow()
        self.notice.hide()
        if self.partitions.currentData() and table != self._partitioned:
            self.partition_chosen.emit("")
            self.partitions.clear()
        self.partitions.hide()
        self._read_preview()

    def _read_preview(self) -> None:
        source = self.draft.source
        table = self._shown
        assert source is not None and table is not None
        self._caption.setText(f"Preview of {table}")
        self.preview.placeholder = "Reading…"
        self.preview.show_grid(Grid((), ()))
        self.columns.show_items([], [])
        work = partial(browse.preview, source, self.draft.choice(table), rows=self.draft.preview_rows)
        self._previews.start(lambda task: work(task.job), partial(self._previewed, table), self._failed)

    def _previewed(self, table: TableName, preview: Preview) -> None:
        self.draft.learn_columns(table, preview.columns, complete=False)
        names = self.draft.column_names[table]
        chosen = set() if table in self._without_columns else set(self.draft.chosen_columns(table))
        ticked = [position for position, name in enumerate(names) if name in chosen]
        icons = [partial(column_icon, previewed) for previewed in preview.columns]
        self.columns.show_items(names, ticked, [previewed.type_name for previewed in preview.columns], icons=icons)
        self._list_partitions(table, preview.partitions)
        rows = len(preview.grid.rows)
        share = "the first" if rows == self.draft.preview_rows else "all"
        self._caption.setText(f"{table}: {share} {counted(rows, 'row')}")
        self.preview.placeholder = "This table has no rows."
        self.preview.show_grid(preview.grid)
        # What there is to say about a file is said in the Schema step, from all of it.
        warnings = [
            message
            for message in preview.messages
            if message.level in (Level.FAILED, Level.WARNING) and not (preview.file and preview.file.receipt.has_lines)
        ]
        self.notice.say(
            "\n".join(
                f"{message.column}: {message.text}" if message.column else message.text for message in warnings[:3]
            ),
            "warning",
        )
        self.changed.emit()

    def _partition_chosen(self) -> None:
        where = self.partitions.currentData()
        self.partition_chosen.emit(where)
        self.notice.say(where and f"Only the rows where {where} will be profiled. The preview is of the whole table.")

    def _list_partitions(self, table: TableName, partitions: Mapping[str, str]) -> None:
        chosen = self.partitions.currentData()
        self._partitioned = table
        self.partitions.clear()
        for name, where in {f"All {counted(len(partitions), 'partition')}": "", **partitions}.items():
            self.partitions.addItem(name, where)
        self.partitions.setCurrentIndex(max(0, self.partitions.findData(chosen)))
        self.partitions.setVisible(bool(partitions))

    def _failed(self, error: WorkbenchError) -> None:
        self.wait("")
        self.preview.placeholder = ""
        self.preview.viewport().update()
        self.notice.show_error(error)

    def _columns_ticked(self) -> None:
        if (table := self._shown) is None or not self.columns.items:
            return
        chosen = self.columns.ticked()
        if chosen:
            self._without_columns.discard(table)
        else:
            self._without_columns.add(table)
        self.draft.tick_columns(table, chosen)
        self.changed.emit()

    def obstacle(self) -> str:
        if any(choice.query == HIDDEN_SQL for choice in self.draft.tables()):
            return "The query was hidden when it was saved. Click Query to type it again."
        bare = [table for table in self.draft.ticked if table in self._without_columns]
        if bare:
            return f"Tick at least one column of {bare[0]}."
        return "" if self.draft.ticked else "Tick a table."

    def leave(self, proceed: Callable[[], None]) -> None:
        if self.draft.entries[0].has_schema_step:  # where a sheet that cannot be read can be put right
            proceed()
        else:
            self.learn_all_columns(proceed, self._failed)
