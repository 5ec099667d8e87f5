"""A data set's latest verdict, freshness and size."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from workbench.catalog.history import history
from workbench.catalog.library import score_weights
from workbench.checks.score import score
from workbench.conditions.statistics import is_in_the_future
from workbench.model.amounts import size_text
from workbench.model.control import WorkbenchError
from workbench.model.history import DataSet, Run, standing_run
from workbench.model.names import resolve
from workbench.model.report import TableReport
from workbench.model.results import Statistics
from workbench.model.rules import Verdict
from workbench.model.values import Kind, magnitude
from workbench.workspace import profile_files
from workbench.workspace.history.timeline import timeline_for, when


def find_data_set(text: str) -> tuple[DataSet, Run]:
    """By its name, one of its profiles or one of its files; with its latest run, or that file's."""
    path = Path(text).expanduser().absolute()
    with history() as store:
        data_sets = store.data_sets()
        if not data_sets:
            raise WorkbenchError("The history is empty. Profile a table first.")
        ending = [d for d in data_sets if d.name.casefold().endswith(f".{text.casefold()}")]
        if found := [d for d in data_sets if d.name.casefold() == text.casefold()] or ending * (len(ending) == 1):
            return found[0], found[0].latest
        if (run := store.latest_at(f"{path}\n\n\n\n")) and (owner := store.data_set_of(run)):
            return store.data_sets(owner)[0], standing_run(
                [r for r in store.runs(owner) if r.id == run or r.summary.source == path.name]
            )
    if path.is_file() and profile_files.looks_like_profile(path):
        report = profile_files.open_report(path)
        if len(report.tables) > 1:
            raise WorkbenchError(
                f"{path.name} has several tables. Name one's data set; `workbench history` lists them."
            )
        if not (timeline := report.tables and timeline_for(report, 0)):
            raise WorkbenchError(f"{path.name} is not in the history. `workbench history --add` puts it there.")
        return timeline.data_set, timeline.data_set.latest
    name = resolve(text, [found.name for found in data_sets], "data set")
    return next((found, found.latest) for found in data_sets if found.name == name)


def date_columns(table: TableReport) -> list[str]:
    return [column.name for column in table.columns if column.measured_kind in (Kind.DATE, Kind.DATETIME)]


def last_changed(table: TableReport, date_column: str) -> tuple[str, str]:
    """When, or nothing if that is unknown; and what says so."""
    if not date_column:
        return table.storage.changed, table.storage.changed_by
    found = table.find(Statistics, date_column) if date_column in date_columns(table) else None
    if not found or found.maximum is None:
        return "", f"this run has no newest {date_column}"
    column = table.column(date_column)
    if is_in_the_future(magnitude(found.maximum, column.measured_kind, column.zone), bool(column.zone)):
        return "", f"the newest {date_column}, {found.maximum}, is in the future"
    return found.maximum, f"the newest {date_column}{' in the sample' * table.sampled}"


def changed_within(changed: str, hours: float) -> bool:
    try:
        moment = datetime.fromisoformat(changed) + timedelta(days=len(changed) == 10)  # a date lasts all day
        age = datetime.now().astimezone() - moment.astimezone()
        return -timedelta(days=2) <= age <= timedelta(hours=hours)  # a time in the future says nothing
    except (ValueError, OverflowError):
        return False


def freshness_text(table: TableReport, date_column: str = "") -> str:
    (changed, basis), storage = last_changed(table, date_column), table.storage
    shown = when(datetime.fromisoformat(changed)) if changed and not date_column else changed or "unknown"
    size = "unknown" if storage.size is None else size_text(storage.size)
    parts = (("Last changed", shown, basis), ("Size", size, storage.size_of))
    return "  ·  ".join(f"{title}: {value}" + f" ({remark})" * bool(remark) for title, value, remark in parts)


def status(data_set: DataSet, run: Run, table: TableReport, date_column: str) -> dict[str, Any]:
    summary, (changed, basis) = run.summary, last_changed(table, date_column)
    troubled = [outcome for outcome in summary.outcomes if outcome.verdict is not Verdict.PASSED]
    return {
        "data_set": data_set.name,
        "verdict": summary.standing.value,
        "problem": summary.problem or None,
        "run": run.started.isoformat(timespec="seconds"),
        "source": summary.source,
        "profile": run.path or None,
        "rows": summary.rows,
        "sampled": summary.sampled,
        "score": score(summary.portions, score_weights()),
        "score_is_partial": bool(summary.gaps),
        "last_changed": changed or "unknown",
        "last_changed_by": basis or None,
        "size_in_bytes": "unknown" if table.storage.size is None else table.storage.size,
        "rules": len(summary.outcomes),
        "not_passing": [
            {
                "rule": outcome.sentence,
                "id": outcome.rule or None,
                "name": outcome.name or None,
                "verdict": outcome.verdict.value,
                "severity": outcome.severity.value,
                "rows": outcome.failing,
            }
            for outcome in troubled
        ],
        "gaps": [{"kind": gap.kind.value, "text": gap.text} for gap in summary.gaps],
    }
