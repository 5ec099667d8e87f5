"""Which table is read from a JSON, XML or HTML document that holds several."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from workbench.model.codes import Code, Remedy
from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.receipt import Line, Role
from workbench.model.selection import Reading
from workbench.sources.files.scan import Tally

Place = TypeVar("Place")


@dataclass
class Candidate(Generic[Place]):
    place: Place  # how the reader finds it again
    label: str
    line: int
    records: int = 0
    cells: int = 0


def choose(tables: Sequence[Candidate[Place]], reading: Reading, name: str) -> tuple[Place, Tally]:
    """Returns the chosen table's place, and a tally that accounts for the others.

    Tables are numbered from the largest, since a small one is often a menu or a list of links.
    """
    ordered = sorted(tables, key=lambda table: -table.cells)
    chosen = reading.table_number or 1
    if chosen > len(ordered):
        text = f"{name} holds {counted(len(ordered), 'table')}, so there is no table {chosen}."
        raise WorkbenchError(text, code=Code.OTHER_TABLES, options=(Remedy.TABLE_NUMBER,))
    tally = Tally()
    tally.counts["tables"] = len(ordered)
    for number, table in enumerate(ordered, 1):
        if number != chosen:
            tally.counts["above" if number < chosen else "below"] += table.records
            tally.note(
                Line(table.line, Role.TABLE, f"Table {number} has {counted(table.records, 'record')}", table.label)
            )
    return ordered[chosen - 1].place, tally
