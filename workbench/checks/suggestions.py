"""Rules that today's sound data would pass and its likely faults would fail, each with its evidence."""

import math
from collections.abc import Iterator

from workbench.checks.findings import total_row
from workbench.conditions import (
    Between,
    ColumnList,
    Dissents,
    HasColumns,
    HasType,
    IsNull,
    Matches,
    OneOf,
    RowCount,
    Unique,
)
from workbench.model import results
from workbench.model.findings import Finding
from workbench.model.report import Column, TableReport
from workbench.model.rules import Rule, Severity
from workbench.model.thresholds import MOST_CATEGORIES, ROWS_PER_CATEGORY
from workbench.model.values import Kind

Suggestion = tuple[Rule, str]
_NEARLY_FULL = 0.05
_ABOUT_EMPTY_CELLS = ("blank-in-group", "empty-together", "mostly-null", "slipped-value")


def suggest(table: TableReport, whole_width: bool) -> list[Suggestion]:
    """`whole_width` says that every column of the table was profiled."""
    rows = table.all_rows or 0
    suggestions = []
    if rows:
        size = RowCount(low=str(rows // 2), high=str(rows * 2))
        suggestions.append((Rule(size, severity=Severity.WARNING), f"It has {rows:,} rows now."))
    names = (ColumnList if whole_width else HasColumns)(tuple(column.name for column in table.columns))
    suggestions.append((Rule(names), "These are its columns now."))
    doubts = _doubts(table)
    for column in table.columns if table.rows else ():
        suggestions += _for_column(column, table, doubts.get(column.name, []))
    suggestions += [
        (finding.rule, _evidence(finding)) for finding in table.findings if finding.is_fault and finding.rule
    ]
    for dependency in table.all(results.Dependency):
        if dependency.strength == 1 and not dependency.too_few_repeats and dependency.dependent not in doubts:
            check = Dissents((*dependency.columns, dependency.dependent), negated=True)
            suggestions.append((Rule(check, severity=Severity.WARNING), "No row dissents."))
    return list({rule: (rule, evidence) for rule, evidence in suggestions}.values())


def _doubts(table: TableReport) -> dict[str, list[Finding]]:
    """By column, the findings that object to some of its cells."""
    by_column: dict[str, list[Finding]] = {}
    for finding in table.findings:
        if finding.kind == total_row.KIND:
            continue
        parts = finding.link.condition.children() if finding.link and len(finding.reasons) > 1 else ()
        spans_all = not parts and finding.kind in ("empty-together", "orphans")
        names = [part.own_columns()[-1] for part in parts] or (finding.columns if spans_all else finding.columns[-1:])
        for name in names:
            by_column.setdefault(name, []).append(finding)
    return by_column


def _evidence(finding: Finding) -> str:
    return f"It fails now: {finding.claim}."


def _for_column(column: Column, table: TableReport, doubts: list[Finding]) -> Iterator[Suggestion]:
    """Suggests a column's rules. It takes no list or range from doubtful values, as that would approve them."""
    name = column.name
    rows = table.rows or 0
    nulls = table.find(results.NullRatio, name)
    values = table.find(results.ValueDistribution, name)
    key = table.find(results.CandidateKey, name)
    meaning = table.find(results.Meaning, name)
    statistics = table.find(results.Statistics, name)
    patterns = table.find(results.Patterns, name)
    if nulls and nulls.nulls <= _NEARLY_FULL * rows:
        # Twice today's share, in whole percent, unless a finding objects to today's.
        is_doubted = any(doubt.kind in _ABOUT_EMPTY_CELLS for doubt in doubts)
        tolerance = 0 if is_doubted else math.ceil(200 * nulls.nulls / rows) / 100
        yield Rule(IsNull(name, negated=True), tolerance=tolerance), f"{nulls.nulls:,} of {rows:,} rows are null."
    is_key = key is not None and key.strength == 1
    if is_key and column.kind in (Kind.INTEGER, Kind.TEXT) and rows > 1:
        yield Rule(Unique((name,))), f"All {rows:,} rows differ."
    few = values and values.distinct <= min(MOST_CATEGORIES, rows // ROWS_PER_CATEGORY) and not values.unique
    if meaning and meaning.validates:
        yield (
            Rule(HasType(name, meaning.type_name)),
            f"{meaning.valid:,} are valid, {meaning.invalid:,} not.",
        )
    elif any(doubt.kind not in _ABOUT_EMPTY_CELLS for doubt in doubts):
        return
    elif values and few and column.kind is Kind.TEXT and 0 < len(values.commonest) == values.distinct:
        allowed = OneOf(name, tuple(item.value for item in values.commonest))
        yield Rule(allowed), f"Only these occur, each in at least {values.commonest[-1].count:,} rows."
    elif statistics and statistics.minimum and statistics.maximum and column.measured_kind.is_number and not is_key:
        span = Between(name, low=statistics.minimum, high=statistics.maximum)
        yield Rule(span, severity=Severity.WARNING, tolerance=0.01), "These are its extremes now."
    elif patterns and column.kind is Kind.TEXT and len(patterns.expressions) == 1:
        (only,) = patterns.expressions
        if only.count == patterns.values and r"\d" in only.text:
            yield Rule(Matches(name, only.text)), f"All {only.count:,} values match."
