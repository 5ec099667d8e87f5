"""The data sets of one database or workbook, taken together."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from workbench.catalog import data_sets, runs, settings, tables
from workbench.catalog.place import Place, address_of
from workbench.catalog.store import catalog
from workbench.model.control import WorkbenchError
from workbench.model.history import DataSet
from workbench.model.selection import Source
from workbench.workspace import profile_files
from workbench.workspace.access import find_source


@dataclass(frozen=True)
class Database:
    """`data_sets` go by their tables' names. The other lists are as of its last run of several tables."""

    name: str
    data_sets: dict[str, DataSet]
    new: tuple[str, ...]
    vanished: tuple[str, ...]
    not_profiled: tuple[str, ...]

    @property
    def profiles(self) -> list[Path]:
        """The files in which its tables were last profiled, the newest first."""
        profiled = [data_set.last_profiled for data_set in self.data_sets.values() if data_set.last_profiled]
        newest_first = sorted(profiled, key=lambda run: run.started, reverse=True)
        return list(dict.fromkeys(Path(run.path) for run in newest_first if run.path))


def database_named(text: str) -> Database | None:
    """Finds a database by a profile of several tables, a file, a URL or a saved connection."""
    path = Path(text).expanduser()
    if path.is_file() and profile_files.looks_like_profile(path):
        plan = profile_files.open_report(path).plan
        if plan is None or len(plan.tables) < 2:
            return None
        return _database_at(plan.source, {str(choice.table): Place.of(plan, choice) for choice in plan.tables})
    with suppress(WorkbenchError):
        source = find_source(text)
        with catalog() as database:
            names = tables.names_at(database, address_of(source), "")
        if names:
            return _database_at(source, {name: Place(address_of(source), name) for name in names})
    return None


def _database_at(source: Source, places: dict[str, Place]) -> Database | None:
    with catalog() as database:
        present = settings.tables_at(database, address_of(source))
        new = tuple(settings.tables_new_at(database, address_of(source)))
        known = set(tables.names_at(database, address_of(source), ""))
        gone = set(settings.tables_gone_from(database, address_of(source)))
        latest = {name: runs.latest_delivery_at(database, place) for name, place in places.items()}
        by_table = {
            name: data_sets.listed(database, runs.data_set_of(database, run))[0] for name, run in latest.items() if run
        }
        # A table with rules is expected, so its absence must raise the alarm rather than pass unnoticed.
        kept = {
            name: data_set
            for name, data_set in by_table.items()
            if name not in gone or data_sets.expects_checks(database, data_set.id)
        }
    vanished = tuple(name for name in by_table if name in gone)
    not_profiled = tuple(name for name in present if name not in known)
    return Database(source.name, kept, new, vanished, not_profiled) if kept else None
