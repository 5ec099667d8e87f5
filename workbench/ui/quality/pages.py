"""What a viewer adds to a profile's figures, and the changes to its plan that the user makes there."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from workbench.checks.verdict import judge_table
from workbench.model.conditions import Link
from workbench.model.report import Report
from workbench.model.rules import Outcome, Rule
from workbench.model.scope import Scope
from workbench.model.selection import Setting
from workbench.structure.relate import orphans_of
from workbench.ui.quality.data_tab import DataTab
from workbench.ui.quality.drill_pane import DrillPane
from workbench.ui.quality.exploring import Exploring
from workbench.ui.quality.rules_tab import RulesTab
from workbench.ui.quality.score_tab import ScoreTab
from workbench.ui.viewer.status import show_status
from workbench.workspace.rule_files import with_rules

if TYPE_CHECKING:
    from workbench.ui.viewer.viewer import Viewer


class QualityPages(QObject):
    def __init__(self, viewer: "Viewer") -> None:
        super().__init__(viewer)
        self._viewer = viewer
        self._outcomes: dict[int, tuple[Outcome, ...]] = {}  # newer than the report's
        self.exploring = exploring = Exploring(viewer, viewer.tasks, viewer.with_access, lambda: viewer.path)
        self.drill, self.data = DrillPane(exploring), DataTab(exploring)
        self.rules, self.score = RulesTab(exploring), ScoreTab()
        self.data.type_chosen.connect(self._choose_type)
        self.rules.rules_changed.connect(self._change_rules)
        self.rules.checked.connect(self._take_outcomes)
        self.rules.rules_saved.connect(self._rules_are_safe)
        findings = viewer.overview.findings
        findings.rule_requested.connect(self._make_rule)
        for source in (
            findings,
            viewer.overview,
            viewer.overview.details,
            viewer.profiles,
            viewer.profiles.details,
            self.rules,
            self.score,
        ):
            source.rows_requested.connect(self.open_rows)

    @property
    def _position(self) -> int:
        return self._viewer.table_box.currentIndex()

    def checked_report(self) -> Report:
        """The viewer's report, with the outcomes of the rules as they were last checked."""
        report = self._viewer.report
        tables = [replace(own, outcomes=self._outcomes.get(at, own.outcomes)) for at, own in enumerate(report.tables)]
        return replace(report, tables=tuple(tables))

    def show_page(self, page: QWidget) -> None:
        plan, table = self._viewer.plan, self._viewer.report.tables[self._position]
        outcomes = self._outcomes.get(self._position, table.outcomes)
        if page is self.score:
            self.score.show_table(table, outcomes, judge_table(self.checked_report(), self._position))
        elif plan and page is self.rules:
            self.rules.show_table(plan, self._position, table, outcomes)
        elif plan:
            self.data.show_table(plan, self._position)

    def _has_source(self) -> bool:
        if not self._viewer.has_source:
            hidden = self._viewer.plan and self._viewer.plan.redacted
            cause = "Hiding values took rules, filters or queries out of" if hidden else "No source is recorded in"
            self._viewer.notice.say(f"{cause} this profile, so its rows cannot be read. Profile the table anew.")
        return self._viewer.has_source

    def open_rows(self, link: Link | None) -> None:
        if link is None:
            self._viewer.notice.say("This line does not stand for a set of rows.")
        elif self._has_source() and (plan := self._viewer.plan):
            self.drill.open(self._position, link, plan.scope)

    def open_orphans(self, position: int) -> None:
        key, tables = self._viewer.report.relationships[position], [table.table for table in self._viewer.report.tables]
        doubt = "The source has changed, or the database ignores case, accents or spaces here" * key.declared
        if self._has_source():
            self.drill.open(tables.index(key.child), orphans_of(key), Scope(), doubt)

    def _make_rule(self, rule: Rule) -> None:
        if self._has_source():
            self._viewer.pages.setCurrentWidget(self.rules)
            self.rules.add(rule)

    def _choose_type(self, name: str, type_name: str) -> None:
        if plan := self._viewer.plan:
            tables = list(plan.tables)
            others = tuple(setting for setting in tables[self._position].meanings if setting.name != name)
            meanings = others + (Setting(name, type_name),) * bool(type_name)
            tables[self._position] = replace(tables[self._position], meanings=meanings)
            self._viewer.plan = plan = replace(plan, tables=tuple(tables))
            self._viewer.report = replace(self._viewer.report, plan=plan.for_saving())
            self._viewer.offer_to_save("The findings and the score will follow this type when you run again.")

    def _change_rules(self, position: int, rules: list[Rule]) -> None:
        if plan := self._viewer.plan:
            self._viewer.plan = with_rules(plan, position, rules)
            self._take_outcomes(position, [])

    def _take_outcomes(self, position: int, outcomes: list[Outcome]) -> None:
        viewer, self._outcomes[position] = self._viewer, tuple(outcomes)
        self.show_page(self.rules)
        show_status(viewer)
        if (
            viewer.plan
            and not any(map(viewer.plan.hiding.covers_rule, viewer.plan.rules))
            and not viewer.plan.hide_values
        ):
            # rules and their outcomes quote data values
            tables = list(viewer.report.tables)
            tables[position] = replace(tables[position], outcomes=tuple(outcomes))
            viewer.report = replace(viewer.report, tables=tuple(tables), plan=viewer.plan.for_saving())
            viewer.offer_to_save("The rules and their verdicts are not saved yet.")
        elif viewer.plan:
            viewer.unsaved = True
            text = "A profile cannot keep rules about values that it hides. Save them in a file of their own."
            viewer.notice.say(text, "warning", {"Save rules…": partial(self.rules.save_file, False)})

    def _rules_are_safe(self) -> None:
        self._viewer.unsaved = self._viewer.path is None
