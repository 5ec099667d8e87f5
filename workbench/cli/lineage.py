import json
from pathlib import Path

import click

from workbench.cli import arguments
from workbench.cli.options import PATH, json_option, trust_option
from workbench.cli.recording import save_additions
from workbench.model.control import WorkbenchError
from workbench.model.report import Report
from workbench.sources.base import Job
from workbench.structure.lineage import wording
from workbench.structure.lineage.answer import WHOLE, Answer
from workbench.workspace.access import connect
from workbench.workspace.lineage import lineage_of, with_lineage
from workbench.workspace.lineage_asking import ask_lineage, subject_of


@click.command()
@click.argument("source")
@click.option("--table", default="", metavar="NAME", help="Only what this table or view comes from and feeds.")
@click.option("--column", default="", metavar="NAME", help="Only this column of that table.")
@click.option(
    "--log",
    "logs",
    multiple=True,
    type=PATH,
    help="Also trace the loads in this query log, a file or a folder (repeatable).",
)
@json_option
@click.option("--save", is_flag=True, help="Trace the views of a profile's database, and keep them in the profile.")
@trust_option
def lineage(
    source: str, table: str, column: str, logs: tuple[Path, ...], as_json: bool, save: bool, trust: bool
) -> None:
    """List what each column of each view comes from.

    SOURCE is a database or a saved profile. Whatever could not be traced is named on standard error.
    """
    subject = subject_of(source)
    if not isinstance(subject, Report):
        if save:
            raise click.UsageError("--save needs a saved profile as the SOURCE.")
        arguments.ask_for_passwords([subject])
    elif save:
        subject = _traced_and_saved(subject, Path(source), trust)
    elif subject.lineage is None:
        raise click.UsageError("The views were not traced for this profile. Give --save to trace them now.")
    answer = ask_lineage(subject, table, column, logs, Job())
    if as_json:
        click.echo(json.dumps(answer.edges, indent=1))
    else:
        for line in _about_one(answer) if answer.table else _about_all(answer):
            click.echo(line)
    click.echo(wording.tally(answer.graph), err=True)
    for untraced in wording.untraced_lines(answer.graph, None):
        click.echo(f"Not traced: {untraced.table}: {untraced.remark}.", err=True)


def _traced_and_saved(report: Report, path: Path, trust: bool) -> Report:
    if report.plan is None:
        raise WorkbenchError("A profile from SSIS does not say how to reach its server.")
    arguments.require_access(report.plan.source, trust)
    with connect(report.plan.source, Job()) as connection:
        report = with_lineage(report, lineage_of(connection, Job()))
    save_additions(report, path)
    return report


def _about_all(answer: Answer) -> list[str]:
    return [
        f"{edge['from']} -> {edge['to']}{'  (no values)' if edge['to'].endswith(f'.{WHOLE}') else ''}"
        for edge in answer.edges
    ]


def _about_one(answer: Answer) -> list[str]:
    assert answer.table is not None
    name = ".".join(filter(None, [str(answer.table), answer.column]))
    origins = wording.origin_lines(answer.graph, answer.table, answer.column, {})
    dependents = wording.dependent_lines(answer.graph, answer.table, answer.column, ())
    lines = []
    for title, found in ((f"{name} comes from:", origins), (f"What depends on {name}:", dependents)):
        if found:
            lines += [title, *(f"  {line.table}: {line.remark}" for line in found)]
    if not dependents and wording.untraced_lines(answer.graph, answer.table):
        lines.append(f"No traced view reads {name}. What could not be traced may still depend on it.")
    elif not dependents:
        lines.append(f"No view reads {name}.")
    return lines
