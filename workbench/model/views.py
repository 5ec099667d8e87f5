"""Tables and charts as plain values, so that the viewer, the exports and the API show the same thing."""

import re
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from typing import Any

from workbench.model.conditions import Link
from workbench.model.rules import Verdict
from workbench.model.values import Kind, native, order

_INVISIBLE = re.compile(
    "^ +| +$| {2,}|[\x00-\x1f\x7f-\xa0\xad\u2000-\u200f\u2028-\u202f\u205f-\u2064\u3000\ufeff\ufffe\uffff]"
)
_MARKS = {"\n": "↵", "\t": "⇥"}


@dataclass(frozen=True)
class Datum:
    """A value of the data; `text` is None for NULL. A `derived` one, such as a mean, may be rounded on screen."""

    text: str | None
    kind: Kind = Kind.TEXT
    derived: bool = False


@dataclass(frozen=True)
class Share:
    """`part` of `whole`. SSIS gives some shares without their counts; those are `rounded`."""

    part: float
    whole: float
    rounded: bool = False

    @property
    def ratio(self) -> float | None:
        return self.part / self.whole if self.whole else None


@dataclass(frozen=True)
class Absent:
    reason: str


@dataclass(frozen=True)
class Mark:
    verdict: Verdict | None
    description: str


@dataclass(frozen=True)
class Strip:
    """A rule's verdicts, oldest first."""

    marks: tuple[Mark, ...]


NOT_PROFILED = Absent("not profiled")
NOT_APPLICABLE = Absent("not applicable")
HIDDEN = Absent("hidden")

Cell = str | int | Datum | Share | Absent | Strip
Rows = tuple[tuple[Cell, ...], ...]


@dataclass(frozen=True)
class Grid:
    headings: tuple[str, ...]
    rows: Rows

    def without(self, at: int) -> "Grid":
        """The grid without the column at this position."""
        return Grid(self.headings[:at] + self.headings[at + 1 :], tuple(row[:at] + row[at + 1 :] for row in self.rows))


@dataclass(frozen=True)
class RangeGrid(Grid):
    """A grid whose rows are consecutive ranges of values. `starts` has the lower end of each."""

    starts: tuple[str, ...]
    far: tuple[bool, bool] = (False, False)  # whether the first and the last range gather the far values


@dataclass(frozen=True)
class Box:
    """The 5th, 25th, 50th, 75th and 95th percentiles, as numbers and as text."""

    name: str
    points: tuple[float, ...]
    texts: tuple[str, ...]


@dataclass(frozen=True)
class Chart:
    """A bar chart in which bar i stands for row i of the grid beside it.

    The bars are upright if there are `edges` or `positions`, and horizontal otherwise.
    """

    title: str
    category_label: str
    labels: tuple[str, ...]
    heights: tuple[int, ...]
    height_label: str = "Rows"
    edges: tuple[str, ...] = ()
    positions: tuple[int, ...] = ()
    violations: bool = False
    note: str = ""
    far: tuple[bool, bool] = (False, False)  # whether the first and the last bar gather the far values
    sentence: str = ""  # if the bars would say nothing, what to say instead
    total: int = 0  # the rows that shares are of
    as_shares: bool = False
    logarithmic: bool = False
    whole: tuple[int, ...] = ()  # the heights for all rows, where `heights` are of a selection
    whole_total: int = 0
    expected: tuple[float, ...] = ()  # a share of `total` for each bar
    boxes: tuple[Box, ...] = ()  # drawn in place of bars


@dataclass(frozen=True)
class Trend:
    """One figure in each delivery, oldest first. It is None where a run did not measure it."""

    title: str
    days: tuple[str, ...]
    runs: tuple[str, ...]
    values: tuple[float | None, ...]
    sampled: tuple[bool, ...]
    is_share: bool = False
    of_whole_table: bool = False  # even in a run that took a sample
    unusual: tuple[int, ...] = ()  # the positions that lie far outside the range of those before


class DetailKind(Enum):
    """The kinds of a column's details, in the order in which the window offers them."""

    HISTOGRAM = auto()
    STATISTICS = auto()
    VALUES = auto()
    RAREST = auto()
    LENGTHS = auto()
    UNPARSED = auto()
    PATTERNS = auto()
    MASKS = auto()
    VALIDITY = auto()
    INVALID = auto()
    FLAWS = auto()
    VIOLATIONS = auto()
    SAMPLES = auto()
    NULLS = auto()


@dataclass(frozen=True)
class Detail:
    kind: DetailKind
    title: str
    grid: Grid
    chart: Chart | None = None
    note: str = ""
    links: tuple[Link | None, ...] = ()  # to the rows behind each row of the grid


def percent(ratio: float) -> str:
    """Formats a ratio as a percentage. Only exactly none and exactly all are shown as 0% and 100%."""
    if ratio in (0, 1):
        return f"{ratio:.0%}"
    if ratio < 0.001:
        return "<0.1%"
    return ">99.9%" if ratio > 0.999 else f"{ratio:.1%}"


def trend_text(trend: Trend, position: int) -> str:
    if (value := trend.values[position]) is None:
        return "not measured"
    number = f"{value:,.0f}" if float(value).is_integer() or abs(value) >= 1e5 else f"{value:,.5g}"
    text = percent(value) if trend.is_share else number
    return f"{text} (sample)" if trend.sampled[position] and not trend.of_whole_table else text


def visible(text: str | None) -> str:
    """Text with NULL, emptiness, outer or doubled spaces and control characters made visible."""
    if not text:
        return "‹null›" if text is None else "‹empty›"
    return _INVISIBLE.sub(_mark, text)


def _mark(match: re.Match[str]) -> str:
    text = match[0]
    return "␣" * len(text) if text[0] == " " else _MARKS.get(text) or f"‹U+{ord(text):04X}›"


def is_figure(cell: Cell) -> bool:
    return isinstance(cell, int | Share) or (isinstance(cell, Datum) and cell.kind.is_number)


def display(cell: Cell) -> str:
    match cell:
        case Datum(text=str(text), derived=True) if cell.kind.is_number:
            return _rounded(text)
        case Datum():
            return visible(cell.text)
        case Share():
            return NOT_APPLICABLE.reason if cell.ratio is None else percent(cell.ratio)
        case Absent():
            return cell.reason
        case Strip():
            return " ".join(mark.verdict or "-" for mark in cell.marks)
        case int():
            return f"{cell:,}"
        case _:
            return cell.replace("\r\n", " ").replace("\n", " ")


def _rounded(text: str) -> str:
    """Rounds to four decimals, or to five digits of a small number."""
    number = native(text, Kind.DECIMAL)
    if not isinstance(number, Decimal) or "e" in text.lower() or "." not in text:
        return text
    places = max(4, 4 - number.adjusted())
    return text if len(text.partition(".")[2]) <= places else f"{number:.{places}f}"


def plain(cell: Cell) -> Any:
    """The cell as a Python value, unrounded."""
    match cell:
        case Datum():
            return None if cell.text is None else native(cell.text, cell.kind)
        case Share():
            return cell.ratio
        case Absent():
            return None
        case Strip():
            return display(cell)
        case _:
            return cell


def sort_key(cell: Cell) -> tuple[int, Decimal | float, str]:
    match cell:
        case Datum(text=str(text)):
            return (1 if cell.kind.is_number else 2, *order(text, cell.kind))
        case Share():
            return 1, cell.ratio or 0, ""
        case int():
            return 1, cell, ""
        case str():
            return 2, 0, cell.casefold()
        case _:
            return 0, 0, ""


def spreadsheet_text(cell: Cell) -> str:
    """The cell for pasting into a spreadsheet: unrounded, and never a formula."""
    match cell:
        case Datum(text=None) | Absent():
            return ""
        case Share():
            return "" if cell.ratio is None else repr(cell.ratio)
        case Strip():
            return display(cell).lstrip("- ")
        case int():
            return str(cell)
        case Datum(text=str(text)) if cell.kind.is_number and re.fullmatch(r"-?[\d.]+(e[+-]?\d+)?", text):
            return text
    text = (cell.text or "") if isinstance(cell, Datum) else cell
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
