"""What the Overview and the grid's header say of one column, for the whole table or for the selected rows."""

from dataclasses import dataclass
from functools import cached_property

from workbench.checks.account import Bar, tally_of
from workbench.conditions import AnyOf, IsEmpty, Unless, all_of
from workbench.model.report import Column
from workbench.model.results import LengthDistribution, Meaning, NullRatio, ValueDistribution
from workbench.model.views import display, percent
from workbench.profiles.overview import badges_of, gist_of
from workbench.profiles.values import distinct_cell
from workbench.workspace.exploring.counting import SEGMENTS
from workbench.workspace.exploring.exploration import Exploration
from workbench.workspace.exploring.facets import Facet
from workbench.workspace.exploring.selection import Chip

PENDING = "…"


@dataclass(frozen=True)
class ColumnLine:
    column: Column
    type_name: str  # the semantic one, if it has one
    badges: list[str]
    facet: Facet
    selected: tuple[int, ...] | None  # the rows in each bar, if any chip is on
    segments: tuple[int, int, int] | None  # as `SEGMENTS` names them
    is_judged: bool  # findings were sought, so a filled cell without a defect is valid
    distinct: str
    gist: str
    is_enlarged: bool = False  # the selected rows are too few to be seen on the scale of the whole

    @property
    def empty(self) -> str:
        return percent(self.segments[2] / sum(self.segments)) if self.segments and sum(self.segments) else ""

    def segment_name(self, at: int) -> str:
        return "filled" if at == 0 and not self.is_judged else SEGMENTS[at]

    def describe_segments(self) -> str:
        return ", ".join(f"{rows:,} {self.segment_name(at)}" for at, rows in enumerate(self.segments or ()) if rows)

    def describe_bar(self, at: int) -> str:
        of = "" if self.selected is None else f"{self.selected[at]:,} of "
        return f"{self.facet.label(at)}: {of}{self.facet.heights[at]:,} rows"


class ColumnLines:
    """Each line is made when it is first shown, since a table may have thousands of columns."""

    def __init__(self, exploration: Exploration) -> None:
        self._explorer = exploration.explorer
        self.table = self._explorer.report
        self._is_selecting = bool(exploration.selection)
        self._glance = exploration.counted
        self._figures = exploration.figures
        self._is_running = exploration.document.run.is_running
        self._lines: dict[str, ColumnLine] = {}

    @cached_property
    def _bars(self) -> dict[str, Bar]:
        tally = tally_of(self.table, self._explorer.dismissed)
        return tally.bars if tally else {}

    def has(self, name: str) -> bool:
        return name in self._names

    @cached_property
    def _names(self) -> set[str]:
        return {column.name for column in self.table.columns}

    def usual_length(self, name: str) -> int:
        """Returns the usual length of a column's values in characters, for sizing the grid."""
        lengths = self.table.find(LengthDistribution, name)
        values = self.table.find(ValueDistribution, name)
        if lengths and lengths.lengths:
            commonest = max(item.count for item in lengths.lengths)
            return max(item.length for item in lengths.lengths if 10 * item.count >= commonest)
        return max((len(item.value) for item in values.commonest[:10]), default=0) if values else 0

    def of(self, name: str) -> ColumnLine:
        if name not in self._lines:
            self._lines[name] = self._line(self.table.column(name))
        return self._lines[name]

    def _line(self, column: Column) -> ColumnLine:
        name = column.name
        facet = self._explorer.facet(name)
        meaning = self.table.find(Meaning, name)
        if not self._is_selecting:
            selected = None
            segments = self.whole_segments(name)
        elif self._glance and (counts := self._glance.counts.get(name)):
            selected = counts.heights
            segments = counts.segments
        else:
            selected = (0,) * len(facet.heights)
            segments = None
        figures = self._figures if self._is_selecting else self.table
        values = figures.find(ValueDistribution, name) if figures else None
        absent = PENDING if self._is_running or figures is None else ""
        return ColumnLine(
            column,
            meaning.type_name if meaning else "",
            badges_of(column, self.table),
            facet,
            selected,
            segments,
            name in self._bars,
            display(distinct_cell(values)) if values else absent,
            gist_of(column, figures) if figures else absent,
            self._glance is not None and self._glance.is_small,
        )

    def whole_segments(self, name: str) -> tuple[int, int, int] | None:
        if bar := self._bars.get(name):
            return bar.valid, bar.invalid, bar.empty
        if nulls := self.table.find(NullRatio, name):
            empty = nulls.nulls + (nulls.blanks or 0)
            return ((self.table.rows or 0) if nulls.rows is None else nulls.rows) - empty, 0, empty
        return None

    def chip(self, name: str, segment: int) -> Chip:
        empty = IsEmpty(name)
        objected_to = AnyOf(self._explorer.objections(name))
        valid = all_of(empty.opposite(), Unless(objected_to)) if objected_to.parts else empty.opposite()
        test = (valid, all_of(empty.opposite(), objected_to), empty)[segment]
        saved = self.whole_segments(name)
        words = f"{name} is {self.of(name).segment_name(segment)}"
        return Chip(test, words, f"segments {name}", rows=saved[segment] if saved and name in self._bars else None)
