"""Reading the text files under a table that we made, and noticing what a cluster would get wrong in silence."""

import re

import sqlalchemy as sa

from workbench.model.codes import Code
from workbench.model.control import ConnectionLost, WorkbenchError
from workbench.model.names import counted
from workbench.model.report import GapKind, Level, Message
from workbench.model.selection import TableChoice
from workbench.sources.databases import scope
from workbench.sources.databases.session import Session
from workbench.sources.databases.vocabulary import Sql, one_if, sql
from workbench.sources.hive.catalog import Description
from workbench.sources.hive.layout import NOT_PLAIN, REJECTED, Layout

_HIGH = bytes(code for code in range(0x80, 0xA0) if bytes([code]).decode("cp1252", "ignore"))


def text_of(stored: str, layout: Layout) -> Sql:
    value: Sql = scope.named(stored)
    if layout.is_cp1252:
        value = sql("translate({}, {}, {})", value, _HIGH.decode("latin-1"), _HIGH.decode("cp1252"))
    return sql("CASE WHEN {} THEN {} END", value.not_in(["", *layout.null_markers]), value)


def _fields(description: Description) -> list[Sql]:
    return [
        scope.named(column.name)
        for column in description.columns[: description.layout.fields if description.layout else 0]
    ]


def _joined(description: Description) -> Sql:
    fields = _fields(description)
    return sql(f"concat_ws('', {', '.join(['{}'] * len(fields))})", *fields)


def _squeezed(text: Sql) -> Sql:
    return sql("lower(regexp_replace({}, {}, ''))", text, NOT_PLAIN)


def record_tests(description: Description) -> tuple[Sql, Sql]:
    """Whether a record is meant as a row, being neither empty nor a header; and whether it has its fields."""
    if not (layout := description.layout) or not layout.fields:
        return sql("1 = 1"), sql("1 = 1")
    filled = sql("{} <> ''", _joined(description))
    last = sql("lower(trim({}))", _fields(description)[-1])
    header = sql("{} = {} AND {} = {}", last, layout.last_name, _squeezed(_joined(description)), layout.header)
    marks_ragged = any(column.name == REJECTED for column in description.columns)
    return (
        sql("{} AND {} = 0", filled, one_if(header)) if layout.last_name else filled,
        sql("{} IS NULL", scope.named(REJECTED)) if marks_ragged else sql("1 = 1"),
    )


def _line_checks(description: Description, layout: Layout) -> sa.Subquery:
    """Spark can read the same files as lines: the first file with another header, and lines with an unpaired quote."""
    lines = sa.table(sa.quoted_name(description.location, True), sa.column("value"), schema="text").alias()
    first = sql("`_metadata`.`file_block_start` = 0")
    odd = sql("length(regexp_replace({}, '[^\"]', '')) % 2", lines.c.value)
    values = {"file": sql("`_metadata`.`file_name`"), "path": sql("`_metadata`.`file_path`"), "odd": odd}
    values |= {
        "line": sql("CASE WHEN {} THEN {} END", first, lines.c.value),
        "place": sql("CASE WHEN {} THEN monotonically_increasing_id() END", first),
    }
    rows = sa.select(*(value.label(name) for name, value in values.items())).select_from(lines).subquery()
    header = _squeezed(sql("min_by({}, {})", rows.c.line, rows.c.place))
    files = (
        sa.select(rows.c.file, header.label("header"), sql("SUM({})", rows.c.odd).label("odd"))
        .group_by(rows.c.path, rows.c.file)
        .subquery()
    )
    other = sql("NULL")
    if layout.last_name:
        other = sql("MIN(CASE WHEN {} <> {} THEN {} END)", files.c.header, layout.header, files.c.file)
    return sa.select(other.label("other"), sql("SUM({})", files.c.odd).label("odd")).subquery()


def check(session: Session, choice: TableChoice, description: Description, is_spark: bool) -> list[Message]:
    """Checks the files under a table in one job.

    The table was made over files with rows in them, and a server silently counts none when those are gone.
    """
    if not (layout := description.layout):
        return []
    filled, whole = record_tests(description)
    # A stray quote or line ending makes one value of what were rows of their own.
    swallowed = rf"\r|\n(?:[^\n]*?{re.escape(layout.separator)}){{{layout.fields - 1}}}"
    joined = sql("{} RLIKE {}", _joined(description), swallowed) if layout.multiline else sql("1 = 0")
    sums = (
        sql("SUM({})", one_if(test)).label(f"n{at}")
        for at, test in enumerate([sql("{} AND NOT {}", filled, whole), joined])
    )
    counts = sa.select(sql("COUNT(*)").label("records"), *sums).select_from(scope.origin(choice)).subquery()
    statement = sa.select(counts)
    checks_lines = is_spark and layout.fields and not layout.nested
    if checks_lines:
        lines = _line_checks(description, layout)
        statement = sa.select(counts, lines).select_from(counts.join(lines, sa.true()))
    gone = WorkbenchError(
        f"The folder of {choice.table} has been deleted or emptied, or never existed: {description.location}"
    )
    try:
        records, rejected, merged, *about_lines = session.rows(statement, f"Could not read {choice.table}.")[0]
    except ConnectionLost:
        raise
    except WorkbenchError as error:
        raise gone if "PATH_NOT_FOUND" in error.detail else error from None
    other, odd = about_lines if checks_lines else (None, 0)
    if not records:
        raise gone
    if other:
        raise WorkbenchError(f"{other} has other columns than {choice.table}, or another order of them. Move it away.")
    doubt = "The figures may be off; the direct route reads such files right."
    warnings = [
        (rejected, f"too few or too many fields, and so no figure counts them. The column {REJECTED} holds them."),
        (merged, f"a value that seems to hold other rows, or part of a line ending. {doubt}"),
        (not layout.multiline and odd, f"an unpaired quote, as a value with a line break would. {doubt}"),
    ]
    kinds = GapKind.REJECTED_RECORDS, GapKind.SWALLOWED_LINES, GapKind.DOUBTFUL_RECORDS
    codes = Code.REJECTED_RECORDS, Code.SWALLOWED_LINES, Code.DOUBTFUL_QUOTES
    return [
        Message(Level.WARNING, f"{counted(count, 'record has', 'records have')} {text}", gap=kind, code=code)
        for (count, text), kind, code in zip(warnings, kinds, codes, strict=True)
        if count
    ]
