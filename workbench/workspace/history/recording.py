"""Putting runs into the history, each table under its data set."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection
from uuid import uuid4

from workbench.catalog import data_sets, deliveries, runs, settings
from workbench.catalog.deliveries import Intent
from workbench.catalog.place import Place, address_of, feed_name
from workbench.catalog.store import catalog
from workbench.checks.findings import orphans
from workbench.conditions.rules import with_added
from workbench.formats import validation_results
from workbench.model.control import WorkbenchError
from workbench.model.history import Maker, Summary
from workbench.model.names import with_sheet
from workbench.model.plan import Hiding, Plan
from workbench.model.report import Level, Message, Report, Storage, TableReport
from workbench.model.selection import TableName
from workbench.sources.base import instant
from workbench.sources.paths import existing_file
from workbench.workspace import profile_files
from workbench.workspace.hiding import error_to_show, hidden
from workbench.workspace.history.recognition import (
    data_set_of_run,
    decisions_for,
    header_of,
    identity_of,
    name_for,
)
from workbench.workspace.history.summaries import checksum_of, figures_of, summary_of


def _entry(report: Report, position: int, path: Path | None) -> runs.Entry:
    """Builds a run's entry, without the parts that depend on its data set."""
    table = report.tables[position]
    undated = profile_files.file_time(path) if path and not report.started else None
    return runs.Entry(
        identity_of(report, position),
        undated or datetime.fromisoformat(report.started),
        Place.in_report(report, position),
        str(path.absolute()) if path else "",
        "",
        header_of(report, position),
        {column.name: figures_of(column, table) for column in table.columns if table.results},
        runs.stored_report(report.alone(position)),
    )


def _new_data_set(database: Connection, report: Report, position: int) -> int:
    plan = report.plan
    table = report.tables[position]
    name = str(table.table)
    if plan and plan.source.is_files:
        feed = feed_name(plan.source.name)
        name = feed if name == plan.source.name else with_sheet(feed, name)
    if report.is_filtered:
        name += " (filtered)"
    return data_sets.create(database, data_sets.unused_name(database, name, table.database))


@dataclass(frozen=True)
class Filing:
    """How a run goes into the catalog."""

    intent: Intent = Intent.REPEATED
    name: str = ""  # the data set's name; without one, the plan's is used
    data_sets: Mapping[TableName, int] = field(default_factory=dict)  # where they are known already
    whole_plan: Plan | None = None  # with the rules that hiding took out of the report's
    is_fresh: bool = True  # it has just been run
    only_records: bool = False  # the data set takes nothing over from it
    maker: Maker | None = None


@dataclass(frozen=True)
class Recorded:
    data_set: int
    name: str
    summary: Summary
    is_look: bool
    shows_hidden: bool  # the run shows values that its data set hides, so the catalog's copy lacks them


def record(report: Report, path: Path | None, filing: Filing) -> list[Recorded]:
    """Records each table of a run. Recording a run again brings its record up to date."""
    maker = filing.maker or (Maker.WORKBENCH if report.plan else Maker.SSIS)
    with ThreadPoolExecutor(1) as pool:  # the file is summed while the report is packed
        summing = pool.submit(checksum_of, report) if filing.is_fresh else None
        with catalog() as database:
            hidings = [_hiding_of_data_set(database, report, at, filing) for at in range(len(report.tables))]
            dismissed = [_dismissed(database, report, at, filing) for at in range(len(report.tables))]
        copies = {hiding: _copy_to_keep(report, hiding) for hiding in hidings}
        entries = [_entry(copies[hiding], at, path) for at, hiding in enumerate(hidings)]
    checksum = summing.result() if summing else ""
    prepared = [
        (replace(entries[at], checksum=checksum), summary_of(copies[hiding], at, path, maker, dismissed[at]))
        for at, hiding in enumerate(hidings)
    ]
    with catalog(writing=True) as database:
        recorded = [_record(database, report, at, *parts, filing) for at, parts in enumerate(prepared)]
        data_sets.claim_dismissals(database)
        if report.plan and report.source_tables and filing.is_fresh:
            settings.note_tables(database, address_of(report.plan.source), report.source_tables)
        deliveries_with_a_past = [
            position
            for position, table in enumerate(recorded)
            if table.summary.profiled and not table.is_look and runs.has_several_contents(database, table.data_set)
        ]
    for position in deliveries_with_a_past:
        from workbench.workspace.history.alarms import note_serious_changes  # slow to load, so not for a first run

        note_serious_changes(copies[hidings[position]], position)
    return recorded


def _hiding_of_data_set(database: Connection, report: Report, position: int, filing: Filing) -> Hiding:
    """Returns what the data set hides. A run from the window overrides that, since there the user sees it."""
    data_set = _known_target(database, report, position, filing)
    stored = data_sets.plan(database, data_set) if data_set and filing.intent is not Intent.DECIDED else None
    return stored.hiding if stored else Hiding()


def _dismissed(database: Connection, report: Report, position: int, filing: Filing) -> tuple[str, ...]:
    return decisions_for(database, _known_target(database, report, position, filing), report, position).dismissed


def _copy_to_keep(report: Report, hiding: Hiding) -> Report:
    if hiding | report.hiding == report.hiding:
        return report
    try:
        return hidden(report, hiding)
    except WorkbenchError as error:
        if report.plan is None:
            raise
        failed = failed_run(report.plan.also_hiding(hiding), error)
        return replace(failed, started=report.started, run_id=report.run_id)


def _given_name(report: Report, position: int, filing: Filing) -> str:
    name = filing.name or (report.plan.data_set if report.plan else "")
    return name_for(name, report.tables[position].table, len(report.tables))


def _known_target(database: Connection, report: Report, position: int, filing: Filing) -> int | None:
    if (known := filing.data_sets.get(report.tables[position].table)) and data_sets.name_of(database, known):
        return known
    if not filing.name and (found := data_set_of_run(database, report, position)):
        return found
    name = _given_name(report, position, filing)
    return data_sets.named(database, name) if name else None


def _target(database: Connection, report: Report, position: int, filing: Filing) -> int:
    if known := _known_target(database, report, position, filing):
        return known
    name = _given_name(report, position, filing)
    return data_sets.create(database, name) if name else _new_data_set(database, report, position)


def _record(
    database: Connection, report: Report, position: int, entry: runs.Entry, summary: Summary, filing: Filing
) -> Recorded:
    data_set = _target(database, report, position, filing)
    plan = filing.whole_plan or report.plan
    is_look = deliveries.is_look(database, data_set, report.plan)
    if summary.profiled and not is_look:
        twins = [twin.source for twin in runs.with_checksum(database, data_set, entry.checksum) if twin.profiled]
        others = [name for name in twins if name != summary.source]
        summary = replace(summary, same_file_as=next(iter(others + twins), ""))
    if plan and summary.outcomes and not (is_look or plan.redacted):
        checked = with_added((), plan.rules_for(plan.tables[position].table))
        left_out = [rule for rule in data_sets.decisions(database, data_set).rules if rule not in checked]
        # Rules that were typed for one run say nothing of the data set's own, so they cannot clear its alarm.
        is_a_check = not left_out or bool(plan.lasting_rules_for(plan.tables[position].table))
        summary = replace(summary, own_rules_left_out=len(left_out), has_rules=summary.has_rules and is_a_check)
    run = runs.add(database, replace(entry, summary=runs.stored_summary(summary), is_look=is_look), data_set)
    name = data_sets.name_of(database, data_set)
    if runs.data_set_of(database, run) != data_set:
        data_sets.move_runs(database, [run], name)
    if plan and not is_look and not filing.only_records:
        is_named = bool(_given_name(report, position, filing))
        deliveries.take_over(database, data_set, plan.only(position), filing.intent, is_named)
    hiding = replace(_hiding_of_data_set(database, report, position, filing), personal=False)
    return Recorded(data_set, name, summary, is_look, shows_hidden=hiding | report.hiding != report.hiding)


def note_saved(report: Report, path: Path) -> None:
    """Updates the record of a run that was saved elsewhere, or with usage or orphans. It adds no new run."""
    with catalog(writing=True) as database:
        for position, table in enumerate(report.tables):
            if run := runs.with_identity(database, identity_of(report, position)):
                stored = runs.report(database, run)
                with_usage = replace(stored, tables=(replace(stored.tables[0], usage=table.usage),))
                if _orphans(table) != _orphans(stored.tables[0]):
                    with_usage = _reassessed(database, run, with_usage, report.alone(position))
                runs.annotate(database, run, str(path.absolute()), with_usage)


def _orphans(table: TableReport) -> set[tuple[str, bool]]:
    return {(finding.identity, finding.is_fault) for finding in table.findings if finding.kind == orphans.KIND}


def _reassessed(database: Connection, run: int, stored: Report, now: Report) -> Report:
    """The stored run with the findings that it has now, which its summary counts too. Its rules stay as they were."""
    table = hidden(now, stored.hiding).tables[0]
    reassessed = replace(stored, tables=(replace(stored.tables[0], findings=table.findings, account=table.account),))
    data_set = runs.data_set_of(database, run)
    new = summary_of(reassessed, 0, None, Maker.WORKBENCH, decisions_for(database, data_set, reassessed, 0).dismissed)
    old = runs.with_id(database, run).summary
    runs.restate(database, run, replace(old, faults=new.faults, portions=new.portions))
    return reassessed


def failed_run(plan: Plan, error: WorkbenchError) -> Report:
    """Makes a report of a run that could not start, to be recorded so that an old pass no longer stands."""
    storage = Storage()
    if plan.source.kind == "file":
        with suppress(OSError):  # with its time, an unreadable delivery is known to be the newest
            storage = Storage(instant(Path(plan.source.location).stat().st_mtime), "the file's time")
    message = replace(Message.of(error_to_show(error, plan.hiding)), level=Level.FAILED, detail="")
    tables = tuple(TableReport(choice.table, messages=(message,), storage=storage) for choice in plan.tables)
    return Report(tables, plan.for_saving(), datetime.now().astimezone().isoformat(), run_id=uuid4().hex)


def add_file(path: Path, data_set: str = "") -> list[Recorded]:
    """Records a saved profile, ours or SSIS's, or Great Expectations' validation results."""
    filing = Filing(name=data_set, is_fresh=False)
    if profile_files.looks_like_profile(existing_file(path)):
        report = profile_files.open_report(path)
        if not report.tables:
            raise WorkbenchError(f"{path.name} holds no results.")
        return record(report, path, filing)
    filing = replace(filing, maker=Maker.GREAT_EXPECTATIONS)
    return [table for report in validation_results.read(path) for table in record(report, path, filing)]


def add_files(paths: Sequence[Path], data_set: str = "") -> list[str]:
    """Records each file, and returns what was wrong with those that could not be added."""
    problems = []
    for path in paths:
        try:
            add_file(path, data_set)
        except WorkbenchError as error:
            problems.append(str(error))
    return problems
