"""The tests that filters, drill-down and rules are made of. Each class validates, words and evaluates itself."""

from pkgutil import resolve_name

from workbench.conditions.across_rows import Dissents, FoundIn, Surplus, Unique
from workbench.conditions.comparing import Compare
from workbench.conditions.demands import Breaks, Possibly
from workbench.conditions.flagged import Flagged
from workbench.conditions.formula import Formula
from workbench.conditions.groups import EVERY_ROW, AllOf, AnyOf, Not, Unless, all_of, any_of
from workbench.conditions.membership import OneOf, holding
from workbench.conditions.presence import IsEmpty, IsNull
from workbench.conditions.ranges import Between, Length
from workbench.conditions.refusal import Refused
from workbench.conditions.shape import ColumnCount, ColumnList, ColumnSet, HasColumns, RowCount, Unsupported
from workbench.conditions.spelling import Contains, HasFlaw, HasMask, HasType, Matches, Parses, Spelled
from workbench.conditions.statistics import Fresh, Statistic
from workbench.model.conditions import Condition

# A line for each test, as module:class. The rule form lists them in this order.
_REGISTRY = (
    "presence:IsNull",
    "presence:IsEmpty",
    "across_rows:Unique",
    "membership:OneOf",
    "ranges:Between",
    "ranges:Length",
    "spelling:Matches",
    "spelling:Contains",
    "spelling:Spelled",
    "spelling:HasMask",
    "spelling:Parses",
    "spelling:HasType",
    "spelling:HasFlaw",
    "comparing:Compare",
    "formula:Formula",
    "across_rows:Surplus",
    "across_rows:Dissents",
    "across_rows:FoundIn",
    "flagged:Flagged",
    "statistics:Statistic",
    "statistics:Fresh",
    "shape:RowCount",
    "shape:ColumnCount",
    "shape:ColumnList",
    "shape:ColumnSet",
    "shape:HasColumns",
    "shape:Unsupported",
    "groups:AllOf",
    "groups:AnyOf",
    "groups:Not",
    "groups:Unless",
    "demands:Breaks",
    "demands:Possibly",
    "refusal:Refused",
)
_CLASSES: list[type[Condition]] = [resolve_name(f"{__name__}.{line}") for line in _REGISTRY]
TESTS = {kind.test: kind for kind in _CLASSES}

# The tests that other code builds by name.
__all__ = [
    "EVERY_ROW", "TESTS", "AllOf", "AnyOf", "Between", "Breaks", "ColumnCount", "ColumnList", "ColumnSet", "Compare",
    "Contains", "Dissents", "Flagged", "Formula", "FoundIn", "Fresh", "HasColumns", "HasFlaw", "HasMask", "HasType",
    "IsEmpty", "IsNull", "Length", "Matches", "Not", "OneOf", "Parses", "Possibly", "Refused", "RowCount",
    "Spelled", "Statistic", "Surplus", "Unique", "Unless", "Unsupported", "all_of", "any_of", "holding",
]  # fmt: skip
