"""What became of every record of a file."""

from dataclasses import dataclass
from enum import StrEnum

from workbench.model.names import counted
from workbench.model.safety import Safe
from workbench.model.views import Datum, Grid

MOST_LINE_TEXT = 300  # characters
MOST_LINES = 1_000  # listed for each role; all are counted
FIXED_WIDTH = "fixed width"  # a receipt's `format`
_FORMATS_WITH_HEADERS = ("text", "workbook", "HTML", FIXED_WIDTH)
_FORMATS_WITHOUT_LINES = ("Parquet", "Feather", "ORC", "Delta")


class Role(StrEnum):
    REJECTED = "rejected"
    SWALLOWED = "swallowed"
    DOUBTFUL_ABOVE = "doubtful-above"
    DOUBTFUL_BELOW = "doubtful-below"
    FORMULA = "formula"
    TOTAL = "total"
    QUOTE = "quote"
    TABLE = "table"
    ABOVE = "above"
    HEADER = "header"
    BELOW = "below"


_ROLE_WORDS = {
    Role.REJECTED: "Rejected",
    Role.SWALLOWED: "Rows inside quotes",
    Role.DOUBTFUL_ABOVE: "May be data",
    Role.DOUBTFUL_BELOW: "May be data",
    Role.FORMULA: "Formula without a result",
    Role.TOTAL: "Total row",
    Role.QUOTE: "Doubtful quote",
    Role.TABLE: "Another table",
    Role.ABOVE: "Above the header",
    Role.HEADER: "Header",
    Role.BELOW: "Below the table",
}


@dataclass(frozen=True)
class Line:
    """A record that is not plain data. `text` is its start, and is empty when values are hidden."""

    number: Safe[int]
    role: Safe[Role]
    reason: Safe[str] = ""
    text: str = ""
    file: Safe[str] = ""


@dataclass(frozen=True)
class WrongTotal:
    """A figure in a total row that is not the sum of its column."""

    line: int
    column: str
    found: str  # as the file spells it
    added: str
    file: str = ""


@dataclass(frozen=True)
class Receipt:
    """How a file was read, and how many of its records went where. `data` includes `totals` unless left out."""

    format: Safe[str]
    encoding: Safe[str] = ""
    separator: Safe[str] = ""
    header_row: Safe[int] = 0
    header_rows: Safe[int] = 0
    files: Safe[int] = 1
    tables: Safe[int] = 1
    above: Safe[int] = 0
    header: Safe[int] = 0
    data: Safe[int] = 0
    rejected: Safe[int] = 0
    empty: Safe[int] = 0
    below: Safe[int] = 0
    totals: Safe[int] = 0
    totals_left_out: Safe[bool] = False
    lines: Safe[tuple[Line, ...]] = ()
    swallowed: Safe[int] = 0  # lines that look like rows, but lie inside another row's quotes
    doubtful: Safe[int] = 0  # records that were set aside as titles or notes, and may be data
    uncalculated: Safe[int] = 0  # formulas of the table that have no saved result
    header_guessed: Safe[bool] = False  # nothing shows that the column names are not a row of data
    quote: Safe[str] = ""
    escape: Safe[str] = ""
    boundaries: Safe[tuple[int, ...]] = ()  # where the columns after the first start
    wrong_totals: tuple[WrongTotal, ...] = ()

    @property
    def records(self) -> int:
        counts = self.above, self.header, self.data, self.rejected, self.empty, self.below
        return sum(counts) + (self.totals if self.totals_left_out else 0)

    @property
    def has_lines(self) -> bool:
        """Whether each row can be given the line, or the number, of its record."""
        return self.format not in _FORMATS_WITHOUT_LINES

    def sentence(self, briefly: bool = False) -> str:
        """Shows how the records add up. The brief form names only the data and the counts that are not zero."""
        usual = {"above the header": self.above, "header": self.header, "data": self.data, "rejected": self.rejected}
        rare = {
            "empty": self.empty,
            "total left out" if self.totals == 1 else "totals left out": self.totals if self.totals_left_out else 0,
            "below the table": self.below,
        }
        always = ["data"] if briefly else list(usual)
        parts = [f"{count:,} {words}" for words, count in (usual | rare).items() if count or words in always]
        return f"{counted(self.records, 'record')} = {' + '.join(parts)}"

    def method(self) -> str:
        header = f"header on line {self.header_row:,}" if self.header_rows else "no header"
        parts = [counted(self.files, "file") if self.files > 1 else "", self.format, self.encoding]
        if self.separator:
            parts.append(f"separator: {self.separator}")
        if self.quote not in ("", "double"):
            parts.append(f"quotes: {self.quote}")
        if self.escape not in ("", "none"):
            parts.append(f"escape: {self.escape}")
        if self.boundaries:
            parts.append(f"boundaries: {' '.join(map(str, self.boundaries))}")
        if self.format in _FORMATS_WITH_HEADERS:
            parts.append(header)
        return ", ".join(filter(None, parts))

    def having(self, role: Role) -> list[Line]:
        return [line for line in self.lines if line.role is role]

    def kept_totals(self) -> list[Line]:
        return [] if self.totals_left_out else self.having(Role.TOTAL)

    def grid(self) -> Grid:
        """Lists the lines that are not plain data, starting with those that most need a look."""
        rows = tuple(
            (line.file, line.number, _ROLE_WORDS[role], line.reason, Datum(line.text) if line.text else "")
            for role in Role
            for line in self.having(role)
        )
        grid = Grid(("File", "Line", "What", "Why", "Text"), rows)
        return grid if self.files > 1 else grid.without(0)
