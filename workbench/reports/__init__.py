"""The documents that a profile can be exported as. Each is made from the report alone, never from the window."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from workbench.model.plan import Hiding
from workbench.model.report import Report
from workbench.quality.hiding import hidden
from workbench.reports import html, sheets
from workbench.services import documents
from workbench.services.ddl.statements import HEADROOM, create_tables
from workbench.services.outputs import check_output
from workbench.store.files import write_atomically


@dataclass(frozen=True)
class Choices:
    hiding: Hiding = field(default_factory=Hiding)
    dialect: str = "postgresql"
    headroom: int = HEADROOM


@dataclass(frozen=True)
class Export:
    """`write` gets a report whose values are hidden already."""

    title: str
    ending: str
    write: Callable[[Report, Choices], bytes]


def _pdf(report: Report, choices: Choices) -> bytes:
    from workbench.reports import pdf  # which alone needs Qt

    return pdf.to_bytes(report, choices.hiding)


EXPORTS = {
    "html": Export("Report as HTML", ".html", lambda report, choices: html.to_bytes(report, choices.hiding)),
    "pdf": Export("Report as PDF", ".pdf", _pdf),
    "xlsx": Export("All results in Excel", ".xlsx", lambda report, _: sheets.to_bytes(report)),
    "ddl": Export("CREATE TABLE", ".sql", lambda report, c: create_tables(report, c.dialect, c.headroom).encode()),
    "xml": Export("A copy of the profile", " (copy).xml", lambda report, _: documents.WRITERS["xml"](report)),
    "ssis": Export("XML for SSIS tools", " (SSIS).xml", lambda report, _: documents.WRITERS["ssis"](report)),
    "json": Export("JSON", ".json", lambda report, _: documents.WRITERS["json"](report)),
}


def export(report: Report, name: str, path: Path, overwrite: bool, choices: Choices) -> None:
    check_output(path, report.plan, overwrite)
    documents.check_replacement(report, path)
    write_atomically(path, EXPORTS[name].write(hidden(report, choices.hiding), choices), overwrite)
    logging.getLogger(__name__).info("Exported %s", path)
