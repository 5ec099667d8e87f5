"""Columns that are shown, and hold the same values as one that is hidden."""

from collections.abc import Sequence

from workbench.model.codes import Code
from workbench.model.lineage import Lineage
from workbench.model.plan import Hiding
from workbench.model.report import Column, Level, Message, Report, TableReport
from workbench.model.results import Statistics, ValueDistribution
from workbench.model.values import Kind, comparable
from workbench.workspace.derived import in_full

_SHARE_OF_TEXTS = 0.5
_SHARE_OF_OTHERS = 0.8  # small numbers and recent dates meet by chance
_UNTRACED = "It could not be traced in full, so it may show the values of a hidden column. Check its columns."


def _listed_values(column: Column, table: TableReport) -> set[str]:
    """What the profile would show of a column."""
    values = table.find(ValueDistribution, column.name)
    statistics = table.find(Statistics, column.name)
    texts = [*(item.value for item in (*values.commonest, *values.rarest)), *values.samples] if values else []
    if statistics:
        texts += filter(None, [statistics.minimum, statistics.maximum])
    return {comparable(text, column.kind).strip().casefold() for text in texts} - {""}


def _are_alike(hidden: set[str], shown: set[str], kind: Kind) -> bool:
    shared = len(hidden & shown)
    if kind is Kind.TEXT:
        return shared > 0 and shared >= _SHARE_OF_TEXTS * min(len(hidden), max(len(shown), 2))
    return not hidden <= {"0", "1"} and shared > 0 and shared >= _SHARE_OF_OTHERS * len(hidden | shown)


def warnings_about(report: Report, hiding: Hiding) -> list[str]:
    """The warnings to show before an export that hides these columns."""
    warnings = lookalikes(report.tables, in_full(report, hiding), report.lineage)
    return [
        f"{_place(report.tables, table, message.column)}: {message.text}"
        for table, messages in zip(report.tables, warnings, strict=True)
        for message in messages
    ]


def _place(tables: Sequence[TableReport], table: TableReport, column: str | None) -> str:
    if column is None:
        return str(table.table)
    return f"{table.table}.{column}" if len(tables) > 1 else column


def lookalikes(tables: Sequence[TableReport], hiding: Hiding, lineage: Lineage | None) -> list[list[Message]]:
    """Returns the warnings for each table. The tables must still have the values that are to be hidden."""
    warnings: list[list[Message]] = [[] for _ in tables]
    if hiding.everything or not hiding:
        return warnings
    columns = [
        (position, column, _listed_values(column, table))
        for position, table in enumerate(tables)
        for column in table.columns
        if column.kind is not Kind.BOOLEAN
    ]
    secrets = [
        (_place(tables, tables[position], column.name), column.kind, values)
        for position, column, values in columns
        if hiding.covers(column.name)
    ]
    for position, column, values in columns:
        if hiding.covers(column.name):
            continue
        if twins := [name for name, kind, secret in secrets if _are_alike(secret, values, kind)]:
            text = f"It holds the same values as the hidden column {twins[0]}, and they are shown. Hide it as well."
            warnings[position].append(Message(Level.WARNING, text, column=column.name, code=Code.SHOWS_HIDDEN_VALUES))
    untraced = {made.table for made in lineage.derivations if made.obstacle} if lineage else set()
    for table, messages in zip(tables, warnings, strict=True):
        if table.table in untraced:
            messages.append(Message(Level.WARNING, _UNTRACED, code=Code.SHOWS_HIDDEN_VALUES))
    return warnings
