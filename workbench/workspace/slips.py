"""A hidden column's value may have slipped into the column beside it, and must not show there either."""

from workbench.checks.findings import slipped_value
from workbench.model.findings import Finding
from workbench.model.plan import Hiding
from workbench.model.report import Report, TableReport


def hidden_slips(table: TableReport, hiding: Hiding) -> list[Finding]:
    return [slip for slip in table.findings if slip.kind == slipped_value.KIND and hiding.covers(*slip.columns)]


def with_neighbours(report: Report, hiding: Hiding) -> Hiding:
    """Adds both columns of each hidden slip to the hiding, for output that may quote any of their cells."""
    both = hiding | report.hiding
    names = (name for table in report.tables for slip in hidden_slips(table, both) for name in slip.columns)
    return hiding | Hiding(columns=tuple(name for name in names if not both.covers(name)))
