"""A saved profile may come from anyone, so what it would connect to and send is shown before it first does."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from workbench.model.plan import Plan
from workbench.model.reach import Reach
from workbench.ui.passwords import with_passwords
from workbench.ui.widgets import confirm
from workbench.workspace import consent
from workbench.workspace.tasks import Tasks


def agrees_to(parent: QWidget, reach: Reach) -> bool:
    if not consent.unagreed(reach):
        return True
    question = f"This file names a server or SQL that you have not agreed to.\n\n{consent.question(reach)}"
    if agreed := confirm(
        parent, f"{question}\n\nGo ahead only if you trust it. That is remembered.", "Go ahead", "Cancel"
    ):
        consent.agree(reach)
    return agreed


def ask_for_access(parent: QWidget, tasks: Tasks, plan: Plan, go_on: Callable[[], None]) -> None:
    if agrees_to(parent, plan.reach()):
        with_passwords(parent, tasks, plan.sources(), go_on)
