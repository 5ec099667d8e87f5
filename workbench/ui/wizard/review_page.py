from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFormLayout, QLineEdit

from workbench.catalog import folders
from workbench.formats import rules_file
from workbench.model.control import WorkbenchError
from workbench.model.names import counted, listing
from workbench.model.plan import Hiding, Plan
from workbench.model.rules import Rule
from workbench.model.scope import Scope
from workbench.model.views import Grid
from workbench.profiles.wording import changed_options, request_title
from workbench.ui import dialogs
from workbench.ui.grid_table import GridTable
from workbench.ui.hiding_form import HidingDialog
from workbench.ui.quality.rules_tab import RULE_FILES
from workbench.ui.viewer import consent
from workbench.ui.widgets import Line, Notice, button, column, frame, label, named, row
from workbench.ui.wizard.draft import Draft
from workbench.ui.wizard.page import Page
from workbench.ui.wizard.profiles_page import cost_text
from workbench.ui.wizard.scope_form import ScopeForm
from workbench.workspace import profile_files
from workbench.workspace.files import AlreadyExists
from workbench.workspace.methods import method_text, methods
from workbench.workspace.outputs import check_output
from workbench.workspace.personal import personal_in_first_rows
from workbench.workspace.tasks import Latest, Task, Tasks

_ANY_DATA_SET = "Optional: the data set that it joins"


class ReviewPage(Page):
    name = "Review"
    question = "Ready to run?"

    def __init__(self, draft: Draft, tasks: Tasks) -> None:
        super().__init__(draft, tasks)
        self._replaceable: Path | None = None
        self._rules_file: Path | None = None
        self._suggested = ""
        self._weighing = Latest(tasks, self)
        self._looking = Latest(tasks, self)  # for personal columns
        self.name_edit = QLineEdit(placeholderText="Optional")
        self.description = QLineEdit(placeholderText="Optional: what this analysis is for")
        self.output = QLineEdit()
        self.hiding = Hiding()
        self.output.setAccessibleName("Save as")
        self._tables = Line()
        self._contents = Line(look="muted")
        self.requests = GridTable("Requests", widest=420)
        self.notice = Notice()
        form = QFormLayout()
        self.data_set = named(QLineEdit(placeholderText=_ANY_DATA_SET), "Data set")
        title = label("Na&me")
        title.setBuddy(self.name_edit)
        form.addRow(title, row(self.name_edit, label("History"), self.data_set))
        form.addRow("&Description", self.description)
        form.addRow("Reads", self._tables)
        self.scope = ScopeForm(self, form)
        self.scope.edited.connect(self._explain_engine)
        self.scope.where.textChanged.connect(self.changed)
        self.rules: tuple[Rule, ...] = ()
        self._rule_count = Line(look="muted")
        self._no_rules = button("Leave them out", partial(self.take_rules, ()))
        self._no_rules.hide()
        choices = button("Add from a file…", self._choose_rules), self._no_rules
        form.addRow("Rules", row(*choices, self._rule_count, grow=self._rule_count))
        form.addRow("Save as", row(self.output, button("Br&owse…", self._browse)))
        form.addRow("Values", row(button("H&ide values…", self._ask_hiding), self._contents, grow=self._contents))
        form.setContentsMargins(14, 14, 14, 14)
        self.setLayout(column(frame(form, "card"), self.notice, self.requests, grow=self.requests))
        self.name_edit.textChanged.connect(self._suggest_output)
        self.output.textChanged.connect(self.changed)
        self.take_hiding(Hiding())

    def plan(self) -> Plan:
        draft = self.draft
        assert draft.source is not None
        name = self.name_edit.text().strip()
        description = self.description.text().strip()
        plan = Plan(draft.source, draft.tables(), draft.requests(), name, description, self.hiding.everything)
        return self.scope.applied_to(
            replace(
                plan,
                hidden_columns=self.hiding.columns,
                rules=self.rules,
                data_set=self.data_set.text().strip(),
                relates=draft.relates and len(plan.tables) > 1,
            )
        )

    def subject(self) -> Plan:
        """Only what decides which data sets the run belongs to."""
        assert self.draft.source is not None
        scope = Scope(self.scope.where.text().strip())
        return Plan(self.draft.source, self.draft.tables(), (), scope=scope, data_set=self.data_set.text().strip())

    def show_data_set(self, name: str) -> None:
        self.data_set.setPlaceholderText(name or _ANY_DATA_SET)

    def take_rules(self, rules: tuple[Rule, ...]) -> None:
        self.rules = rules
        self._no_rules.setVisible(bool(rules))
        self._rule_count.setText(
            f"{counted(len(rules), 'rule')} will be checked, and kept with the data set." if rules else ""
        )

    def _choose_rules(self) -> None:
        if path := dialogs.file_to_open(self, "Choose rules", RULE_FILES):
            try:
                rules = rules_file.read(path)
            except WorkbenchError as error:
                self.notice.show_error(error)
                return
            reach = replace(self.plan(), rules=rules).reach() - replace(self.plan(), rules=()).reach()
            if consent.agrees_to(self, reach):
                self._rules_file = path
                self.take_rules(rules)

    @property
    def path(self) -> Path:
        path = folders.profiles_folder() / Path(self.output.text().strip()).expanduser()
        return path if path.suffix else path.with_name(path.name + ".xml")

    @property
    def overwrite(self) -> bool:
        return self._replaceable == self.path

    def enter(self) -> None:
        plan = self.plan()
        draft = self.draft
        parts = [f"{c.table} ({counted(len(draft.chosen_columns(c.table)), 'column')})" for c in plan.tables]
        self._tables.setText(f"{', '.join(parts)} from {plan.source.location}")
        rows = [(request_title(r), cost_text(r, draft), changed_options(r) or "Defaults") for r in plan.requests]
        self.requests.show_grid(Grid(("Request", "Tries", "Options"), tuple(rows)))
        self.notice.hide()
        self._suggest_output()
        self.name_edit.setFocus()
        self._explain_engine()

    def hidden(self) -> None:
        self._weighing.stop()

    def _explain_engine(self) -> None:
        plan = self.plan()
        reason = self.scope.reason
        reason.setText("Weighing the tables…")

        def work(task: Task) -> str:
            return method_text(plan, methods(plan, replace(task.job, timeout=plan.timeout)))

        self._weighing.start(work, reason.setText, lambda error: reason.setText(str(error)))

    def _suggest_output(self) -> None:
        if self.draft.entries and self.output.text() in ("", self._suggested):
            self._suggested = str(profile_files.dated_path(profile_files.default_name(self.plan())))
            self.output.setText(self._suggested)

    def _ask_hiding(self) -> None:
        names = [name for choice in self.draft.tables() for name in self.draft.column_names[choice.table]]
        dialog = HidingDialog(self, "Hide values", names, None, self.hiding, self.take_hiding)
        plan = self.plan()

        def work(task: Task) -> tuple[str, ...]:
            return personal_in_first_rows(plan.source, plan.tables, replace(task.job, timeout=plan.timeout))

        dialog.finished.connect(self._stop_looking)
        self._looking.start(work, dialog.propose, dialog.show_failure)
        dialog.open()

    def _stop_looking(self) -> None:
        self._looking.stop()

    def take_hiding(self, hiding: Hiding) -> None:
        self.hiding = hiding
        but = f", except those of {listing(hiding.columns)}" if hiding.columns else ""
        self._contents.setText(
            "The file will hold only names, types, counts, ratios, lengths, strengths and masks."
            if hiding.everything
            else f"The file will contain data values{but or ', such as the commonest values and the extremes'}."
        )

    def _browse(self) -> None:
        if path := dialogs.file_to_save(self, "Save the profile as", self.path, dialogs.PROFILES):
            self._replaceable = path
            self.output.setText(str(path))

    def obstacle(self) -> str:
        return self.scope.obstacle() if self.output.text().strip() else "Say where to save the profile."

    def leave(self, proceed: Callable[[], None]) -> None:
        plan = self.plan()
        path = self.path
        overwrite = self.overwrite

        def replace_it() -> None:
            self._replaceable = path
            self.leave(proceed)

        def refused(error: WorkbenchError) -> None:
            self.wait("")
            self.notice.show_error(
                error, {"Replace it and run": replace_it} if isinstance(error, AlreadyExists) else None
            )

        self.wait("Checking the file…")
        self.tasks.start(
            self, lambda task: check_output(path, plan, overwrite, [self._rules_file]), lambda _: proceed(), refused
        )
