"""The keys that a run found, as reports list them."""

from contextlib import suppress

from workbench.model.control import WorkbenchError
from workbench.model.decisions import Decisions
from workbench.model.report import Report
from workbench.model.views import Grid
from workbench.structure.keys import Key, keys_grid, keys_of
from workbench.workspace.history.recognition import decisions_in


def decided_keys(report: Report) -> list[Key]:
    """Lists the report's keys, with the user's verdict on each one that was guessed."""
    guessed = {key.child for key in report.relationships if not key.declared}

    def decided(position: int) -> Decisions:
        with suppress(WorkbenchError):
            if report.tables[position].table in guessed:
                return decisions_in(report, position)
        return Decisions()

    return keys_of(report, decided)


def relationships_grid(report: Report) -> Grid:
    return keys_grid([key for key in decided_keys(report) if key.found])
