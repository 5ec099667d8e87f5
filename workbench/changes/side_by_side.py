"""The figures of every column, before and after."""

from collections.abc import Sequence
from dataclasses import dataclass

from workbench.changes.change import Change, Figure, Gravity, Side
from workbench.changes.comparison import TablePair
from workbench.model.results import ValueDistribution
from workbench.model.views import HIDDEN, NOT_APPLICABLE, NOT_PROFILED, Absent, Cell, Datum, Grid, Share
from workbench.profiles.values import distinct_cell

FIGURES = tuple(figure for figure in Figure if figure is not Figure.ROWS)
_NO_COLUMN = Absent("no such column")


@dataclass(frozen=True)
class ColumnFigures:
    table: str  # empty where each profile has only one
    position: int  # of its table in the later profile
    name: str
    old: Side | None
    new: Side | None
    before: dict[Figure, Cell]
    after: dict[Figure, Cell]
    severity: Gravity | None  # of its worst change
    marked: frozenset[Figure]  # by a change that needs attention

    @property
    def title(self) -> str:
        return f"{self.table}.{self.name}" if self.table else self.name


def _figures(side: Side | None, lacking: Absent) -> dict[Figure, Cell]:
    if side is None:
        return dict.fromkeys(FIGURES, lacking)
    statistics = side.statistics
    values = side.table.find(ValueDistribution, side.name)

    def measure(text: str | None, applies: bool, derived: bool = False) -> Cell:
        if not applies or (statistics and statistics.count == 0):
            return NOT_APPLICABLE
        if text is None:
            return HIDDEN if side.hidden else NOT_PROFILED
        return Datum(text, side.kind, derived)

    is_number = side.kind.is_number
    is_ordered = is_number or side.kind.is_moment
    return {
        # A file's decimals take their size from its values, which is no part of their type.
        Figure.TYPE: side.column.type_name.partition("(")[0] if side.column.written else side.column.type_name,
        Figure.NULLS: NOT_PROFILED if side.nulls is None else Share(side.nulls, side.rows),
        Figure.DISTINCT: distinct_cell(values) if values else NOT_PROFILED,
        Figure.MINIMUM: measure(statistics.minimum if statistics else None, is_ordered),
        Figure.MEAN: measure(statistics.mean if statistics else None, is_number, derived=True),
        Figure.MAXIMUM: measure(statistics.maximum if statistics else None, is_ordered),
        Figure.TOTAL: measure(statistics.sum if statistics else None, is_number),
    }


def side_by_side(pairs: Sequence[TablePair], changes: Sequence[Change]) -> list[ColumnFigures]:
    """Columns with a change that needs attention come first. `changes` are ranked."""
    by_column: dict[tuple[int | None, str], list[Change]] = {}
    for change in changes:
        for name in change.columns if change.needs_attention else ():
            by_column.setdefault((change.table, name), []).append(change)
    lines = []
    for pair in pairs:
        sides: list[tuple[str, Side | None, Side | None]] = [(new.name, old, new) for old, new in pair.columns]
        sides += [(new.name, None, new) for new in pair.added]
        sides += [(old.name, old, None) for old in pair.gone]
        for name, old, new in sides:
            in_column = by_column.get((pair.position, name), [])
            marked = frozenset(figure for change in in_column for figure in change.figures)
            severity = in_column[0].severity if in_column else None
            lacking = NOT_PROFILED if name in pair.uncovered else _NO_COLUMN
            before, after = _figures(old, lacking), _figures(new, lacking)
            lines.append(ColumnFigures(pair.title, pair.position, name, old, new, before, after, severity, marked))
    return sorted(lines, key=lambda line: (line.severity or Gravity.MINOR).rank)


def figures_grid(lines: Sequence[ColumnFigures]) -> Grid:
    """A row for each figure that a column has on either side."""
    rows = tuple(
        (line.title, figure.value, line.before[figure], line.after[figure])
        for line in lines
        for figure in FIGURES
        if not {line.before[figure], line.after[figure]} <= {NOT_APPLICABLE, _NO_COLUMN}
    )
    return Grid(("Column", "Figure", "Before", "After"), rows)
