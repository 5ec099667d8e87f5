"""Checking rules. NULL is treated as Great Expectations treats it: only a rule about NULL can fail for it."""

import time
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from workbench.model.conditions import EVERY_ROW, TABLE_TESTS, Condition, Link, Test, all_of, any_of, is_null, unless
from workbench.model.control import ConnectionLost, WorkbenchError
from workbench.model.history import Standing
from workbench.model.names import counted, listing, resolve
from workbench.model.report import TableReport
from workbench.model.rules import Outcome, Rule, Severity, Verdict
from workbench.model.values import SECOND, Kind, spell_number
from workbench.profiles.options import exact
from workbench.profiles.statistics import deviation_of, quantiles_of, spell_measure
from workbench.quality.matcher import Matcher, within
from workbench.quality.sentences import rule_sentence


def _considered(check: Condition) -> Condition:
    """The rows that a tolerance is a share of."""
    if check.parts or check.test in (Test.NULL, Test.EMPTY, Test.SURPLUS, Test.DISSENTS):
        return EVERY_ROW
    filled = [is_null(name).opposite() for name in check.columns]
    return all_of(*filled) if check.test is Test.FOUND_IN else any_of(*filled)


def _breaking(check: Condition) -> Condition:
    if check.test in (Test.ALL, Test.ANY):
        return (any_of if check.test is Test.ALL else all_of)(*map(_breaking, check.parts))
    if check.test is Test.COMPARE:  # one NULL side fails
        return all_of(_considered(check), unless(check))
    if check.test is Test.TYPE:  # a blank is empty, not invalid
        return all_of(Condition(Test.EMPTY, check.columns, negated=True), check.opposite())
    return check.parts[0] if check.test is Test.NOT else check.opposite()


def failing_rows(rule: Rule) -> Condition:
    if rule.when is None:
        return _breaking(rule.check)
    others = [all_of(unless(rule.when), _breaking(rule.otherwise))] if rule.otherwise else []
    return any_of(all_of(rule.when, _breaking(rule.check)), *others)


def _fitted(condition: Condition, matcher: Matcher, names: Sequence[str]) -> Condition:
    """With the table's own spelling of names. A stray word in a column must not change how its numbers compare."""
    columns = tuple(resolve(name, names, "column") for name in condition.columns)
    column = matcher.engine.column(columns[0]) if condition.test is Test.ONE_OF else None
    # In plain text, 1.10 may or may not be 1.1. Either way of comparing is chosen so that a doubt fails the rule.
    by_value = column is not None and column.kind is Kind.TEXT and (column.parses_as is not None or condition.negated)
    parts = tuple(_fitted(part, matcher, names) for part in condition.parts)
    return replace(condition, columns=columns, by_value=by_value, parts=parts)


def check_rule(rule: Rule, matcher: Matcher, names: Sequence[str], hide: bool = False) -> Outcome:
    """`names` are all the table's columns. Whatever keeps a rule from being checked is an error, never a pass."""
    outcome = Outcome(
        rule_sentence(rule, hide), rule.severity, Verdict.ERROR, about_freshness=rule.check.test is Test.FRESH
    )
    if rule.check.test is Test.UNSUPPORTED:
        return replace(
            outcome, verdict=Verdict.UNSUPPORTED, remark="This expectation, or one of its arguments, is not supported."
        )
    try:
        when, otherwise = (part and _fitted(part, matcher, names) for part in (rule.when, rule.otherwise))
        rule = replace(rule, check=_fitted(rule.check, matcher, names), when=when, otherwise=otherwise)
        if rule.check.test in TABLE_TESTS and not rule.when:
            holds, observed, is_data = _about_the_table(rule.check, matcher, names)
            return replace(
                outcome, verdict=_verdict(holds != rule.check.negated), remark="" if hide and is_data else observed
            )
        failing = failing_rows(rule)
        count = matcher.count(failing)
        considered = matcher.count(_considered(rule.check) if not when else EVERY_ROW if otherwise else when)
    except ConnectionLost:
        raise
    except WorkbenchError as error:
        return replace(outcome, remark=error.message if hide else str(error))
    verdict, link = _verdict(count <= exact(rule.tolerance) * considered), None if hide else Link(failing, count)
    return replace(outcome, verdict=verdict, failing=count, considered=considered, link=link)


def _verdict(passed: bool) -> Verdict:
    return Verdict.PASSED if passed else Verdict.FAILED


def _about_the_table(check: Condition, matcher: Matcher, names: Sequence[str]) -> tuple[bool, str, bool]:
    """Whether it holds, what was observed, and whether that is a data value."""
    if check.test in (Test.ROW_COUNT, Test.COLUMN_COUNT):
        count = matcher.engine.rows if check.test is Test.ROW_COUNT else len(names)
        return within(count, check), f"It has {count:,}.", False
    if check.test in (Test.FRESH, Test.STATISTIC):
        return (*_about_a_column(check, matcher), True)
    missing = [name for name in check.values if name not in names]
    extra = [name for name in names if name not in check.values and check.test is not Test.HAS_COLUMNS]
    problems = [f"It lacks {listing(missing)}."] * bool(missing) + [f"It also has {listing(extra)}."] * bool(extra)
    if not problems and check.test is Test.COLUMN_LIST and tuple(names) != check.values:
        problems = ["They are in another order."]
    return not problems, " ".join(problems), False


def _about_a_column(check: Condition, matcher: Matcher) -> tuple[bool, str]:
    engine, name = matcher.engine, check.columns[0]
    column, statistic = engine.column(name), check.values[0] if check.test is Test.STATISTIC else "maximum"
    kind, filled = column.measured_kind, engine.rows - engine.nulls(name)
    if statistic.startswith("distinct"):
        number = Fraction(engine.cardinality(name).distinct, max(filled, 1) if statistic == "distinct-share" else 1)
        return within(number, check), f"It is {spell_number(number, Kind.DECIMAL)}."
    percent = {"minimum": 0, "median": 50, "maximum": 100}.get(statistic)
    suitable = (
        kind in (Kind.DATE, Kind.DATETIME)
        if check.test is Test.FRESH
        else kind.is_number or (kind.is_moment and percent is not None)
    )
    if filled and not suitable:
        raise WorkbenchError(f"{name} holds {column.type_name}, so it has no such figure.")
    moments = engine.moments(name, with_sums=percent is None)
    if moments.infinities:
        raise WorkbenchError(f"{name} holds infinity, so it has no such figure.")
    if moments.count < (2 if statistic == "deviation" else 1):
        return False, "There are too few values."
    if percent is not None:
        (number,) = quantiles_of(engine, column, moments.count, (percent,))
    elif statistic == "deviation":  # the sample form, as in Great Expectations
        number = Fraction(Decimal(deviation_of(moments, moments.count - 1)))
    else:
        number = moments.total / (moments.count if statistic == "mean" else 1)
    observed = spell_measure(column, number)
    if check.test is Test.FRESH:
        now = time.time() + (0 if column.zone else time.localtime().tm_gmtoff)  # without a zone, it is local time
        age = (Fraction(now) - number / SECOND) / 3600 - 24 * (kind is Kind.DATE)  # a date lasts all day
        return within(age, check), f"It is {observed}."
    shown = Fraction(Decimal(observed)) if kind is Kind.FLOAT else number
    others = filled - moments.count
    without = f", without {counted(others, 'value')} of another kind" * bool(others)
    return within(shown, check, kind, column.zone), f"It is {observed}{without}."


def standing_of(table: TableReport, read: bool = False) -> Standing:
    """Only a critical rule stops a pipeline by failing, but any rule or record that could not be checked does."""
    verdicts = {outcome.verdict for outcome in table.outcomes}
    rejected = table.outcomes and table.receipt and table.receipt.rejected
    if table.cut_short or (table.rows is None and not read) or Verdict.ERROR in verdicts or rejected:
        return Standing.ERROR
    if any(o.verdict is Verdict.FAILED and o.severity is Severity.CRITICAL for o in table.outcomes):
        return Standing.FAILED
    if Verdict.UNSUPPORTED in verdicts:
        return Standing.ERROR
    return Standing.WARNINGS if Verdict.FAILED in verdicts else Standing.PASSED if verdicts else Standing.NO_RULES


def tally(outcomes: Sequence[Outcome]) -> str:
    counts = {verdict: sum(outcome.verdict is verdict for outcome in outcomes) for verdict in Verdict}
    words = {Verdict.FAILED: "failed", Verdict.ERROR: "could not be checked", Verdict.UNSUPPORTED: "unsupported"}
    others = "".join(f", {counts[verdict]:,} {text}" for verdict, text in words.items() if counts[verdict])
    return f"{counts[Verdict.PASSED]:,} of {len(outcomes):,} rules passed{others}."
