from operator import call
from pathlib import Path
from typing import Any

import click

from workbench import reports
from workbench.cli import arguments
from workbench.cli.options import PATH, trust_option
from workbench.cli.progress import progress_bar
from workbench.cli.publish import naming_from, naming_options
from workbench.cli.running import print_hidden
from workbench.model.names import counted
from workbench.model.plan import Hiding
from workbench.model.report import Report
from workbench.structure.ddl.statements import HEADROOM
from workbench.structure.ddl.targets import TARGETS
from workbench.workspace import datahub, profile_files
from workbench.workspace.comment import checked_comment
from workbench.workspace.defect_files import export_defects
from workbench.workspace.derived import in_full
from workbench.workspace.export_choices import refuse_idle_choices
from workbench.workspace.hiding import hidden
from workbench.workspace.lookalikes import warnings_about
from workbench.workspace.outputs import check_output, refuse_inputs
from workbench.workspace.plans import checked_hiding

_PICTURES = ("png", "svg")
_SIZES = click.Choice(["document", "slide"], False)
_FORMATS = click.Choice([*reports.EXPORTS, "defects", "datahub", *_PICTURES], False)
_CHECK_HELP = (
    "For defects: send only this check. Give a rule's name or id, a kind of finding, KIND:COLUMN, or one of rule, "
    "rejected-record, faults, looks and all. Repeatable."
)


@click.command()
@click.argument("profile", type=PATH)
@click.option("--format", "file_format", required=True, type=_FORMATS, help="What to make.")
@click.option("-o", "--output", required=True, type=PATH, help="A file; for charts, a folder.")
@click.option("--overwrite", is_flag=True, help="Replace files that exist.")
@click.option("--hide-values", is_flag=True, help="Keep data values out of the export.")
@click.option("--hide-columns", multiple=True, metavar="A,B", help="Keep the values of these columns out of it.")
@click.option("--hide-personal", is_flag=True, help="Keep the values of likely personal columns out of it.")
@click.option("--comment", default="", help="For html, pdf and the defect workbook: your words, on the first page.")
@click.option("--summary", is_flag=True, help="For html and pdf: only one or two pages.")
@click.option("--check", "checks", multiple=True, metavar="NAME", help=_CHECK_HELP)
@click.option("--dialect", type=click.Choice(TARGETS, False), default="postgresql", show_default=True, help="For ddl.")
@click.option(
    "--headroom", type=click.IntRange(0, 1000), default=HEADROOM, show_default=True, help="For ddl: percent to spare."
)
@click.option("--size", type=_SIZES, default="document", show_default=True, help="For png and svg.")
@trust_option
@naming_options
def export(profile: Path, file_format: str, output: Path, overwrite: bool, **given: Any) -> None:
    """Export a saved profile, ours or SSIS's. No screen is needed.

    html and pdf are reports; xlsx has every result table; defects lists every defect, as a workbook or, if the output
    ends in .csv, as CSV, and reads the source again for that; ddl is CREATE TABLE; xml is a copy; ssis leaves out our
    own additions; png and svg fill a folder with every chart; dictionary describes every table and column, as .xlsx,
    .html or .md.
    """
    comment = checked_comment(given["comment"])
    refuse_idle_choices(file_format, output, comment, given["summary"], given["checks"])
    report = profile_files.open_report(profile)
    if report.partial:
        click.echo("Warning: this profile is partial, because its run was cut short.", err=True)
    refuse_inputs(output, None, [profile])
    names = [column.name for table in report.tables for column in table.columns]
    hiding = Hiding(given["hide_values"]) | checked_hiding(names, arguments.names(",".join(given["hide_columns"])))
    hiding = in_full(report, hiding | Hiding(personal=given["hide_personal"]))
    if given["hide_personal"]:
        print_hidden(hiding)
    for warning in warnings_about(report, hiding):
        click.echo(f"Warning: {warning}", err=True)
    if file_format in (*_PICTURES, "pdf"):
        _start_qt()
    if file_format in _PICTURES:
        saved = _export_charts(hidden(report, hiding), output, file_format, given["size"], overwrite, profile)
        click.echo(f"Saved {counted(saved, 'chart')} in {output}")
        return
    if file_format == "datahub":
        datahub.export(hidden(report, hiding), naming_from(given), output, overwrite, profile)
    elif file_format == "defects":
        check_output(output, report.plan, overwrite)
        plan = arguments.plan_of(report, profile, given["trust"])
        export_defects(report, plan, given["checks"], output, hiding, comment)
    else:
        choices = reports.Choices(hiding, given["dialect"], given["headroom"], comment, given["summary"])
        reports.export(report, file_format, output, overwrite, choices)
    click.echo(f"Saved {output}")


def _start_qt() -> None:
    from workbench.ui.system import require_qt

    require_qt(screen=False)
    from workbench.charts.export import headless_application

    headless_application()


def _export_charts(report: Report, folder: Path, suffix: str, size: str, overwrite: bool, profile: Path) -> int:
    from workbench.charts.export import painted
    from workbench.charts.pictures import SIZES, picture_of
    from workbench.sources.threads import mapped_ahead
    from workbench.workspace.chart_files import chart_files, prepare_folder
    from workbench.workspace.files import write_atomically

    charts = chart_files(report)
    prepare_folder(folder, [item.path(folder, suffix) for item in charts], overwrite, report, profile)
    pictures = (painted(picture_of(item.chart, item.caption, SIZES[size]), suffix) for item in charts)
    with progress_bar() as show:
        for done, (item, content) in enumerate(zip(charts, mapped_ahead(call, pictures), strict=True)):
            show(done, len(charts), item.chart.title)
            write_atomically(item.path(folder, suffix), content, overwrite)
    return len(charts)
