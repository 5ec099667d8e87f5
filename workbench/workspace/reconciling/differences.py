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
            delimited_text.write_csv(
                _CSV_HEADINGS, (line for outcome in outcomes for line in _csv_lines(outcome)), file
            )
        else:
            workbook.write(_sheets(outcomes, sources), file)


def cut_short(outcome: Outcome) -> list[str]:
    lists = lists_of(outcome).items()
    return [
        f"{title}: the first {lines.kept:,} of {lines.count:,} are listed."
        for title, lines in lists
        if lines.kept < lines.count
    ]


def _sheets(outcomes: Sequence[Outcome], sources: Sequence[Source]) -> Iterator[tuple[str, list[workbook.Block]]]:
    sides = workbook.Block(("Left", "Right"), [tuple(source.name for source in sources)])
    counts = workbook.Block(_SUMMARY, map(_summary_row, outcomes))
    remarks = [(outcome.name, text) for outcome in outcomes for text in (*outcome.remarks(), *cut_short(outcome))]
    yield "Summary", [sides, counts, workbook.Block(("Table", "Remark"), remarks)]
    grids = [(outcome.name, outcome.columns_grid()) for outcome in outcomes]
    columns = [(name, *row) for name, grid in grids for row in grid.rows]
    yield "Columns", [workbook.Block(("Table", *grids[0][1].headings), columns)]
    for number, outcome in enumerate(outcomes, 1):
        for title, lines in lists_of(outcome).items():
            if lines.kept:
                grid = lines.grid()
                rows = (tuple(map(_visible, row)) for row in grid.rows)
                name = title if len(outcomes) == 1 else f"{number} {title.replace(' on the', '')} {outcome.name}"
                yield name, [workbook.Block(grid.headings, rows)]


def _summary_row(outcome: Outcome) -> tuple[Cell, ...]:
    differences = outcome.changed, outcome.only_left.count, outcome.only_right.count
    return outcome.name, outcome.verdict, outcome.left_rows, outcome.right_rows, *differences


def _visible(cell: Cell) -> Cell:
    """An empty cell could not show whether it is NULL or the empty text, and nor could spaces show."""
    return display(cell) if isinstance(cell, Datum) and (not cell.text or cell.text != cell.text.strip()) else cell


def _csv_lines(outcome: Outcome) -> Iterator[tuple[Cell, ...]]:
    def joined(cells: Sequence[Cell]) -> str:
        return " · ".join(map(display, cells))

    def lone_rows(lines: Lines, key: Sequence[str]) -> Iterator[tuple[str, str]]:
        """Gives the key and the whole of each row that only one side has."""
        last_places = {heading: at for at, heading in enumerate(lines.headings)}
        for row in lines.grid().rows:
            yield joined([row[last_places[name]] for name in key]), joined(row[-len(outcome.pairs) :])

    for *key, column, left, right in outcome.changed_cells.grid().rows:
        yield outcome.name, "changed", joined(key), column, _visible(left), _visible(right)
    for known_by, whole in lone_rows(outcome.only_left, outcome.key):
        yield outcome.name, "only left", known_by, "", whole, ""
    for known_by, whole in lone_rows(outcome.only_right, [outcome.pairs[name] for name in outcome.key]):
        yield outcome.name, "only right", known_by, "", "", whole
    for *key, left, right in outcome.repeated_keys.grid().rows:
        yield outcome.name, "repeated key", joined(key), "", left, right
