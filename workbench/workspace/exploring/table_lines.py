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
from workbench.workspace.history.summaries import count_faults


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
        return [column.name for column in self.table.columns if column.personal]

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
        if self.table.cut_short:
            return "not read"
        return "no rows" if self.table.rows == 0 else ""

    @property
    def key(self) -> str:
        if declared := self.table.declared.primary_key:
            return f"The primary key is {listing(declared)}."
        columns = next((key.columns for key in self.table.all(CandidateKey) if key.strength == 1), None)
        return f"{listing(columns)} could be a key." if columns else ""

    def has(self, text: str) -> bool:
        """Whether the text occurs in the table's name, its description or a column's name."""
        words = (str(self.table.table), self.description, *(column.name for column in self.table.columns))
        return any(text.casefold() in word.casefold() for word in words)


def table_lines(document: Document) -> list[TableLine]:
    """The worst come first, once the run is done."""
    report = document.report
    weights = score_weights()
    views = views_in(report)
    lines = []
    for position, table in enumerate(report.tables):
        decided = document.decisions.of(position)
        tally = tally_of(table, decided.dismissed)
        bars = tally.bars.values() if tally else ()
        valid = sum(bar.valid for bar in bars)
        invalid = sum(bar.invalid for bar in bars)
        empty = sum(bar.empty for bar in bars)
        faults = count_faults(table, decided.dismissed)
        line = TableLine(
            position,
            table,
            None if document.run.is_running else headline_of(report.alone(position), faults),
            decided.description(table),
            score(dimensions(table, decided.dismissed), weights),
            (valid, invalid, empty) if valid + invalid + empty else None,
            sum(outcome.verdict is Verdict.FAILED for outcome in table.outcomes),
            faults,
            table.table in views,
        )
        lines.append(line)
    if document.run.is_running:
        return lines
    return sorted(lines, key=_worst_first)


def _worst_first(line: TableLine) -> tuple[object, ...]:
    """Among equals, views come after tables, since their faults mostly repeat those of their tables."""
    return line.headline.tone.value if line.headline else 0, line.is_view, not line.table.rows, line.score or 0


def all_check_lines(document: Document) -> dict[str, tuple[int, CheckLine]]:
    """Gives every table's checks by a unique key, each with its table's position. The worst come first."""
    tables = document.report.tables
    views = views_in(document.report)
    by_key = {
        f"{position} {line.key}": (position, line)
        for position in sorted(range(len(tables)), key=lambda at: tables[at].table in views)
        for line in check_lines(document, position)
    }
    named = (replace(line, key=key) for key, (_, line) in by_key.items())
    return {line.key: by_key[line.key] for line in worst_first(named)}
