"""The rows on their way into the table, and what has been found out about them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from workbench.checks.defects import Defect, columns_to_name
from workbench.conditions import EVERY_ROW, IsNull, Refused, Surplus, all_of, any_of
from workbench.conditions.base import RowTest
from workbench.conditions.values import Flags
from workbench.model.conditions import Link
from workbench.sources.arrow import TEXT, to_numpy
from workbench.structure.fit.demands import Demands, Names, Unchecked
from workbench.structure.fit.source import Positions, SourceColumn

TextRow = tuple[str | None, ...]


@dataclass(frozen=True)
class Misfit:
    column: str
    demand: str
    problem: str
    link: Link

    @property
    def defect(self) -> Defect:
        return Defect("misfit", f"{self.column} {self.problem}.", self.link, columns_to_name(self.link.condition))


@dataclass(frozen=True)
class Offer:
    """What one column of the target is given. `admitted` is null for a distinct value that is not known to fit."""

    source: SourceColumn
    admitted: pa.Array

    @property
    def nulls(self) -> Flags:
        return np.asarray(self.source.codes == len(self.admitted))

    @property
    def usable(self) -> Flags:
        return np.append(to_numpy(self.admitted.is_valid()), True)[self.source.codes]


@dataclass(frozen=True)
class Groups:
    """Rows that are alike in some columns. `firsts` has each group's first row, in the order of the rows."""

    firsts: Positions
    of_row: Positions  # one past the last group for a row that was left out

    def rows(self, groups: Sequence[int] | Positions) -> Flags:
        chosen = np.zeros(len(self.firsts) + 1, bool)
        chosen[np.asarray(groups, np.int64)] = True
        return chosen[self.of_row]

    def repeats(self) -> Flags:
        """The rows that are not the first of their group."""
        later = self.of_row < len(self.firsts)
        later[self.firsts] = False
        return later


def _picked(values: pa.Array, codes: Positions) -> list[str | None]:
    picked: list[str | None] = pa.concat_arrays([values, pa.nulls(1, TEXT)]).take(codes).to_pylist()
    return picked


class Load:
    """Columns are known here by the target's names."""

    def __init__(self, demands: Demands, rows: int) -> None:
        self.demands = demands
        self.rows = rows
        self.offers: dict[str, Offer] = {}
        self.unknown: set[str] = set()  # columns that get values about which we cannot say
        self.misfits: list[Misfit] = []
        self.unchecked = list(demands.unchecked)
        self.failing = np.zeros(rows, bool)

    def cannot_check(self, subject: str, reason: str) -> None:
        self.unchecked.append(Unchecked(subject, reason))

    def usable(self, names: Iterable[str]) -> Flags:
        """The rows whose values are of their columns' types. Only those can be tested any further."""
        rows = np.ones(self.rows, bool)
        for name in names:
            rows &= self.offers[name].usable
        return rows

    def groups(self, names: Names, among: Flags) -> Groups:
        rows = np.flatnonzero(among)
        combined = np.zeros(len(rows), np.int64)
        for name in names:
            source = self.offers[name].source
            combined = np.unique(combined * (len(source.whole) + 1) + source.codes[rows], return_inverse=True)[1]
        firsts = np.unique(combined, return_index=True)[1]
        of_row = np.full(self.rows, len(firsts))
        of_row[rows] = np.argsort(np.argsort(firsts))[combined]
        return Groups(rows[np.sort(firsts)], of_row)

    def admitted(self, names: Names, rows: Positions) -> list[TextRow]:
        columns = [_picked(self.offers[name].admitted, self.offers[name].source.codes[rows]) for name in names]
        return list(zip(*columns, strict=True)) if names else [()] * len(rows)

    def refuse(self, names: Names, demand: str, problem: str, rows: Flags) -> None:
        """`names` are the columns that are at fault."""
        if rows.any():
            title = ", ".join(self.offers[name].source.name for name in names) or "The row"
            self._add(title, demand, problem, self._condition(names, rows), rows)

    def refuse_nulls(self, name: str) -> None:
        offer = self.offers[name]
        problem = "is null, which the table does not allow"
        self._add(offer.source.name, "not null", problem, IsNull(offer.source.name), offer.nulls)

    def refuse_all(self, title: str, demand: str, problem: str) -> None:
        self._add(title, demand, problem, EVERY_ROW, np.ones(self.rows, bool))

    def _add(self, title: str, demand: str, problem: str, condition: RowTest, rows: Flags) -> None:
        if count := int(rows.sum()):
            self.misfits.append(Misfit(title, demand, problem, Link(condition, count)))
            self.failing |= rows

    def _condition(self, names: Names, rows: Flags) -> RowTest:
        """It picks these rows out of the source: of rows that are alike, either all fail or all but the first."""
        everything = tuple(self.offers)
        names = names or everything
        groups = self.groups(names, np.ones(self.rows, bool))
        always = np.flatnonzero(rows[groups.firsts])
        repeated = np.setdiff1d(groups.of_row[rows], always)
        picked = groups.rows(always) | (groups.rows(repeated) & groups.repeats())
        if names != everything and not np.array_equal(picked, rows):  # other columns have a say
            return self._condition(everything, rows)
        parts: list[RowTest] = []
        if len(always):
            parts.append(self._listing(names, groups.firsts[always]))
        if len(repeated):
            listed = self._listing(names, groups.firsts[repeated])
            parts.append(all_of(listed, Surplus(listed.columns)))
        return any_of(*parts)

    def _listing(self, names: Names, rows: Positions) -> Refused:
        sources = [self.offers[name].source for name in names]
        values = zip(*(_picked(source.whole, source.codes[rows]) for source in sources), strict=True)
        return Refused.of(tuple(source.name for source in sources), values)
