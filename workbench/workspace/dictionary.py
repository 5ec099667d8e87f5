"""The lines of a data dictionary: each table and then its columns, for the page and for the exports."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from workbench.catalog.store import catalog
from workbench.model.decisions import Decisions
from workbench.model.declared import ForeignKey
from workbench.model.names import counted
from workbench.model.report import Column, Report, TableReport
from workbench.model.results import CandidateKey, Meaning, NullRatio, ValueDistribution
from workbench.model.search import squeezed
from workbench.model.views import NOT_PROFILED, Cell
from workbench.profiles.base import share
from workbench.profiles.overview import gist_of
from workbench.profiles.values import distinct_cell
from workbench.workspace.history.recognition import data_set_of_run, decisions_for

_squeezed_name = lru_cache(4096)(squeezed)  # names and types repeat


@dataclass(frozen=True)
class TableLine:
    position: int
    table: TableReport
    decided: Decisions
    is_filtered: bool

    @property
    def name(self) -> str:
        return str(self.table.table)

    @property
    def description(self) -> str:
        return self.decided.description(self.table)

    @property
    def keys(self) -> str:
        primary = self.table.declared.primary_key
        return f"primary key {', '.join(primary)}" if primary else ""

    @property
    def size(self) -> str:
        """The number of rows, with a note if the figures cover only some of them."""
        table = self.table
        if table.rows is None:
            return "not read" if table.cut_short else "rows not counted"
        text = f"{table.sample_text} rows" if table.sampled else counted(table.rows, "row")
        if self.is_filtered:
            text += ", filtered"
        if table.cut_short:
            text += ", partly profiled"
        return text

    @cached_property
    def columns(self) -> list["ColumnLine"]:
        return [ColumnLine(self, column) for column in self.table.columns]

    @cached_property
    def searched(self) -> str:
        return f"{squeezed(self.name)} {squeezed(self.description)}"


@dataclass(frozen=True)
class ColumnLine:
    owner: TableLine
    column: Column

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def description(self) -> str:
        return self.owner.decided.description(self.owner.table, self.name)

    @property
    def semantic_type(self) -> str:
        meaning = self.owner.table.find(Meaning, self.name)
        return meaning.type_name if meaning else ""

    @property
    def keys(self) -> str:
        return "; ".join(self._roles())

    def _roles(self) -> Iterator[str]:
        table = self.owner.table
        declared = table.declared
        if self.name in declared.primary_key:
            yield "primary key" if len(declared.primary_key) == 1 else "part of the primary key"
        for unique in (key.columns for key in declared.unique_keys if self.name in key.columns):
            others = [name for name in unique if name != self.name]
            yield f"unique with {', '.join(others)}" if others else "unique key"
        candidate = table.find(CandidateKey, self.name)
        references = [self._reference(key) for key in declared.foreign_keys if self.name in key.columns]
        accepted = (verdict.key for verdict in self.owner.decided.keys if verdict.is_accepted)
        references += [f"{self._reference(key)} (not declared)" for key in accepted if self.name in key.columns]
        yield from references
        if candidate and candidate.strength == 1 and not declared.role_of((self.name,)):
            yield "no value repeats" if references else "possible key"

    def _reference(self, key: ForeignKey) -> str:
        target = dict(zip(key.columns, key.parent_columns, strict=False)).get(self.name)
        return f"refers to {key.parent}.{target}" if target else f"refers to {key.parent}"

    @property
    def nulls(self) -> Cell:
        found = self.owner.table.find(NullRatio, self.name)
        return share(found.nulls, found, self.owner.table) if found else NOT_PROFILED

    @property
    def distinct(self) -> Cell:
        found = self.owner.table.find(ValueDistribution, self.name)
        return distinct_cell(found) if found else NOT_PROFILED

    @property
    def gist(self) -> str:
        return gist_of(self.column, self.owner.table)

    @cached_property
    def searched(self) -> str:
        names = self.owner.name, self.name, self.column.type_name, self.semantic_type
        return " ".join([*map(_squeezed_name, names), squeezed(self.description)])


Line = TableLine | ColumnLine


def stored_decisions(report: Report) -> tuple[Decisions, ...]:
    """Returns the decisions of each table's data set."""
    with catalog() as database:
        return tuple(
            decisions_for(database, data_set_of_run(database, report, at), report, at)
            for at in range(len(report.tables))
        )


def table_lines(report: Report, decided: Sequence[Decisions]) -> list[TableLine]:
    return [TableLine(at, table, decided[at], report.is_filtered) for at, table in enumerate(report.tables)]


def matching(tables: Sequence[TableLine], text: str, only_personal: bool) -> list[Line]:
    """Finds the columns that match every word of the text, each under its table."""
    words = [squeezed(word) for word in text.split()]
    lines: list[Line] = []
    for table in tables:
        columns = [line for line in table.columns if line.column.personal or not only_personal]
        columns = [line for line in columns if all(word in line.searched for word in words)]
        if columns or (not only_personal and all(word in table.searched for word in words)):
            lines += [table, *columns]
    return lines
