import json
from datetime import datetime, timedelta

import click

from workbench.changes import freshness
from workbench.model.history import Standing
from workbench.model.names import resolve
from workbench.workspace.history import status as service
from workbench.workspace.history.timeline import stored_report


@click.command()
@click.argument("data_set")
@click.option("--max-age", type=click.FloatRange(0, 10**6), metavar="HOURS", help="An older run counts as an error.")
@click.option(
    "--max-data-age",
    type=click.FloatRange(0, 10**6),
    metavar="HOURS",
    help="So does data that last changed longer ago, or at an unknown time.",
)
@click.option("--date-column", default="", help="Its newest value says when the data last changed.")
def status(data_set: str, max_age: float | None, max_data_age: float | None, date_column: str) -> int:
    """Print a data set's latest verdict as JSON. No source is read.

    DATA_SET is its name, one of its profiles, or a data file. Exit status: 0 if no critical rule failed, 1 if one did,
    2 if the run could not be done.
    """
    found, run = service.find_data_set(data_set)
    (table,) = stored_report(run.id).tables
    if date_column and table.columns:
        date_column = resolve(date_column, freshness.date_columns(table), "date column")
    facts = service.status(found, run, table, date_column or found.date_column)
    if max_age is not None and datetime.now().astimezone() - run.started > timedelta(hours=max_age):
        facts |= {"verdict": Standing.ERROR.value, "problem": f"The last run is over {max_age:g} hours old."}
    if max_data_age is not None and not freshness.changed_within(facts["last_changed"], max_data_age):
        facts |= {
            "verdict": Standing.ERROR.value,
            "problem": f"The data is not known to have changed in the last {max_data_age:g} hours.",
        }
    click.echo(json.dumps(facts, indent=1))
    return Standing(facts["verdict"]).exit_status
