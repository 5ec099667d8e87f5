"""CREATE TABLE for the profiled rows."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path

from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.report import Report, TableReport
from workbench.model.results import CandidateKey
from workbench.profiles.wording import caption
from workbench.structure.ddl.sizing import best_key, need_of
from workbench.structure.ddl.targets import TARGETS, Target

HEADROOM = 25
_LONGEST_KEY = 400  # characters that every database can index


def legal_names(names: Iterable[str], target: Target) -> list[str]:
    """Most databases take two names that differ only in case for one."""
    taken = set(target.taken_names)
    found = []
    for name in map(target.legal, names):
        stem = name.encode()[: target.name_bytes - 5].decode(errors="ignore")
        copies = count(2)
        while name.casefold() in taken:
            name = f"{stem}_{next(copies)}"
        taken.add(name.casefold())
        found.append(name)
    return found


def _comment(text: str) -> str:
    return "-- " + " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def _statement(report: Report, table: TableReport, name: str, target: Target, headroom: int) -> str:
    if len(table.columns) > target.most_columns:
        raise WorkbenchError(f"A table in {target.title} holds at most {target.most_columns:,} columns.")
    given = [column.name for column in table.columns]
    names = legal_names(given, target)
    needs = [need_of(column, table, headroom) for column in table.columns]
    key = [given.index(part) for part in best_key(table)]
    unbounded = any(target.type_for(needs[at]) == target.text for at in key)
    key = [] if unbounded or sum(needs[at].characters or 8 for at in key) > _LONGEST_KEY else key
    parts = [
        f"{target.quoted(own)} {type_name}{' NOT NULL' if need.required else ''}"
        for own, type_name, need in zip(names, target.column_types(needs, key), needs, strict=True)
    ]
    remarks = [
        "; ".join(([f"was {old}"] if old != new else []) + list(need.remarks))
        for old, new, need in zip(given, names, needs, strict=True)
    ]
    if key:
        parts.append(f"PRIMARY KEY ({', '.join(target.quoted(names[at]) for at in key)})")
        remarks.append("no value repeats in these rows")
    parts = [f"{part}," for part in parts[:-1]] + parts[-1:]
    width = min(60, max(map(len, parts)))
    lines = [
        f"    {part:<{width}}  {_comment(text) if text else ''}".rstrip()
        for part, text in zip(parts, remarks, strict=True)
    ]
    notes = [f"{caption(report, table)}, {counted(table.rows or 0, 'row')}."]
    if table.sampled:
        notes.append("The other rows may need more room, so NOT NULL and the key are left out.")
    near = [", ".join(own.columns) for own in table.all(CandidateKey) if own.strength < 1]
    no_key = "No primary key: no suitable column is unique and never null."
    if not key and not table.sampled:
        notes.append(no_key)
        if near:
            notes.append(f"Nearly unique: {'; '.join(near[:3])}.")
    if table.receipt and table.receipt.rejected:
        notes.append(f"{counted(table.receipt.rejected, 'line')} could not be read.")
    return "\n".join([*map(_comment, notes), f"CREATE TABLE {target.quoted(name)} (", *lines, f"){target.ending};"])


def create_tables(report: Report, dialect: str, headroom: int = HEADROOM) -> str:
    """`headroom` is the percentage that is added to the longest text and to the largest number."""
    target = TARGETS[dialect]
    tables = [table for table in report.tables if table.columns]
    if not tables:
        raise WorkbenchError("This profile has no columns to make a table of.")
    is_file = bool(report.plan and report.plan.source.is_files)
    own = [Path(t.table.name).stem if is_file and t.table.name == t.database else t.table.name for t in tables]
    statements = [
        _statement(report, table, name, target, headroom)
        for table, name in zip(tables, legal_names(own, target), strict=True)
    ]
    return (
        "\n\n".join([f"-- For {target.title}. Lengths and numbers have {headroom}% of headroom.", *statements]) + "\n"
    )
