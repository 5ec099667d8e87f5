"""The SQL engine with its statements in long form."""

from collections.abc import Callable, Sequence

from workbench.tables.cluster.frequencies import LongFrequencies
from workbench.tables.cluster.numbers import LongNumbers
from workbench.tables.cluster.text import LongTexts
from workbench.tables.sql.engine import SqlEngine
from workbench.tables.sql.table import Aggregates


class ClusterEngine(SqlEngine):
    is_cluster = True
    most_values = 10_000
    most_rows = 200_000
    frequencies_form = LongFrequencies
    numbers_form = LongNumbers
    texts_form = LongTexts

    def _counted_with_the_rows(self) -> list[Aggregates]:
        """Nearly every run needs these, and a job of their own would cost more than the counting does."""
        return [self._fill_questions, self._numbers.range_questions]

    def rehearse(self, steps: Sequence[Callable[[], object]]) -> None:
        say = self.table.session.job.say
        self.table.planner.rehearse(steps, lambda number: say(f"Counting on the cluster: job {number}"))
