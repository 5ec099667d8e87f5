from pathlib import Path
from typing import Any

import click

from workbench.catalog.deliveries import Intent
from workbench.cli import arguments
from workbench.cli.options import PATH, rule_option, trust_option
from workbench.cli.reading import reading_from, reading_options
from workbench.cli.recording import keep, recording_failure
from workbench.cli.running import (
    counting_from,
    counting_options,
    history_options,
    print_verdict,
    run_with_progress,
    summarise,
)
from workbench.model.scope import Scope
from workbench.workspace.history.recording import Filing
from workbench.workspace.plans import Wishes, plan_for
from workbench.workspace.rule_files import typed_rules


@click.command()
@click.argument("source")
@click.option("--rules", type=PATH, help="Our rules file, or a suite.")
@rule_option
@click.option("--table", "tables", multiple=True, metavar="NAME", help="A table to check (repeatable; * matches any).")
@click.option("--where", default="", metavar="SQL", help="Check only the rows that pass this filter.")
@counting_options
@click.option("--hide-values", is_flag=True, help="Keep data values out of the output.")
@trust_option
@history_options
@reading_options
def check(source: str, rules: Path | None, formulas: tuple[str, ...], **given: Any) -> int:
    """Check rules, ours or a Great Expectations suite, and formulas.

    Exit status: 0 if no critical rule fails, 1 if one does, 2 if anything could not be checked.
    """
    if not (rules or formulas):
        raise click.UsageError("Give --rules FILE or --rule FORMULA.")
    one_offs = typed_rules(formulas)
    typed = arguments.source(source)
    wishes = Wishes(
        tables=given["tables"] + given["sheets"],
        profiles=(),
        rules=(arguments.rules(rules, given["trust"], typed) if rules else ()) + one_offs,
        reading=reading_from(given),
        hide_values=given["hide_values"],
        scope=Scope(given["where"]),
        data_set=given["data_set"],
        **counting_from(given),
    )
    with recording_failure(typed, wishes, given["history"]):
        plan = plan_for(typed, wishes)
    with recording_failure(typed, wishes, given["history"], plan):
        report = run_with_progress(plan)
    try:
        summarise(report)
        return print_verdict(report)
    finally:  # whoever reads the output may have gone
        if given["history"]:
            keep(report, None, Filing(Intent.TYPED))
