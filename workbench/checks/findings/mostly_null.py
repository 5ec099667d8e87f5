"""A column that is hardly ever filled."""

from collections.abc import Iterator

from workbench.checks.findings.base import Detection
from workbench.conditions import IsNull
from workbench.model.report import TableReport
from workbench.model.results import NullRatio
from workbench.model.thresholds import is_mostly_null
from workbench.model.views import percent
from workbench.tables.open_table import OpenTable

KIND = "mostly-null"


def find(table: OpenTable, report: TableReport) -> Iterator[Detection]:
    for found in (own for own in report.all(NullRatio) if is_mostly_null(own, report)):
        (name,) = found.columns
        share = f"{found.nulls:,} of {table.rows:,} rows ({percent(found.nulls / table.rows)})"
        claim = f"{name} is null in {'every row' if found.nulls == table.rows else share}"
        rows = IsNull(name)
        yield Detection(KIND, found.columns, rows, found.nulls, "is null", False, demand=rows.opposite(), claim=claim)
