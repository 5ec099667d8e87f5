from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit

from workbench.catalog import folders
from workbench.formats import rules_file
from workbench.model.control import WorkbenchError
from workbench.model.names import counted, listing
from workbench.model.plan import Hiding, Plan
from workbench.model.rules import Rule
from workbench.model.selection import TableName
from workbench.tables.open_table import Method
from workbench.ui import dialogs
from workbench.ui.hiding_form import HidingDialog
from workbench.ui.quality.rule_commands import RULE_FILES
from workbench.ui.viewer import consent
from workbench.ui.widgets import STRETCH, Actions, Line, Notice, button, column, frame, label, row, splitter
from workbench.ui.wizard.draft import Draft
from workbench.ui.wizard.page import Page
from workbench.ui.wizard.parts import SidePane, add_field, form_layout
from workbench.ui.wizard.run_summary import RunSummary
from workbench.ui.wizard.scope_form import ScopeForm
from workbench.workspace import profile_files
from workbench.workspace.files import AlreadyExists
from workbench.workspace.methods import method_text, methods
from workbench.workspace.outputs import check_output
from workbench.workspace.personal import personal_in_first_rows
from workbench.workspace.tasks import Latest, Task, Tasks

_ANY_DATA_SET = "Optional: the data set that it joins"


def _what_is_kept(hiding: Hiding) -> str:
    if hiding.everything:
        return "The file will hold only names, types, counts, ratios, lengths, strengths and masks."
    hidden = [listing(hiding.columns)] if hiding.columns else []
    if hiding.personal:
        hidden.append("any new personal column")
    if hidden:
        return f"The file will contain data values, except those of {', and of '.join(hidden)}."
    return "The file will contain data values, such as the commonest values and the extremes."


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
        self.data_set = QLineEdit(placeholderText=_ANY_DATA_SET)
        self._contents = label(look="muted", wrap=True)
        self._rule_count = Line(look="muted")
        self._no_rules = button("Leave them out", partial(self.take_rules, ()))
        self.summary = RunSummary(draft)
        self.notice = Notice()
        form = form_layout()
        add_field(form, "Na&me", self.name_edit)
        add_field(form, "&Description", self.description)
        add_field(form, "Data set", self.data_set)
        self.scope = ScopeForm(self, form)
        choices = button("Add from a file…", self._choose_rules), self._no_rules
        form.addRow(label("Rules", "muted"), row(*choices, self._rule_count, grow=self._rule_count))
        add_field(form, "Save as", self.output, row(self.output, button("Br&owse…", self._browse)))
        hide = button("H&ide values…", self._ask_hiding)
        form.addRow(label("Values", "muted"), row(hide, STRETCH))
        form.addRow("", self._contents)
        settings = SidePane(column(label("Settings", "strong"), form, STRETCH))
        settings.setMinimumWidth(self.fontMetrics().averageCharWidth() * 64)
        # A notice takes its room from the foot of the lists, and so moves nothing.
        lists = frame(column(self.summary, self.notice, grow=self.summary))
        self.setLayout(column(splitter((lists, 6), (settings, 5))))
        self.scope.edited.connect(self._explain_engine)
        self.scope.most_columns.valueChanged.connect(self._limit_columns)
        self.name_edit.textChanged.connect(self._suggest_output)
        for field in (self.output, self.scope.where, self.data_set):
            field.textChanged.connect(self._edited)
        self.take_hiding(draft.hiding)
        self.take_rules(draft.rules)

    @property
    def hiding(self) -> Hiding:
        return self.draft.hiding

    def show_plan(self, plan: Plan) -> None:
        self.name_edit.setText(plan.name)
        self.description.setText(plan.description)
        self.take_hiding(plan.hiding)
        self.scope.show_plan(plan)
        self.take_rules(plan.rules)
        self.data_set.setText(plan.data_set)

    def show_package_plan(self, plan: Plan) -> None:
        self.name_edit.setText(plan.name)
        self.scope.timeout.setValue(plan.timeout)

    def _edited(self) -> None:
        self.draft.where = self.scope.where.text().strip()
        self.draft.data_set = self.data_set.text().strip()
        self.changed.emit()

    def _limit_columns(self, most: int) -> None:
        self.draft.most_columns = most
        self.summary.show_plan(self.plan())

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
                hides_personal=self.hiding.personal,
                rules=draft.rules,
                most_columns=draft.most_columns,
                data_set=self.data_set.text().strip(),
                relates=draft.relates and len(plan.tables) > 1,
                remarks=draft.remarks,
            )
        )

    def recognised(self) -> None:
        names = [data_set.name for data_set in self.draft.known.values()]
        self.data_set.setPlaceholderText(names[0] if len(names) == 1 else _ANY_DATA_SET)

    def take_rules(self, rules: tuple[Rule, ...]) -> None:
        self.draft.rules = rules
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
        self.scope.most_columns.setValue(self.draft.most_columns)
        self.summary.show_plan(self.plan())
        self.recognised()
        self.notice.say("\n".join(remark.text for remark in self.draft.remarks), "warning")
        self._suggest_output()
        self.name_edit.setFocus()
        self._explain_engine()

    def hidden(self) -> None:
        self._weighing.stop()
        self.waiting = ""

    def _explain_engine(self) -> None:
        plan = self.plan()
        reason = self.scope.reason
        reason.setText("Weighing the tables…")

        self.summary.show_methods({})

        def work(task: Task) -> dict[TableName, Method]:
            return methods(plan, replace(task.job, timeout=plan.timeout))

        def done(chosen: dict[TableName, Method]) -> None:
            reason.setText(method_text(plan, chosen))
            self.summary.show_methods(chosen)

        self._weighing.start(work, done, lambda error: reason.setText(str(error)))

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
        self.draft.hiding = hiding
        self._contents.setText(_what_is_kept(hiding))

    def _browse(self) -> None:
        if path := dialogs.file_to_save(self, "Save the profile as", self.path, dialogs.PROFILES):
            self._replaceable = path
            self.output.setText(str(path))

    def obstacle(self) -> str:
        return self.scope.obstacle() if self.output.text().strip() else "Say where to save the profile."

    def refuse(self, error: WorkbenchError, actions: Actions | None = None) -> None:
        self.wait("")
        self.notice.show_error(error, actions)

    def leave(self, proceed: Callable[[], None]) -> None:
        plan = self.plan()
        path = self.path
        overwrite = self.overwrite

        def replace_it() -> None:
            self._replaceable = path
            self.leave(proceed)

        def refused(error: WorkbenchError) -> None:
            self.refuse(error, {"Replace it and run": replace_it} if isinstance(error, AlreadyExists) else None)

        self.wait("Checking the file…")
        self.tasks.start(
            self, lambda task: check_output(path, plan, overwrite, [self._rules_file]), lambda _: proceed(), refused
        )
