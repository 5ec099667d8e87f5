"""An export as the Python API asks for it."""

from dataclasses import dataclass
from pathlib import Path

from workbench import reports
from workbench.model.control import WorkbenchError
from workbench.model.names import resolve
from workbench.model.plan import Hiding, Plan
from workbench.model.report import Report
from workbench.workspace import consent
from workbench.workspace.comment import checked_comment
from workbench.workspace.defect_files import export_defects
from workbench.workspace.derived import in_full
from workbench.workspace.export_choices import refuse_idle_choices
from workbench.workspace.outputs import check_output
from workbench.workspace.plans import checked_hiding


@dataclass(frozen=True)
class Wanted:
    format: str
    comment: str
    summary: bool
    checks: tuple[str, ...]
    hiding: Hiding
    hides_personal: bool
    trusts: bool


def export(report: Report, path: Path, overwrite: bool, wanted: Wanted) -> None:
    suffix = path.suffix.lower().lstrip(".")
    guess = "defects" if wanted.checks or suffix == "csv" else {"md": "dictionary"}.get(suffix, suffix)
    name = resolve(wanted.format or guess, [*reports.EXPORTS, "defects"], "format")
    comment = checked_comment(wanted.comment)
    refuse_idle_choices(name, path, comment, wanted.summary, wanted.checks)
    columns = [column.name for table in report.tables for column in table.columns]
    hiding = Hiding(wanted.hiding.everything) | checked_hiding(columns, wanted.hiding.columns)
    hiding = in_full(report, hiding | Hiding(personal=wanted.hides_personal))
    if name == "defects":
        check_output(path, report.plan, overwrite)
        export_defects(report, _plan_to_read(report, wanted.trusts), wanted.checks, path, hiding, comment)
        return
    if name == "pdf":
        from workbench.charts.export import headless_application

        headless_application()
    reports.export(report, name, path, overwrite, reports.Choices(hiding, comment=comment, summary=wanted.summary))


def _plan_to_read(report: Report, trust: bool) -> Plan:
    plan = report.plan
    if plan is None or plan.redacted or plan.source.is_frame:
        raise WorkbenchError(
            "Listing the defects reads the source again. That is not possible for a DataFrame, a profile from SSIS, "
            "or a profile that lost a rule, a filter or a query to hiding."
        )
    consent.require(plan.reach(), trust)
    return plan
