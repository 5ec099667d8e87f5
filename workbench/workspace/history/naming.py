"""Finding the data set that a user means by a name, a profile or a data file."""

from pathlib import Path

from workbench.catalog import data_sets, runs, tables
from workbench.catalog.place import Place
from workbench.catalog.store import catalog
from workbench.model.control import WorkbenchError
from workbench.model.history import DataSet, Run
from workbench.model.names import resolve
from workbench.model.standing import standing_run
from workbench.workspace import profile_files
from workbench.workspace.history.timeline import timeline_for

_SEVERAL_TABLES = "{} has several tables. Name one's data set; `workbench history` lists them."


class UnknownDataSet(WorkbenchError):
    pass


def data_set_named(text: str) -> DataSet:
    """Finds a data set by name. A table's schema may be left out, where the rest is enough."""
    with catalog() as database:
        exact = data_sets.named(database, text)
        listed = data_sets.listed(database, exact)
    if not listed:
        raise UnknownDataSet(f'There is no data set called "{text}": the history is empty. Profile a table first.')
    ending = [data_set for data_set in listed if data_set.name.casefold().endswith(f".{text.casefold()}")]
    if exact or len(ending) == 1:
        return listed[0] if exact else ending[0]
    try:
        name = resolve(text, [data_set.name for data_set in listed], "data set")
    except WorkbenchError as error:
        raise UnknownDataSet(error.message) from None
    return next(data_set for data_set in listed if data_set.name == name)


def find_data_set(text: str) -> tuple[DataSet, Run]:
    """Finds a data set by its name, one of its profiles or one of its data files.

    It also returns the run whose verdict counts, which for a data file is a run of that file.
    """
    try:
        data_set = data_set_named(text)
        return data_set, data_set.standing
    except UnknownDataSet:
        path = Path(text).expanduser().absolute()
        if of_file := _of_data_file(path):
            return of_file
        if not (path.is_file() and profile_files.looks_like_profile(path)):
            raise
    report = profile_files.open_report(path)
    if len(report.tables) > 1:
        raise WorkbenchError(_SEVERAL_TABLES.format(path.name))
    if not (timeline := report.tables and timeline_for(report, 0)):
        raise WorkbenchError(f"{path.name} is not in the history. `workbench history --add` puts it there.")
    return timeline.data_set, timeline.data_set.standing


def _of_data_file(path: Path) -> tuple[DataSet, Run] | None:
    with catalog() as database:
        names = tables.names_at(database, str(path), "")
        if len(names) > 1:
            raise WorkbenchError(_SEVERAL_TABLES.format(path.name))
        if not (names and (run := runs.latest_delivery_at(database, Place(str(path), names[0])))):
            return None
        owner = runs.data_set_of(database, run)
        of_file = [each for each in runs.listed(database, owner) if each.id == run or each.summary.source == path.name]
        return data_sets.listed(database, owner)[0], standing_run(of_file, data_sets.expects_checks(database, owner))
