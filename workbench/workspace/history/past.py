"""What the earlier deliveries say about a run, in brief."""

from dataclasses import dataclass, field

from workbench.catalog.library import score_weights
from workbench.changes.change import Change, Gravity
from workbench.changes.rule_record import strips_of
from workbench.checks.score import score
from workbench.model.report import Report
from workbench.model.views import Strip
from workbench.workspace.history.comparing import compared_with_run
from workbench.workspace.history.timeline import timeline_for

DELIVERIES = 8


@dataclass(frozen=True)
class Past:
    rows: tuple[int, ...] = ()  # of the last deliveries, oldest first
    score_before: float | None = None
    changes: int = 0  # how many need attention, since the baseline or else the delivery before
    strips: dict[str, Strip] = field(default_factory=dict)  # by the rule's id
    serious: tuple[Change, ...] = ()


def past_of(report: Report, position: int) -> Past:
    timeline = timeline_for(report, position)
    if not timeline or not timeline.own_run or timeline.own_run.is_look:
        return Past()
    runs = [run for run in timeline.deliveries if run.started <= timeline.own_run.started]
    profiled = [past.run.summary for past in timeline.up_to_own if past.run.summary.profiled][-DELIVERIES:]
    before = timeline.reference(False)
    reference = timeline.usual_reference
    changes = compared_with_run(report, position, timeline, reference).changes if reference else []
    return Past(
        tuple(summary.rows or 0 for summary in profiled),
        score(before.summary.portions, score_weights()) if before else None,
        sum(change.needs_attention for change in changes),
        strips_of(runs, DELIVERIES),
        tuple(change for change in changes if change.severity is Gravity.SERIOUS),
    )
