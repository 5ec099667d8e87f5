"""The one thing that most needs saying about a finished run, with the next step."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from workbench.checks.verdict import judge
from workbench.checks.wording import outcome_text
from workbench.model.names import counted
from workbench.model.report import GapKind, Level
from workbench.model.rules import Severity, Verdict
from workbench.profiles.wording import for_the_window

if TYPE_CHECKING:
    from workbench.ui.viewer.viewer import Viewer

_ABOUT_RULES = {GapKind.RULE_ERROR, GapKind.UNSUPPORTED_RULE}


def show_status(viewer: "Viewer") -> None:
    report = viewer.quality.checked_report()
    judgement, sentences, actions = judge(report), [], dict[str, Callable[[], object]]()
    kinds = {gap.kind for gap in judgement.gaps}
    failing = [own for table in report.tables for own in table.outcomes if own.verdict is Verdict.FAILED]
    warnings = report.messages(Level.WARNING)
    if kinds:
        sentences.append(f"Not fully checked. {judgement.summary()}")
    if failing:
        worst = min(failing, key=lambda outcome: list(Severity).index(outcome.severity))
        sentences.append(f"{counted(len(failing), 'rule fails', 'rules fail')}. {worst.title} {outcome_text(worst)}")
    if warnings and not sentences:
        more = f" ({len(warnings) - 1:,} more in Messages.)" if len(warnings) > 1 else ""
        sentences.append(": ".join(filter(None, [warnings[0].column, warnings[0].full_text])) + more)
    if judgement.work_failed:
        actions["Retry"] = viewer.request_run
    elif kinds - _ABOUT_RULES or (warnings and not kinds and not failing):
        changes = viewer.reading_offers() if len(report.tables) == 1 else {}
        actions |= {name: partial(viewer.read_differently, change) for name, change in list(changes.items())[:2]}
    if failing or kinds & _ABOUT_RULES:
        actions["Show the rules"] = partial(viewer.pages.setCurrentWidget, viewer.quality.rules)
    if kinds - _ABOUT_RULES or not actions or (warnings and not failing):
        actions["Show messages"] = partial(viewer.pages.setCurrentWidget, viewer.messages_page)
    is_grave = any(own.severity is Severity.CRITICAL for own in failing) or bool(report.messages(Level.FAILED))
    viewer.status.say(for_the_window("\n".join(sentences)), "error" if is_grave else "warning", actions)
