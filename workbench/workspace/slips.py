"""A hidden column's value may have slipped into the column beside it, and must not show there either."""

from workbench.checks.findings import slipped_value
from workbench.model.findings import Finding
from workbench.model.plan import Hiding
from workbench.model.report import Report, TableReport


def hidden_slips(table: TableReport, hiding: Hiding) -> list[Finding]:
    return [own for own in table.findings if own.kind == slipped_value.KIND and hiding.covers(*own.columns)]


def with_neighbours(report: Report, hiding: Hiding) -> Hiding:
    """Also hides both columns of each such slip, for figures and sentences that may quote any of their cells."""
    both = hiding | report.hiding
    names = (name for table in report.tables for own in hidden_slips(table, both) for name in own.columns)
    return hiding | Hiding(columns=tuple(name for name in names if not both.covers(name)))
