"""Which rows to profile, and where to count them."""

from dataclasses import replace

from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QFormLayout, QLineEdit, QSpinBox

from workbench.model.plan import DEFAULT_MEMORY, ENGINES, HIDDEN_SQL, Plan
from workbench.model.scope import Scope
from workbench.ui.widgets import STRETCH, Line, row
from workbench.ui.wizard.parts import add_field

_MEGABYTE = 2**20
_WHOLE, _SAMPLE_ROWS, _SAMPLE_PERCENT, _STRETCH = range(4)


def _count_box(name: str, least: int, value: int, prefix: str, suffix: str, nothing: str = "") -> QSpinBox:
    box = QSpinBox(minimum=least, maximum=2**31 - 1, value=value, prefix=prefix, suffix=suffix)
    box.setGroupSeparatorShown(True)
    box.setSpecialValueText(nothing)
    box.setAccessibleName(name)
    box.setMinimumWidth(100)  # rather than the width of its largest number
    return box


def _extent_of(scope: Scope) -> int:
    if scope.is_sample:
        return _SAMPLE_ROWS if scope.sample_rows else _SAMPLE_PERCENT
    return _STRETCH if scope.is_partial else _WHOLE


class ScopeForm(QObject):
    edited = Signal()

    def __init__(self, parent: QObject, form: QFormLayout) -> None:
        super().__init__(parent)
        self.extent = QComboBox()
        self.engine = QComboBox()
        self.reason = Line(look="muted")
        self.extent.addItems(["All rows", "A random sample of", "A random share of", "The first"])
        self.engine.addItems(["Automatic", "In memory", "By SQL"])
        self.rows = _count_box("Rows", 1, 10_000, "", " rows")
        self.offset = _count_box("Offset", 0, 0, "after ", " rows")
        self.percent = QDoubleSpinBox(minimum=0.001, maximum=100, decimals=3, value=5, suffix=" %")
        self.where = QLineEdit(placeholderText="Optional SQL condition, such as: country = 'NO' AND year >= 2024")
        self.most_columns = _count_box("Most columns", 0, 0, "At most the first ", "", "All that are ticked")
        self.most_columns.setToolTip("A limit for each table. The result names the columns that it leaves out.")
        self.memory = _count_box("Memory", 1, DEFAULT_MEMORY // _MEGABYTE, "up to ", " MB")
        self.timeout = _count_box("Time limit", 0, 0, "", " s for a query", "None")
        for widget, name in ((self.extent, "Rows to profile"), (self.engine, "Engine"), (self.percent, "Percent")):
            widget.setAccessibleName(name)
        add_field(form, "Rows", self.extent, row(self.extent, self.rows, self.percent, self.offset, STRETCH))
        add_field(form, "&Where", self.where)
        add_field(form, "Co&lumns", self.most_columns, row(self.most_columns, STRETCH))
        add_field(form, "Count", self.engine, row(self.engine, self.memory, STRETCH))
        form.addRow("", self.reason)
        add_field(form, "Time limit", self.timeout, row(self.timeout, STRETCH))
        self.extent.currentIndexChanged.connect(self._show_fields)
        changes = self.extent.currentIndexChanged, self.engine.currentIndexChanged, self.memory.valueChanged
        for signal in (*changes, self.where.editingFinished):  # only a finished condition is sent to the database
            signal.connect(self.edited)
        self._show_fields()

    def _show_fields(self) -> None:
        extent = self.extent.currentIndex()
        self.rows.setHidden(extent not in (_SAMPLE_ROWS, _STRETCH))
        self.percent.setHidden(extent != _SAMPLE_PERCENT)
        self.offset.setHidden(extent != _STRETCH)

    def applied_to(self, plan: Plan) -> Plan:
        scope = {
            _WHOLE: Scope(),
            _SAMPLE_ROWS: Scope(sample_rows=self.rows.value()),
            _SAMPLE_PERCENT: Scope(sample_percent=self.percent.value()),
            _STRETCH: Scope(limit=self.rows.value(), offset=self.offset.value()),
        }[self.extent.currentIndex()]
        return replace(
            plan,
            scope=replace(scope, where=self.where.text().strip()),
            engine=ENGINES[self.engine.currentIndex()],
            memory=self.memory.value() * _MEGABYTE,
            timeout=self.timeout.value(),
        )

    def show_plan(self, plan: Plan) -> None:
        scope = plan.scope
        most = self.rows.maximum()

        with QSignalBlocker(self):
            self.extent.setCurrentIndex(_extent_of(scope))
            self.rows.setValue(
                min(scope.sample_rows or scope.limit or (most if scope.offset else self.rows.value()), most)
            )
            self.percent.setValue(scope.sample_percent or self.percent.value())
            self.offset.setValue(min(scope.offset, most))
            self.where.setText(scope.where)
            self.engine.setCurrentIndex(ENGINES.index(plan.engine))
            self.memory.setValue(plan.memory // _MEGABYTE)
            self.timeout.setValue(plan.timeout)

    def obstacle(self) -> str:
        return "The filter was hidden when it was saved. Type it again." if self.where.text() == HIDDEN_SQL else ""
