from pathlib import Path

import click

from workbench.catalog import history as storage
from workbench.cli.grids import print_grid
from workbench.model.control import Cancellation, WorkbenchError
from workbench.model.names import counted, listing
from workbench.model.views import Grid
from workbench.workspace.history import recording, timeline
from workbench.workspace.history.status import find_data_set


@click.command()
@click.argument("data_set", default="")
@click.option(
    "--add",
    "files",
    multiple=True,
    type=click.Path(path_type=Path),
    help="Add a profile or a Great Expectations result (repeatable).",
)
@click.option("--pin", type=int, metavar="RUN", help="Make the run with this number the baseline; 0 for none.")
@click.option("--delete", "doomed", multiple=True, type=int, metavar="RUN", help="Delete this run (repeatable).")
def history(data_set: str, files: tuple[Path, ...], pin: int | None, doomed: tuple[int, ...]) -> None:
    """List the data sets, or one's runs and rules."""
    for path in files:
        click.echo(f"Added {path.name} to {listing(list(dict.fromkeys(recording.add_file(path, data_set))))}.")
    if pin is not None or doomed:
        _change(data_set, pin, doomed)
    elif data_set and not files:
        _print_runs(data_set)
    elif not files:
        print_grid(timeline.all_data_sets()[1], "The history is empty.")


def _change(name: str, pin: int | None, doomed: tuple[int, ...]) -> None:
    if not name:
        raise click.UsageError("Name the data set first: workbench history NAME --pin RUN")
    found, _ = find_data_set(name)
    with storage.history(writing=True) as store:
        runs = {run.id: run for run in store.runs(found.id)}
        if unknown := {*doomed, *filter(None, [pin])} - runs.keys():
            raise WorkbenchError(f"{found.name} has no run {min(unknown)}.")
        if pin and not runs[pin].summary.profiled:
            raise WorkbenchError(f"Run {pin} has no profiles to compare with.")
        if pin is not None:
            store.pin(found.id, pin or None)
        store.delete(doomed)
    pinned = f"Run {pin} is the baseline." if pin else "There is no baseline now."
    click.echo(" ".join([pinned] * (pin is not None) + [f"Deleted {counted(len(set(doomed)), 'run')}."] * bool(doomed)))


def _print_runs(name: str) -> None:
    found, _ = find_data_set(name)
    with storage.history() as store:
        line = timeline.timeline_of(store, found.id)
    grid = timeline.runs_grid(line, timeline.largest_changes(line, Cancellation()))
    print_grid(
        Grid(("No.", *grid.headings), tuple((run.id, *row) for run, row in zip(line.runs, grid.rows, strict=True)))
    )
    summary, rules = timeline.rules_grid(line)
    if summary:
        click.echo(f"\n{summary}")
        print_grid(Grid(rules.headings[::-1], tuple(row[::-1] for row in rules.rows)))
