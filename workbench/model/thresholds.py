"""What makes a column mostly null, constant, nearly a key or a category, wherever the program says so."""

from fractions import Fraction

from workbench.model.names import is_called
from workbench.model.report import TableReport
from workbench.model.results import CandidateKey, NullRatio, Statistics, ValueDistribution
from workbench.model.values import Kind

_MOSTLY_NULL = 0.9
_NEAR_KEY = 0.98
_LEAST_ROWS = 10  # in fewer, a constant or empty column says little
_IDENTIFIER_NAMES = (
    r"\b(no|nr|num|key|ref|sku)\b|code\b|nummer\b|number\b(?! of)|zip|postal|fips"
    r"|\b(?!(humid|grid|acid|hybrid|lipid|rapid|(in)?valid|solid|[bklm]id|covid|\w*[ao]id|fluid|liquid)\b)\w*id\b"
)

PEOPLE_S_NAMES = r"(first|last|given|family|middle|sur|fore|vor|nach) ?name"  # many people share one, in many spellings
TRIVIAL_DETERMINANT = Fraction(95, 100)  # with distinct values in this share of rows, it determines nearly anything
MOST_CATEGORIES = 12
ROWS_PER_CATEGORY = 10


def names_an_identifier(name: str) -> bool:
    """Whether the column's values name things, rather than measure them."""
    return is_called(name, _IDENTIFIER_NAMES)


def is_mostly_null(nulls: NullRatio, table: TableReport) -> bool:
    rows = table.rows or 0
    return rows >= _LEAST_ROWS and nulls.nulls >= _MOSTLY_NULL * rows


def is_constant(values: ValueDistribution, table: TableReport) -> bool:
    return (table.rows or 0) >= _LEAST_ROWS and values.distinct == 1 and not values.nulls


def is_near_key(key: CandidateKey, table: TableReport) -> bool:
    return _NEAR_KEY <= key.strength < 1 and is_meant_to_be_unique(key.columns[0], table)


def is_meant_to_be_unique(name: str, table: TableReport) -> bool:
    """Salaries and birthdays seldom repeat either, but only by chance. An id is so called, or counts its rows."""
    kind = table.column(name).measured_kind
    if names_an_identifier(name):
        return not kind.is_moment
    statistics = table.find(Statistics, name)
    if kind is not Kind.INTEGER or not (statistics and statistics.count and statistics.minimum and statistics.maximum):
        return False
    return int(statistics.maximum) - int(statistics.minimum) < 2 * statistics.count
