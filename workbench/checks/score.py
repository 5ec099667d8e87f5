"""The trust score: a weighted mean of shares, each of which is two counts."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from workbench.checks.account import tally_of
from workbench.checks.defects import Defect, defects_in
from workbench.checks.findings import copies, near_key, placeholder
from workbench.conditions import IsEmpty, any_of
from workbench.conditions.base import RowTest, row_test
from workbench.model.conditions import Link
from workbench.model.history import Portion
from workbench.model.report import TableReport
from workbench.model.results import DuplicateRows
from workbench.model.rules import Verdict

DEFAULT_WEIGHTS = {"validity": 3, "completeness": 2, "uniqueness": 2, "rules": 3, "freshness": 1}
_REJECTED = "Records that could not be read"


@dataclass(frozen=True)
class Part:
    name: str
    good: int
    total: int
    link: Link | None = None  # to the rows that are not good


@dataclass(frozen=True)
class Dimension:
    name: str
    unit: str
    parts: tuple[Part, ...]

    @property
    def good(self) -> int:
        return sum(part.good for part in self.parts)

    @property
    def total(self) -> int:
        """0 means that it was not measured."""
        return sum(part.total for part in self.parts)


def dimensions(table: TableReport, dismissed: Collection[str] = ()) -> list[Dimension]:
    """The parts of the score, or none if the profile measured too little.

    A record that could not be read is bad in every cell.
    """
    if not (tally := tally_of(table, dismissed)):
        return []
    defects = defects_in(table, dismissed)
    rows = tally.rows
    valid = []
    complete = []
    for name, bar in tally.bars.items():
        in_column = [defect for defect in defects if name in defect.columns] if bar.defective else []
        valid.append(Part(name, rows - bar.defective, rows, _link(in_column, bar.defective)))
        missing = bar.empty + bar.placeholders
        stand_ins = (defect for defect in in_column if defect.check == placeholder.KIND)
        complete.append(Part(name, rows - missing, rows, _link(stand_ins, missing, IsEmpty(name))))
    repeats = (defect for defect in defects if defect.check in (copies.KIND, near_key.KIND))
    unique = [Part("Whole rows", rows - tally.copies, rows, _link(repeats, tally.copies))]

    def with_rejected(parts: list[Part]) -> tuple[Part, ...]:
        return (*parts, Part(_REJECTED, 0, tally.rejected * len(parts))) if tally.rejected else tuple(parts)

    def passed(fresh: bool) -> tuple[Part, ...]:
        return tuple(
            Part(outcome.title, int(outcome.verdict in (Verdict.PASSED, Verdict.INCOMPLETE)), 1, outcome.link)
            for outcome in table.outcomes
            if outcome.about_freshness == fresh
        )

    return [
        Dimension("validity", "cells have no defect", with_rejected(valid)),
        Dimension("completeness", "cells have a value", with_rejected(complete)),
        Dimension("uniqueness", "rows are not copies", with_rejected(unique) if table.all(DuplicateRows) else ()),
        Dimension("rules", "rules hold", passed(fresh=False)),
        Dimension("freshness", "freshness rules hold", passed(fresh=True)),
    ]


def _link(defects: Iterable[Defect], rows: int, *others: RowTest) -> Link:
    return Link(any_of(*others, *(row_test(defect.link.condition) for defect in defects if defect.link)), rows)


def score(measured: Sequence[Dimension | Portion], weights: Mapping[str, int]) -> float | None:
    """The weighted score, from 0 to 1. A dimension that was not measured, or weighs 0, is left out."""
    counted = [
        (weights[dimension.name], dimension.good / dimension.total)
        for dimension in measured
        if dimension.total and weights[dimension.name] > 0
    ]
    return sum(weight * share for weight, share in counted) / sum(weight for weight, _ in counted) if counted else None
