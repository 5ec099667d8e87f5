"""What a data set's runs say, as grids and charts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial

from workbench.changes.change import Figure
from workbench.changes.deliveries import Delivery, in_order
from workbench.changes.unusual import plain_trend, trend_of
from workbench.checks.score import score
from workbench.model.history import DataSet, Figures, Maker, Run, Standing, Summary, deliveries
from workbench.model.names import counted
from workbench.model.report import TableReport
from workbench.model.results import NullRatio, Statistics, ValueDistribution
from workbench.model.rules import Outcome, Verdict
from workbench.model.values import Kind
from workbench.model.views import (
    HIDDEN,
    NOT_APPLICABLE,
    NOT_PROFILED,
    Absent,
    Cell,
    Datum,
    Grid,
    Share,
    Trend,
    percent,
)
from workbench.profiles.base import share
from workbench.profiles.statistics import marked
from workbench.profiles.values import distinct_cell

_SIGNS = {Standing.PASSED: "✓ ", Standing.FAILED: "✗ ", Standing.ERROR: "? ", Standing.WARNINGS: "! "}


_MAKERS = {Maker.SSIS: "SSIS", Maker.GREAT_EXPECTATIONS: "Great Expectations"}


_NONE = Absent("")


@dataclass(frozen=True)
class Timeline:
    """`runs` are newest first. `own` is the run that it was asked for, if that is recorded."""

    data_set: DataSet
    runs: Sequence[Run]
    columns: Sequence[str]
    own: int | None = None

    @property
    def deliveries(self) -> list[Run]:
        return deliveries(self.runs)

    @cached_property
    def charted(self) -> list[Delivery]:
        """The deliveries, oldest first."""
        return in_order(self.deliveries)

    def place_of(self, run: int | None) -> int | None:
        """The position of the run's delivery among the charted ones."""
        return next(
            (at for at, delivery in enumerate(self.charted) if any(each.id == run for each in delivery.runs)), None
        )

    @property
    def up_to_own(self) -> list[Delivery]:
        """The deliveries before the own run's, and then that run. Empty for a look or an unrecorded run."""
        at = self.place_of(self.own)
        if at is None or self.own_run is None:
            return []
        return [*self.charted[:at], Delivery((self.own_run,), self.charted[at].label)]

    @property
    def own_run(self) -> Run | None:
        return next((run for run in self.runs if run.id == self.own), None)

    @property
    def usual_reference(self) -> Run | None:
        return self.reference(baseline=True) or self.reference(baseline=False)

    def reference(self, baseline: bool) -> Run | None:
        """What to compare the own run with: the pinned baseline, or the delivery before it."""
        if baseline:
            return next((run for run in self.runs if run.id == self.data_set.baseline != self.own), None)
        ids = [run.id for run in self.runs]
        earlier = self.runs[ids.index(self.own) + 1 :] if self.own in ids else self.runs
        candidates = deliveries(earlier)
        if (own := self.own_run) and own.checksum and (at := self.place_of(own.id)) is not None:
            # Reading a file once more, or reading last month's late, does not change which came before it.
            corrected = [run for run in self.charted[at].runs if run in earlier and run.checksum != own.checksum]
            candidates = [*corrected, *(delivery.run for delivery in self.charted[:at][::-1]), *candidates]
        return next((run for run in candidates if run.summary.profiled), None)


def when(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}"


def run_title(run: Run) -> str:
    return f"{run.summary.source}, {when(run.started)}"


def failing_text(outcomes: Sequence[Outcome]) -> str:
    failed = sum(outcome.verdict is Verdict.FAILED for outcome in outcomes)
    unchecked = sum(outcome.verdict in (Verdict.ERROR, Verdict.UNSUPPORTED, Verdict.INCOMPLETE) for outcome in outcomes)
    text = f"{failed:,} of {len(outcomes):,} failing"
    return f"{text}, {unchecked:,} not checked" if unchecked else text


def verdict_text(run: Run) -> str:
    standing = run.summary.standing
    outcomes = run.summary.outcomes
    counts = outcomes and any(outcome.verdict is not Verdict.PASSED for outcome in outcomes)
    word = "Not fully checked" if standing is Standing.ERROR else standing.capitalize()
    parts = [_SIGNS.get(standing, "") + (failing_text(outcomes) if counts else word)]
    if run.summary.faults:
        parts.append(counted(run.summary.faults, "likely fault"))
    if run.summary.serious_changes:
        parts.append(counted(run.summary.serious_changes, "serious change"))
    return "; ".join(parts)


def same_file_text(summary: Summary) -> str:
    if not summary.same_file_as:
        return ""
    if summary.same_file_as == summary.source:
        return f"{summary.source} has not changed since an earlier run."
    return f"{summary.source} is the same file as {summary.same_file_as}, byte for byte."


def _rows(run: Run) -> Cell:
    return _NONE if run.summary.rows is None else run.summary.rows


def _score(run: Run | None, weights: dict[str, int]) -> Cell:
    if run is None or (total := score(run.summary.portions, weights)) is None:
        return _NONE
    return f"{percent(total)} (partial)" if run.summary.gaps else Share(total, 1, True)


def data_sets_grid(data_sets: Sequence[DataSet], weights: dict[str, int]) -> Grid:
    rows = []
    for data_set in data_sets:
        verdict = verdict_text(data_set.standing)
        if data_set.standing.id != data_set.last.id:
            verdict += f" (as of {when(data_set.standing.started)})"
        if data_set.standing.summary.sampled:
            verdict += " (sample)"
        rows.append(
            (
                data_set.name,
                when(data_set.last.started),
                verdict,
                _rows(data_set.last),
                _score(data_set.standing if data_set.standing.summary.profiled else data_set.last_profiled, weights),
                data_set.runs,
            )
        )
    return Grid(("Data set", "Last run", "Verdict", "Rows", "Score", "Runs"), tuple(rows))


def runs_grid(timeline: Timeline, changes: dict[int, str], weights: dict[str, int]) -> Grid:
    rows = []
    for run in timeline.runs:
        summary = run.summary
        applies = {
            "baseline": run.id == timeline.data_set.baseline,
            "this profile": run.id == timeline.own,
            "look": run.is_look,
            "sample": summary.sampled,
            "rules only": not summary.profiled and bool(summary.outcomes) and summary.maker is Maker.WORKBENCH,
        } | {name: summary.maker is maker for maker, name in _MAKERS.items()}
        marks = ", ".join(mark for mark, holds in applies.items() if holds)
        source = f"{summary.source} ({marks})" if marks else summary.source
        remark = summary.problem or same_file_text(summary) or changes.get(run.id, "")
        rows.append((when(run.started), source, verdict_text(run), _rows(run), _score(run, weights), remark))
    return Grid(("Run", "Source", "Verdict", "Rows", "Score", "Main change since the delivery before"), tuple(rows))


def trends(timeline: Timeline, column: str, figures: Mapping[int, Figures], weights: dict[str, int]) -> list[Trend]:
    """The trends of the table's rows and score, and then those of one column, whose `figures` are by run."""
    charted = timeline.charted
    scores = plain_trend(
        "Score", charted, [score(delivery.run.summary.portions, weights) for delivery in charted], True
    )
    wanted = Figure.ROWS, Figure.NULLS, Figure.DISTINCT, Figure.MEAN, Figure.TOTAL
    rows, *others = (trend_of(figure, charted, column, figures) for figure in wanted)
    return [rows, scores, *others]


def _statistic(statistics: Statistics, kind: Kind, text: str | None, derived: bool = False) -> Cell:
    if text is not None:
        return Datum(text, kind, derived)
    if statistics.hidden:
        return HIDDEN
    return NOT_PROFILED if statistics.columns else NOT_APPLICABLE


def statistics_grid(table: TableReport) -> Grid:
    rows = []
    for column in table.columns:
        nulls = table.find(NullRatio, column.name)
        values = table.find(ValueDistribution, column.name)
        statistics = table.find(Statistics, column.name) or Statistics(request="", columns=())
        median = next((quantile.value for quantile in statistics.quantiles if quantile.percent == 50), None)
        cell = partial(_statistic, statistics, column.measured_kind)
        mean = cell(statistics.mean, derived=True) if column.measured_kind.is_number else NOT_APPLICABLE
        cells = cell(statistics.minimum), marked(cell(median, derived=True), statistics), mean, cell(statistics.maximum)
        null_share = share(nulls.nulls, nulls, table) if nulls else NOT_PROFILED
        rows.append(
            (column.name, column.type_name, null_share, distinct_cell(values) if values else NOT_PROFILED, *cells)
        )
    return Grid(("Column", "Type", "Nulls", "Distinct", "Minimum", "Median", "Mean", "Maximum"), tuple(rows))
