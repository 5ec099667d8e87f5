"""The documents that a profile can be exported as. Each is made from the report alone, never from the window."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import BinaryIO

from workbench.model.decisions import Decisions
from workbench.model.plan import Hiding
from workbench.model.report import Report
from workbench.reports import dictionary, html, sheets
from workbench.reports.digest import Cause, Digest
from workbench.structure.ddl.statements import HEADROOM, create_tables
from workbench.workspace import profile_files
from workbench.workspace.comment import checked_comment
from workbench.workspace.dictionary import stored_decisions
from workbench.workspace.export_choices import REPORTS
from workbench.workspace.files import writing
from workbench.workspace.hiding import hidden
from workbench.workspace.outputs import check_output
from workbench.workspace.slips import with_neighbours


@dataclass(frozen=True)
class Choices:
    hiding: Hiding = field(default_factory=Hiding)
    dialect: str = "postgresql"
    headroom: int = HEADROOM
    comment: str = ""
    summary: bool = False
    cause: Cause | None = None  # for a report, where the rows are at hand
    # `export` fills these in for the dictionary.
    suffix: str = ""
    decided: tuple[Decisions, ...] = ()


@dataclass(frozen=True)
class Export:
    """`write` gets a report whose values are hidden already."""

    title: str
    ending: str
    write: Callable[[Report, Choices, BinaryIO], object]


def _html(report: Report, choices: Choices, file: BinaryIO) -> None:
    html.write(Digest(report, choices.hiding, choices.cause), checked_comment(choices.comment), choices.summary, file)


def _pdf(report: Report, choices: Choices, file: BinaryIO) -> None:
    from workbench.reports import pdf  # which alone needs Qt

    pdf.write(Digest(report, choices.hiding, choices.cause), checked_comment(choices.comment), choices.summary, file)


def _ddl(report: Report, choices: Choices, file: BinaryIO) -> None:
    file.write(create_tables(report, choices.dialect, choices.headroom).encode())


def _dictionary(report: Report, choices: Choices, file: BinaryIO) -> None:
    dictionary.write(report, choices.decided, bool(choices.hiding | report.hiding), choices.suffix, file)


def _without_choices(write: Callable[[Report, BinaryIO], None]) -> Callable[[Report, Choices, BinaryIO], None]:
    return lambda report, _, file: write(report, file)


EXPORTS = {
    "html": Export("Report as HTML", ".html", _html),
    "pdf": Export("Report as PDF", ".pdf", _pdf),
    "dictionary": Export("Data dictionary", " dictionary.xlsx", _dictionary),
    "xlsx": Export("All results in Excel", ".xlsx", _without_choices(sheets.write)),
    "ddl": Export("CREATE TABLE", ".sql", _ddl),
    "xml": Export("A copy of the profile", " (copy).xml", _without_choices(profile_files.WRITERS["xml"])),
    "ssis": Export("XML for SSIS tools", " (SSIS).xml", _without_choices(profile_files.WRITERS["ssis"])),
    "json": Export("JSON", ".json", _without_choices(profile_files.WRITERS["json"])),
}


def export(report: Report, name: str, path: Path, overwrite: bool, choices: Choices) -> None:
    check_output(path, report.plan, overwrite)
    profile_files.check_replacement(report, path)
    if name == "dictionary":
        choices = replace(choices, suffix=path.suffix, decided=stored_decisions(report))
    if name in (*REPORTS, "dictionary"):
        choices = replace(choices, hiding=with_neighbours(report, choices.hiding))
    with writing(path, overwrite) as file:
        EXPORTS[name].write(hidden(report, choices.hiding), choices, file)
    logging.getLogger(__name__).info("Exported %s", path)
