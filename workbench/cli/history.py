from dataclasses import replace
from pathlib import Path

import click

from workbench.catalog import data_sets, runs
from workbench.catalog.store import catalog
from workbench.changes.rule_record import rules_grid
from workbench.cli import arguments
from workbench.cli.grids import print_grid
from workbench.cli.options import PATH, trust_option
from workbench.model.control import Cancellation, WorkbenchError
from workbench.model.names import counted, listing
from workbench.model.views import Grid
from workbench.workspace.history import recording, timeline
from workbench.workspace.history.naming import find_data_set
from workbench.workspace.history.recognition import carried_by


@click.command()
@click.argument("data_set", default="")
@click.option(
    "--add",
    "files",
    multiple=True,
    type=PATH,
    help="Add a profile or a Great Expectations result (repeatable).",
)
@click.option("--pin", type=int, metavar="RUN", help="Make the run with this number the baseline; 0 for none.")
@click.option("--delete", "doomed", multiple=True, type=int, metavar="RUN", help="Delete this run (repeatable).")
@click.option("--rules", type=PATH, help="Replace the data set's rules with those of this file.")
@trust_option
def history(
    data_set: str, files: tuple[Path, ...], pin: int | None, doomed: tuple[int, ...], rules: Path | None, trust: bool
) -> None:
    """List the data sets, or one's runs and rules."""
    if rules and (files or doomed or pin is not None):
        raise click.UsageError("Give --rules on its own.")
    if rules:
        _replace_rules(data_set, rules, trust)
        return
    for path in files:
        names = dict.fromkeys(recorded.name for recorded in recording.add_file(path, data_set))
        click.echo(f"Added {path.name} to {listing(list(names))}.")
    if pin is not None or doomed:
        _change(data_set, pin, doomed)
    elif data_set and not files:
        _print_runs(data_set)
    elif not files:
        print_grid(timeline.all_data_sets()[1], "The history is empty.")


def _replace_rules(name: str, path: Path, trust: bool) -> None:
    if not name:
        raise click.UsageError("Name the data set first: workbench history NAME --rules FILE")
    found, _ = find_data_set(name)
    with catalog() as database:
        plan = data_sets.plan(database, found.id)
    if plan is None:
        raise WorkbenchError(f"{found.name} has only runs of other programs, so it cannot check rules.")
    given = arguments.rules(path, trust, plan.source)
    if not (rules := carried_by(replace(plan, rules=given), 0).rules):
        raise WorkbenchError(f"{path.name} has no rule for {found.name}.")
    with catalog(writing=True) as database:
        data_sets.store_decisions(database, found.id, replace(data_sets.decisions(database, found.id), rules=rules))
    click.echo(f"{found.name} now has {counted(len(rules), 'rule')}.")


def _change(name: str, pin: int | None, doomed: tuple[int, ...]) -> None:
    if not name:
        raise click.UsageError("Name the data set first: workbench history NAME --pin RUN")
    found, _ = find_data_set(name)
    with catalog() as database:
        listed = {run.id: run for run in runs.listed(database, found.id)}
    if unknown := {*doomed, *filter(None, [pin])} - listed.keys():
        raise WorkbenchError(f"{found.name} has no run {min(unknown)}.")
    if pin is not None:
        timeline.pin(found, listed.get(pin))
        click.echo(f"Run {pin} is the baseline." if pin else "There is no baseline now.")
    if doomed:
        with catalog(writing=True) as database:
            data_sets.delete_runs(database, doomed)
        click.echo(f"Deleted {counted(len(set(doomed)), 'run')}.")


def _print_runs(name: str) -> None:
    found, _ = find_data_set(name)
    with catalog() as database:
        past = timeline.timeline_of(database, found.id)
    grid = timeline.runs_with_changes(past, Cancellation()).grid
    numbered = tuple((run.id, *row) for run, row in zip(past.runs, grid.rows, strict=True))
    print_grid(Grid(("No.", *grid.headings), numbered))
    summary, rules = rules_grid(past)
    if summary:
        click.echo(f"\n{summary}")
        print_grid(Grid(rules.headings[::-1], tuple(row[::-1] for row in rules.rows)))
