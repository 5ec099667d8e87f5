"""What the export form asks beside the hiding: for a report, and for the defects."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit, QRadioButton

from workbench.model.names import counted
from workbench.model.report import Report
from workbench.ui.hiding_form import Options
from workbench.ui.tick_list import TickList
from workbench.ui.widgets import column, label, named, row
from workbench.workspace.comment import problem_with
from workbench.workspace.defect_checks import Checks, Group

_HEADINGS = {
    Group.RULES: "Failing rules",
    Group.MISFITS: "Rows that would not load",
    Group.UNREAD: "Unreadable records",
    Group.FAULTS: "Likely faults",
    Group.LOOKS: "Worth a look",
}
_COMMENT_LABEL = "Your co&mment, for the first page:"
_COMMENT_HINT = "Optional. It is shown as you type it, so leave hidden values out of it."


class _WithComment(Options):
    def __init__(self, comment: str) -> None:
        super().__init__()
        self.comment_edit = named(QPlainTextEdit(tabChangesFocus=True, placeholderText=_COMMENT_HINT), "Comment")
        self.comment_edit.setPlainText(comment)
        self.comment_edit.textChanged.connect(self.changed)
        self.comment_label = label(_COMMENT_LABEL)
        self.comment_label.setBuddy(self.comment_edit)

    @property
    def comment(self) -> str:
        return self.comment_edit.toPlainText().strip()

    def problem(self) -> str:
        return problem_with(self.comment)


class ReportOptions(_WithComment):
    def __init__(self, comment: str, is_summary: bool) -> None:
        super().__init__(comment)
        self.full = QRadioButton("The &full report, with every column")
        self.summary = QRadioButton("A &summary of one or two pages")
        parts = label("What to include", "heading"), self.full, self.summary, self.comment_label, self.comment_edit
        self.setLayout(column(*parts, grow=self.comment_edit))
        (self.summary if is_summary else self.full).setChecked(True)


class DefectOptions(_WithComment):
    wanted_width = 620

    def __init__(self, report: Report, checks: Checks) -> None:
        super().__init__("")
        listed = [(at, check) for at, of_table in checks.items() for check in of_table]
        listed.sort(key=lambda pair: list(Group).index(pair[1].group))
        self._keys = [(at, check.key) for at, check in listed]
        self.checks = TickList("check")
        self.checks.list.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.checks.show_items(
            [f"{report.tables[at].table}: {check.title}" if len(checks) > 1 else check.title for at, check in listed],
            [at for at, (_, check) in enumerate(listed) if check.is_usual],
            ["" if check.rows is None else counted(check.rows, "row") for _, check in listed],
            [_HEADINGS[check.group] for _, check in listed],
        )
        self.checks.ticked_by_user.connect(self.changed)
        self.workbook = QRadioButton("An Excel &workbook")
        self.csv = QRadioButton("A CS&V list, without the whole rows")
        self.comment_edit.setFixedHeight(4 * self.fontMetrics().height())
        kinds = row(self.workbook, self.csv, grow=self.csv)
        parts = label("Checks to send", "heading"), self.checks, kinds, self.comment_label, self.comment_edit
        self.setLayout(column(*parts, grow=self.checks))
        self.workbook.setChecked(True)
        self.csv.toggled.connect(self._choose_kind)

    def _choose_kind(self, is_csv: bool) -> None:
        self.comment_edit.setEnabled(not is_csv)
        self.comment_label.setText("A CSV list has no place for a comment." if is_csv else _COMMENT_LABEL)
        self.changed.emit()

    @property
    def chosen(self) -> set[tuple[int, str]]:
        return {self._keys[at] for at in self.checks.ticked()}

    def problem(self) -> str:
        if not self.chosen:
            return "Tick at least one check to send."
        return "" if self.csv.isChecked() else super().problem()
