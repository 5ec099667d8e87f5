"""The differences as a file: a workbook, or CSV with a line for each differing cell."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from workbench.changes.reconciling.outcome import Lines, Outcome
from workbench.formats import delimited_text, workbook
from workbench.model.control import WorkbenchError
from workbench.model.selection import Source
from workbench.model.views import Cell, Datum, display
from workbench.workspace.files import writing
from workbench.workspace.outputs import check_output

_CSV_HEADINGS = ("table", "difference", "key", "column", "left", "right")
_SUMMARY = (
    "Table",
    "Verdict",
    "Rows on the left",
    "Rows on the right",
    "Changed",
    "Only on the left",
    "Only on the right",
)


def lists_of(outcome: Outcome) -> dict[str, Lines]:
    return {
        "Changed": outcome.changed_cells,
        "Only on the left": outcome.only_left,
        "Only on the right": outcome.only_right,
        "Repeated keys": outcome.repeated_keys,
    }


def check_path(path: Path, sources: Sequence[Source], overwrite: bool) -> None:
    if path.suffix.lower() not in (".xlsx", ".csv"):
        raise WorkbenchError(f"The name {path.name} must end in .xlsx or .csv, which sets its format.")
    check_output(path, None, overwrite, sources)


def save_differences(outcomes: Sequence[Outcome], sources: Sequence[Source], path: Path, overwrite: bool) -> None:
    check_path(path, sources, overwrite)
    with writing(path, overwrite) as file:
        if path.suffix.lower() == ".csv":
            delimited_text.write_csv(_CSV_HEADINGS, (line for own in outcomes for line in _csv_lines(own)), file)
        else:
            workbook.write(_sheets(outcomes, sources), file)


def cut_short(outcome: Outcome) -> list[str]:
    lists = lists_of(outcome).items()
    return [
        f"{title}: the first {own.kept:,} of {own.count:,} are listed." for title, own in lists if own.kept < own.count
    ]


def _sheets(outcomes: Sequence[Outcome], sources: Sequence[Source]) -> Iterator[tuple[str, list[workbook.Block]]]:
    counts = [
        (own.name, own.verdict, own.left_rows, own.right_rows, own.changed, own.only_left.count, own.only_right.count)
        for own in outcomes
    ]
    remarks = [(own.name, text) for own in outcomes for text in (*own.remarks(), *cut_short(own))]
    sides = workbook.Block(("Left", "Right"), [tuple(own.name for own in sources)])
    yield "Summary", [sides, workbook.Block(_SUMMARY, counts), workbook.Block(("Table", "Remark"), remarks)]
    grids = [(own.name, own.columns_grid()) for own in outcomes]
    columns = [(name, *row) for name, grid in grids for row in grid.rows]
    yield "Columns", [workbook.Block(("Table", *grids[0][1].headings), columns)]
    for number, outcome in enumerate(outcomes, 1):
        for title, lines in lists_of(outcome).items():
            if lines.kept:
                grid = lines.grid()
                rows = (tuple(map(_visible, row)) for row in grid.rows)
                name = title if len(outcomes) == 1 else f"{number} {title.replace(' on the', '')} {outcome.name}"
                yield name, [workbook.Block(grid.headings, rows)]


def _visible(cell: Cell) -> Cell:
    """An empty cell could not show whether it is NULL or the empty text, and nor could spaces show."""
    return display(cell) if isinstance(cell, Datum) and (not cell.text or cell.text != cell.text.strip()) else cell


def _csv_lines(outcome: Outcome) -> Iterator[tuple[Cell, ...]]:
    def joined(cells: Sequence[Cell]) -> str:
        return " · ".join(map(display, cells))

    for *key, column, left, right in outcome.changed_cells.grid().rows:
        yield outcome.name, "changed", joined(key), column, _visible(left), _visible(right)
    for side, lines in enumerate((outcome.only_left, outcome.only_right)):
        names = [(name, outcome.pairs[name])[side] for name in outcome.key]
        places = [len(lines.headings) - 1 - lines.headings[::-1].index(name) for name in names if lines.kept]
        for row in lines.grid().rows:
            whole = joined(row[-len(outcome.pairs) :])
            known_by = joined([row[at] for at in places])
            yield outcome.name, ("only left", "only right")[side], known_by, "", *((whole, ""), ("", whole))[side]
    for *key, left, right in outcome.repeated_keys.grid().rows:
        yield outcome.name, "repeated key", joined(key), "", left, right
