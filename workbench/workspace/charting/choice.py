"""What the user can choose about a chart."""

from dataclasses import dataclass
from enum import StrEnum

from workbench.model.report import Column
from workbench.model.values import Kind


class ChartKind(StrEnum):
    HISTOGRAM = "Histogram"
    VALUES = "Values"
    LENGTHS = "Lengths"
    PATTERNS = "Patterns"
    BOX = "Box plot"
    FIRST_DIGITS = "First digits (Benford)"
    NULLS = "Null share"

    @property
    def shows_values(self) -> bool:
        return self not in (ChartKind.LENGTHS, ChartKind.NULLS)


class Reach(StrEnum):
    BODY = "Body of the data"
    EVERYTHING = "Minimum to maximum"
    MIDDLE_98 = "Middle 98%"
    MIDDLE_90 = "Middle 90%"
    MIDDLE_50 = "Middle 50%"


@dataclass(frozen=True)
class ChartChoice:
    kind: ChartKind
    column: str = ""
    bins: int = 0  # at most about this many; 0 for the usual
    reach: Reach = Reach.BODY
    period: str = ""  # day, week, month or year
    top: int = 10
    over_whole: bool = False


def kinds_for(column: Column | None) -> list[ChartKind]:
    if column is None:
        return [ChartKind.NULLS]
    measured = column.measured_kind
    applies = {
        ChartKind.HISTOGRAM: measured.is_number or measured.is_moment,
        ChartKind.VALUES: column.kind is not Kind.NESTED,
        ChartKind.LENGTHS: column.has_text,
        ChartKind.PATTERNS: column.has_text,
        ChartKind.BOX: measured.is_number or measured.is_moment,
        ChartKind.FIRST_DIGITS: measured.is_number,
    }
    return [kind for kind, does in applies.items() if does]
