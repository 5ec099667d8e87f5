"""Looking for foreign keys, on request."""

from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from workbench.model.names import counted
from workbench.model.plan import Plan
from workbench.model.report import Relationship
from workbench.sources.base import Job
from workbench.structure.relate import relate
from workbench.ui.tasks import Task
from workbench.workspace.open_tables import OpenTables

if TYPE_CHECKING:
    from workbench.ui.viewer.viewer import Viewer


def find_relationships(viewer: "Viewer", plan: Plan) -> None:
    tab = viewer.relationships

    def done(outcome: tuple[list[Relationship], list[str]]) -> None:
        viewer.report = replace(viewer.report, relationships=tuple(outcome[0]))
        tab.table.placeholder = "No likely foreign keys were found."
        stop(f"Found {counted(len(outcome[0]), 'relationship')}.")
        if outcome[0]:
            viewer.offer_to_save(" ".join(outcome[1]) or "The relationships are not saved yet.")
        else:
            viewer.notice.say(" ".join(outcome[1]))
        viewer.refresh()

    def stop(text: str) -> None:
        task.drop()
        viewer.notice.hide()
        tab.find_button.setEnabled(True)
        tab.status.setText(text)

    def work(own: Task) -> tuple[list[Relationship], list[str]]:
        job = Job(own.cancellation, own.report)
        with closing(OpenTables(plan)) as tables, tables.using(job) as opener:
            return relate(plan, opener, job)

    tab.find_button.setEnabled(False)
    task = viewer.tasks.start(viewer, work, done, lambda error: stop(str(error)), tab.status.setText)
    viewer.notice.say("Looking for relationships…", actions={"Stop": partial(stop, "Stopped.")})
