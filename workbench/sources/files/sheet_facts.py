"""What a workbook says about a sheet beside its values. Rows and columns are counted from 1, as the user sees them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from workbench.model.control import WorkbenchError
from workbench.model.receipt import MOST_LINES
from workbench.sources.files import limits
from workbench.sources.paths import DataFile

_ALWAYS_READ_CELLS = 1_000_000
_ALWAYS_READ_ROWS = 100_000
_MOST_STRETCH = 10  # how many times larger than its filled rows and columns a sheet may be


@dataclass
class Uncalculated:
    """Formulas that a program wrote, and that no spreadsheet has calculated since. The library reads them as empty."""

    count: int = 0
    lines: list[int] = field(default_factory=list)  # the first lines that have such a formula

    def add(self, line: int, count: int = 1) -> None:
        self.count += count
        if len(self.lines) < MOST_LINES and line not in self.lines[-1:]:
            self.lines.append(line)


class Merge(NamedTuple):
    """A cell that is merged with those under it."""

    column: int
    top: int
    bottom: int


@dataclass
class Extent:
    """Where the filled cells are."""

    columns: set[int] = field(default_factory=set)
    rows: int = 0  # how many have a filled cell
    last_row: int = 0

    def check(self, description: str) -> None:
        """The library holds a sheet as a full rectangle, so one cell in a far corner would take all memory."""
        if not self.columns:
            return
        cells = self.last_row * (max(self.columns) - min(self.columns) + 1)
        span = f"{description} reaches to row {self.last_row:,} and column {column_letters(max(self.columns))}"
        advice = "Clear any stray cell far below or beside the table."
        if cells > limits.SHEET_CELLS:
            raise WorkbenchError(f"{span}. That is {cells:,} cells, and the limit is {limits.SHEET_CELLS:,}. {advice}")
        too_large = cells > max(_ALWAYS_READ_CELLS, _MOST_STRETCH * self.rows * len(self.columns))
        too_long = self.last_row > max(_ALWAYS_READ_ROWS, _MOST_STRETCH * self.rows)
        if too_large or too_long:
            raise WorkbenchError(f"{span}, but nearly all of that is empty. {advice}")


@dataclass
class SheetFacts:
    extent: Extent = field(default_factory=Extent)
    uncalculated: Uncalculated = field(default_factory=Uncalculated)
    merges: list[Merge] = field(default_factory=list)
    hidden_rows: list[range] = field(default_factory=list)
    shown: dict[tuple[int, int], str] = field(default_factory=dict)  # by row and column, where the library misreads
    negative_times: dict[tuple[int, int], float] = field(default_factory=dict)  # likewise, in days


def sheet_description(path: DataFile, name: str) -> str:
    return f'Sheet "{name}" of {path.name}'


def column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number


def column_letters(number: int) -> str:
    letters = ""
    while number:
        number, last = divmod(number - 1, 26)
        letters = chr(ord("A") + last) + letters
    return letters
