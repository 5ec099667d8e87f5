"""The tabs that were open, as they are kept over a restart. Reading them again connects to no source."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from workbench.model.control import WorkbenchError
from workbench.model.report import Report


@dataclass(frozen=True)
class KeptTab:
    """A profile's file, or else a run in the catalog."""

    title: str
    path: str = ""
    run: int = 0
    run_id: str = ""  # a catalog that was started anew gives its numbers to other runs
    place: dict[str, str] = field(default_factory=dict)
    in_front: bool = False

    @property
    def name(self) -> str:
        return Path(self.path).name or self.title

    def read(self) -> Report | None:
        """Reads the tab's report, or returns None if that is gone or cannot be read."""
        from workbench.workspace.history.timeline import stored_report  # the window opens before these are loaded
        from workbench.workspace.profile_files import open_report

        try:
            report = open_report(self.path) if self.path else stored_report(self.run)
        except (WorkbenchError, OSError):
            return None
        return report if self.path or report.run_id == self.run_id else None


def to_text(tabs: Sequence[KeptTab]) -> str:
    return json.dumps([asdict(tab) for tab in tabs])


def from_text(text: str) -> list[KeptTab]:
    """A damaged list counts as an empty one."""
    try:
        tabs = [KeptTab(**fields) for fields in json.loads(text)]
    except (ValueError, TypeError):
        return []
    kinds = [type(value) for value in vars(KeptTab("")).values()]
    return [tab for tab in tabs if [type(value) for value in vars(tab).values()] == kinds]
