"""Great Expectations suites, as its version 1 writes them."""

import json
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from workbench import conditions
from workbench.conditions.base import Bounded, RowTest
from workbench.conditions.rules import rule_sentence
from workbench.model.conditions import Condition
from workbench.model.rules import Rule, Severity
from workbench.model.values import Kind, magnitude

Arguments = dict[str, Any]
KindOf = Callable[[str], Kind | None]

_STATISTICS = {
    "min": "minimum", "max": "maximum", "mean": "mean", "median": "median", "sum": "sum", "stdev": "deviation",
    "unique_value_count": "distinct", "proportion_of_unique_values": "distinct-share",
}  # fmt: skip
_WITHOUT_EFFECT = {"batch_id", "result_format", "catch_exceptions", "include_config", "condition_parser", "mostly"}
_IGNORING_NULL_ROWS = ("both_values_are_missing", "all_values_are_missing")  # which is what we do anyway


def to_rule(expectation: dict[str, Any]) -> Rule:
    """Converts an expectation. One with an argument that we would not honour becomes an unsupported rule."""
    name = expectation.get("type") or expectation["expectation_type"]
    given = {key: value for key, value in expectation.get("kwargs", {}).items() if value is not None}
    severity = Severity((expectation.get("severity") or "critical").strip().lower())
    rest = {key: value for key, value in given.items() if key not in _WITHOUT_EFFECT}
    if rest.get("ignore_row_if") in _IGNORING_NULL_ROWS:
        del rest["ignore_row_if"]
    has_parameters = any(isinstance(value, dict) for value in given.values())
    check = None if has_parameters else _check(name.removeprefix("expect_"), rest)
    if check is None or rest or (isinstance(check, Bounded) and not check.limits()):
        return Rule(conditions.Unsupported(name, json.dumps(expectation)), severity=severity)
    return Rule(check, severity=severity, tolerance=float(1 - Decimal(str(given.get("mostly", 1)))))


def _texts(values: Any) -> tuple[str, ...]:
    return tuple(str(value) for value in values if value is not None)


def _bounds(rest: Arguments) -> Arguments:
    exactly = rest.pop("value", "")
    return {
        "low": str(rest.pop("min_value", exactly)),
        "high": str(rest.pop("max_value", exactly)),
        "above_low": bool(rest.pop("strict_min", False)),
        "below_high": bool(rest.pop("strict_max", False)),
    }


def _check(name: str, rest: Arguments) -> Condition | None:
    """Builds the test for an expectation, taking the arguments that it uses out of `rest`."""
    take = rest.pop
    negated = "_to_not_" in name
    match name:
        case "table_row_count_to_be_between" | "table_row_count_to_equal":
            return conditions.RowCount(**_bounds(rest))
        case "table_column_count_to_be_between" | "table_column_count_to_equal":
            return conditions.ColumnCount(**_bounds(rest))
        case "table_columns_to_match_ordered_list":
            return conditions.ColumnList(_texts(take("column_list", ())))
        case "table_columns_to_match_set":
            kind = conditions.ColumnSet if take("exact_match", True) else conditions.HasColumns
            return kind(_texts(take("column_set", ())))
        case "column_to_exist":
            return conditions.HasColumns((take("column"),))
        case "column_values_to_be_null" | "column_values_to_not_be_null":
            return conditions.IsNull(take("column"), negated=negated)
        case "column_values_to_be_unique":
            return conditions.Unique((take("column"),))
        case "compound_columns_to_be_unique":
            return conditions.Unique(_texts(take("column_list")))
        case "column_values_to_be_in_set" | "column_values_to_not_be_in_set" | "column_distinct_values_to_be_in_set":
            return conditions.OneOf(take("column"), _texts(take("value_set", ())), negated=negated)
        case "column_values_to_be_between":
            return conditions.Between(take("column"), **_bounds(rest))
        case "column_value_lengths_to_be_between" | "column_value_lengths_to_equal":
            return conditions.Length(take("column"), **_bounds(rest))
        case "column_values_to_match_regex" | "column_values_to_not_match_regex":
            return conditions.Contains(take("column"), take("regex"), negated=negated)
        case "column_pair_values_a_to_be_greater_than_b":
            return conditions.Compare(take("column_A"), ">=" if take("or_equal", False) else ">", take("column_B"))
        case "column_pair_values_to_be_equal":
            return conditions.Compare(take("column_A"), "=", take("column_B"))
    for theirs, ours in _STATISTICS.items():
        if name == f"column_{theirs}_to_be_between":
            return conditions.Statistic(take("column"), ours, **_bounds(rest))
    return None


def _typed(text: str, kind: Kind | None) -> Any:
    """Great Expectations compares by Python type, so a value must be of its column's."""
    if kind is Kind.BOOLEAN:
        return text.lower() == "true"
    try:
        number = magnitude(text, Kind.DECIMAL)
    except ValueError:
        return text
    if (kind is None and text.startswith("0") and text[1:2].isdigit()) or kind is Kind.TEXT:
        return text
    return int(number) if number.denominator == 1 else float(number)


def _limits(check: Bounded) -> Arguments:
    arguments = {}
    for end, text, strict in (("min", check.low, check.above_low), ("max", check.high, check.below_high)):
        if text:
            arguments[f"{end}_value"] = _typed(text, None)
        if text and strict:
            arguments[f"strict_{end}"] = True
    return arguments


def _of_values(check: Condition, to: str, kind_of: KindOf) -> tuple[str, Arguments] | None:
    """Converts the tests whose expectations also have a negated form. `to` is "to" or "to_not"."""
    match check:
        case conditions.IsNull() if type(check) is conditions.IsNull:
            return f"column_values_{to}_be_null", {"column": check.column}
        case conditions.OneOf():
            values = [_typed(text, kind_of(check.column)) for text in check.values]
            return f"column_values_{to}_be_in_set", {"column": check.column, "value_set": values}
        case conditions.Matches() | conditions.Contains():
            pattern = f"^(?:{check.pattern})$" if isinstance(check, conditions.Matches) else check.pattern
            pattern = pattern.replace(r"\p{L}", r"[^\W\d_]")  # Python has no Unicode classes
            if r"\p" not in pattern and r"[[^\W" not in pattern:
                return f"column_values_{to}_match_regex", {"column": check.column, "regex": pattern}
    return None


def _never_negated(check: Condition) -> tuple[str, Arguments] | None:
    match check:
        case conditions.RowCount():
            return "table_row_count_to_be_between", _limits(check)
        case conditions.ColumnCount():
            return "table_column_count_to_be_between", _limits(check)
        case conditions.ColumnList():
            return "table_columns_to_match_ordered_list", {"column_list": list(check.names)}
        case conditions.ColumnSet():
            return "table_columns_to_match_set", {"column_set": list(check.names)}
        case conditions.HasColumns():
            return "table_columns_to_match_set", {"column_set": list(check.names), "exact_match": False}
        case conditions.Unique(columns=(column,)):
            return "column_values_to_be_unique", {"column": column}
        case conditions.Unique():
            return "compound_columns_to_be_unique", {"column_list": list(check.columns)}
        case conditions.Between():
            return "column_values_to_be_between", {"column": check.column, **_limits(check)}
        case conditions.Length(in_bytes=False, trim_leading=False, trim_trailing=False):
            return "column_value_lengths_to_be_between", {"column": check.column, **_limits(check)}
        case conditions.Statistic():
            theirs = next(name for name, ours in _STATISTICS.items() if ours == check.statistic)
            return f"column_{theirs}_to_be_between", {"column": check.column, **_limits(check)}
        case conditions.Compare(sign="="):
            return "column_pair_values_to_be_equal", {"column_A": check.left, "column_B": check.right}
        case conditions.Compare(sign="<" | "<=" | ">" | ">="):
            larger, smaller = (check.left, check.right) if ">" in check.sign else (check.right, check.left)
            or_equal = {"or_equal": True} if "=" in check.sign else {}
            return "column_pair_values_a_to_be_greater_than_b", {"column_A": larger, "column_B": smaller, **or_equal}
    return None


def _from_rule(rule: Rule, kind_of: KindOf) -> dict[str, Any] | None:
    check = rule.check
    negated = getattr(rule.check, "negated", False)
    if isinstance(check, conditions.Unsupported):
        return dict(json.loads(check.definition)) if check.definition else None
    if rule.when or getattr(check, "ignore_case", False):
        return None
    if negated:
        expectation = _of_values(check, "to_not", kind_of)
    else:
        expectation = _of_values(check, "to", kind_of) or _never_negated(check)
    if expectation is None:
        return None
    name, arguments = expectation
    if rule.tolerance and isinstance(check, RowTest):
        arguments["mostly"] = float(1 - Decimal(repr(rule.tolerance)))
    return {"type": f"expect_{name}", "kwargs": arguments, "meta": {}, "severity": rule.severity.value}


def to_suite(rules: Sequence[Rule], name: str, kind_of: KindOf) -> tuple[bytes, list[str]]:
    """Returns the suite's file, and the sentences of the rules that a suite cannot express."""
    converted = [(rule, _from_rule(rule, kind_of)) for rule in rules]
    suite: dict[str, Any] = {
        "name": name,
        "expectations": [found for _, found in converted if found],
        "meta": {},
        "notes": None,
    }
    return json.dumps(suite, indent=2).encode() + b"\n", [rule_sentence(rule) for rule, found in converted if not found]
