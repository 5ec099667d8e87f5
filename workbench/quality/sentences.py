"""Conditions and rules in English."""

from workbench.model.conditions import Condition, Test
from workbench.model.names import counted, listing
from workbench.model.rules import Rule
from workbench.model.views import percent, visible
from workbench.profiles.hygiene import TITLES

STATISTICS = {
    "minimum": "minimum", "maximum": "maximum", "mean": "mean", "median": "median", "sum": "sum",
    "deviation": "standard deviation", "distinct": "number of distinct values",
    "distinct-share": "share of distinct values",
}  # fmt: skip
COMPARISONS = {
    "<": "less than",
    "<=": "at most",
    "=": "equal to",
    "<>": "different from",
    ">=": "at least",
    ">": "greater than",
}
_HIDDEN = "(hidden)"


def _range(condition: Condition, hide: bool = False) -> str:
    low, high = (text and (_HIDDEN if hide else text) for text in (condition.low, condition.high))
    if low and high and not condition.above_low and not condition.below_high:
        return f"exactly {low}" if condition.low == condition.high else f"between {low} and {high}"
    lower = f"{'above' if condition.above_low else 'at least'} {low}" * bool(low)
    upper = f"{'below' if condition.below_high else 'at most'} {high}" * bool(high)
    return " and ".join(filter(None, [lower, upper])) or "anything"


def describe(condition: Condition, must: bool = False, hide: bool = False) -> str:
    """ "amount is at least 0", or with `must`, "amount must be at least 0"."""
    test, columns, values, no = condition.test, condition.columns, condition.values, condition.negated
    subject = columns[0] if len(columns) == 1 else f"({', '.join(columns)})" if len(columns) < 5 else "the row"

    def verb(plain: str, stated: str, denied: str) -> str:
        return f"must {'not ' * no}{plain}" if must else denied if no else stated

    be, have = verb("be", "is", "is not"), verb("have", "has", "does not have")
    match test:
        case Test.ALL | Test.ANY:
            parts = [f"({describe(p, must, hide)})" if p.parts else describe(p, must, hide) for p in condition.parts]
            return (" and " if test is Test.ALL else " or ").join(parts) or "every row"
        case Test.NOT:
            return f"not ({describe(condition.parts[0], must, hide)})"
        case Test.NULL | Test.EMPTY | Test.UNIQUE:
            return f"{subject} {be} {test}"
        case Test.ONE_OF:
            listed = (
                counted(len(values), "hidden value") if hide else listing([visible(v)[:60] for v in values], "or", 8)
            )
            return (
                f"{subject} {be} {'among ' * hide}{listed or 'in an empty set'}{' in any case' * condition.ignore_case}"
            )
        case Test.BETWEEN if (
            condition.low and condition.high and condition.below_high and not (hide or condition.above_low)
        ):
            return f"{subject} {be} from {condition.low} to just under {condition.high}"
        case Test.BETWEEN:
            return f"{subject} {be} {_range(condition, hide)}"
        case Test.LENGTH:
            return f"{subject} {be} {_range(condition)} {'bytes' if 'bytes' in values else 'characters'} long"
        case Test.SPELLED:
            return f"{subject} {be} {values[1]}"
        case Test.MATCHES | Test.CONTAINS | Test.MASK:
            what = {Test.MATCHES: "pattern", Test.CONTAINS: "pattern somewhere:", Test.MASK: "mask"}[test]
            return f"{subject} {verb('match', 'matches', 'does not match')} the {what} {_HIDDEN if hide else values[0]}"
        case Test.TYPE:
            return f"{subject} {be} a valid {values[0]}"
        case Test.PARSES:
            return f"{subject} {be} a {values[0]}" if values else f"{subject} {be} of its column's type"
        case Test.FLAW:
            return f"{subject} {have} {TITLES.get(values[0], values[0]).lower()}"
        case Test.COMPARE:
            return f"{columns[0]} {be} {COMPARISONS[values[0]]} {columns[1]}"
        case Test.SURPLUS:
            return f"{subject} {verb('repeat', 'repeats', 'does not repeat')} an earlier one"
        case Test.DISSENTS:
            differ = verb("differ", "differs", "does not differ")
            return f"{columns[-1]} {differ} from the usual one for its {', '.join(columns[:-1])}"
        case Test.FOUND_IN if other := condition.reference:
            place = f"{other.source.name} › " if other.source and other.source.name != str(other.choice.table) else ""
            return f"{subject} {be} found in {place}{other.choice.table} ({', '.join(other.choice.columns)})"
        case Test.ROW_COUNT | Test.COLUMN_COUNT:
            return f"the table {have} {_range(condition)} {'rows' if test is Test.ROW_COUNT else 'columns'}"
        case Test.COLUMN_LIST | Test.COLUMN_SET | Test.HAS_COLUMNS:
            manner = {Test.COLUMN_LIST: ", in that order, and no others", Test.COLUMN_SET: ", and no others"}.get(
                test, ""
            )
            return f"the table {have} the column{'s' * (len(values) > 1)} {listing(values)}{manner}"
        case Test.FRESH:
            return f"the newest {subject} {be} at most {condition.high} hours old"
        case Test.STATISTIC:
            return f"the {STATISTICS[values[0]]} of {subject} {be} {_range(condition, hide)}"
    return values[0] if values else str(test)


def rule_sentence(rule: Rule, hide: bool = False) -> str:
    text = describe(rule.check, True, hide)
    if rule.when:
        otherwise = f"; otherwise {describe(rule.otherwise, True, hide)}" if rule.otherwise else ""
        text = f"If {describe(rule.when, False, hide)}, then {text}{otherwise}"
    allowance = f", in all but {percent(rule.tolerance)} of rows" if rule.tolerance else ""
    return f"{'T' + text[1:] if text.startswith('the ') else text}{allowance}."
