"""Which choices go with which export, for the command and the Python API."""

from collections.abc import Sequence
from pathlib import Path

from workbench.model.control import WorkbenchError

REPORTS = ("html", "pdf")


def refuse_idle_choices(file_format: str, path: Path, comment: str, summary: bool, checks: Sequence[str]) -> None:
    """A choice that the format would ignore is refused, so that nobody sends a file that lacks it."""
    is_workbook = file_format == "defects" and path.suffix.lower() != ".csv"
    if comment and not (file_format in REPORTS or is_workbook):
        raise WorkbenchError("Only a report (html or pdf) or the defect workbook has a place for a comment.")
    if summary and file_format not in REPORTS:
        raise WorkbenchError("Only a report (html or pdf) has a summary.")
    if checks and file_format != "defects":
        raise WorkbenchError("Checks can be chosen only for the defects.")
