"""Reconciling pairs of tables, one after another. Both sides are only read."""

from collections import Counter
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
from workbench.model.views import Cell, Grid
from workbench.sources.base import Job
from workbench.workspace.reconciling.sides import Reader
from workbench.workspace.reconciling.tables import TablePair


@dataclass(frozen=True)
class Limits:
    memory: int = DEFAULT_MEMORY
    timeout: int = 0


class LeftOut(Outcome):
    """A table that is named among the results, but was not compared. Its notes say why."""

    @property
    def tone(self) -> Tone:
        return Tone.NOTE

    @property
    def verdict(self) -> str:
        return "Left out"

    def sentence(self) -> str:
        return "It was not compared."

    def remarks(self) -> list[str]:
        return self.notes


def reconciled(pairs: Sequence[tuple[TablePair, Terms]], limits: Limits, job: Job) -> Iterator[Outcome]:
    """A table that cannot be compared is a gap, and does not stop the others."""
    left, right = (Reader(limits.memory, limits.timeout, job) for _ in range(2))
    with closing(left), closing(right):
        for pair, terms in pairs:
            if pair.left_out:
                yield LeftOut(pair.name, terms, notes=[pair.left_out])
                continue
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
    tones = Counter(outcome.tone for outcome in outcomes)
    is_lenient = any(outcome.is_lenient for outcome in outcomes if outcome.tone is Tone.PASS)
    if tones[Tone.PASS] == len(outcomes):
        return Tone.PASS, f"All {counted(len(outcomes), 'table')} are equal{', as far as asked' if is_lenient else ''}"
    states = {
        Tone.PASS: "equal as far as asked" if is_lenient else "equal",
        Tone.FAILURE: "different",
        Tone.UNCHECKED: "not fully compared",
        Tone.NOTE: "left out",
    }
    words = ", ".join(f"{tones[tone]:,} {state}" for tone, state in states.items() if tones[tone])
    worst = next((tone for tone in (Tone.FAILURE, Tone.UNCHECKED, Tone.PASS) if tones[tone]), Tone.UNCHECKED)
    return worst, f"Of {len(outcomes):,} tables: {words}"


def tables_grid(outcomes: Sequence[Outcome]) -> Grid:
    """A row that both sides have counts once. A table that was not compared has no counts."""
    rows = []
    for outcome in outcomes:
        differing = outcome.changed + outcome.only_left.count + outcome.only_right.count
        counts: tuple[Cell, Cell] = outcome.equal_rows + differing, differing
        if not outcome.pairs:
            counts = "", differing if outcome.absent_from else ""
        rows.append((outcome.name, outcome.verdict, *counts))
    return Grid(("Table", "Verdict", "Rows compared", "Rows that differ"), tuple(rows))
