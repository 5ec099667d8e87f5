"""Accepting a finding's suggestions, all at once or one by one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from workbench.checks.fixes import Proposal, proposals, sought_among, with_every_suggestion
from workbench.model.findings import Finding
from workbench.model.fixes import COPIES, Fix
from workbench.tables.open_table import OpenTable
from workbench.ui.cleaning.values_dialog import ValuesDialog
from workbench.ui.widgets import Notice
from workbench.workspace.exploring.exploration import Exploration


class FixCommands:
    """A finding saves only its commonest values, so each command reads the rows first."""

    def __init__(self, parent: QWidget, exploration: Exploration, notice: Notice) -> None:
        self._parent = parent
        self._exploration = exploration
        self._document = exploration.document
        self._notice = notice

    def accept(self, finding: Finding) -> None:
        if finding.kind == COPIES:
            self._document.add_fixes([Fix(COPIES)])
        else:
            self._propose(
                finding, lambda proposed: self._document.add_fixes([proposal.accepted() for proposal in proposed])
            )

    def choose_values(self, finding: Finding) -> None:
        def show(proposed: list[Proposal]) -> None:
            dialog = ValuesDialog(self._parent, finding.claim or finding.sentence, proposed)
            dialog.accepted.connect(lambda: self._document.add_fixes(dialog.fixes()))
            dialog.open()

        self._propose(finding, show)

    def accept_all(self) -> None:
        document = self._document
        earlier = document.fixes
        work = partial(
            with_every_suggestion, report=document.table, dismissed=document.decided.dismissed, earlier=earlier
        )

        def add(fixes: tuple[Fix, ...]) -> None:
            if new := [fix for fix in fixes if fix not in earlier]:
                document.add_fixes(new)
            else:
                self._notice.say("No likely fault has a further suggestion.")

        self._exploration.ask(self._exploration.asker(self._parent), work, add, self._notice.show_error)

    def _propose(self, finding: Finding, then: Callable[[list[Proposal]], object]) -> None:
        report = self._document.table
        earlier = self._document.fixes

        def work(table: OpenTable) -> list[Proposal]:
            return [
                proposal
                for proposal in proposals(table, finding, sought_among(report, table), earlier)
                if proposal.changes
            ]

        def go_on(proposed: list[Proposal]) -> None:
            if proposed:
                then(proposed)
            else:
                self._notice.say("The source has changed, and this finding no longer applies.")

        # Each has an asker of its own, so that a quick second fix does not stop the first.
        self._exploration.ask(self._exploration.asker(self._parent), work, go_on, self._notice.show_error)
