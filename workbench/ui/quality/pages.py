"""The pages that judge a table, and the pane that shows the rows behind any figure."""

from PySide6.QtCore import QObject, Signal

from workbench.checks.verdict import judge_table
from workbench.model.conditions import Link
from workbench.model.rules import Rule
from workbench.model.scope import Scope
from workbench.structure.relate import orphans_of
from workbench.ui.quality.data_tab import DataTab
from workbench.ui.quality.drill_pane import DrillPane
from workbench.ui.quality.rules_tab import RulesTab
from workbench.ui.quality.score_tab import ScoreTab
from workbench.ui.widgets import Notice
from workbench.workspace.document.document import Document


class QualityPages(QObject):
    page_wanted = Signal(object)

    def __init__(self, parent: QObject, document: Document, notice: Notice) -> None:
        super().__init__(parent)
        self._document = document
        self._notice = notice
        self.drill = DrillPane(document)
        self.data = DataTab(document)
        self.rules = RulesTab(document)
        self.score = ScoreTab()
        for page in (self.rules, self.score):
            page.rows_requested.connect(self.open_rows)

    def show_score(self) -> None:
        document = self._document
        self.score.show_table(
            document.table, document.decided.dismissed, judge_table(document.report, document.position)
        )

    def _has_source(self) -> bool:
        if not self._document.has_source:
            plan = self._document.report.plan
            is_redacted = plan and plan.redacted
            cause = "Hiding values took rules, filters or queries out of" if is_redacted else "No source is recorded in"
            self._notice.say(f"{cause} this profile, so its rows cannot be read. Profile the table anew.")
        return self._document.has_source

    def open_rows(self, link: Link | None) -> None:
        if link is None:
            self._notice.say("This line does not stand for a set of rows.")
        elif self._has_source():
            self.drill.open(self._document.rows(), link)

    def open_orphans(self, position: int) -> None:
        report = self._document.report
        key = report.relationships[position]
        child = [table.table for table in report.tables].index(key.child)
        doubt = "The source has changed, or the database ignores case, accents or spaces here" if key.declared else ""
        if self._has_source():
            self.drill.open(self._document.rows(child, Scope()), orphans_of(key), doubt, offers_look=False)

    def make_rule(self, rule: Rule) -> None:
        if self._has_source():
            self.page_wanted.emit(self.rules)
            self.rules.add(rule)
