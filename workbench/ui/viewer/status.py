"""The one thing that most needs saying about a finished run, with the next step."""

from functools import partial
from typing import TYPE_CHECKING

from workbench.model.names import counted
from workbench.model.report import Level
from workbench.model.rules import Severity, Verdict
from workbench.services.rules import outcome_text
from workbench.services.wording import for_the_window

if TYPE_CHECKING:
    from workbench.ui.viewer.viewer import Viewer


def show_status(viewer: "Viewer") -> None:
    actions = {"Show messages": partial(viewer.pages.setCurrentWidget, viewer.messages_page)}
    if failures := viewer.report.messages(Level.FAILED):
        first = ": ".join(filter(None, [failures[0].column, failures[0].full_text]))
        text = f"{counted(len(failures), 'request')} failed; the other results stand. {first}"
        viewer.status.say(text, "error", {**actions, "Retry": viewer.request_run})
    elif viewer.report.partial:
        viewer.status.say(
            "Partial: the run was cancelled, so some results are missing. Those shown are exact.", "warning"
        )
    elif failing := [o for table in viewer.report.tables for o in table.outcomes if o.verdict is Verdict.FAILED]:
        worst = min(failing, key=lambda outcome: list(Severity).index(outcome.severity))
        text = f"{counted(len(failing), 'rule fails', 'rules fail')}. {worst.sentence} {outcome_text(worst)}"
        show = {"Show the rules": partial(viewer.pages.setCurrentWidget, viewer.quality.rules)}
        viewer.status.say(text, "error" if worst.severity is Severity.CRITICAL else "warning", show)
    elif warnings := viewer.report.messages(Level.WARNING):
        more = f" ({len(warnings) - 1:,} more in Messages.)" if len(warnings) > 1 else ""
        text = ": ".join(filter(None, [warnings[0].column, for_the_window(warnings[0].full_text)])) + more
        changes = viewer.reading_offers() if len(viewer.report.tables) == 1 else {}
        remedies = {name: partial(viewer.read_differently, change) for name, change in list(changes.items())[:2]}
        viewer.status.say(text, "warning", {**remedies, **actions})
