"""Running a profile."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from workbench.api.results import Profile
from workbench.api.values import names_of
from workbench.catalog.deliveries import Intent
from workbench.formats import rules_file
from workbench.model.amounts import scope_of, size_of
from workbench.model.control import WorkbenchError
from workbench.model.plan import DEFAULT_MEMORY
from workbench.model.selection import Reading, Source, Superset, TableChoice, TableName
from workbench.sources.base import Job
from workbench.sources.connection import Connection, Connector
from workbench.sources.frame import FrameConnection
from workbench.workspace import consent
from workbench.workspace.access import connect, find_source
from workbench.workspace.history import recording, repeating
from workbench.workspace.history.recording import Filing
from workbench.workspace.open_tables import OpenTables
from workbench.workspace.personal import plan_hiding_personal
from workbench.workspace.plans import Named, Wishes, plan_for
from workbench.workspace.rule_files import typed_rules
from workbench.workspace.run import run


def _connect(frame: pd.DataFrame | pa.Table, source: Source, job: Job) -> Connection:
    return FrameConnection(source, job, frame) if source.is_frame else connect(source, job)


def profile(
    data: pd.DataFrame | pa.Table | str | os.PathLike[str],
    *,
    table: str | Sequence[str] = (),
    columns: str | Sequence[str] = (),
    profiles: str | Sequence[str] | None = None,
    keys: Sequence[str | Sequence[str]] = (),
    dependencies: Sequence[tuple[str | Sequence[str], str]] = (),
    reading: Reading | None = None,
    inclusions: Sequence[tuple[Any, ...]] = (),
    hide_values: bool = False,
    hide_columns: str | Sequence[str] = (),
    hide_personal: bool = False,
    query: str = "",
    where: str = "",
    limit: int | None = None,
    offset: int = 0,
    sample: int | str | None = None,
    fast: bool = False,
    engine: str = "auto",
    memory: int | str = DEFAULT_MEMORY,
    timeout: int = 0,
    rules: str | os.PathLike[str] | None = None,
    rule: str | Sequence[str] = (),
    trust: bool = False,
    data_set: str = "",
    **options: object,
) -> Profile:
    """Profiles a DataFrame, an Arrow table, a path or a URL. `options` are the command's flags, as in `key_width=2`."""
    connector: Connector = connect
    if isinstance(data, pd.DataFrame | pa.Table):
        source = Source("frame", "", "DataFrame")
        connector = partial(_connect, data)
    elif isinstance(data, str | os.PathLike):
        source = find_source(os.fspath(data))
    else:
        raise WorkbenchError(f"Expected a DataFrame, an Arrow table, a path or a URL, not {type(data).__name__}.")
    if any(isinstance(pair, str) or len(pair) != 2 for pair in dependencies):
        raise WorkbenchError('Give dependencies as a list of pairs, such as [("zip", "city")].')
    named = [Named("key", names_of(key)) for key in ([keys] if isinstance(keys, str) else keys)]
    named += [Named("dependency", names_of(determinant), dependent) for determinant, dependent in dependencies]
    for subset, other, superset, *elsewhere in inclusions:
        choice = TableChoice(TableName(other), names_of(superset))
        other_source = find_source(os.fspath(elsewhere[0])) if elsewhere else None
        named.append(Named("inclusion", names_of(subset), superset=Superset(choice, other_source)))
    given_rules = rules_file.read(Path(rules)) if rules else ()
    consent.require_for_rules(given_rules, source, trust)
    wishes = Wishes(
        tables=names_of(table),
        columns=names_of(columns),
        profiles=None if profiles is None else names_of(profiles),
        options={name.replace("_", "-"): value for name, value in options.items()},
        named=named,
        reading=reading or Reading(),
        hide_values=hide_values,
        hidden_columns=names_of(hide_columns),
        query=query,
        fast=fast,
        scope=scope_of(where, limit, offset, "" if sample is None else str(sample)),
        engine=engine,
        memory=size_of(str(memory)),
        timeout=timeout,
        rules=given_rules + typed_rules(names_of(rule)),
    )
    plan = plan_for(source, wishes, connector)
    if hide_personal:
        plan = plan_hiding_personal(plan, connector)
    report = run(plan, tables=OpenTables(plan, connector, keeps=False))
    if data_set:
        recording.record(report, None, Filing(Intent.TYPED, data_set))
    return Profile(report, Path(rules) if rules else None)


def again(
    earlier: str | os.PathLike[str], *, source: str | os.PathLike[str] = "", trust: bool = False, task: str = ""
) -> Profile:
    """Runs a data set with its present rules, a saved profile with its own, or an SSIS package, and records it."""
    repeated = repeating.to_repeat(os.fspath(earlier), task)
    repeated.require_consent(bool(source), trust)
    elsewhere = partial(find_source, os.fspath(source)) if source else None
    report, filing = repeated.run(elsewhere, run, lambda failed, how: recording.record(failed, None, how))
    recording.record(report, None, filing)
    return Profile(report)
