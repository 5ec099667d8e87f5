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
    for result in report.all(NullRatio):
        if not is_mostly_null(result, report):
            continue
        (name,) = result.columns
        share = f"{result.nulls:,} of {table.rows:,} rows ({percent(result.nulls / table.rows)})"
        claim = f"{name} is null in {'every row' if result.nulls == table.rows else share}"
        rows = IsNull(name)
        yield Detection(KIND, result.columns, rows, result.nulls, "is null", False, demand=rows.opposite(), claim=claim)
