"""The navigator's entries, from the catalog alone: nothing here connects to a source."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from sqlite3 import Connection

from workbench.catalog import data_sets, settings
from workbench.catalog.place import address_of, shown_address
from workbench.catalog.store import catalog
from workbench.changes.timeline import failing_text, when
from workbench.checks.headline import verdict_words
from workbench.model.control import Cancellation, WorkbenchError
from workbench.model.history import DataSet, Summary, Tone
from workbench.model.names import counted
from workbench.model.report import Report
from workbench.model.rules import Verdict
from workbench.model.selection import Source
from workbench.sources.base import TableEntry
from workbench.workspace.history.recognition import data_set_of_run
from workbench.workspace.navigator.entries import Entry, Role

_LIBRARY = (Entry("rules", Role.RULES, "Rules"), Entry("types", Role.TYPES, "Semantic types"))


@dataclass(frozen=True)
class Listing:
    sections: tuple[Entry, ...]
    by_stamp: Mapping[int, Entry]  # the data sets, so that the next listing reads only those that changed


def read_listing(
    before: Listing | None, listed: Mapping[str, Sequence[TableEntry]], cancellation: Cancellation
) -> Listing:
    """`listed` has the tables that the user asked connections for, by each connection's key."""
    known = before.by_stamp if before else {}
    by_stamp = {}
    with catalog() as database:
        saved = settings.connections(database)
        for data_set, stamp in data_sets.stamps(database).items():
            cancellation.check()
            by_stamp[stamp] = known.get(stamp) or _data_set_entry(database, data_set)
    return Listing(_sections(by_stamp.values(), saved, listed), by_stamp)


def data_set_shown(report: Report) -> int | None:
    """Returns the data set of the report's first table."""
    with catalog() as database:
        return data_set_of_run(database, report, 0) if report.tables else None


def _data_set_entry(database: Connection, key: int) -> Entry:
    (data_set,) = data_sets.listed(database, key)
    summary = data_set.standing.summary
    entry = Entry(
        f"data set {key}", Role.FILE, data_set.name, _last_run(data_set), summary.tone, _verdict(summary), data_set
    )
    with suppress(WorkbenchError):  # one whose plan is damaged is still listed
        if (plan := data_sets.plan(database, key)) and not plan.source.is_frame:
            choice = plan.tables[0]
            return replace(entry, source=plan.source, table=None if choice.query else choice.table)
    return entry


def _last_run(data_set: DataSet) -> str:
    summary = data_set.last.summary
    rows = "" if summary.rows is None else counted(summary.rows, "row")
    return " · ".join(filter(None, (summary.source, rows, f"last run {when(data_set.last.started)}")))


def _verdict(summary: Summary) -> str:
    if summary.is_empty and summary.tone is Tone.WARNING:
        return "No rows."
    sentences = [f"{verdict_words(summary.tone, has_rules=bool(summary.outcomes))}."]
    if any(outcome.verdict is not Verdict.PASSED for outcome in summary.outcomes):
        sentences.append(f"Rules: {failing_text(summary.outcomes)}.")
    if summary.faults:
        sentences.append(f"{counted(summary.faults, 'likely fault')}.")
    if summary.serious_changes:
        sentences.append(f"{counted(summary.serious_changes, 'serious change')}.")
    return " ".join(sentences)


def _by_name(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """Sorts by name rather than by verdict or time, since a run must move nothing under the pointer."""
    return tuple(sorted(entries, key=lambda entry: (entry.name.casefold(), entry.key)))


def _sections(
    profiled: Iterable[Entry], saved: Sequence[Source], listed: Mapping[str, Sequence[TableEntry]]
) -> tuple[Entry, ...]:
    saved_addresses = {address_of(source) for source in saved if source.kind != "file"}
    sources = {f"saved {source.name}": source for source in saved}
    files = []
    tables = defaultdict(list)
    for entry in profiled:
        address = address_of(entry.source) if entry.source else ""
        if address in saved_addresses:
            tables[address].append(entry)
        elif entry.source and not entry.source.is_files:
            tables[address].append(entry)
            sources.setdefault(f"at {address}", entry.source)
        else:
            files.append(entry)
    connections = [
        _connection(key, source, tables[address_of(source)], listed.get(key)) for key, source in sources.items()
    ]
    return (
        _section("Files", files, "Drop a file on the window"),
        _section("Connections", connections, "Add one with New profile"),
        Entry("Library", Role.SECTION, "Library", children=_LIBRARY),
    )


def _section(name: str, entries: Sequence[Entry], hint: str) -> Entry:
    return Entry(name, Role.SECTION, name, children=_by_name(entries) or (Entry(f"no {name}", Role.HINT, hint),))


def _connection(key: str, source: Source, profiled: Sequence[Entry], listed: Sequence[TableEntry] | None) -> Entry:
    tables = _tables(key, source, profiled, listed or ())
    by_schema = defaultdict(list)
    for entry in tables:
        by_schema[entry.table.schema if entry.table else ""].append(entry)
    children = _by_name(by_schema.pop("", []))
    schemas = [
        _with_worst(Entry(f"{key}\nschema {name}", Role.SCHEMA, name, source=source, children=_by_name(inside)), inside)
        for name, inside in by_schema.items()
    ]
    if listed is None:
        about = f"Connects to {source.name}."
        children += (Entry(f"{key}\nlist", Role.LIST_TABLES, "List the tables", about, source=source),)
    children = _by_name(schemas) + children
    entry = Entry(key, Role.CONNECTION, source.name, shown_address(source), source=source, children=children)
    return _with_worst(entry, tables)


def _tables(key: str, source: Source, profiled: Sequence[Entry], listed: Sequence[TableEntry]) -> list[Entry]:
    roles = {entry.table: Role.VIEW if entry.kind == "view" else Role.TABLE for entry in listed}
    uses = Counter(entry.table for entry in profiled)
    entries = []
    for entry in profiled:
        # A query, or one of several filters of a table, goes by the name of its data set.
        name = entry.table.name if entry.table and uses[entry.table] == 1 else entry.name
        role = roles.get(entry.table, Role.TABLE) if entry.table else Role.VIEW
        entries.append(replace(entry, key=f"{key}\n{entry.key}", role=role, name=name, source=source))
    return entries + [
        Entry(f"{key}\ntable {table}", role, table.name, "Not profiled yet.", source=source, table=table)
        for table, role in roles.items()
        if table not in uses
    ]


def _with_worst(entry: Entry, tables: Sequence[Entry]) -> Entry:
    tones = [table.tone for table in tables if table.tone]
    if not tones:
        return entry
    worst = min(tones, key=lambda tone: tone.value)
    words = verdict_words(worst, has_rules=False)
    verdict = f"{words}: {tones.count(worst):,} of {counted(len(tones), 'profiled table')}."
    return replace(entry, tone=worst, verdict=verdict)
