"""Where a table was read, in a form that stays the same from one run to the next."""

import glob
import re
from collections.abc import Collection
from pathlib import PurePath

from workbench.model.plan import Plan
from workbench.model.report import Report, TableReport
from workbench.model.selection import Source, TableChoice, TableName

_MONTHS = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|"
    "sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?"
)
_STAMP = rf"(\d+|(?<![a-z])({_MONTHS})(?![a-z]))"
_STAMPS = re.compile(rf"{_STAMP}([-_. T]?{_STAMP})*", re.IGNORECASE)


def _undated(name: str) -> str:
    return _STAMPS.sub("#", name).casefold()


def deliveries(location: str) -> str:
    """A pattern for the other files of a feed, if this one's name has a date or a number."""
    path = PurePath(location)
    pattern = _STAMPS.sub("*", glob.escape(path.stem))
    return str(PurePath(glob.escape(str(path.parent)), pattern + path.suffix)) if _STAMPS.search(path.stem) else ""


def location_of(source: Source) -> str:
    location = re.sub(r"^[\w+]+://([^/@]*@)?|\?.*", "", source.location) if source.is_url else ""
    return location or source.location


def table_at(place: str, source: Source) -> TableName:
    name = place.split("\n")[1] or source.name
    schema, _, table = ("", "", name) if source.is_files or "." not in name else name.partition(".")
    return TableName(table, schema)


def place_of(plan: Plan, choice: TableChoice) -> str:
    """A filter or a query gives other rows, and so another place. The user who read them makes no difference."""
    number = "" if choice.reading.table_number in (None, 1) else str(choice.reading.table_number)
    return "\n".join([location_of(plan.source), _table(plan, choice), number, choice.query, plan.scope.where])


def _table(plan: Plan, choice: TableChoice) -> str:
    return "" if plan.source.is_files and choice.table.name == plan.source.name else str(choice.table)


def family_of(plan: Plan, choice: TableChoice) -> str:
    """The same for the files of one folder whose names differ only in numbers and months."""
    place = place_of(plan, choice)
    if not plan.source.is_files:
        return place
    location, sheet, rest = place.split("\n", 2)
    return "\n".join([str(PurePath(location).parent), _undated(PurePath(location).name), _undated(sheet), rest])


def family_in(report: Report, position: int) -> str:
    if report.plan:
        return family_of(report.plan, report.plan.tables[position])
    table = report.tables[position]
    return "\n".join([table.server, table.database, str(table.table)])


def proposed_name(plan: Plan | None, table: TableReport) -> str:
    name = str(table.table)
    if plan and plan.source.is_files:
        stem = PurePath(plan.source.name.removesuffix(".gz")).stem
        # Only at an end: the 3 of s3_export is no date.
        stem = re.sub(rf"^{_STAMPS.pattern}[-_. ]+|[-_. (]*{_STAMPS.pattern}\)?$", "", stem, flags=re.I) or stem
        name = stem if name == plan.source.name else f"{stem} {name}"
    return name + " (filtered)" * bool(plan and plan.scope.where)


def names_in_source(choice: TableChoice | None, table: TableReport) -> list[str]:
    renamed = {setting.name: setting.column for setting in choice.reading.columns} if choice else {}
    return [renamed.get(column.name, column.name) for column in table.columns]


def likeness(first: Collection[str], second: Collection[str]) -> float:
    """The share of all the column names that both have."""
    one, other = ({_undated(name.strip()) if len(name) > 8 else name.casefold() for name in n} for n in (first, second))
    return len(one & other) / (len(one | other) or 1)
