"""Which rows still fail a critical rule once the fixes are made."""

from collections.abc import Callable, Collection, Iterator, Sequence

import numpy as np

from workbench.checks.rules import outcomes_on
from workbench.conditions import Dissents, Flagged, FoundIn, Surplus, Unique
from workbench.conditions.base import RowTest, row_test
from workbench.conditions.rules import rule_sentence
from workbench.conditions.truth import TRUE
from workbench.conditions.values import Chunk
from workbench.model.control import WorkbenchError
from workbench.model.rules import Rule, Severity, Verdict
from workbench.tables.open_table import OpenTable, RowIds

_LOOK_AT_OTHER_ROWS = Unique | Surplus | Dissents | FoundIn | Flagged


class Judging:
    """A rule that passes within its tolerance sets no row aside, and nor does one about the table as a whole."""

    def __init__(self, table: OpenTable, rules: Sequence[Rule], mended: Collection[str], drops_rows: bool) -> None:
        self.unchecked: dict[str, None] = {}
        self._table = table
        about_rows = [rule for rule in rules if rule.severity is Severity.CRITICAL and isinstance(rule.check, RowTest)]
        changed = {name.casefold() for name in mended}
        self._affected = [
            rule
            for rule in about_rows
            if any(name.casefold() in changed for part in rule.conditions() for name in part.own_columns())
            or (drops_rows and _needs_every_row(rule))
        ]
        if not table.in_memory and (rule := next(filter(_needs_every_row, self._affected), None)):
            raise WorkbenchError(
                "This rule can only be checked on the cleaned rows if the table is in memory. Allow more memory, or do "
                "without the rejects.",
                rule_sentence(rule),
            )
        others = self._failing(table, [rule for rule in about_rows if rule not in self._affected])
        self._as_in_the_source = [(title, table.resolved(test).bind(table)) for title, test in others]

    def _failing(self, table: OpenTable, rules: Sequence[Rule]) -> Iterator[tuple[str, RowTest]]:
        for outcome in outcomes_on(table, rules) if table.rows else ():
            if outcome.verdict is Verdict.FAILED and outcome.link:
                yield outcome.title, row_test(outcome.link.condition)
            elif outcome.verdict in (Verdict.ERROR, Verdict.UNSUPPORTED):
                self.unchecked[f"{outcome.title} {outcome.remark}"] = None

    def reasons(self, source: Chunk, cleaned: Callable[[], Chunk], rows: RowIds) -> dict[int, str]:
        """For each of these rows that fails, the rules that it breaks."""
        failures = [(title, rows[evaluate(source)[rows] == TRUE]) for title, evaluate in self._as_in_the_source]
        if self._affected:
            table = self._table.holding(cleaned(), rows)
            failures += [(title, rows[table.positions(test)]) for title, test in self._failing(table, self._affected)]
        reasons: dict[int, str] = {}
        for title, failing in failures:
            for row in np.asarray(failing).tolist():
                reasons[row] = f"{reasons[row]} {title}" if row in reasons else title
        return dict(sorted(reasons.items()))


def _needs_every_row(rule: Rule) -> bool:
    return bool(rule.tolerance) or any(isinstance(part, _LOOK_AT_OTHER_ROWS) for part in rule.conditions())
