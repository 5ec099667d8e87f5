"""Conditions, filled in as lines of a form. Each test says which controls it needs."""

import csv
import io
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit, QWidget

from workbench.conditions import TESTS, AllOf, AnyOf, Formula
from workbench.conditions.base import Negatable, Offer, RowTest, row_test
from workbench.conditions.formulas.tree import FormulaError
from workbench.conditions.groups import Group
from workbench.conditions.statistics import STATISTICS
from workbench.model.conditions import Condition, Wording
from workbench.model.control import WorkbenchError
from workbench.model.plan import Plan
from workbench.ui.controls import keep_narrow
from workbench.ui.quality.formula_edit import FormulaEdit
from workbench.ui.widgets import STRETCH, button, column, named, row
from workbench.workspace.rule_files import reference_to
from workbench.workspace.types import type_names

_OFFERS = {
    offer.label: (kind, offer) for kind in TESTS.values() if issubclass(kind, Negatable) for offer in kind.offers
}
# The widgets that each kind of control is made of.
_WIDGETS = {
    "column": ("column",), "one column": ("column",), "columns": ("column", "with"), "other column": ("choice",),
    "semantic type": ("choice",), "statistic": ("choice",), "list": ("list",), "low": ("low",), "high": ("high",),
    "pattern": ("pattern",), "reference": ("table", "other"), "low end": ("low end",), "high end": ("high end",),
    "formula": ("formula",),
}  # fmt: skip
_HINTS = {
    "list": "Values, with commas between", "with": "Together with these columns (optional)", "low": "Lower bound",
    "high": "Upper bound", "pattern": r"Such as [A-Z]\d+", "table": "Table, or a file's path", "other": "Its column",
}  # fmt: skip
# The second choice leaves the bound itself out.
_ENDS = {"low end": ("at least", "above"), "high end": ("at most", "below")}
_DEEPEST_GROUP = 3


def _split(text: str) -> tuple[str, ...]:
    return tuple(next(csv.reader([text.strip()], skipinitialspace=True), []))


def _joined(values: Sequence[str]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(values)
    return text.getvalue()


class ConditionLine(QWidget):
    changed = Signal()

    def __init__(self, plan: Plan, names: Sequence[str], about_rows: bool) -> None:
        super().__init__()
        self._plan = plan
        self._names = names
        self._kept: Condition | None = None
        self.column = QComboBox()
        self.test = QComboBox(maxVisibleItems=25)
        self.choice = QComboBox()
        for box, name, length in ((self.column, "Column", 14), (self.test, "Test", 20), (self.choice, "Choice", 14)):
            box.setAccessibleName(name)
            box.setMinimumContentsLength(length)
            keep_narrow(box)
            box.activated.connect(self.changed)
        self.column.addItems(list(names))
        self.test.addItems(
            [label for label, (kind, _) in _OFFERS.items() if issubclass(kind, RowTest) or not about_rows]
        )
        self.fields = {name: named(QLineEdit(placeholderText=hint), hint) for name, hint in _HINTS.items()}
        for field in self.fields.values():
            field.textChanged.connect(self.changed)
        for name in ("low", "high"):
            self.fields[name].setMinimumWidth(self.fontMetrics().horizontalAdvance(_HINTS[name]) + 24)
        self.ends = {name: named(QComboBox(), " or ".join(words).capitalize()) for name, words in _ENDS.items()}
        for name, box in self.ends.items():
            box.addItems(_ENDS[name])
            box.currentIndexChanged.connect(self.changed)
        self.formula = FormulaEdit(names)
        self.formula.changed.connect(self.changed)
        self._to_formula = button("Formula", self._write_a_formula, "chip")
        self._to_formula.setToolTip("Write this condition as a formula, such as total = price * quantity + tax")
        self.remove = button("Remove", look="chip")
        self._lay_out()
        self.test.currentIndexChanged.connect(self._show_fields)
        self._show_fields()

    def _lay_out(self) -> None:
        parts: list[QWidget] = [self.column, self.test, self.choice, self.formula]
        for name, field in self.fields.items():
            parts += [self.ends[f"{name} end"], field] if name in ("low", "high") else [field]
        chips = row(self._to_formula, self.remove)
        layout = row(*parts, chips, grow=self.formula)
        for part in parts:
            layout.setAlignment(part, Qt.AlignmentFlag.AlignTop)
        layout.setAlignment(chips, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
        self.setLayout(layout)

    def _write_a_formula(self) -> None:
        self.test.setCurrentText(Formula.offers[0].label)
        self.formula.setFocus()
        self.changed.emit()

    def _show_fields(self) -> None:
        _, offer = _OFFERS.get(self.test.currentText(), (None, Offer("", {})))
        shown = {widget for control in offer.inputs.values() for widget in _WIDGETS[control]}
        self.choice.clear()
        if "other column" in offer.inputs.values():
            self.choice.addItems(list(self._names))
        elif "semantic type" in offer.inputs.values():
            self.choice.addItems(type_names())
        else:
            self.choice.addItems(list(STATISTICS))
        others = {"choice": self.choice, "column": self.column, "formula": self.formula}
        for name, widget in {**self.fields, **self.ends, **others}.items():
            widget.setVisible(name in shown)
        self._to_formula.setVisible(shown == {"column"})  # a new line has only these; other tests need the room

    def _entered(self, control: str) -> Any:
        """Gives the value in a control. Raises ValueError if the control is empty and must not be."""
        text = {name: field.text() for name, field in self.fields.items()}
        match control:
            case "column":
                return self.column.currentText()
            case "one column":
                return (self.column.currentText(),)
            case "columns":
                return self.column.currentText(), *_split(text["with"])
            case "low" | "high":
                return text[control].strip()
            case "low end" | "high end":
                return bool(self.ends[control].currentIndex() and text[control.removesuffix(" end")].strip())
            case "formula" if self.formula.box.toPlainText().strip():
                try:
                    return self.formula.formula().text.strip()
                except FormulaError:
                    raise WorkbenchError("Finish or correct the formula.") from None
            case "list" if values := _split(text["list"]):
                return values
            case "pattern" if text["pattern"]:
                return text["pattern"]
            case "reference" if text["table"].strip() and text["other"].strip():
                return reference_to(self._plan, text["table"].strip(), text["other"].strip())
            case "other column" | "semantic type" | "statistic":
                return self.choice.currentText()
        raise ValueError(f"the {control} is empty")

    def _enter(self, control: str, value: Any) -> None:
        match control:
            case "column":
                self.column.setCurrentText(value)
            case "one column" | "columns":
                self.column.setCurrentText(value[0])
                self.fields["with"].setText(_joined(value[1:]))
            case "low" | "high" | "pattern":
                self.fields[control].setText(value)
            case "low end" | "high end":
                self.ends[control].setCurrentIndex(int(value))
            case "formula":
                self.formula.box.setPlainText(value)
            case "list":
                self.fields[control].setText(_joined(value))
            case "reference":
                self.fields["table"].setText(value.source.location if value.source else str(value.choice.table))
                self.fields["other"].setText("".join(value.choice.columns))
            case _:
                self.choice.setCurrentText(value)

    def condition(self) -> Condition:
        """Raises ValueError while a field is empty."""
        if self._kept and self.test.currentText() not in _OFFERS:
            return self._kept
        kind, offer = _OFFERS[self.test.currentText()]
        return kind(**offer.given, **{name: self._entered(control) for name, control in offer.inputs.items()})

    def fill(self, given: Condition) -> None:
        """Shows a condition in the fields. One that the form cannot spell out is kept whole, under its sentence."""
        if isinstance(given, Formula) and not given.negated:  # also one that is at fault here, so that it can be mended
            self.test.setCurrentText(given.offers[0].label)
            self._enter("formula", given.text)
            return
        for offer in given.offers if isinstance(given, Negatable) else ():
            self.test.setCurrentText(offer.label)
            for name, control in offer.inputs.items():
                self._enter(control, getattr(given, name))
            with suppress(ValueError, WorkbenchError):
                if self.condition() == given:
                    return
        self._kept = given
        self.test.insertItem(0, f"{given.describe(Wording())[:200]} (as it is)")
        self.test.setCurrentIndex(0)


class ConditionGroup(QFrame):
    """Lines and further groups, joined by AND or by OR."""

    changed = Signal()

    def __init__(
        self, plan: Plan, names: Sequence[str], given: Condition | None, about_rows: bool, depth: int = 0
    ) -> None:
        super().__init__()
        self._new_line = partial(ConditionLine, plan, names, about_rows)
        self._new_group = partial(ConditionGroup, plan, names, about_rows=True, depth=depth + 1)
        self.lines: list[ConditionLine | ConditionGroup] = []
        self.joiner = named(QComboBox(), "Joined by")
        self._lines = column()
        self.joiner.addItems(["AND: all of these", "OR: any of these"])
        self.joiner.setCurrentIndex(int(isinstance(given, AnyOf)))
        self.joiner.activated.connect(self.changed)
        self.remove = button("Remove the group", look="chip")
        add_group = button("Add a group", self._add_group, "chip")
        add_group.setToolTip("Conditions in brackets, with an AND or OR of their own")
        foot = row(button("Add a condition", self.add, "chip"), add_group, self.joiner, STRETCH, self.remove)
        self.setLayout(column(self._lines, foot, margin=8 if depth else 0))
        self.setProperty("look", "group" if depth else "")
        self.remove.hide()
        add_group.setVisible(depth < _DEEPEST_GROUP)
        for part in given.parts if isinstance(given, Group) else (given,):
            self.add(part)

    def add(self, given: Condition | None = None) -> None:
        if isinstance(given, Group) and given.parts:
            self._append(self._new_group(given))
            return
        line = self._new_line()
        if given:
            line.fill(given)
        self._append(line)

    def _add_group(self) -> None:
        """Adds a group that starts with the other joiner, since brackets would change nothing otherwise."""
        group = self._new_group(None)
        group.joiner.setCurrentIndex(1 - self.joiner.currentIndex())
        group.add()
        self._append(group)

    def _append(self, line: "ConditionLine | ConditionGroup") -> None:
        line.changed.connect(self.changed)
        line.remove.clicked.connect(partial(self._remove, line))
        self.lines.append(line)
        self._lines.addWidget(line)
        self._lines_changed()

    def _remove(self, line: "ConditionLine | ConditionGroup") -> None:
        self.lines.remove(line)
        line.hide()
        line.deleteLater()
        self._lines_changed()

    def _lines_changed(self) -> None:
        for control in (self.joiner, *(line.remove for line in self.lines)):
            control.setVisible(len(self.lines) > 1)
        self.changed.emit()

    def condition(self) -> Condition:
        if len(self.lines) == 1:
            return self.lines[0].condition()
        parts = tuple(row_test(line.condition()) for line in self.lines)
        return AnyOf(parts) if self.joiner.currentIndex() else AllOf(parts)
