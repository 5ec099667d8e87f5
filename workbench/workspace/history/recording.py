"""Putting runs into the history, each table under its data set."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import count
from pathlib import Path

from workbench.catalog.history import Entry, History, history
from workbench.checks.score import dimensions
from workbench.checks.verdict import judge_table
from workbench.formats import validation_results
from workbench.model.control import WorkbenchError, explain
from workbench.model.history import Figures, Maker, Portion, Summary
from workbench.model.report import Column, Report, TableReport
from workbench.model.results import NullRatio, Statistics, ValueDistribution
from workbench.sources.paths import existing_file
from workbench.workspace import profile_files
from workbench.workspace.history import places

_SAME_FEED = 0.5  # of the column names, where the files' names agree too
_WIDE = 10


def _figures(column: Column, table: TableReport) -> Figures:
    nulls, values = table.find(NullRatio, column.name), table.find(ValueDistribution, column.name)
    found = table.find(Statistics, column.name)
    mean = float(found.mean) if found and found.mean and column.measured_kind.is_number else math.nan
    return Figures(
        nulls.nulls / table.rows if nulls and table.rows else None,
        values.distinct if values and not values.approximate else None,
        mean if math.isfinite(mean) else None,
    )


def alone(report: Report, position: int) -> Report:
    """As if only this table had been profiled."""
    table, plan = report.tables[position], report.plan
    if plan:
        requests, rules = tuple(plan.requests_for(table.table)), (*plan.rules_for(table.table), *plan.stray_rules())
        plan = replace(plan, tables=(plan.tables[position],), requests=requests, rules=rules)
    return replace(report, tables=(table,), plan=plan, relationships=(), partial=table.cut_short)


def identity_of(report: Report, position: int) -> str:
    """SSIS gives a run no id, so there its results serve."""
    table = report.tables[position]
    run = report.run_id or hashlib.sha256(repr((report.started, table.results, table.outcomes)).encode()).hexdigest()
    return f"{run} {table.table}"


def _entry(report: Report, position: int, path: Path | None, maker: Maker) -> Entry:
    table, plan = report.tables[position], report.plan
    choice, family = plan.tables[position] if plan else None, places.family_in(report, position)
    scored = dimensions(table, table.outcomes) if table.results and not table.cut_short else []
    judgement = judge_table(report, position)
    summary = Summary(
        maker,
        judgement.standing,
        plan.source.name if plan else path.name if path else "",
        table.rows if table.total_rows is None else table.total_rows,
        table.sampled,
        bool(table.results),
        tuple(Portion(found.name, found.good, found.total) for found in scored if found.total),
        tuple(replace(outcome, link=None) for outcome in table.outcomes),
        judgement.gaps[0].text if judgement.gaps else "",
        table.storage.changed if plan and plan.source.is_files else "",
        has_rules=bool(table.outcomes or (plan and (plan.rules_for(table.table) or plan.stray_rules()))),
        gaps=judgement.gaps,
    )
    undated = profile_files.file_time(path) if path and not report.started else None
    return Entry(
        identity_of(report, position),
        undated or datetime.fromisoformat(report.started),
        places.place_of(plan, choice) if plan and choice else family,
        family,
        str(path.absolute()) if path else "",
        summary,
        places.names_in_source(choice, table),
        {column.name: _figures(column, table) for column in table.columns if table.results},
        alone(report, position),
    )


def _same_feed(names: Sequence[str], earlier: Sequence[str]) -> bool:
    """A wide file may have all its headers reworded."""
    return not names or places.likeness(names, earlier) >= _SAME_FEED or len(names) == len(earlier) > _WIDE


def _data_set_for(entry: Entry, store: History, name: str) -> int:
    known = store.run_with(entry.identity)
    if name:
        return store.named(name) or store.create(name)
    alike = (run for run in store.latest_profiled(entry.family) if _same_feed(entry.names, store.names(run)))
    if (run := known or store.latest_at(entry.place) or next(alike, None)) and (found := store.data_set_of(run)):
        return found
    table = entry.report.tables[0]
    name = places.proposed_name(entry.report.plan, table)
    candidates = (name if copy == 0 else f"{name} ({copy if copy > 1 else table.database or 1})" for copy in count())
    return store.create(next(candidate for candidate in candidates if not store.named(candidate)))


def record(report: Report, path: Path | None, data_set: str = "", maker: Maker | None = None) -> list[str]:
    """Returns the data set of each table. Recording a run again brings it up to date."""
    maker = maker or (Maker.WORKBENCH if report.plan else Maker.SSIS)
    entries = [_entry(report, position, path, maker) for position in range(len(report.tables))]
    name, names = (data_set or (report.plan.data_set if report.plan else "")).strip(), []
    with history(writing=True) as store:
        for entry, table in zip(entries, report.tables, strict=True):
            target = _data_set_for(entry, store, f"{name} {table.table}" if name and len(entries) > 1 else name)
            run = store.add(entry, target)
            if store.data_set_of(run) != target:
                store.move([run], store.name_of(target))
            names.append(store.name_of(target))
    return names


def refresh(report: Report, path: Path | None) -> None:
    """After a saved profile was changed. Its runs that were deleted, or never recorded, stay out."""
    with history() as store:
        known = [at for at in range(len(report.tables)) if store.run_with(identity_of(report, at))]
    entries = [_entry(report, at, path, Maker.WORKBENCH if report.plan else Maker.SSIS) for at in known]
    for entry in entries:
        with history(writing=True) as store:
            store.add(entry, _data_set_for(entry, store, ""))


def keep(report: Report, path: Path | None, is_new: bool) -> str:
    """Returns what went wrong, if anything: the run itself has succeeded."""
    try:
        if is_new:
            record(report, path)
        elif path:
            refresh(report, path)
    except (WorkbenchError, OSError) as error:
        return f"This run is not in the history. {explain(error)}"
    return ""


def add_file(path: Path, data_set: str = "") -> list[str]:
    """A saved profile, ours or SSIS's, or Great Expectations' validation results."""
    if profile_files.looks_like_profile(existing_file(path)):
        report = profile_files.open_report(path)
        if not report.tables:
            raise WorkbenchError(f"{path.name} holds no results.")
        return record(report, path, data_set)
    results = validation_results.read(path)
    return [name for report in results for name in record(report, path, data_set, Maker.GREAT_EXPECTATIONS)]


def add_files(paths: Sequence[Path], data_set: str = "") -> list[str]:
    """Returns what was wrong with those that could not be added."""
    problems = []
    for path in paths:
        try:
            add_file(path, data_set)
        except WorkbenchError as error:
            problems.append(str(error))
    return problems
