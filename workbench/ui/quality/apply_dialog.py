"""Applying a rule from the library to the columns of this table."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from workbench.checks.rules import outcomes_on, tally
from workbench.checks.wording import outcome_text
from workbench.conditions.rules import rule_sentence
from workbench.model.control import WorkbenchError
from workbench.model.rules import Outcome, Rule, Verdict
from workbench.ui.controls import enable_ok
from workbench.ui.grid_table import GridTable
from workbench.ui.quality.rule_library import COPIES, NO_RULES, rules_grid
from workbench.ui.tick_list import TickList
from workbench.ui.widgets import (
    Form,
    Notice,
    column,
    dialog_buttons,
    frame,
    label,
    named,
    scrolling,
    size_within_screen,
)
from workbench.workspace.document.document import Document
from workbench.workspace.rule_library import applied, columns_of, proposed_columns
from workbench.workspace.tasks import Task


class ApplyDialog(Form):
    def __init__(self, parent: QWidget, document: Document, library: Sequence[Rule]) -> None:
        super().__init__(parent, "Apply a rule from the library")
        self._library = library
        self._rows = document.rows()
        self._counting = document.asker(self)
        self._names = [own.name for own in document.table.columns]
        self.table = GridTable("Rules in the library")
        self.table.placeholder = NO_RULES
        self.ticks = TickList("column")
        self.choices: dict[str, QComboBox] = {}
        self._form = QFormLayout()
        self._mapping = scrolling(frame(self._form))
        self._heading = label(look="strong", wrap=True)
        self.sentence = label(look="strong", wrap=True)
        self.verdict = Notice()
        self.buttons = dialog_buttons(self)
        parts = self.table, self._heading, self._mapping, self.ticks, self.sentence, self.verdict
        layout = column(*parts, label(COPIES, "muted", wrap=True), self.buttons, margin=14)
        for part in (self.table, self._mapping, self.ticks):
            layout.setStretchFactor(part, 1)
        self.setLayout(layout)
        size_within_screen(self, 820, 620)
        self._pause = QTimer(self, singleShot=True, interval=300)
        self._pause.timeout.connect(self._count)
        self.ticks.ticked_by_user.connect(self._changed)
        self.table.row_chosen.connect(self._show_rule)
        self.table.show_grid(rules_grid(library))
        self.table.choose_first_if_none()
        self._show_rule()

    @property
    def _chosen(self) -> Rule | None:
        return self._library[self.table.chosen_row] if self._library else None

    def _show_rule(self) -> None:
        wanted = columns_of(self._chosen) if self._chosen else []
        proposed = proposed_columns(wanted, self._names)
        while self._form.rowCount():
            self._form.removeRow(0)
        self.choices = {}
        if len(wanted) == 1:
            self._heading.setText(f"Apply it to each of these columns, in place of {wanted[0]}")
            self.ticks.show_items(self._names, [self._names.index(name) for name in proposed.values()])
        else:
            self._heading.setText("For each column in the rule, choose one of this table's columns." if wanted else "")
            for name in wanted:
                self.choices[name] = box = named(QComboBox(placeholderText="Choose a column"), f"Column for {name}")
                box.addItems(self._names)
                box.setCurrentIndex(self._names.index(proposed[name]) if name in proposed else -1)
                box.currentIndexChanged.connect(self._changed)
                self._form.addRow(label(name), box)
        self.ticks.setVisible(len(wanted) == 1)
        self._mapping.setVisible(len(wanted) > 1)
        self._changed()

    def rules(self) -> list[Rule]:
        """Gives the rules as they would be applied. Raises a WorkbenchError that says what is still to be chosen."""
        if not (rule := self._chosen):
            raise WorkbenchError("There is no rule to apply.")
        wanted = columns_of(rule)
        if len(wanted) == 1:
            if not self.ticks.ticked():
                raise WorkbenchError("Tick at least one column.")
            return [applied(rule, {wanted[0]: self._names[at]}) for at in self.ticks.ticked()]
        for name, box in self.choices.items():
            if box.currentIndex() < 0:
                raise WorkbenchError(f"Choose a column for {name}.")
        return [applied(rule, {name: box.currentText() for name, box in self.choices.items()})]

    def _changed(self) -> None:
        self._counting.stop()
        self._pause.stop()
        try:
            rules = self.rules()
        except WorkbenchError as error:
            rules = []
            self.verdict.say(str(error), "warning")
        enable_ok(self.buttons, bool(rules))
        self.sentence.setText(" ".join(map(rule_sentence, rules))[:300])
        plan = self._rows.plan
        if replace(plan, rules=tuple(rules)).reach() - replace(plan, rules=()).reach():
            # It may have been imported from someone else's file, so nothing is reached before the user agrees.
            self.verdict.say("It looks values up elsewhere, so it is checked once you have added it.")
        elif rules:
            self.verdict.say("Counting…")
            self._pause.start()

    def _count(self) -> None:
        rules = self.rules()
        rows = self._rows

        def work(task: Task) -> list[Outcome]:
            with rows.opened(task) as table:
                return outcomes_on(table, rules)

        self._counting.start(work, self._show, self.verdict.show_error)

    def _show(self, outcomes: list[Outcome]) -> None:
        others = [outcome for outcome in outcomes if outcome.verdict is not Verdict.PASSED]
        if len(outcomes) == 1:
            text = f"{outcomes[0].verdict.title()}. {outcome_text(outcomes[0])}"
        else:
            text = "\n".join(
                [tally(outcomes), *(f"{outcome.sentence} {outcome_text(outcome)}" for outcome in others[:3])]
            )
        self.verdict.say(text, "warning" if others else "info")
