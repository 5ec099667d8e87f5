"""What a profile type provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from workbench.model.conditions import Link
from workbench.model.plan import Request
from workbench.model.report import Column, Message, TableReport
from workbench.model.results import AnyResult, Result
from workbench.model.safety import blanked
from workbench.model.values import Kind
from workbench.model.views import NOT_PROFILED, Cell, Datum, Detail, Share, percent, visible
from workbench.profiles.options import IGNORE_CASE, Option
from workbench.tables.engine import Engine, Names
from workbench.tables.opener import Comparison

R = TypeVar("R", bound=Result)


class Profile(ABC):
    name: str
    title: str
    question: str
    request_id: str
    options: tuple[Option[Any], ...] = ()
    general = True  # it can run without being told more than the table

    def applies(self, column: Column) -> bool:
        return column.kind is not Kind.NESTED

    def validate(self, request: Request) -> None:
        for option in self.options:
            option.of(request)

    def comparing(self, engine: Engine, request: Request) -> Engine:
        return engine.ignoring_case() if IGNORE_CASE.of(request) else engine


class ColumnProfile(Profile):
    @abstractmethod
    def run(self, engine: Engine, request: Request, column: Column) -> AnyResult | None: ...


@dataclass(frozen=True)
class Search:
    """A request over a whole table. `columns` are those that it may choose from."""

    engine: Engine
    request: Request
    columns: Names
    say: Callable[[str], None]
    on_server: bool
    comparison: Callable[[], Comparison]  # opens the request's superset

    def free_columns(self, named: Names = ()) -> list[str]:
        """The columns that a search may add to the `named` ones. Lists and records take no part."""
        return [name for name in self.columns if name not in named and self.engine.column(name).kind is not Kind.NESTED]


class TableProfile(Profile):
    @abstractmethod
    def run(self, search: Search) -> Iterator[AnyResult | Message]: ...

    @abstractmethod
    def cost(self, request: Request, columns: int) -> int:
        """The most combinations that the request can try in a table of this many columns."""


class View(ABC, Generic[R]):
    """How one kind of result is shown: a summary row under `headings`, and details."""

    result_type: type[R]
    name: str
    profile: str
    title: str
    headings: tuple[str, ...]
    nothing_found = "This profile applies to none of the columns."
    no_details = "No values to list."

    @abstractmethod
    def summary(self, result: R, table: TableReport) -> tuple[Cell, ...]: ...

    def details(self, result: R, table: TableReport) -> list[Detail]:
        return []

    def link(self, result: R, table: TableReport) -> Link | None:
        """The rows that the summary is about, such as the NULLs or the violations."""
        return None

    def sentence(self, result: R, table: TableReport) -> str:
        return ""

    def subject(self, result: R) -> str:
        return ", ".join(result.columns)

    def tally(self, table: TableReport) -> int:
        """The number beside the title in the viewer's tree."""
        return len(table.all(self.result_type))

    def rank(self, result: R) -> float:
        """The key by which results are listed, smallest first. Ties keep the order of the report."""
        return 0

    def hide(self, result: R) -> R:
        """The result without its data values. Override this only where a field's mark cannot say what is safe."""
        return blanked(result)


def known(count: int | None) -> Cell:
    return NOT_PROFILED if count is None else count


def rows_of(result: Result, table: TableReport) -> int:
    return (table.rows or 0) if result.rows is None else result.rows


def strength_share(passing: int | None, rows: int, strength: float) -> Share:
    """The exact share if the passing rows were counted. SSIS gives only a rounded strength."""
    return Share(strength, 1, rounded=True) if passing is None else Share(passing, rows)


def rows_holding(strength: float, table: TableReport) -> str:
    """Words a strength as "every row" or as a percentage of rows."""
    rows = "every row" if strength == 1 else f"{percent(strength)} of rows"
    return f"{rows} of the sample" if table.sampled else rows


def share(count: int, result: Result, table: TableReport) -> Share:
    return Share(count, rows_of(result, table))


def data(values: tuple[str | None, ...], columns: Names, table: TableReport) -> list[Datum]:
    return [Datum(value, table.column(name).kind) for value, name in zip(values, columns, strict=True)]


def label(values: tuple[str | None, ...]) -> str:
    return " · ".join(map(visible, values))


def part_note(shown: int, total: int | None, noun: str) -> str:
    return f"Top {shown:,} of {total:,} {noun}" if total is not None and shown < total else ""
