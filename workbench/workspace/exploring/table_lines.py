"""A profile's tables at a glance, and all their checks as one list."""

from dataclasses import dataclass, replace
from datetime import datetime

from workbench.catalog.library import score_weights
from workbench.changes.timeline import when
from workbench.checks.account import tally_of
from workbench.checks.headline import Headline, headline_of
from workbench.checks.score import dimensions, score
from workbench.model.amounts import size_text
from workbench.model.names import counted, listing
from workbench.model.report import TableReport
from workbench.model.results import CandidateKey
from workbench.model.rules import Verdict
from workbench.profiles.wording import views_in
from workbench.workspace.document.document import Document
from workbench.workspace.exploring.check_lines import CheckLine, check_lines, worst_first
from workbench.workspace.history.recording import alone


@dataclass(frozen=True)
class TableLine:
    position: int
    table: TableReport
    headline: Headline | None  # none while it is being profiled
    description: str
    score: float | None
    cells: tuple[int, int, int] | None  # valid, invalid and empty
    failing: int
    faults: int
    is_view: bool

    @property
    def personal(self) -> list[str]:
        return [own.name for own in self.table.columns if own.personal]

    @property
    def queries(self) -> int | None:
        return self.table.usage.total.queries if self.table.usage else None

    @property
    def size(self) -> str:
        storage = self.table.storage
        return "" if storage.size is None or storage.size_is_shared else size_text(storage.size)

    @property
    def changed(self) -> str:
        storage = self.table.storage
        return when(datetime.fromisoformat(storage.changed)) if storage.changed else ""

    @property
    def checks(self) -> str:
        if self.failing:
            return f"{self.failing:,} failing"
        if self.faults:
            return counted(self.faults, "fault")
        return "not read" if self.table.cut_short else "no rows" if self.table.rows == 0 else ""

    @property
    def key(self) -> str:
        if declared := self.table.declared.primary_key:
            return f"The primary key is {listing(declared)}."
        found = next((own.columns for own in self.table.all(CandidateKey) if own.strength == 1), None)
        return f"{listing(found)} could be a key." if found else ""

    def has(self, text: str) -> bool:
        """In its name, its description or a column's name."""
        words = (str(self.table.table), self.description, *(own.name for own in self.table.columns))
        return any(text.casefold() in own.casefold() for own in words)


def table_lines(document: Document) -> list[TableLine]:
    """The worst come first, once the run is done."""
    report, weights = document.report, score_weights()
    views = views_in(report)
    lines = []
    for position, table in enumerate(report.tables):
        decided = document.decisions.of(position)
        tally = tally_of(table, decided.dismissed)
        bars = tally.bars.values() if tally else ()
        valid, invalid, empty = (sum(getattr(own, part) for own in bars) for part in ("valid", "invalid", "empty"))
        faults = sum(own.is_fault and own.identity not in decided.dismissed for own in table.findings)
        line = TableLine(
            position,
            table,
            None if document.run.is_running else headline_of(alone(report, position), faults),
            decided.description(table),
            score(dimensions(table, decided.dismissed), weights),
            (valid, invalid, empty) if valid + invalid + empty else None,
            sum(own.verdict is Verdict.FAILED for own in table.outcomes),
            faults,
            table.table in views,
        )
        lines.append(line)
    if document.run.is_running:
        return lines
    return sorted(lines, key=_worst_first)


def _worst_first(line: TableLine) -> tuple[object, ...]:
    """A view's faults are mostly its tables' again."""
    return line.headline.tone.value if line.headline else 0, line.is_view, not line.table.rows, line.score or 0


def all_check_lines(document: Document) -> dict[str, tuple[int, CheckLine]]:
    """By a key of their own, each with its table's position. The worst come first."""
    tables, views = document.report.tables, views_in(document.report)
    found = {
        f"{position} {own.key}": (position, own)
        for position in sorted(range(len(tables)), key=lambda at: tables[at].table in views)
        for own in check_lines(document, position)
    }
    named = (replace(own, key=key) for key, (_, own) in found.items())
    return {own.key: found[own.key] for own in worst_first(named)}
