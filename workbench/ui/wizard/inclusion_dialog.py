from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QComboBox, QFormLayout, QGridLayout, QWidget

from workbench.model.control import WorkbenchError
from workbench.model.selection import Superset, TableChoice, TableName
from workbench.ui.controls import enable_ok
from workbench.ui.table_picker import TablePicker
from workbench.ui.widgets import STRETCH, Form, Notice, button, column, dialog_buttons, label, row
from workbench.ui.wizard.draft import Draft
from workbench.workspace import browse
from workbench.workspace.plans import ANY, Named
from workbench.workspace.tasks import Latest, Tasks


class InclusionDialog(Form):
    """Asks which columns to look up, and where."""

    def __init__(self, parent: QWidget, draft: Draft, tasks: Tasks) -> None:
        super().__init__(parent, "Check an inclusion")
        assert draft.source is not None
        self._draft = draft
        self._tasks = tasks
        self._tables = [choice.table for choice in draft.tables()]
        self._names: list[str] = []
        self._reading = Latest(tasks, self)
        self.table = QComboBox()
        self.notice = Notice()
        self.picker = TablePicker(self, tasks, self.notice)
        self.pairs: list[tuple[QComboBox, QComboBox]] = []
        self.table.addItems([str(table) for table in self._tables])
        form = QFormLayout()
        self._grid = QGridLayout()
        form.addRow("Values of the &table", self.table)
        form.addRow("Look in the source", self.picker.source_row)
        form.addRow("And its ta&ble", self.picker.tables)
        self.buttons = dialog_buttons(self)
        more = row(button("&Add a pair of columns", self._add_pair, "chip"), STRETCH)
        self.setLayout(column(form, self._grid, more, self.notice, STRETCH, self.buttons, margin=14))
        self.resize(560, 280)
        self._add_pair()
        self.table.currentIndexChanged.connect(self._fill_pairs)
        self.picker.changed.connect(self._other_chosen)
        self.picker.start_at(draft.source, f"{draft.source.name} (this source)", draft.entries)
        self.picker.offer_saved()

    def _superset(self) -> Superset:
        assert self.picker.chosen
        source, table = self.picker.chosen
        if self.picker.sources.currentIndex():
            return Superset(TableChoice(table), source)
        known = self._draft.choice(table)
        return Superset(TableChoice(table, (), known.reading, known.query))

    def _other_chosen(self) -> None:
        def done(names: dict[TableName, list[str]]) -> None:
            self._show_columns(*names.values())
            if not self._names:
                self.notice.show_error(WorkbenchError("That table cannot be read."))

        self._reading.stop()
        self.notice.hide()
        self._show_columns([])
        if self.picker.chosen:
            work = partial(browse.column_names, self.picker.chosen[0], [self._superset().choice])
            self._reading.start(lambda task: work(task.job), done, self.notice.show_error)

    def _show_columns(self, names: list[str]) -> None:
        self._names = names
        self._fill_pairs()

    def _add_pair(self) -> None:
        pair = (QComboBox(), QComboBox())
        line = len(self.pairs)
        for place, (box, name) in enumerate(zip(pair, ("Column", "Other column"), strict=True)):
            box.setAccessibleName(name)
            box.currentIndexChanged.connect(self._check)
            self._grid.addWidget(box, line, 2 * place)
            self._grid.setColumnStretch(2 * place, 1)
        self._grid.addWidget(label("is found in"), line, 1)
        self.pairs.append(pair)
        self._fill_pairs()

    def _fill_pairs(self) -> None:
        subset_names = self._draft.column_names[self._tables[self.table.currentIndex()]]
        for line, pair in enumerate(self.pairs):
            for box, names in zip(pair, (subset_names, self._names), strict=True):
                chosen = box.currentText()
                box.clear()
                box.addItems(["None" if line else "Any column", *names])
                box.setCurrentText(chosen)
        self._check()

    def _chosen(self) -> list[tuple[str, ...]]:
        """Gives the columns of this table, and then those of the other. A later pair that is blank is left out."""
        pairs = [
            pair for line, pair in enumerate(self.pairs) if not line or any(box.currentIndex() > 0 for box in pair)
        ]
        names = [[box.currentText() if box.currentIndex() > 0 else ANY for box in pair] for pair in pairs]
        return list(zip(*names, strict=True))

    def _check(self) -> None:
        sides = self._chosen()
        whole = len(sides[0]) == 1 or all(ANY not in side and len(set(side)) == len(side) for side in sides)
        enable_ok(self.buttons, whole and bool(self._names))

    def named(self) -> Named:
        subset, superset = self._chosen()
        other = self._superset()
        choice = replace(other.choice, columns=tuple(name for name in superset if name != ANY))
        return Named("inclusion", subset, None, self._tables[self.table.currentIndex()], replace(other, choice=choice))
