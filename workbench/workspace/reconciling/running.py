"""Reconciling pairs of tables, one after another. Both sides are only read."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass

from workbench.changes.reconciling.outcome import Outcome
from workbench.changes.reconciling.reconciler import reconcile
from workbench.changes.reconciling.terms import Terms
from workbench.model.control import Cancelled, explain
from workbench.model.history import Tone
from workbench.model.names import counted
from workbench.model.plan import DEFAULT_MEMORY
from workbench.sources.base import Job
from workbench.workspace.reconciling.sides import Reader
from workbench.workspace.reconciling.tables import TablePair


@dataclass(frozen=True)
class Limits:
    memory: int = DEFAULT_MEMORY
    timeout: int = 0


def reconciled(pairs: Sequence[tuple[TablePair, Terms]], limits: Limits, job: Job) -> Iterator[Outcome]:
    """A table that cannot be compared is a gap, and does not stop the others."""
    left, right = (Reader(limits.memory, limits.timeout, job) for _ in range(2))
    with closing(left), closing(right):
        for pair, terms in pairs:
            job.say(f"Reading {pair.name}")
            outcome = Outcome(pair.name, terms, other_tables=pair.other_tables)
            try:
                _reconcile(pair, (left, right), outcome, limits, job)
            except Cancelled:
                raise
            except Exception as error:
                job.cancellation.check()
                gaps = [str(explain(error))]
                outcome = Outcome(pair.name, terms, outcome.left_columns, outcome.right_columns, gaps=gaps)
            yield outcome


def _reconcile(pair: TablePair, readers: tuple[Reader, Reader], outcome: Outcome, limits: Limits, job: Job) -> None:
    if pair.left and pair.right:
        with readers[0].opened(pair.left) as left, readers[1].opened(pair.right) as right:
            reconcile(left, right, outcome, limits.memory, job)
        for words, side in (("On the left", left), ("On the right", right)):
            outcome.gaps += [f"{words}: {gap}" for gap in side.gaps]
            if side.reading:
                outcome.notes.append(f"{words}, only the data was compared: {side.reading}.")
    elif only := pair.left or pair.right:
        with readers[0 if pair.left else 1].opened(only) as side:
            outcome.absent_from = "right" if pair.left else "left"
            outcome.left_rows = outcome.only_left.count = side.rows if pair.left else 0
            outcome.right_rows = outcome.only_right.count = side.rows if pair.right else 0


def summary_of(outcomes: Sequence[Outcome]) -> tuple[Tone, str]:
    """Gives one verdict on all the tables."""
    if len(outcomes) == 1:
        return outcomes[0].tone, outcomes[0].verdict
    differing = sum(outcome.differs for outcome in outcomes)
    unsure = sum(bool(outcome.gaps) and not outcome.differs for outcome in outcomes)
    counts = {"different": differing, "not fully compared": unsure}
    if not (differing or unsure):
        as_asked = ", as far as asked" if any(outcome.is_lenient for outcome in outcomes) else ""
        return Tone.PASS, f"All {counted(len(outcomes), 'table')} are equal{as_asked}"
    words = ", ".join(f"{count:,} {state}" for state, count in counts.items() if count)
    return Tone.FAILURE if differing else Tone.UNCHECKED, f"Of {len(outcomes):,} tables: {words}"
