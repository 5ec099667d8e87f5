"""The rows that a chart is of, and what may be shown of them."""

from dataclasses import replace

from workbench.conditions.base import RowTest
from workbench.model.conditions import Wording
from workbench.model.names import counted
from workbench.model.views import Chart
from workbench.profiles.wording import caption
from workbench.workspace.charting.choice import ChartChoice
from workbench.workspace.charting.counting import counted_chart
from workbench.workspace.charting.figures import is_cut_short, saved_chart
from workbench.workspace.document.document import Document
from workbench.workspace.document.rows import Rows
from workbench.workspace.hiding import hidden
from workbench.workspace.tasks import Task

NO_SOURCE = "This needs the rows, and the profile does not say how to read them."
HIDDEN = "The values of this column are hidden, and this chart would show them."

Captioned = tuple[Chart, str]


class ChartSubject:
    def __init__(self, document: Document, selection: RowTest | None, words: str) -> None:
        self.selection = selection
        self.has_source = document.has_source
        self._hiding = document.export_hiding | document.report.hiding
        report = hidden(document.report, document.export_hiding)
        self.table = report.tables[document.position]
        self._caption = caption(report, self.table)
        self._words = words or (selection.describe(Wording()) if selection else "")
        if selection and self._hiding and self._hiding.covers(*selection.all_columns() or self._names):
            self._words = "a filter on hidden values"

    @property
    def _names(self) -> list[str]:
        return [column.name for column in self.table.columns]

    def refusal(self, choice: ChartChoice) -> str:
        """Why this chart cannot be made, if it cannot."""
        if choice.kind.shows_values and self._hiding.covers(choice.column):
            return HIDDEN
        return "" if self.has_source or self.saved(choice) else NO_SOURCE

    def saved(self, choice: ChartChoice) -> Captioned | None:
        """Makes the chart without connecting to anything, or returns None if it needs the rows."""
        if self.selection is not None or (self.has_source and is_cut_short(self.table, choice)):
            return None
        chart = saved_chart(self.table, choice)
        return (chart, self._caption) if chart else None

    def count(self, rows: Rows, choice: ChartChoice, task: Task) -> Captioned:
        with rows.tables.table(rows.plan.tables[rows.position], rows.scope, task.job) as table:
            chart, selected = counted_chart(table, choice, self.selection)
            total = table.rows
        parts = [self._caption]
        if self.selection is not None:
            parts.insert(0, f"{selected:,} of {counted(total, 'row')}: {self._words}")
        if self.table.rows not in (None, total):
            parts.append(f"Counted again on {counted(total, 'row')}, where the profile had {self.table.rows:,}")
        elif rows.scope.is_sample and self.table.sampled:
            parts.append("The sample may differ from the profile's")
        return chart, ". ".join(parts)


def styled(chart: Chart, title: str, as_shares: bool, logarithmic: bool) -> Chart:
    chart = replace(chart, title=title.strip() or chart.title, logarithmic=logarithmic)
    if as_shares and not chart.as_shares:
        return replace(chart, as_shares=True, height_label=f"Share of {chart.height_label.lower()}")
    return chart
