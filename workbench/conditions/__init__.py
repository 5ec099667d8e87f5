"""The tests that filters, drill-down and rules are made of. Each class validates, words and evaluates itself."""

from workbench.conditions.across_rows import Dissents, FoundIn, Surplus, Unique
from workbench.conditions.comparing import Compare
from workbench.conditions.demands import Breaks, Possibly
from workbench.conditions.groups import EVERY_ROW, AllOf, AnyOf, Not, Unless, all_of, any_of
from workbench.conditions.membership import OneOf, holding
from workbench.conditions.presence import IsEmpty, IsNull
from workbench.conditions.ranges import Between, Length
from workbench.conditions.refusal import Refused
from workbench.conditions.shape import ColumnCount, ColumnList, ColumnSet, HasColumns, RowCount, Unsupported
from workbench.conditions.spelling import Contains, HasFlaw, HasMask, HasType, Matches, Parses, Spelled
from workbench.conditions.statistics import Fresh, Statistic
from workbench.model.conditions import Condition

# The rule form lists them in this order.
_CLASSES: tuple[type[Condition], ...] = (
    IsNull, IsEmpty, Unique, OneOf, Between, Length, Matches, Contains, Spelled, HasMask, Parses, HasType, HasFlaw,
    Compare, Surplus, Dissents, FoundIn, Statistic, Fresh, RowCount, ColumnCount, ColumnList, ColumnSet, HasColumns,
    Unsupported, AllOf, AnyOf, Not, Unless, Breaks, Possibly, Refused,
)  # fmt: skip
TESTS = {kind.test: kind for kind in _CLASSES}

__all__ = [
    "EVERY_ROW", "TESTS", "AllOf", "AnyOf", "Between", "Breaks", "ColumnCount", "ColumnList", "ColumnSet", "Compare",
    "Contains", "Dissents", "FoundIn", "Fresh", "HasColumns", "HasFlaw", "HasMask", "HasType", "IsEmpty", "IsNull",
    "Length", "Matches", "Not", "OneOf", "Parses", "Possibly", "Refused", "RowCount", "Spelled", "Statistic", "Surplus",
    "Unique", "Unless", "Unsupported", "all_of", "any_of", "holding",
]  # fmt: skip
