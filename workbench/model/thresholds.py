"""What makes a column mostly null, constant, nearly a key or a category, wherever the program says so."""

from fractions import Fraction

from workbench.model.report import TableReport
from workbench.model.results import CandidateKey, NullRatio, ValueDistribution
from workbench.model.values import Kind

_MOSTLY_NULL = 0.9
_NEAR_KEY = 0.98
_LEAST_ROWS = 10  # in fewer, a constant or empty column says little

MEASURED_KINDS = (Kind.FLOAT, Kind.DECIMAL, Kind.DATETIME, Kind.TIME)  # their values differ by chance
TRIVIAL_DETERMINANT = Fraction(95, 100)  # with distinct values in this share of rows, it determines nearly anything
MOST_CATEGORIES = 12
ROWS_PER_CATEGORY = 10


def is_mostly_null(nulls: NullRatio, table: TableReport) -> bool:
    rows = table.rows or 0
    return rows >= _LEAST_ROWS and nulls.nulls >= _MOSTLY_NULL * rows


def is_constant(values: ValueDistribution, table: TableReport) -> bool:
    return (table.rows or 0) >= _LEAST_ROWS and values.distinct == 1 and not values.nulls


def is_near_key(key: CandidateKey, table: TableReport) -> bool:
    return _NEAR_KEY <= key.strength < 1 and table.column(key.columns[0]).measured_kind not in MEASURED_KINDS
