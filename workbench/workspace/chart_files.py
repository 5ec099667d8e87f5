"""Every chart of a report, each with a file name of its own."""

from dataclasses import dataclass
from pathlib import Path

from workbench.model.control import WorkbenchError
from workbench.model.names import tell_apart
from workbench.model.report import Report
from workbench.model.views import Chart
from workbench.profiles import view_of
from workbench.profiles.wording import caption
from workbench.workspace.outputs import check_output, refuse_inputs
from workbench.workspace.profile_files import file_stem


@dataclass(frozen=True)
class ChartFile:
    chart: Chart
    caption: str
    path: Path


def chart_files(report: Report, folder: Path, suffix: str) -> list[ChartFile]:
    found = [
        (table, f"{file_stem(view_of(result).subject(result))} - {detail.title}", detail.chart)
        for table in report.tables
        for result in table.results
        for detail in view_of(result).details(result, table)
        if detail.chart
    ]
    # In lower case, because some file systems take "A" and "a" for one name.
    stems = [f"{file_stem(str(t.table))} - {name}" if len(report.tables) > 1 else name for t, name, _ in found]
    return [
        ChartFile(chart, caption(report, table), folder / f"{stem}.{suffix}")
        for (table, _, chart), stem in zip(found, tell_apart(stem.lower() for stem in stems), strict=True)
    ]


def prepare_folder(
    folder: Path, charts: list[ChartFile], overwrite: bool, report: Report, profile: Path | None
) -> None:
    if not charts:
        raise WorkbenchError("This profile has no charts.")
    if folder.exists() and not folder.is_dir():
        raise WorkbenchError(f"{folder} is a file. Charts go into a folder.")
    refuse_inputs(charts[0].path, report.plan)  # before a folder is made among the data
    folder.mkdir(parents=True, exist_ok=True)
    for item in charts:
        check_output(item.path, report.plan, overwrite, [profile])
