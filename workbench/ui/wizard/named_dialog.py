from PySide6.QtWidgets import QComboBox, QFormLayout, QSpinBox, QWidget

from workbench.ui.controls import enable_ok
from workbench.ui.tick_list import TickList
from workbench.ui.widgets import Form, column, dialog_buttons, label, size_within_screen
from workbench.ui.wizard.draft import Draft
from workbench.workspace.plans import ANY, Named


class NamedDialog(Form):
    """Asks for the columns of one key, or of one dependency."""

    def __init__(self, parent: QWidget, draft: Draft, profile: str) -> None:
        super().__init__(parent, f"Check a {profile}")
        self._draft = draft
        self._profile = profile
        self._tables = [choice.table for choice in draft.tables()]
        self._table = QComboBox()
        self.dependent = QComboBox()
        self.columns = TickList("column")
        self._free = QSpinBox(maximum=20, suffix=" more")
        self._table.addItems([str(table) for table in self._tables])
        form = QFormLayout()
        form.addRow("&Table", self._table)
        form.addRow("Key columns" if profile == "key" else "Determinant", self.columns)
        form.addRow("&Also try up to", self._free)
        form.addRow("&Dependent", self.dependent)
        form.setRowVisible(self.dependent, profile == "dependency")
        self.buttons = dialog_buttons(self)
        self._hint = label(look="muted", wrap=True)
        self.setLayout(column(form, self._hint, self.buttons, margin=14))
        size_within_screen(self, 440, 480)
        self._table.currentIndexChanged.connect(self._show_table)
        for signal in (self.columns.ticked_by_user, self.dependent.currentIndexChanged, self._free.valueChanged):
            signal.connect(self._check)
        self._show_table()

    def _names(self) -> list[str]:
        return self._draft.column_names[self._tables[self._table.currentIndex()]]

    def _show_table(self) -> None:
        self.columns.show_items(self._names(), [])
        self.dependent.clear()
        self.dependent.addItems(["Any column", *self._names()])

    def named(self) -> Named:
        names = self._names()
        columns = (*(names[position] for position in self.columns.ticked()), *[ANY] * self._free.value())
        dependent = [ANY, *names][self.dependent.currentIndex()] if self._profile == "dependency" else None
        return Named(self._profile, columns, dependent, self._tables[self._table.currentIndex()])

    def _check(self) -> None:
        named = self.named()
        problem = ""
        if not named.columns or {*named.columns, named.dependent or ANY} == {ANY}:
            problem = "Tick at least one column."
        elif named.dependent != ANY and named.dependent in named.columns:
            problem = "The dependent cannot be part of the determinant."
        searching = ANY in (*named.columns, named.dependent)
        advice = "Those strong enough are listed." if searching else "It is reported however weak."
        self._hint.setText(problem or advice)
        enable_ok(self.buttons, not problem)
