import json

import click

from workbench.model.history import Standing
from workbench.workspace.history.status import Freshness, status_of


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
    """Print the latest verdict on a data set or a whole database as JSON. No source is read.

    DATA_SET is its name, one of its profiles, a data file, or a database's URL or saved connection. Exit status: 0 if
    no critical rule failed, 1 if one did, 2 if the run could not be done.
    """
    facts = status_of(data_set, Freshness(max_age, max_data_age, date_column))
    click.echo(json.dumps(facts, indent=1))
    return Standing(facts["verdict"]).exit_status
