"""When a table last changed, and how large it is."""

from datetime import datetime, timedelta

from workbench.changes.timeline import when
from workbench.conditions.statistics import is_in_the_future
from workbench.model.amounts import size_text
from workbench.model.report import TableReport
from workbench.model.results import Statistics
from workbench.model.values import Kind, magnitude


def date_columns(table: TableReport) -> list[str]:
    return [column.name for column in table.columns if column.measured_kind in (Kind.DATE, Kind.DATETIME)]


def last_changed(table: TableReport, date_column: str) -> tuple[str, str]:
    """When the table last changed, which is empty if that is unknown, and what that answer rests on."""
    if not date_column:
        return table.storage.changed, table.storage.changed_by
    statistics = table.find(Statistics, date_column) if date_column in date_columns(table) else None
    if not statistics or statistics.maximum is None:
        return "", f"this run has no newest {date_column}"
    column = table.column(date_column)
    if is_in_the_future(magnitude(statistics.maximum, column.measured_kind, column.zone), bool(column.zone)):
        return "", f"the newest {date_column}, {statistics.maximum}, is in the future"
    return statistics.maximum, f"the newest {date_column}{' in the sample' if table.sampled else ''}"


def changed_within(changed: str, hours: float) -> bool:
    try:
        moment = datetime.fromisoformat(changed)
        if len(changed) == len("2000-01-01"):  # a date lasts all day
            moment += timedelta(days=1)
        age = datetime.now().astimezone() - moment.astimezone()
        return -timedelta(days=2) <= age <= timedelta(hours=hours)  # a time in the future says nothing
    except (ValueError, OverflowError):
        return False


def freshness_text(table: TableReport, date_column: str = "") -> str:
    changed, basis = last_changed(table, date_column)
    storage = table.storage
    shown = when(datetime.fromisoformat(changed)) if changed and not date_column else changed or "unknown"
    size = "unknown" if storage.size is None else size_text(storage.size)
    parts = (("Last changed", shown, basis), ("Size", size, storage.size_of))
    return "  ·  ".join(
        f"{title}: {value} ({remark})" if remark else f"{title}: {value}" for title, value, remark in parts
    )
