import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from workbench.cli import arguments
from workbench.cli.flags import with_flags
from workbench.cli.grids import print_grid
from workbench.cli.options import PATH, json_option, trust_option
from workbench.cli.recording import save_additions
from workbench.formats.codec import to_plain
from workbench.model.selection import DATE_ORDERS
from workbench.sources.base import Job
from workbench.usage import counting as service
from workbench.usage import wording
from workbench.workspace import profile_files
from workbench.workspace.usage import usage_in_files, usage_on_server

_DAY = click.DateTime(["%Y-%m-%d"])
_ROWS_TO_PRINT = 10


@click.command()
@click.argument("profile", type=PATH)
@click.option("--general-log", is_flag=True, help="Read MariaDB's general log table instead of its digests.")
@click.option(
    "--log",
    "logs",
    multiple=True,
    type=PATH,
    help="Read this log file or folder instead (repeatable).",
)
@click.option("--table", default="", metavar="NAME", help="What the log calls the table.")
@click.option("--days", type=click.IntRange(1, 10**5), help="Only today and the days before it, this many in all.")
@click.option("--since", type=_DAY, metavar="YYYY-MM-DD", help="Only from this day (UTC).")
@click.option("--until", type=_DAY, metavar="YYYY-MM-DD", help="Only up to and including this day.")
@click.option("--date-order", type=click.Choice(DATE_ORDERS, False), help="Where a log's dates leave it open.")
@json_option
@click.option("--save", is_flag=True, help="Keep the figures in PROFILE.")
@trust_option
def usage(profile: Path, general_log: bool, logs: tuple[Path, ...], as_json: bool, save: bool, **given: Any) -> None:
    """Count the queries on a saved profile's tables, from the server's statistics or from logs."""
    since, until = (given[end] and given[end].date() for end in ("since", "until"))
    if (given["days"] and (since or until)) or (since and until and since > until):
        raise click.UsageError("Give either --days, or a --since that is not after --until.")
    period = service.Period.last(given["days"]) if given["days"] else service.Period(since, until)
    report = profile_files.open_report(profile)
    if report.plan and not logs:
        arguments.require_access(report.plan.source, given["trust"])
    plan = report.plan
    which = "general-log" if general_log else "statistics"
    for position, table in enumerate(report.tables):
        if logs:
            found = usage_in_files(report, plan, table, logs, period, Job(), given["date_order"] or "", given["table"])
        elif plan:
            found = usage_on_server(report, plan, table, which, period, Job())
        else:
            raise click.UsageError("A profile from SSIS does not say how to reach its server. Give --log.")
        report = service.with_usage(report, position, found)
        if not as_json:
            click.echo("\n".join([f"{table.table}: {wording.headline(found)}", *wording.remarks(found)]))
            if found.options:
                click.echo(with_flags("An option settles this.", found.options))
            for grid in (grid for grid in wording.grids(report.tables[position]).values() if grid.rows):
                click.echo()
                print_grid(replace(grid, rows=grid.rows[:_ROWS_TO_PRINT]))
    if as_json:
        click.echo(json.dumps({str(table.table): to_plain(table.usage) for table in report.tables}, indent=1))
    if save:
        save_additions(report, profile)
