"""How many of each column's cells are valid, empty and invalid, and which rows those are."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from workbench.checks.account import tally_of
from workbench.checks.defects import defects_in
from workbench.conditions import AnyOf, IsEmpty, Unless, all_of
from workbench.conditions.base import RowTest, row_test
from workbench.model.report import Column, TableReport
from workbench.model.results import Meaning


@dataclass(frozen=True)
class Quality:
    """`counts` and `conditions` are by segment: valid, empty and invalid. Invalid is filled, and has a defect."""

    column: Column
    type_name: str
    counts: Mapping[str, int]
    conditions: Mapping[str, RowTest]


def qualities_of(table: TableReport, dismissed: Collection[str] = ()) -> list[Quality]:
    """Only of the columns in which findings were sought."""
    if not (tally := tally_of(table, dismissed)):
        return []
    objections: dict[str, list[RowTest]] = {name: [] for name in tally.bars}
    for defect in defects_in(table, dismissed):
        for name in objections.keys() & defect.columns:
            objections[name] += [row_test(defect.link.condition)] if defect.link else []
    qualities = []
    for name, bar in tally.bars.items():
        empty = IsEmpty(name)
        objected_to = AnyOf(tuple(objections[name]))
        conditions = {
            "valid": all_of(empty.opposite(), Unless(objected_to)),
            "empty": empty,
            "invalid": all_of(empty.opposite(), objected_to),
        }
        counts = {"valid": bar.valid, "empty": bar.empty, "invalid": bar.invalid}
        meaning = table.find(Meaning, name)
        qualities.append(Quality(table.column(name), meaning.type_name if meaning else "", counts, conditions))
    return qualities
