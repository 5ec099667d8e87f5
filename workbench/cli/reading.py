"""The flags that say how to read a file."""

from dataclasses import replace
from typing import Any

import click

from workbench.cli.options import together
from workbench.model.selection import (
    CHOOSABLE_KINDS,
    DATE_ORDERS,
    DECIMAL_MARKS,
    ColumnSetting,
    Reading,
    boundaries_from,
)
from workbench.model.values import Kind

_KINDS = ", ".join(CHOOSABLE_KINDS)
reading_options = together(
    click.option("--sheet", "sheets", multiple=True, metavar="NAME", help="A sheet to profile (repeatable)."),
    click.option("--encoding", default="", help="Such as utf-8 or cp1252."),
    click.option("--separator", default="", help="A character, or comma, semicolon, tab, pipe, space or none."),
    click.option("--quote", type=click.Choice(("double", "single", "none")), help="The quotes around fields."),
    click.option("--escape", type=click.Choice(("backslash", "none")), help="What escapes a quote or a separator."),
    click.option("--boundaries", default="", metavar="N,N", help="Where fixed-width columns start, such as 7,21,33."),
    click.option("--table-number", type=click.IntRange(1), help="Which table, where a file holds several."),
    click.option("--header-row", type=click.IntRange(1), help="The line on which the header starts."),
    click.option("--header-rows", type=click.IntRange(0, 20), help="How many rows the header has."),
    click.option("--no-header", is_flag=True, help="The first row is data."),
    click.option("--null-marker", "null_markers", multiple=True, help="A text that stands for NULL (repeatable)."),
    click.option(
        "--decimal", type=click.Choice(DECIMAL_MARKS), help="The decimal mark, where the file leaves it open."
    ),
    click.option("--date-order", type=click.Choice(DATE_ORDERS, False), help="Likewise for dates."),
    click.option("--leave-out-totals", is_flag=True, help="Do not count total rows as data."),
    click.option("--keep-notes", is_flag=True, help="Count what looks like footnotes as data."),
    click.option("--pad-short-rows", is_flag=True, help="Fill rows that have too few fields with NULL."),
    click.option("--confirm-reading", is_flag=True, help="You have looked, and the file is read as you mean it."),
    click.option("--rename", multiple=True, metavar="COLUMN=NAME", help="Give a column another name (repeatable)."),
    click.option("--type", "types", multiple=True, metavar="COLUMN=TYPE", help=f"One of {_KINDS} (repeatable)."),
    click.option("--date-pattern", multiple=True, metavar="COLUMN=PATTERN", help="Such as dd/MM/yyyy (repeatable)."),
)


def _kind(text: str) -> Kind:
    if text.lower() not in CHOOSABLE_KINDS:
        raise click.UsageError(f"--type takes one of {_KINDS}, not {text}")
    return Kind(text.lower())


def _boundaries(text: str) -> tuple[int, ...]:
    try:
        return boundaries_from(text)
    except ValueError:
        raise click.UsageError(f"--boundaries takes positions such as 7,21,33, not {text}") from None


def reading_from(given: dict[str, Any]) -> Reading:
    settings: dict[str, ColumnSetting] = {}
    for flag, key, field in (
        ("rename", "rename", "name"),
        ("type", "types", "kind"),
        ("date-pattern", "date_pattern", "date_pattern"),
    ):
        for text in given[key]:
            column, _, value = text.rpartition("=")
            if not column or not value:
                raise click.UsageError(f"--{flag} takes a column, an equals sign and a value, not {text}")
            change: dict[str, Any] = {field: _kind(value) if field == "kind" else value}
            settings[column] = replace(settings.get(column, ColumnSetting(column)), **change)
    return Reading(
        encoding=given["encoding"],
        separator=given["separator"],
        quote=given["quote"] or "",
        escape=given["escape"] or "",
        boundaries=_boundaries(given["boundaries"]),
        table_number=given["table_number"],
        header_row=given["header_row"],
        header_rows=0 if given["no_header"] else given["header_rows"],
        null_markers=given["null_markers"],
        decimal=given["decimal"] or "",
        date_order=given["date_order"] or "",
        leave_out_totals=given["leave_out_totals"],
        keep_notes=given["keep_notes"],
        pad_short_rows=given["pad_short_rows"],
        columns=tuple(settings.values()),
        confirmed=given["confirm_reading"],
    )
