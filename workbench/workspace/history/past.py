"""What the earlier deliveries say about a run, in brief."""

from dataclasses import dataclass, field

from workbench.catalog.library import score_weights
from workbench.changes.comparison import compare
from workbench.changes.rule_record import strips_of
from workbench.checks.score import score
from workbench.model.report import Report
from workbench.model.views import Strip
from workbench.workspace.history.recording import alone
from workbench.workspace.history.timeline import stored_report, timeline_for

DELIVERIES = 8


@dataclass(frozen=True)
class Past:
    rows: tuple[int, ...] = ()  # of the last deliveries, oldest first
    score_before: float | None = None
    changes: int = 0  # since the baseline, or else the delivery before
    strips: dict[str, Strip] = field(default_factory=dict)  # by the rule's id


def past_of(report: Report, position: int) -> Past:
    timeline = timeline_for(report, position)
    if not timeline or not timeline.own_run or timeline.own_run.is_look:
        return Past()
    runs = [run for run in timeline.deliveries if run.started <= timeline.own_run.started]
    profiled = [run.summary for run in runs if run.summary.profiled][:DELIVERIES]
    before = timeline.reference(False)
    reference = timeline.reference(True) or before
    return Past(
        tuple(own.rows or 0 for own in reversed(profiled)),
        score(before.summary.portions, score_weights()) if before else None,
        len(compare(stored_report(reference.id), alone(report, position))) if reference else 0,
        strips_of(runs, DELIVERIES),
    )
