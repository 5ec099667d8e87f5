"""What most needs saying about a finished run, with the next step."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from workbench.changes.timeline import same_file_text
from workbench.checks.verdict import judge
from workbench.checks.wording import outcome_text
from workbench.model.names import counted
from workbench.model.report import GapKind, Level
from workbench.model.rules import Severity, Verdict
from workbench.ui.viewer.reading_tab import offers
from workbench.ui.widgets import Notice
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


def show_status(document: Document, notice: Notice, steps: NextSteps) -> None:
    run = document.run
    if run.stage is Stage.FAILED and run.problem:
        notice.show_error(run.problem, {"Retry": steps.run_again})
    elif run.stage is Stage.EMPTY:
        notice.say("The run was cancelled before it had any results, so nothing was saved.", "warning")
    elif run.stage is Stage.READY:
        _show_verdict(document, notice, steps)


def _unchecked_rules(document: Document) -> int:
    """Those that its data sets have gained since the run."""
    if document.is_checking or not document.has_source:
        return 0
    tables = [at for at, table in enumerate(document.report.tables) if not table.cut_short]
    return sum(line.outcome is None for at in tables for line in document.rule_lines(at))


def _show_verdict(document: Document, notice: Notice, steps: NextSteps) -> None:
    report = document.report
    judgement = judge(report)
    kinds = {gap.kind for gap in judgement.gaps}
    failing = [own for table in report.tables for own in table.outcomes if own.verdict is Verdict.FAILED]
    warnings = report.messages(Level.WARNING)
    unchecked = _unchecked_rules(document)
    sentences = []
    if kinds:
        sentences.append(f"Not fully checked. {judgement.summary()}")
    if failing:
        worst = min(failing, key=lambda outcome: list(Severity).index(outcome.severity))
        sentences.append(f"{counted(len(failing), 'rule fails', 'rules fail')}. {worst.title} {outcome_text(worst)}")
    if warnings and not sentences:
        more = f" ({len(warnings) - 1:,} more in Messages.)" if len(warnings) > 1 else ""
        sentences.append(": ".join(filter(None, [warnings[0].column, warnings[0].full_text])) + more)
    if document.source_has_changed:
        sentences.append("The source has changed since this profile was made. The Rules tab shows how it stands now.")
    if unchecked:
        sentences.append(f"The data set has {counted(unchecked, 'rule')} that this run did not check.")
    sentences += dict.fromkeys(filter(None, (same_file_text(own.summary) for own in document.run.recorded)))

    actions: dict[str, Callable[[], object]] = {}
    if judgement.work_failed:
        actions["Retry"] = steps.run_again
    elif len(report.tables) == 1 and (kinds - _ABOUT_RULES or (warnings and not kinds and not failing)):
        changes = list(reading_offers(document).items())[:2]
        actions |= {name: partial(steps.read_differently, change) for name, change in changes}
    if failing or unchecked or document.source_has_changed or kinds & _ABOUT_RULES:
        actions["Show the rules"] = steps.show_rules
    if kinds - _ABOUT_RULES or (warnings and not failing):
        actions["Show messages"] = steps.show_messages
    is_grave = any(own.severity is Severity.CRITICAL for own in failing) or bool(report.messages(Level.FAILED))
    notice.say("\n".join(sentences), "error" if is_grave else "warning", actions)
