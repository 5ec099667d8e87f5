"""How a text file or a sheet is read, beside a live preview."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QTabWidget

from workbench.model.control import WorkbenchError
from workbench.model.names import resolve
from workbench.model.report import Level
from workbench.model.selection import ColumnSetting, TableChoice, TableName
from workbench.model.values import Kind
from workbench.model.views import Grid
from workbench.sources.base import FileFacts, Preview, Question
from workbench.ui.controls import ENTER_KEYS, keep_narrow
from workbench.ui.grid_table import GridTable
from workbench.ui.icons import column_icon
from workbench.ui.tick_list import TickList
from workbench.ui.viewer.reading_tab import offers
from workbench.ui.widgets import STRETCH, Line, Notice, button, column, frame, label, row, splitter
from workbench.ui.wizard.column_form import ColumnForm
from workbench.ui.wizard.draft import Draft
from workbench.ui.wizard.header_picker import HeaderPicker
from workbench.ui.wizard.page import Page
from workbench.ui.wizard.parts import PreviewSize, SidePane
from workbench.ui.wizard.questions import answers_to, open_question, question_text
from workbench.ui.wizard.reading_form import ReadingForm
from workbench.ui.wizard.type_header import TypeHeader
from workbench.workspace import browse
from workbench.workspace.tasks import Latest, Task, Tasks

_NO_GRID = Grid((), ())


class SchemaPage(Page):
    name = "Schema"
    question = "Is the file read correctly?"

    def __init__(self, draft: Draft, tasks: Tasks) -> None:
        super().__init__(draft, tasks)
        self._previews = Latest(tasks, self)
        self._preview: Preview | None = None
        self._problem = ""
        self._last_good: TableChoice | None = None
        self._has_just_changed = False
        self.sheets = QComboBox(minimumContentsLength=14)
        keep_narrow(self.sheets)
        self.preview_size = PreviewSize(draft, tasks)
        self.preview_size.chosen.connect(self._read)
        self.reading = ReadingForm()
        self.notice = Notice()
        self.sheets.setAccessibleName("Sheet")
        self.sheets.activated.connect(self._sheet_chosen)
        self.reading.edited.connect(self._change_reading)
        self.receipt = Line(look="strong")
        self._check_all = button("Chec&k the whole file", self._read_whole, "chip")
        self.columns = TickList("column")
        self.column = ColumnForm()
        self.columns.ticked_by_user.connect(self._columns_ticked)
        self.columns.current_changed.connect(self._show_column)
        self.column.edited.connect(self._change_column)
        self.types = TypeHeader()
        self.preview = GridTable("Preview", widest=240, header=self.types)
        self.preview.leave_clicks_to_header()
        self.types.sectionClicked.connect(self.columns.choose)
        self.types.kind_chosen.connect(self._change_kind)
        self.header_picker = HeaderPicker()
        self.header_picker.edited.connect(self._change_reading)
        self.lines = GridTable("Other records", widest=420)
        self.misfits = GridTable("Values that do not fit", widest=420)
        self.lines.placeholder = "Every record is plain data."
        self.preview.clicked.connect(lambda index: self.columns.choose(index.column()))
        self.views = QTabWidget()
        for view in (self.preview, self.lines, self.misfits):
            self.views.addTab(view, view.accessibleName())
        self.views.insertTab(1, self.header_picker, "Choose the header")
        forms = label("How it is read", "strong"), self.reading, label("The chosen column", "strong"), self.column
        options = SidePane(column(*forms, STRETCH))
        options.setMinimumWidth(self.fontMetrics().averageCharWidth() * 39)
        panes = splitter((self.views, 5), (options, 2))
        # A notice takes its room from the foot of the panes, and so moves nothing.
        body = splitter((self.columns, 1), (frame(column(panes, self.notice, grow=panes)), 3))
        summary = row(self.sheets, self.receipt, self._check_all, self.preview_size, grow=self.receipt)
        self.setLayout(column(summary, body, grow=body))

    @staticmethod
    def applies(draft: Draft) -> bool:
        return any(entry.has_schema_step for entry in draft.entries)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The Enter that confirms a change in a field must not also leave the step."""
        if not (self._has_just_changed and event.key() in ENTER_KEYS):
            super().keyPressEvent(event)

    @property
    def _table(self) -> TableName:
        return self.draft.tables()[max(0, self.sheets.currentIndex())].table

    @property
    def _choice(self) -> TableChoice:
        return self.draft.choice(self._table)

    @property
    def _facts(self) -> FileFacts | None:
        return self._preview.file if self._preview else None

    def enter(self) -> None:
        self.sheets.clear()
        self.sheets.addItems([str(choice.table) for choice in self.draft.tables()])
        self.sheets.setVisible(self.sheets.count() > 1)
        self.preview_size.refresh()
        self._sheet_chosen()
        self.columns.list.setFocus()

    def hidden(self) -> None:
        self._previews.stop()
        self.waiting = ""

    def _sheet_chosen(self) -> None:
        self._preview = self._last_good = None
        self.columns.show_items([], [])
        self.preview.show_grid(_NO_GRID)
        self.header_picker.table.show_grid(_NO_GRID)
        self._read()

    def _read(self) -> None:
        """Reads the first rows at once and then, unless the file is very large, all of it."""
        source = self.draft.source
        choice = self._choice
        rows = self.draft.preview_rows
        assert source is not None
        self.hidden()
        self._problem = ""
        self.reading.show_reading(choice.reading, self._facts.receipt if self._facts else None)
        self._check_all.hide()
        self.preview.placeholder = "Reading…"
        self.wait("Reading the file…")

        def work(task: Task) -> tuple[Preview, bool]:
            return browse.preview(source, choice, task.job, rows), browse.is_quick_to_read(source)

        self._previews.start(work, lambda found: self._previewed(*found), self._failed)

    def _read_whole(self) -> None:
        source = self.draft.source
        choice = self._choice
        assert source is not None
        self._check_all.hide()
        self.receipt.setText("Checking the whole file…")
        work = partial(browse.preview, source, choice, rows=self.draft.preview_rows, whole=True)
        self._previews.start(lambda task: work(job=task.job), self._previewed, self._failed)

    def _previewed(self, preview: Preview, read_on: bool = False) -> None:
        facts = preview.file
        table = self._table
        assert facts is not None
        self._preview = preview
        names = [previewed.name for previewed in preview.columns]
        self.draft.learn_columns(table, preview.columns, complete=facts.whole)
        in_file = list(facts.names_in_file.values())  # the command takes names in any letter case
        settings = [
            replace(setting, column=resolve(setting.column, in_file, "column"))
            for setting in self._choice.reading.columns
        ]
        self._last_good = self.draft.choices[table] = self._choice.with_reading(columns=tuple(settings))
        self.reading.show_reading(self._choice.reading, facts.receipt)
        self.receipt.setText(facts.receipt.sentence() if facts.whole else f"So far, {facts.receipt.sentence()}")
        self._check_all.setVisible(not facts.whole)
        self.preview.placeholder = "There are no rows under the header."
        self.preview.show_grid(preview.grid)
        self.types.show_types(preview.columns, [self._setting(name).kind for name in names])
        self.views.setTabVisible(self.views.indexOf(self.header_picker), preview.raw is not None)
        if preview.raw:
            self.header_picker.show_lines(preview.raw, facts.receipt, self._choice.reading)
        self.lines.show_grid(facts.receipt.grid())
        current = self.columns.current
        chosen = set(self.draft.chosen_columns(table))
        ticked = [position for position, name in enumerate(names) if name in chosen]
        icons = [partial(column_icon, previewed) for previewed in preview.columns]
        self.columns.show_items(names, ticked, [previewed.type_name for previewed in preview.columns], icons=icons)
        self.columns.choose(current if 0 <= current < len(names) else 0)
        reading_on = read_on and not facts.whole
        if reading_on:
            self._read_whole()
        # The rest of the file may answer what its first rows leave open.
        self.waiting = "Checking the whole file…" if reading_on and self._open_question() else ""
        self._show_notice()
        self.changed.emit()

    def _failed(self, error: WorkbenchError) -> None:
        self._problem = "The file cannot be read like this."
        self.receipt.setText("")
        self.preview.placeholder = ""
        self.preview.show_grid(_NO_GRID)
        good = self._last_good
        undo = {"Undo": partial(self._choose, good)} if good and good != self._choice else {}
        self.notice.say(str(error), "error", undo)
        self.wait("")

    def _open_question(self) -> tuple[Question, list[str]] | None:
        return open_question(self._facts, self.draft.chosen_columns(self._table)) if self._facts else None

    def _show_notice(self) -> None:
        assert self._preview is not None and self._facts is not None
        if not self.waiting and (question := self._open_question()):
            self._ask(*question)
            return
        messages = [
            message
            for message in self._preview.messages
            if (message.level is Level.WARNING or not message.column) and message.column not in self._facts.questions
        ]
        texts = [": ".join(filter(None, [message.column, message.full_text])) for message in messages]
        changes = offers(self._facts.receipt, self._choice.reading) if texts or self._choice.reading.keep_notes else {}
        if changes and not texts:
            texts = ["Notes under the table are counted as data."]
        actions = {text: partial(self._change_reading, change) for text, change in list(changes.items())[:2]}
        is_warning = any(message.level is Level.WARNING for message in messages)
        self.notice.say("\n".join(texts[:3]), "warning" if is_warning else "info", actions)

    def _ask(self, question: Question, names: list[str]) -> None:
        assert self._preview is not None
        actions = {text: partial(self._change_reading, change) for text, change in answers_to(question).items()}
        actions["Keep as text"] = partial(self._keep_as_text, names)
        self.notice.say(question_text(question, names, self._preview.grid), "warning", actions)

    def _keep_as_text(self, names: list[str]) -> None:
        self._change_column(*(replace(self._setting(name), kind=Kind.TEXT) for name in names))

    def _change_kind(self, position: int, kind: Kind | None) -> None:
        assert self._preview is not None
        setting = self._setting(self._preview.columns[position].name)
        pattern = setting.date_pattern if kind and kind.is_moment else ""
        self._change_column(replace(setting, kind=kind, date_pattern=pattern))

    def _setting(self, name: str) -> ColumnSetting:
        in_file = self._facts.names_in_file[name] if self._facts else name
        return next(
            (setting for setting in self._choice.reading.columns if setting.column == in_file), ColumnSetting(in_file)
        )

    def _show_column(self, position: int) -> None:
        self.column.setEnabled(position >= 0)
        if self._preview is None or position < 0:
            return
        chosen = self._preview.columns[position]
        verdict = " ".join(message.full_text for message in self._preview.messages if message.column == chosen.name)
        self.column.show_column(chosen, self._setting(chosen.name), verdict)
        self.misfits.show_grid(self._preview.misfits.get(chosen.name, _NO_GRID))
        if not self.misfits.grid.rows and self.views.currentWidget() is self.misfits:
            self.views.setCurrentWidget(self.preview)
        self.views.setTabVisible(self.views.indexOf(self.misfits), bool(self.misfits.grid.rows))
        if self.misfits.grid.rows and self._setting(chosen.name).kind:
            self.views.setCurrentWidget(self.misfits)

    def _choose(self, choice: TableChoice) -> None:
        if choice != self._choice:
            self.draft.choices[choice.table] = choice
            self._has_just_changed = True
            QTimer.singleShot(0, self, partial(setattr, self, "_has_just_changed", False))
            self._read()

    def _change_reading(self, changes: dict[str, Any]) -> None:
        choice = self._choice
        changed = replace(choice.reading, **changes)
        if changed == choice.reading:
            return
        if changes.keys() & {"separator", "header_row", "header_rows"}:
            # They will be other columns, read in a way that the user has not seen yet.
            self._choose(TableChoice(choice.table, (), replace(changed, columns=(), confirmed=False)))
        else:
            self._choose(choice.with_reading(**changes))

    def _change_column(self, *changed: ColumnSetting) -> None:
        choice = self._choice
        renamed = {}
        settings = {setting.column: setting for setting in choice.reading.columns}
        for setting in changed:
            before = settings.get(setting.column, ColumnSetting(setting.column))
            renamed[before.name or before.column] = setting.name or setting.column
            settings[setting.column] = setting
        kept = tuple(setting for setting in settings.values() if setting != ColumnSetting(setting.column))
        self._choose(self.draft.renamed(choice, renamed).with_reading(columns=kept))

    def _columns_ticked(self) -> None:
        if self._preview:
            self.draft.tick_columns(self._table, self.columns.ticked())
            self._show_notice()
            self.changed.emit()

    def obstacle(self) -> str:
        if self._problem or not self._preview:
            return self._problem
        if not self.columns.ticked():
            return "Tick at least one column."
        return "Answer the question under the preview." if self._open_question() else ""

    def leave(self, proceed: Callable[[], None]) -> None:
        self.learn_all_columns(proceed, self._failed)
