"""What the commands that run a plan share."""

import signal
from collections.abc import Mapping
from typing import Any

import click

from workbench.catalog.library import score_weights
from workbench.checks.account import tally_of
from workbench.checks.rules import tally
from workbench.checks.score import dimensions, score
from workbench.checks.verdict import judge, judge_table
from workbench.checks.wording import finding_text, score_title, sound_rows_text
from workbench.cli.flags import with_flags
from workbench.cli.options import timeout_option, together
from workbench.cli.progress import progress_bar
from workbench.model.amounts import size_of
from workbench.model.codes import Code
from workbench.model.control import Cancellation
from workbench.model.history import Standing
from workbench.model.names import counted, listing
from workbench.model.plan import ENGINES, Hiding, Plan
from workbench.model.receipt import Receipt, Role
from workbench.model.report import Report, TableReport
from workbench.model.rules import Severity
from workbench.model.views import percent
from workbench.profiles.wording import extent, message_subject
from workbench.workspace.history.recognition import dismissed_in
from workbench.workspace.run import run

_REJECTED_TO_PRINT = 20
_LINES_TO_PRINT = 10
_FINDINGS_TO_PRINT = 10

counting_options = together(
    click.option(
        "--engine", type=click.Choice(ENGINES, False), default="auto", show_default=True, help="Where to count."
    ),
    click.option("--memory", default="4GB", show_default=True, metavar="SIZE", help="What counting may take."),
    timeout_option,
)
history_options = together(
    click.option("--data-set", default="", metavar="NAME", help="Record it under this name."),
    click.option("--history/--no-history", default=True, help="Record the run in the history."),
)


def run_with_progress(plan: Plan) -> Report:
    """Ctrl+C cancels, keeping what is done."""
    cancellation = Cancellation()
    previous = signal.signal(signal.SIGINT, lambda *_: cancellation.cancel())
    try:
        with progress_bar() as show:
            return run(plan, cancellation, lambda progress: show(progress.done, progress.total, progress.step))
    finally:
        signal.signal(signal.SIGINT, previous)


def print_outcomes(table: TableReport) -> None:
    for outcome in table.outcomes:
        rows = f"{outcome.failing:,} of {outcome.considered:,} rows fail." if outcome.failing else ""
        severity = f"({outcome.severity})" if outcome.severity is not Severity.CRITICAL else ""
        remark = with_flags(outcome.remark, outcome.options)
        words = " ".join(filter(None, [outcome.title, rows, remark, outcome.explanation, severity]))
        click.echo(f"  {outcome.verdict.upper():<7} {words}")
    if table.outcomes:
        click.echo(f"  {tally(table.outcomes)}")


def print_hidden(hiding: Hiding) -> None:
    """Names the hidden columns. Which are personal is a guess, so the user must see the result."""
    if not hiding:
        click.echo("No column looks personal, so no values are hidden.")
    elif not hiding.everything:
        click.echo(f"Hid the values of {listing(hiding.columns, most=len(hiding.columns))}.")


def print_verdict(report: Report) -> int:
    """Prints what was not checked, and returns the exit status."""
    judgement = judge(report)
    if judgement.gaps:
        click.echo("Not fully checked:")
    for gap in judgement.gaps:
        click.echo(f"  {with_flags(gap.text, gap.options)}")
    return judgement.standing.exit_status


def counting_from(given: Mapping[str, Any]) -> dict[str, Any]:
    return {"engine": given["engine"], "memory": size_of(given["memory"]), "timeout": given["timeout"]}


def summarise(report: Report, only_troubled: bool = False) -> None:
    """Prints each table's size, findings, outcomes and messages, and what was set aside in reading it."""
    for position, table in enumerate(report.tables):
        if only_troubled and not _is_troubled(report, position):
            continue
        size = f"{counted(table.rows or 0, 'row')}, {counted(len(table.columns), 'column')}"
        click.echo(f"{table.table}: {'not read' if table.rows is None else size}")
        if table.sampled or (report.is_filtered and table.rows is not None):
            click.echo(f"  {extent(report, table)}")
        if table.engine == "sql":
            click.echo(f"  {table.engine_reason}")
        if table.receipt:
            _print_receipt(table.receipt)
        _print_findings(report, position)
        print_outcomes(table)
        for message in table.messages:
            if message.code is Code.TRIVIAL_DEPENDENCIES:
                continue  # nearly every run has it, and no dependency is printed here
            subject = message_subject(message, report)
            text = with_flags(message.text, message.options, message.detail)
            click.echo(f"  {message.level.title()}{subject and f' ({subject})'}: {text}", err=True)


def _is_troubled(report: Report, position: int) -> bool:
    faults = {finding.identity for finding in report.tables[position].findings if finding.is_fault}
    if judge_table(report, position).standing not in (Standing.PASSED, Standing.NO_RULES):
        return True
    return bool(faults and faults.difference(dismissed_in(report, position)))


def _print_findings(report: Report, position: int) -> None:
    table = report.tables[position]
    dismissed = dismissed_in(report, position) if table.findings else ()
    findings = [finding for finding in table.findings if finding.identity not in dismissed]
    for finding in findings[:_FINDINGS_TO_PRINT]:
        click.echo(f"  {'Finding' if finding.is_fault else 'Worth a look'}: {finding_text(finding)}")
    if rest := len(findings[_FINDINGS_TO_PRINT:]):
        click.echo(f"  The profile has {counted(rest, 'more finding')}.")
    total = score(dimensions(table, dismissed), score_weights())
    if (counts := tally_of(table, dismissed)) and counts.records and total is not None:
        title = score_title(judge_table(report, position), [table])
        click.echo(f"  {sound_rows_text(counts.sound_rows, counts.records)} {title}: {percent(total)}.")


def _print_receipt(receipt: Receipt) -> None:
    click.echo(f"  Read as {receipt.method()}")
    click.echo(f"  {receipt.sentence()}")
    for role, words in ((Role.ABOVE, "above the header"), (Role.BELOW, "below the table")):
        if lines := [f"{line.number:,}" for line in receipt.having(role)]:
            more = f" and {len(lines) - _LINES_TO_PRINT:,} more" if len(lines) > _LINES_TO_PRINT else ""
            noun = "line" if len(lines) == 1 else "lines"
            click.echo(f"  Set aside {words}: {noun} {', '.join(lines[:_LINES_TO_PRINT])}{more}")
    for line in receipt.having(Role.REJECTED)[:_REJECTED_TO_PRINT]:
        click.echo(f"  Rejected line {line.number}{line.file and f' of {line.file}'}: {line.reason}")
    if receipt.rejected > _REJECTED_TO_PRINT:
        click.echo(f"  and {receipt.rejected - _REJECTED_TO_PRINT:,} more; the viewer's About page lists them")
