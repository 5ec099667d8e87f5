"""What most needs saying about a finished run, with the next step."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from workbench.changes.timeline import same_file_text
from workbench.checks.verdict import judge
from workbench.model.names import counted
from workbench.model.report import GapKind, Level
from workbench.ui.viewer.reading_tab import offers
from workbench.ui.widgets import Notice, error_text
from workbench.workspace.document.document import Document
from workbench.workspace.document.run_file import Stage

_ABOUT_RULES = {GapKind.RULE_ERROR, GapKind.UNSUPPORTED_RULE}


@dataclass(frozen=True)
class NextSteps:
    run_again: Callable[[], object]
    read_differently: Callable[[dict[str, Any]], object]
    show_rules: Callable[[], object]
    show_messages: Callable[[], object]


def reading_offers(document: Document) -> dict[str, dict[str, Any]]:
    receipt = document.table.receipt
    plan = document.report.plan
    return offers(receipt, plan.tables[document.position].reading) if receipt and plan else {}


@dataclass(frozen=True)
class Status:
    text: str = ""
    look: str = "warning"
    actions: dict[str, Callable[[], object]] = field(default_factory=dict, compare=False)


def show_status(document: Document, notice: Notice, steps: NextSteps, told: Status | None) -> Status:
    """Shows the run's status and returns it.

    Nothing is shown if it equals `told`, so that a notice which the user closed stays away.
    """
    run = document.run
    status = Status()
    if run.stage is Stage.FAILED and run.problem:
        status = Status(error_text(run.problem), "error", {"Retry": steps.run_again})
    elif run.stage is Stage.EMPTY:
        status = Status("The run was cancelled before it had any results, so nothing was saved.")
    elif run.stage is Stage.READY:
        status = _of_results(document, steps)
    if status != told:
        notice.say(status.text, status.look, status.actions)
    return status


def show_saving_problem(document: Document, notice: Notice, save_elsewhere: Callable[[], object]) -> None:
    run = document.run
    decisions = document.decisions
    if run.problem and run.stage is Stage.READY:
        notice.show_error(run.problem, {"Save elsewhere…": save_elsewhere})
    elif decisions.is_unsaved:
        text = f"Your last changes to rules, types or findings are not saved. {decisions.problem}"
        notice.say(text, "error", {"Try again": decisions.sync})
    elif run.catalog_problem:
        notice.say(f"This run is not in the history. {run.catalog_problem}", "warning")
    else:
        notice.say(str(decisions.problem or ""), "warning")


def _unchecked_rules(document: Document) -> int:
    """Counts the rules that the profile's data sets have gained since the run."""
    if document.is_checking or not document.has_source:
        return 0
    tables = [at for at, table in enumerate(document.report.tables) if not table.cut_short]
    return sum(line.outcome is None for at in tables for line in document.rule_lines(at))


def _of_results(document: Document, steps: NextSteps) -> Status:
    """Failing rules are not told here, since the verdict and the Overview have them."""
    report = document.report
    judgement = judge(report)
    kinds = {gap.kind for gap in judgement.gaps}
    warnings = report.messages(Level.WARNING)
    unchecked = _unchecked_rules(document)
    sentences = []
    if kinds:
        sentences.append(f"Not fully checked. {judgement.summary()}")
    if warnings and not sentences:
        more = f" ({len(warnings) - 1:,} more under About.)" if len(warnings) > 1 else ""
        sentences.append(": ".join(filter(None, [warnings[0].column, warnings[0].full_text])) + more)
    if document.source_has_changed:
        sentences.append("The source has changed since this profile was made. Checks shows how it stands now.")
    if unchecked:
        sentences.append(f"The data set has {counted(unchecked, 'rule')} that this run did not check.")
    sentences += dict.fromkeys(filter(None, (same_file_text(recorded.summary) for recorded in document.run.recorded)))

    actions: dict[str, Callable[[], object]] = {}
    if judgement.work_failed:
        actions["Retry"] = steps.run_again
    elif len(report.tables) == 1 and (kinds - _ABOUT_RULES or (warnings and not kinds)):
        changes = list(reading_offers(document).items())[:2]
        actions |= {name: partial(steps.read_differently, change) for name, change in changes}
    if unchecked or document.source_has_changed or kinds & _ABOUT_RULES:
        actions["Show the checks"] = steps.show_rules
    if kinds - _ABOUT_RULES or warnings:
        actions["Show messages"] = steps.show_messages
    return Status("\n".join(sentences), "error" if report.messages(Level.FAILED) else "warning", actions)
