from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from workbench.catalog.deliveries import Intent
from workbench.checks.verdict import judge
from workbench.cli import arguments
from workbench.cli.options import PATH, F, overwrite_option, rule_option, together, trust_option
from workbench.cli.reading import reading_from, reading_options
from workbench.cli.recording import keep, recording_failure
from workbench.cli.running import (
    counting_from,
    counting_options,
    history_options,
    print_hidden,
    print_verdict,
    run_with_progress,
    summarise,
)
from workbench.model.amounts import scope_of
from workbench.profiles import OPTIONS, PROFILES
from workbench.profiles.options import Option
from workbench.workspace import profile_files
from workbench.workspace.files import check_writable
from workbench.workspace.history.recording import Filing
from workbench.workspace.outputs import check_output
from workbench.workspace.personal import plan_hiding_personal
from workbench.workspace.plans import Named, Wishes, plan_for
from workbench.workspace.rule_files import typed_rules


def _flag_for(option: Option[Any]) -> Callable[[F], F]:
    flag = f"--{option.name}/--no-{option.name}" if option.default is True else f"--{option.name}"
    is_switch = isinstance(option.default, bool)
    return click.option(flag, is_flag=is_switch, default=option.default, show_default=True, help=option.help)


@click.command()
@click.argument("source")
@click.option("-o", "--output", required=True, type=PATH, help="The XML file to write.")
@overwrite_option
@click.option(
    "--table", "tables", multiple=True, metavar="NAME", help="A table to profile (repeatable; * matches any)."
)
@click.option("--columns", default="", metavar="A,B", help="Profile only these columns.")
@click.option("--profiles", metavar="A,B", help=f"Run only these of: {', '.join(PROFILES)}.")
@click.option("--key", "keys", multiple=True, metavar="A,B", help="Judge this key (repeatable).")
@click.option("--dependency", "dependencies", multiple=True, metavar="A,B:C", help="Judge this one (repeatable).")
@click.option("--inclusion", "inclusions", multiple=True, metavar="A,B:TABLE:C,D", help="Look these up (repeatable).")
@click.option("--inclusion-source", default="", metavar="SOURCE", help="Where the inclusions' TABLE is, if elsewhere.")
@click.option("--fast", is_flag=True, help="Leave out the costly profiles and statistics.")
@click.option("--query", default="", metavar="SQL", help="Profile the rows of this query instead of a table.")
@click.option("--where", default="", metavar="SQL", help="Profile only the rows that pass this filter.")
@click.option("--limit", type=int, help="Profile only this many rows.")
@click.option("--offset", default=0, help="Pass over this many rows first.")
@click.option("--sample", default="", metavar="N|P%", help="Profile a random sample.")
@counting_options
@click.option("--rules", type=PATH, help="Also check these rules, or this suite.")
@rule_option
@trust_option
@click.option("--hide-values", is_flag=True, help="Keep data values out of the profile.")
@click.option("--hide-columns", multiple=True, metavar="A,B", help="Keep the values of these columns out of it.")
@click.option("--hide-personal", is_flag=True, help="Keep the values of likely personal columns out of it.")
@click.option("--name", default="", help="A name for the analysis.")
@click.option("--description", default="", help="A description of the analysis.")
@history_options
@reading_options
@together(*map(_flag_for, OPTIONS.values()))
def profile(source: str, output: Path, overwrite: bool, **given: Any) -> int:
    """Profile a file or database and save the result as XML.

    SOURCE is a data file, a folder or quoted glob of like files, a database file, a saved connection or a URL.
    A password can be given in WORKBENCH_PASSWORD.
    """
    check_writable(output, overwrite)
    one_offs = typed_rules(given["formulas"])
    typed = arguments.source(source)
    named = [Named("key", arguments.names(key)) for key in given["keys"]]
    elsewhere = arguments.source(given["inclusion_source"]) if given["inclusion_source"] else None
    named += [arguments.inclusion(text, elsewhere) for text in given["inclusions"]]
    options = {name: given[name.replace("-", "_")] for name in OPTIONS}
    wishes = Wishes(
        tables=given["tables"] + given["sheets"],
        columns=arguments.names(given["columns"]),
        profiles=None if given["profiles"] is None else arguments.names(given["profiles"]),
        options={name: value for name, value in options.items() if value != OPTIONS[name].default},
        named=named + [arguments.dependency(text) for text in given["dependencies"]],
        reading=reading_from(given),
        name=given["name"],
        description=given["description"],
        hide_values=given["hide_values"],
        hidden_columns=arguments.names(",".join(given["hide_columns"])),
        query=given["query"],
        rules=(arguments.rules(given["rules"], given["trust"], typed) if given["rules"] else ()) + one_offs,
        fast=given["fast"],
        scope=scope_of(given["where"], given["limit"], given["offset"], given["sample"]),
        data_set=given["data_set"],
        **counting_from(given),
    )
    record_failure = given["history"] and bool(wishes.rules)
    with recording_failure(typed, wishes, record_failure):
        plan = plan_for(typed, wishes)
        if given["hide_personal"]:
            plan = plan_hiding_personal(plan)
    check_output(output, plan, overwrite, [given["rules"]])
    with recording_failure(typed, wishes, record_failure, plan):
        report = run_with_progress(plan)
    output = profile_files.save_run(report, output, overwrite)
    try:
        summarise(report)
        if given["hide_personal"]:
            print_hidden(report.hiding)
        # Without rules it was only asked to profile, so only work that failed counts.
        status = print_verdict(report) if plan.rules or judge(report).work_failed else 0
        click.echo(f"Saved {'a partial profile as ' if report.partial else ''}{output}")
    finally:  # whoever reads the output may have gone
        if given["history"]:
            keep(report, output, Filing(Intent.TYPED))
    return status
