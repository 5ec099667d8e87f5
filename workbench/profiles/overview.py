"""A report at a glance: a line per table, and a line per column."""

from workbench.model.names import counted
from workbench.model.report import Column, Level, Report, TableReport
from workbench.model.results import (
    CandidateKey,
    Dependency,
    DuplicateRows,
    Inclusion,
    LengthDistribution,
    NullRatio,
    Patterns,
    Statistics,
    ValueDistribution,
)
from workbench.model.thresholds import MOST_CATEGORIES, is_constant, is_mostly_null, is_near_key
from workbench.model.values import Kind
from workbench.model.views import NOT_PROFILED, Cell, Datum, Grid, Share, display, visible
from workbench.profiles import view_of
from workbench.profiles.base import known, share
from workbench.profiles.values import distinct_cell
from workbench.profiles.wording import message_subject

KEYS_COLUMN = 5  # the position of "Possible keys" in the grid of tables
_LONGEST_FACT = 14
_VALUES_TO_SEARCH = 1_000  # for the commonest, in a list from SSIS, which is in no order


def tables_grid(report: Report) -> Grid:
    rows = []
    for table in report.tables:
        nulls = table.all(NullRatio)
        duplicates = table.all(DuplicateRows)
        keys = [", ".join(key.columns) for key in table.all(CandidateKey) if key.strength == 1]
        failed = next((m.text for m in table.messages if m.level in (Level.FAILED, Level.CANCELLED)), "")
        rows.append(
            (
                str(table.table),
                table.sample_text if table.sampled else known(table.rows),
                len(table.columns),
                Share(sum(n.nulls for n in nulls), (table.rows or 0) * len(nulls)) if nulls else NOT_PROFILED,
                duplicates[0].surplus if duplicates else NOT_PROFILED,
                failed or "; ".join(keys),
            )
        )
    return Grid(("Table", "Rows", "Columns", "Null cells", "Duplicate rows", "Possible keys"), tuple(rows))


def messages_grid(report: Report) -> Grid:
    rows = [
        (message.level.title(), str(table.table), message_subject(message, report), message.full_text)
        for table in report.tables
        for message in table.messages
    ]
    return Grid(("Kind", "Table", "About", "Message"), tuple(rows))


def badges_of(column: Column, table: TableReport) -> list[str]:
    """What describes a column, without being a fault."""
    nulls = table.find(NullRatio, column.name)
    values = table.find(ValueDistribution, column.name)
    key = table.find(CandidateKey, column.name)
    role = table.declared.role_of((column.name,))
    applies = {
        "personal": column.personal,
        "primary key": column.name in table.declared.primary_key,
        "possible key" if table.sampled else "key": role == "unique key" or (key and key.strength == 1 and not role),
        "foreign key": any(column.name in link.columns for link in table.declared.foreign_keys),
        "near key": key and is_near_key(key, table),
        "mostly null": nulls and is_mostly_null(nulls, table),
        "constant": values and is_constant(values, table),
    }
    return [badge for badge, holds in applies.items() if holds]


def overview(table: TableReport) -> Grid:
    """A row for each column of the table, for documents."""
    rows: list[tuple[Cell, ...]] = []
    used = {item.value: item.count for item in table.usage.total.columns} if table.usage else {}
    for column in table.columns:
        nulls = table.find(NullRatio, column.name)
        values = table.find(ValueDistribution, column.name)
        null_share = share(nulls.nulls, nulls, table) if nulls else NOT_PROFILED
        keys = [badge for badge in badges_of(column, table) if badge in ("primary key", "key", "possible key")]
        gist = " · ".join(filter(None, [*keys, gist_of(column, table)]))
        distinct = distinct_cell(values) if values else NOT_PROFILED
        queries = [Share(used.get(column.name, 0), table.usage.total.queries)] if table.usage and used else []
        rows.append((column.name, column.type_name, null_share, distinct, *queries, gist))
    return Grid(("Column", "Type", "Nulls", "Distinct", *(["In queries"] if used else []), "Summary"), tuple(rows))


def plainly(text: str, column: Column) -> str:
    """A value without the zeros and the midnight that only its type gives it."""
    if column.measured_kind.is_number and "." in text and "e" not in text:
        return text.rstrip("0").rstrip(".")
    return text.removesuffix(" 00:00:00")


def gist_of(column: Column, table: TableReport) -> str:
    name = column.name
    nulls = table.find(NullRatio, name)
    values = table.find(ValueDistribution, name)
    statistics = table.find(Statistics, name)
    lengths = table.find(LengthDistribution, name)
    if any(message.level is Level.FAILED and message.column == name for message in table.messages):
        return "could not be profiled"
    if nulls and nulls.nulls and nulls.nulls == table.rows:
        return "every value is null"
    if values and values.distinct == 1:
        value = f'"{visible(values.commonest[0].value)}"' if values.commonest else "one value"
        return f"{value} or null" if nulls and nulls.nulls else f"always {value}"
    if statistics and statistics.minimum is not None:
        low = statistics.minimum
        high = statistics.maximum or ""
        if column.measured_kind is Kind.FLOAT and max(len(low), len(high)) > _LONGEST_FACT:
            return f"about {float(low):.6g} to {float(high):.6g}"
        days = [moment.partition(" ")[0] for moment in (low, high)]
        return " to ".join(plainly(end, column) for end in (days if days[0] != days[1] else (low, high)))
    if (mask := _usual_mask(column, table)) and (not values or values.distinct > MOST_CATEGORIES):
        return f"like {visible(mask)}"
    if values and values.distinct and values.unique == values.distinct:
        return "no value repeats"
    if values and values.commonest:
        top = max(values.commonest[:_VALUES_TO_SEARCH], key=lambda item: item.count)
        return f'{display(share(top.count, values, table))} "{visible(top.value)}"'
    if lengths and lengths.lengths:
        sizes = [item.length for item in lengths.lengths]
        longest = counted(max(sizes), "character")
        return longest if min(sizes) == max(sizes) else f"{min(sizes):,} to {longest}"
    return ""


def _usual_mask(column: Column, table: TableReport) -> str:
    """The commonest mask, if it has digits and nearly every value follows it."""
    patterns = table.find(Patterns, column.name)
    if not patterns or not patterns.masks:
        return ""
    usual = patterns.masks[0]
    return usual.text if "9" in usual.text and (usual.count or 0) >= 0.8 * (patterns.values or 0) else ""


def column_facts(column: Column, table: TableReport, about_text: bool = True) -> list[tuple[str, Cell]]:
    """The headline figures of a column. Without `about_text`, its blanks and lengths are left out."""
    facts: list[tuple[str, Cell]] = []
    if nulls := table.find(NullRatio, column.name):
        _, count, _, blanks, _ = view_of(nulls).summary(nulls, table)
        facts.append(("Nulls", count))
        if about_text:
            facts.append(("Blanks", blanks))
    if values := table.find(ValueDistribution, column.name):
        _, distinct, _, unique, duplicated, *_ = view_of(values).summary(values, table)
        facts += [("Distinct", distinct), ("Unique", unique), ("Duplicated", duplicated)]
    if about_text and (lengths := table.find(LengthDistribution, column.name)):
        _, shortest, longest, *_ = view_of(lengths).summary(lengths, table)
        facts += [("Shortest", shortest), ("Longest", longest)]
    if statistics := table.find(Statistics, column.name):
        _, minimum, maximum, mean, median, *_ = view_of(statistics).summary(statistics, table)
        facts += [("Minimum", minimum), ("Median", median), ("Mean", mean), ("Maximum", maximum)]
    facts = [(name, cell) for name, cell in facts if isinstance(cell, int | Datum)]
    # In a document, whole date-times would not fit side by side; the statistics have them.
    return [(name, cell) for name, cell in facts if not about_text or len(display(cell)) <= _LONGEST_FACT]


def column_sentences(column: Column, table: TableReport) -> list[str]:
    sentences = ["It likely holds personal data."] if column.personal else []
    sentences += [message.full_text for message in table.messages if message.column == column.name]
    worded = [
        result for result in table.about(column.name) if isinstance(result, Statistics | CandidateKey | Inclusion)
    ]
    sentences += [view_of(result).sentence(result, table) for result in worded]
    dependents = [
        result.dependent + ("" if result.strength == 1 else f" ({display(Share(result.strength, 1))})")
        for result in table.about(column.name)
        if isinstance(result, Dependency) and not (result.too_few_repeats or result.trivial)
    ]
    if dependents:
        more = f" and {len(dependents) - 8:,} more" if len(dependents) > 8 else ""
        sentences.append(f"Determines {', '.join(dependents[:8])}{more}.")
    return [sentence for sentence in sentences if sentence]
