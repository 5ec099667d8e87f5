"""The form for one rule, which counts the failing rows as it is filled in."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QLineEdit,
    QSizePolicy,
    QWidget,
)

from workbench.checks.defects import of_rule
from workbench.checks.wording import outcome_text
from workbench.conditions import IsNull
from workbench.conditions.base import row_test
from workbench.conditions.rules import rule_sentence, validate
from workbench.model.control import WorkbenchError
from workbench.model.rules import Outcome, Rule, Severity, Verdict
from workbench.model.views import Grid
from workbench.ui.controls import enable_if, enable_ok
from workbench.ui.grid_table import GridTable
from workbench.ui.quality.condition_form import ConditionGroup
from workbench.ui.quality.fitted import Fitted
from workbench.ui.widgets import (
    STRETCH,
    Form,
    Notice,
    button,
    column,
    confirm,
    dialog_buttons,
    label,
    named,
    row,
    size_within_screen,
    tooltip,
)
from workbench.workspace.document.document import Document
from workbench.workspace.rule_library import keep_rule, would_replace

_LOOKS = {Verdict.PASSED: "info", Verdict.FAILED: "warning", Verdict.INCOMPLETE: "warning"}


class RuleDialog(Form):
    def __init__(self, parent: QWidget, document: Document, old: Rule | None) -> None:
        super().__init__(parent, "Rule")
        self._rows = document.rows()
        self._counting = document.asker(self)
        plan = self._rows.plan
        names = [own.name for own in document.table.columns]
        self._old = old = old or Rule(IsNull(names[0], negated=True))
        self.when = ConditionGroup(plan, names, old.when, about_rows=True)
        self.otherwise = ConditionGroup(plan, names, old.otherwise, about_rows=True)
        self.check = ConditionGroup(plan, names, old.check, about_rows=False)
        self.has_when = QCheckBox("&IF")
        self.has_otherwise = QCheckBox("&ELSE")
        self.has_when.setChecked(old.when is not None)
        self.has_otherwise.setChecked(old.otherwise is not None)
        self.severity = named(QComboBox(), "Severity")
        self.severity.addItems([severity.title() for severity in Severity])
        self.severity.setCurrentText(old.severity.title())
        self.tolerance = named(QDoubleSpinBox(decimals=4, maximum=100, suffix="% of rows may fail"), "Tolerance")
        self.tolerance.setValue(100 * old.tolerance)
        self._then = label()
        self.sentence = label(look="strong", wrap=True)
        self.verdict = Notice()
        self.name = named(QLineEdit(old.name, placeholderText="Optional: what you call this rule"), "Name")
        form = QFormLayout()
        form.addRow(self.has_when, self.when)
        form.addRow(self._then, self.check)
        form.addRow(self.has_otherwise, self.otherwise)
        form.addRow("Severity", row(self.severity, self.tolerance, STRETCH))
        self._keep = button("Save to the &library", self._save_to_library)
        self._keep.setAutoDefault(False)
        self.kept = Notice()
        name_label = label("&Name")
        name_label.setBuddy(self.name)
        form.addRow(name_label, row(self.name, self._keep, grow=self.name))
        self.name.textChanged.connect(self._offer_to_keep)
        self.buttons = dialog_buttons(self)
        self.failing = GridTable("The first rows that fail", widest=200)
        self.failing.setMinimumHeight(90)
        self.failing.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)  # the form comes first
        parts = Fitted(form), self.kept, self.sentence, self.verdict, self.failing, self.buttons
        self.setLayout(column(*parts, grow=self.failing, margin=14))
        size_within_screen(self, 980, 640)
        self._pause = QTimer(self, singleShot=True, interval=300)
        self._pause.timeout.connect(self._count)
        for signal in (
            self.when.changed, self.check.changed, self.otherwise.changed, self.has_when.toggled,
            self.has_otherwise.toggled, self.severity.activated, self.tolerance.valueChanged,
        ):  # fmt: skip
            signal.connect(self._changed)
        self._changed()

    def rule(self) -> Rule:
        conditional = self.has_when.isChecked()
        return replace(
            self._old,
            check=self.check.condition(),
            when=self.when.condition() if conditional else None,
            otherwise=self.otherwise.condition() if conditional and self.has_otherwise.isChecked() else None,
            severity=list(Severity)[self.severity.currentIndex()],
            tolerance=round(self.tolerance.value() / 100, 6),
            name=self.name.text().strip(),
        )

    def _changed(self) -> None:
        conditional = self.has_when.isChecked()
        self._then.setText("THEN" if conditional else "Require")
        self.when.setVisible(conditional)
        self.has_otherwise.setVisible(conditional)
        self.otherwise.setVisible(conditional and self.has_otherwise.isChecked())
        self._counting.stop()
        self.failing.placeholder = ""
        self.failing.show_grid(Grid((), ()))
        self._pause.stop()
        problem = self._problem()
        enable_ok(self.buttons, not problem)
        self._offer_to_keep()
        self.sentence.setText("" if problem else rule_sentence(self.rule())[:600])
        self.verdict.say(problem or "Counting…", "warning" if problem else "info")
        if not problem:
            self._pause.start()

    def _offer_to_keep(self) -> None:
        obstacle = self._problem() or ("" if self.name.text().strip() else "Give the rule a name first.")
        does = "Keeps a copy, to apply to the columns of other tables."
        enable_if(self._keep, not obstacle, tooltip(obstacle), tooltip(does))
        self.kept.hide()

    def _save_to_library(self) -> None:
        rule = self.rule()
        try:
            if old := would_replace(rule):
                question = f"The library's {old.name} says: {rule_sentence(old)[:400]}\n\nReplace it?"
                if not confirm(self, f"{question} Data sets that have it keep it as it is.", "Replace", "Keep"):
                    return
            keep_rule(rule)
        except WorkbenchError as error:
            self.kept.show_error(error)
            return
        self.kept.say(f"{rule.name} is in the library. For another table, choose Rules › Apply a rule in its Checks.")

    def _problem(self) -> str:
        try:
            rule = self.rule()
            if rule.when:
                row_test(rule.check)
            validate(rule)
        except WorkbenchError as error:
            return str(error)
        except ValueError:
            return "Fill in the empty fields."
        return ""

    def _count(self) -> None:
        self._counting.start(partial(self._rows.try_rule, self.rule()), self._show, self.verdict.show_error)

    def _show(self, found: tuple[Outcome, Grid]) -> None:
        outcome, rows = found
        self.failing.placeholder = "No row fails." if outcome.failing == 0 else ""
        self.failing.tint({(at, name) for at in range(len(rows.rows)) for name in of_rule(outcome).columns})
        self.failing.show_grid(rows)
        look = _LOOKS.get(outcome.verdict, "error")
        self.verdict.say(f"{outcome.verdict.title()}. {outcome_text(outcome)}", look)
