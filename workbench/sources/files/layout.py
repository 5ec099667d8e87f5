"""Where the table starts, which records are its header, and what its columns are."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto

from workbench.model.names import is_called
from workbench.model.selection import Reading
from workbench.sources.files.body import Body, typed_columns, usual_fields
from workbench.sources.files.column_names import column_names, is_ruler
from workbench.sources.files.first_table import after_details, first_table
from workbench.sources.files.records import Record, is_date
from workbench.sources.files.weighing import CLOSE, Division, divisions

HEAD_RECORDS = 500


class Doubt(Enum):
    NO_HEADER = auto()
    CLOSE_CALL = auto()  # another division of header and data is nearly as good
    TOO_FEW_NAMES = auto()
    ROW_NAMES = auto()  # as R writes them, without a name of their own
    SHORT_ROWS = auto()
    SIDE_BY_SIDE = auto()


@dataclass(frozen=True)
class Layout:
    header: list[Record]
    first_line: int  # where the header starts or, without one, the data
    names: list[str]
    typed: list[int]  # the columns that hold mostly numbers or dates
    dated: list[int]  # those of `typed` that hold dates
    fewest_fields: int  # a record may stop early, if only unnamed and empty columns follow
    last_is_filled: bool  # so that an empty field after it is a stray separator, not a shifted row
    sample: list[Record]  # the first filled records under the header
    doubts: tuple[Doubt, ...] = ()

    @property
    def width(self) -> int:
        return len(self.names)

    @property
    def numeric(self) -> list[int]:
        """The columns that hold mostly numbers."""
        return [at for at in self.typed if at not in self.dated]


def find_layout(head: list[Record], reading: Reading) -> Layout | None:
    """Finds the first table in `head`, or None if all is empty.

    `head` starts at the line that the user named, if any.
    """
    if not (rows := first_table(head)):
        return None
    if reading.header_row is None:
        rows = after_details(rows)
    ranked = divisions(rows, Body(rows))
    if reading.header_row is not None:
        ranked = [division for division in ranked if division.start == 0 < division.end]
    start = ranked[0].start
    end = ranked[0].end
    doubts = []
    if reading.header_rows is not None:
        start = _thin_rows_above(rows, start) if reading.header_rows == 0 else start
        end = start + reading.header_rows
    elif start == end:
        doubts.append(Doubt.NO_HEADER)
    elif _is_close_call(ranked):
        doubts.append(Doubt.CLOSE_CALL)
    return _describe(rows[start:end], rows[end:], rows[start].line, doubts)


def _is_close_call(ranked: list[Division]) -> bool:
    """Only a division with other rows of data counts."""
    best = ranked[0]
    return any(best.points - other.points < CLOSE for other in ranked if other.end != best.end)


def _thin_rows_above(rows: list[Record], start: int) -> int:
    """Without a header, a thin first row is data, unless it is narrower than the table."""
    while start:
        above, first = rows[start - 1], rows[start]
        if len(above.cells) != len(first.cells) or above.line + 1 != first.line:
            break
        start -= 1
    return start


def _describe(header: list[Record], body: list[Record], line: int, doubts: list[Doubt]) -> Layout:
    usual = usual_fields(body or header)
    naming = [record for record in header if not is_ruler(record)] or header
    named = max((record.filled[-1] + 1 for record in header), default=0)
    if header and usual > len(naming[-1].cells):
        # Only rows that nearly all have more fields can overrule the header.
        wider = sum(len(record.cells) == usual for record in body)
        usual = usual if wider > max(1, 0.8 * len(body)) or all(row.filled[-1] < named for row in body) else 0
    width = max([usual, *(len(record.cells) for record in header)])
    full = [record for record in body if len(record.cells) == width]
    fewest = max([named, *(record.filled[-1] + 1 for record in full)])
    typed = [at for at in typed_columns(body, skip=0) if at < width]
    dated = [at for at in typed if all(is_date(row.cell(at)) for row in body[:5] if row.cell(at))]
    names = column_names(header, width, [at for at in typed if at not in dated])
    if header and fewest > len(naming[-1].cells):
        has_row_names = _has_row_names(naming[-1], full)
        names = ["", *names[:-1]] if has_row_names else names
        doubts = [*doubts, Doubt.ROW_NAMES if has_row_names else Doubt.TOO_FEW_NAMES]
    elif _are_all_short(header, body, fewest):
        fewest = usual_fields(body)
        doubts = [*doubts, Doubt.SHORT_ROWS]
    if len(header) == 1 and _are_side_by_side(header[0], body):
        doubts = [*doubts, Doubt.SIDE_BY_SIDE]
    last_is_filled = len(full) > 1 and all(record.cell(width - 1) for record in full)
    return Layout(header, line, names, typed, dated, fewest, last_is_filled, body, tuple(doubts))


def _has_row_names(header: Record, rows: list[Record]) -> bool:
    """Whether one name is lacking, and the first column tells the rows apart though the first name does not say so."""
    labels = Counter(record.cell(0) for record in rows)
    is_key = len(labels) == len(rows) and "" not in labels
    lacks_one = len(header.filled) == len(header.cells) == len(rows[0].cells) - 1
    is_named = is_called(header.first, r"\b(id|key|name|code|date)$")
    return is_key and lacks_one and not is_named


def _are_side_by_side(header: Record, body: list[Record]) -> bool:
    """Whether an empty column has names on both sides, and one side's rows end well before the other's."""
    used = {at for record in (header, *body) for at in record.filled}
    for spacer in set(range(header.filled[0], header.filled[-1])) - used:
        left = [at for at, record in enumerate(body) if record.filled[0] < spacer and len(record.filled) > 1]
        right = [at for at, record in enumerate(body) if record.filled[-1] > spacer]
        shorter, longer = sorted((left, right), key=len)
        if shorter and shorter[-1] == len(shorter) - 1 and len(longer) > len(shorter) + 1:
            return True
    return False


def _are_all_short(header: list[Record], body: list[Record], fields: int) -> bool:
    """Some programs leave out the last fields of every row where those are empty."""
    if any("\n" in cell for record in header for cell in record.cells):  # stray quotes may have widened it
        return False
    return sum(len(record.filled) > 1 for record in body) > 1 and all(len(record.cells) < fields for record in body)
