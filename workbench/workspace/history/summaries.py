"""What the catalog keeps of a run beside its report: its verdict, the figures to chart, and its file's checksum."""

import math
import zlib
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from workbench.checks.score import dimensions
from workbench.checks.verdict import judge_table
from workbench.model.history import Figures, Maker, Portion, Summary
from workbench.model.report import Column, Report, TableReport
from workbench.model.results import NullRatio, Statistics, ValueDistribution
from workbench.sources.base import instant

_MOST_BYTES_TO_SUM = 4 * 2**30  # beyond this, reading a file once more would be felt


def summary_of(report: Report, position: int, path: Path | None, maker: Maker, dismissed: Sequence[str]) -> Summary:
    table = report.tables[position]
    plan = report.plan
    judgement = judge_table(report, position)
    file_name = path.name if path else ""
    return Summary(
        maker,
        judgement.standing,
        source=plan.source.name if plan else file_name,
        rows=table.all_rows,
        sampled=table.sampled,
        profiled=bool(table.results),
        portions=tuple(
            Portion(part.name, part.good, part.total) for part in dimensions(table, dismissed) if part.total
        ),
        outcomes=tuple(replace(outcome, link=None) for outcome in table.outcomes),
        problem=judgement.gaps[0].text if judgement.gaps else "",
        delivered=table.storage.changed if plan and plan.source.is_files else "",
        has_rules=bool(table.outcomes or (plan and (plan.rules_for(table.table) or plan.stray_rules()))),
        gaps=judgement.gaps,
        faults=count_faults(table, dismissed),
        score_is_partial=bool(table.account and table.account.is_partial),
    )


def count_faults(table: TableReport, dismissed: Collection[str]) -> int:
    return sum(finding.is_fault and finding.identity not in dismissed for finding in table.findings)


def figures_of(column: Column, table: TableReport) -> Figures:
    nulls = table.find(NullRatio, column.name)
    values = table.find(ValueDistribution, column.name)
    null_share = nulls.nulls / table.rows if nulls and table.rows else None
    distinct = values.distinct if values and not values.approximate else None
    statistics = table.find(Statistics, column.name)
    if not (statistics and column.measured_kind.is_number):
        return Figures(null_share, distinct)
    deviation = _finite(statistics.deviation)
    mean_error = deviation / math.sqrt(statistics.count) if deviation is not None and statistics.count else None
    return Figures(null_share, distinct, _finite(statistics.mean), _finite(statistics.sum), mean_error)


def _finite(text: str | None) -> float | None:
    return float(text) if text and math.isfinite(float(text)) else None


def checksum_of(report: Report) -> str:
    """Sums the local file that a run has just read. Returns "" for any other source, or a file that has changed."""
    if not report.plan or report.plan.source.kind != "file" or not report.tables[0].columns:
        return ""
    path = Path(report.plan.source.location)
    storage = report.tables[0].storage
    with suppress(OSError), path.open("rb") as file:
        status = path.stat()
        is_unchanged = instant(status.st_mtime) == storage.changed and status.st_size == storage.size
        if is_unchanged and status.st_size <= _MOST_BYTES_TO_SUM:
            checksum = 0
            while block := file.read(2**20):
                checksum = zlib.crc32(block, checksum)
            return f"{status.st_size} {checksum}"
    return ""
