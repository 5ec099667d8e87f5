"""Every chart of a report, each with a file name of its own."""

from dataclasses import dataclass, replace
from pathlib import Path

from workbench.model.control import WorkbenchError
from workbench.model.names import tell_apart
from workbench.model.report import Report, TableReport
from workbench.model.results import AnyResult, ValueDistribution
from workbench.model.views import Chart, Detail, DetailKind
from workbench.profiles import view_of
from workbench.profiles.wording import caption
from workbench.workspace.outputs import check_output, refuse_inputs
from workbench.workspace.profile_files import file_stem

_FEW_VALUES = 20


@dataclass(frozen=True)
class ChartFile:
    chart: Chart
    caption: str
    stem: str
    subject: str  # the chart's columns, and its table if there are several
    name: str
    is_telling: bool

    def path(self, folder: Path, suffix: str) -> Path:
        return folder / f"{self.stem}.{suffix}"


def _is_telling(detail: Detail, result: AnyResult, table: TableReport) -> bool:
    """Picks the one chart that best suits a column, and any chart that shows missing or invalid values."""
    if not detail.chart or detail.chart.sentence:
        return False
    kind = table.column(result.columns[0]).measured_kind
    is_measure = kind.is_number or kind.is_moment
    values = table.find(ValueDistribution, result.columns[0])
    is_category = values is not None and (values.distinct <= _FEW_VALUES or values.distinct * 2 <= (table.rows or 0))
    match detail.kind:
        case DetailKind.HISTOGRAM | DetailKind.NULLS | DetailKind.UNPARSED | DetailKind.INVALID:
            return True
        case DetailKind.VALUES:
            return is_category and not is_measure
        case DetailKind.LENGTHS:
            return not (is_category or is_measure)
    return False


def chart_files(report: Report) -> list[ChartFile]:
    files = []
    for table in report.tables:
        places = {column.name: at for at, column in enumerate(table.columns)}
        for result in sorted(table.results, key=lambda each: (len(each.columns), places.get(each.columns[0], 0))):
            view = view_of(result)
            names = [str(table.table), view.subject(result)] if len(report.tables) > 1 else [view.subject(result)]
            for detail in view.details(result, table):
                if detail.chart:
                    # In lower case, because some file systems take "A" and "a" for one name.
                    stem = " - ".join([*map(file_stem, names), detail.title]).lower()
                    is_telling = _is_telling(detail, result, table)
                    subject = " › ".join(names)
                    files.append(
                        ChartFile(detail.chart, caption(report, table), stem, subject, detail.title, is_telling)
                    )
    stems = tell_apart(item.stem for item in files)
    return [replace(item, stem=stem) for item, stem in zip(files, stems, strict=True)]


def prepare_folder(folder: Path, paths: list[Path], overwrite: bool, report: Report, profile: Path | None) -> None:
    if not paths:
        raise WorkbenchError("This profile has no charts.")
    if folder.exists() and not folder.is_dir():
        raise WorkbenchError(f"{folder} is a file. Charts go into a folder.")
    refuse_inputs(paths[0], report.plan)  # before a folder is made among the data
    folder.mkdir(parents=True, exist_ok=True)
    for path in paths:
        check_output(path, report.plan, overwrite, [profile])
