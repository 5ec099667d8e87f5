from pathlib import Path
from typing import Any

import click

from workbench.cli.progress import progress_bar
from workbench.cli.publish import naming_from, naming_options
from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.report import Report
from workbench.services import datahub, documents

_PICTURES = ("png", "svg")


@click.command()
@click.argument("profile", type=click.Path(path_type=Path))
@click.option(
    "--format", "file_format", required=True, type=click.Choice(["ssis", "json", "datahub", *_PICTURES], False)
)
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="A file; for charts, a folder.")
@click.option("--overwrite", is_flag=True, help="Replace files that exist.")
@naming_options
def export(profile: Path, file_format: str, output: Path, overwrite: bool, **given: Any) -> None:
    """Export a saved profile, ours or SSIS's.

    ssis leaves out our own additions; png and svg fill a folder with every chart. No screen is needed.
    """
    report = documents.open_report(profile)
    if report.partial:
        click.echo("Warning: this profile is partial, because its run was cancelled.", err=True)
    if output.is_file() and output.samefile(profile):
        raise WorkbenchError(f"{output} is the profile being exported. Choose another file.")
    if file_format in _PICTURES:
        click.echo(f"Saved {counted(_export_charts(report, output, file_format, overwrite), 'chart')} in {output}")
        return
    if file_format == "datahub":
        datahub.export(report, naming_from(given), output, overwrite, profile)
    else:
        documents.save_report(report, output, overwrite, file_format)
    click.echo(f"Saved {output}")


def _export_charts(report: Report, folder: Path, suffix: str, overwrite: bool) -> int:
    from workbench.ui.system import require_qt

    require_qt(screen=False)
    from workbench.charts.export import encoded, headless_application, picture_of
    from workbench.services.chart_files import chart_files, prepare_folder
    from workbench.store.files import write_atomically

    charts = chart_files(report, folder, suffix)
    prepare_folder(folder, charts, overwrite)
    headless_application()
    with progress_bar() as show:
        for done, item in enumerate(charts):
            show(done, len(charts), item.chart.title)
            write_atomically(item.path, encoded(picture_of(item.chart, item.caption), suffix), overwrite)
    return len(charts)
