"""The work that follows a selection. It runs in tasks, and gives values that the window only shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from workbench.checks import inspection, why
from workbench.checks.defects import Defect, defects_in
from workbench.conditions.base import RowTest, row_test
from workbench.conditions.values import Flags
from workbench.model.conditions import Link
from workbench.model.report import TableReport
from workbench.profiles import PROFILES
from workbench.profiles.base import ColumnProfile
from workbench.tables.engine import Order
from workbench.tables.open_table import OpenTable
from workbench.workspace.exploring import sheet
from workbench.workspace.exploring.counting import Counts, Question, Selected, prepared
from workbench.workspace.exploring.facets import Facet, distribution_of
from workbench.workspace.exploring.selection import Selection
from workbench.workspace.plans import make_request

_FIGURES = ("null-ratio", "values", "statistics")
_TRAITS = 3
_SMALL_SHARE = 0.1
_MANY_VALUES = 50_000  # whose sorting is worth doing ahead


@dataclass(frozen=True)
class Glance:
    """What changes at once with the selection."""

    selection: Selection
    rows: int
    table_rows: int
    counts: Mapping[str, Counts]
    defective_rows: int
    checks: Mapping[RowTest, int]  # the selected rows of each finding and rule
    sheet: sheet.Sheet
    flags: Mapping[RowTest, Flags]

    @property
    def is_small(self) -> bool:
        return 0 < self.rows < _SMALL_SHARE * self.table_rows

    def rows_of(self, link: Link | None) -> int | None:
        """How many of a check's rows are selected."""
        return self.checks.get(row_test(link.condition)) if link else None


class Explorer:
    """Answers questions about one table as it was judged. Each method takes the open table that it may use."""

    def __init__(self, report: TableReport, dismissed: Sequence[str]) -> None:
        self.report = report
        self.dismissed = dismissed
        self._facets: dict[str, Facet] = {}

    @cached_property
    def defects(self) -> list[Defect]:
        return [defect for defect in defects_in(self.report, self.dismissed) if defect.link]

    @cached_property
    def _objections(self) -> dict[str, tuple[RowTest, ...]]:
        by_column: dict[str, tuple[RowTest, ...]] = {}
        for defect in self.defects:
            if defect.link:
                for name in defect.columns:
                    by_column[name] = (*by_column.get(name, ()), row_test(defect.link.condition))
        return by_column

    def objections(self, name: str) -> tuple[RowTest, ...]:
        return self._objections.get(name, ())

    def facet(self, name: str) -> Facet:
        if name not in self._facets:
            self._facets[name] = distribution_of(self.report.column(name), self.report)
        return self._facets[name]

    def _names(self, table: OpenTable) -> list[str]:
        """Names the profiled columns that the source still has, with the same kind of values."""
        now = {column.name: column.measured_kind for column in table.columns}
        return [column.name for column in self.report.columns if now.get(column.name) is column.measured_kind]

    def _questions(self, table: OpenTable) -> list[Question]:
        return [Question(self.facet(name), self.objections(name)) for name in self._names(table)]

    def prepare(self, table: OpenTable, for_sorting: bool) -> None:
        """Does ahead of time what the first click on a table in memory would wait for."""
        for question in self._questions(table):
            prepared(table, question)
        sheet.MemorySheet(table, np.zeros(0, np.int64), (), self.defects)
        for name in self._names(table) if for_sorting else ():
            if len(table.distinct(name)) > _MANY_VALUES:
                sheet.ranks(table, name)

    def glance(self, table: OpenTable, selection: Selection, order: Order | None, before: Glance | None) -> Glance:
        selected = Selected(table, selection, before.flags if before else None)
        columns = sheet.columns_to_show(table, [column.name for column in self.report.columns])
        rows: sheet.Sheet
        if table.in_memory:
            rows = sheet.MemorySheet(table, sheet.in_order(table, selected.positions, order), columns, self.defects)
        else:
            rows = sheet.database_sheet(table, selected.rows, columns, selected.condition, order, self.defects)
        if before and before.selection == selection:  # only the order is new
            return replace(before, sheet=rows)
        if not selection:
            return Glance(selection, table.rows, table.rows, {}, 0, {}, rows, {})
        questions = self._questions(table)
        names = (question.facet.column.name for question in questions)
        counts = dict(zip(names, selected.counts(questions), strict=True))
        checks = list(dict.fromkeys(row_test(link.condition) for link in self.report.links if link.rows))
        each, _ = selected.meeting(checks)
        _, defective = selected.meeting([row_test(defect.link.condition) for defect in self.defects if defect.link])
        by_check = dict(zip(checks, each, strict=True))
        return Glance(selection, selected.rows, table.rows, counts, defective, by_check, rows, selected.flags)

    def counts(self, table: OpenTable, glance: Glance, facets: Sequence[Facet]) -> dict[Facet, Counts]:
        counts = Selected(table, glance.selection, glance.flags).counts([Question(facet) for facet in facets])
        return dict(zip(facets, counts, strict=True))

    def profile(self, table: OpenTable, selection: Selection) -> TableReport:
        """The figures of the selected rows, by the same code as in a run."""
        rows = table.subset(selection.condition)
        requests = [make_request(name, {"histogram": False, "sample-values": False}) for name in _FIGURES]
        columns = tuple(map(self.report.column, self._names(table)))
        results = []
        for column in columns:
            for request in requests:
                profile = PROFILES[request.profile]
                if isinstance(profile, ColumnProfile) and profile.applies(column):
                    results.append(profile.run(rows.engine, request, column))
            rows.engine.release(column.name, keep_codes=False)
        return TableReport(self.report.table, rows.rows, columns, tuple(filter(None, results)))

    def traits(self, table: OpenTable, selection: Selection) -> list[why.Trait]:
        tested = selection.columns
        tests_every_column = len(tested) == len(self.report.columns) > 4  # as a search does
        others = [name for name in self._names(table) if name not in tested or tests_every_column]
        return why.traits(table, selection.condition, others, _TRAITS)

    def suggestion(self, table: OpenTable, name: str, text: str | None, position: int | None) -> str | None:
        account = self.report.account
        if account is None:
            return None
        among = None if position is None else tuple(counted.column for counted in account.columns)
        return inspection.suggestions(table, name, [text], np.array([position or 0]), among)[0]
