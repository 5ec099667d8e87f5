"""The latest verdict on a data set or a whole database, as `workbench status` prints it."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from workbench.catalog.library import score_weights
from workbench.changes import freshness
from workbench.checks.score import score
from workbench.checks.verdict import worst_of
from workbench.model.control import WorkbenchError
from workbench.model.history import DataSet, Run, Standing
from workbench.model.names import listing, resolve
from workbench.model.report import TableReport
from workbench.model.rules import Verdict
from workbench.workspace.history.database_changes import since_last_time
from workbench.workspace.history.databases import Database, database_named
from workbench.workspace.history.naming import find_data_set
from workbench.workspace.history.timeline import stored_report

Facts = dict[str, Any]


@dataclass(frozen=True)
class Freshness:
    """How old the run and the data may be, in hours."""

    of_run: float | None = None
    of_data: float | None = None
    date_column: str = ""


def status_of(text: str, wanted: Freshness) -> Facts:
    """Gives the status of the data set that the text names, or else of the database."""
    try:
        data_set, run = find_data_set(text)
    except WorkbenchError:
        if database := database_named(text):
            return _of_database(database, wanted)
        raise
    return _of_data_set(data_set, run, wanted)


def _of_data_set(data_set: DataSet, run: Run, wanted: Freshness) -> Facts:
    (table,) = stored_report(run.id).tables
    date_column = wanted.date_column
    if date_column and table.columns:
        date_column = resolve(date_column, freshness.date_columns(table), "date column")
    facts = _facts(data_set, run, table, date_column or data_set.date_column)
    if wanted.of_run is not None and datetime.now().astimezone() - run.started > timedelta(hours=wanted.of_run):
        facts |= _error(f"The last run is over {wanted.of_run:g} hours old.")
    if wanted.of_data is not None and not freshness.changed_within(facts["last_changed"], wanted.of_data):
        facts |= _error(f"The data is not known to have changed in the last {wanted.of_data:g} hours.")
    return facts


def _error(problem: str) -> Facts:
    return {"verdict": Standing.ERROR.value, "problem": problem}


def _of_database(database: Database, wanted: Freshness) -> Facts:
    if wanted.date_column:
        raise WorkbenchError(f"A date column belongs to one table, and {database.name} has several.")
    tables = []
    for name, data_set in database.data_sets.items():
        facts = {"table": name, **_of_data_set(data_set, data_set.standing, wanted), "changes": _changes(data_set)}
        tables.append(facts | _error("The table has rules, and is gone.") if name in database.vanished else facts)
    troubled = [table["table"] for table in tables if table["verdict"] == Standing.ERROR]
    return {
        "database": database.name,
        "verdict": worst_of(Standing(table["verdict"]) for table in tables).value,
        "problem": f"Not fully checked: {listing(troubled, most=10)}." if troubled else None,
        "verdicts": dict(Counter(table["verdict"] for table in tables)),
        "failed_tables": [table["table"] for table in tables if table["verdict"] == Standing.FAILED],
        "changed_tables": [table["table"] for table in tables if table["changes"]],
        "new_tables": list(database.new),
        "vanished_tables": list(database.vanished),
        "not_profiled": list(database.not_profiled),
        "tables": tables,
    }


def _changes(data_set: DataSet) -> list[str]:
    comparison = since_last_time(stored_report(data_set.last_profiled.id), 0) if data_set.last_profiled else None
    return [change.text for change in comparison.changes] if comparison else []


def _facts(data_set: DataSet, run: Run, table: TableReport, date_column: str) -> Facts:
    summary = run.summary
    changed, basis = freshness.last_changed(table, date_column)
    troubled = [outcome for outcome in summary.outcomes if outcome.verdict is not Verdict.PASSED]
    return {
        "data_set": data_set.name,
        "verdict": summary.standing.value,
        "problem": summary.problem or None,
        "run": run.started.isoformat(timespec="seconds"),
        "source": summary.source,
        "profile": run.path or None,
        "same_file_as": summary.same_file_as or None,
        "rows": summary.rows,
        "sampled": summary.sampled,
        "score": score(summary.portions, score_weights()),
        "score_is_partial": bool(summary.gaps) or summary.score_is_partial,
        "last_changed": changed or "unknown",
        "last_changed_by": basis or None,
        "size_in_bytes": "unknown" if table.storage.size is None else table.storage.size,
        "rules": len(summary.outcomes),
        "own_rules_left_out": summary.own_rules_left_out,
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
        "gaps": [{"kind": gap.kind.value, "text": gap.text, "options": list(gap.options)} for gap in summary.gaps],
    }
