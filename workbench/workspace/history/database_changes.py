"""What changed in a whole database: each table against its own past, and the tables that came or went."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from workbench.changes.change import Change, Gravity, Topic, ranked
from workbench.model.control import Cancellation, WorkbenchError
from workbench.model.names import counted
from workbench.model.plan import Plan
from workbench.model.report import Report
from workbench.workspace.history.comparing import Comparison, compared_with_run
from workbench.workspace.history.timeline import stored_report, timeline_for


@dataclass(frozen=True)
class DatabaseChanges:
    """`compared` goes by the tables' positions, and lacks those that were not read or have no earlier run."""

    came_or_went: list[Change]
    compared: dict[int, Comparison]

    @property
    def changes(self) -> list[Change]:
        """All the changes in one list, each starting with its table's name."""
        of_tables = [
            replace(change, sentence=f"{pair.after.report.tables[0].table}: {change.sentence}", table=position)
            for position, pair in self.compared.items()
            for change in pair.changes
        ]
        return ranked([*self.came_or_went, *of_tables])

    def summary(self, tables: int) -> str:
        changed = sum(bool(comparison.changes) for comparison in self.compared.values())
        sentences = [f"The figures changed in {changed:,} of {counted(len(self.compared), 'table')}."]
        if rest := tables - len(self.compared):
            sentences.append(f"{counted(rest, 'table has', 'tables have')} nothing to be compared with.")
        return " ".join(sentences if self.compared else sentences[1:])


def since_last_time(report: Report, position: int) -> Comparison | None:
    """Compares a table with its baseline or else the delivery before, if the history has either."""
    timeline = timeline_for(report, position) if report.tables[position].results else None
    if not (timeline and timeline.own and (run := timeline.usual_reference)):
        return None
    try:
        # The catalog's copy hides whatever the data set does.
        return compared_with_run(stored_report(timeline.own), 0, timeline, run)
    except WorkbenchError:  # one of the two was not read
        return None


def database_changes(report: Report, cancellation: Cancellation) -> DatabaseChanges:
    compared = {}
    for position in range(len(report.tables)):
        cancellation.check()
        if comparison := since_last_time(report, position):
            compared[position] = comparison
    return DatabaseChanges(list(_came_or_went(report.plan)) if report.plan else [], compared)


def _came_or_went(plan: Plan) -> Iterator[Change]:
    for name in plan.vanished_tables:
        yield Change(Gravity.SERIOUS, 1, Topic.TABLES, f"The table {name} is gone.")
    planned = {choice.table for choice in plan.tables}
    for name in plan.new_tables:
        left_out = "" if name in planned else ", and was not profiled"
        yield Change(Gravity.NOTABLE, 1, Topic.TABLES, f"The table {name} is new{left_out}.")
