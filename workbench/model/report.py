"""The outcome of one run."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import TypeVar

from workbench.model.codes import Code, Remedies, Remedy
from workbench.model.conditions import Link
from workbench.model.control import Skipped, WorkbenchError
from workbench.model.declared import Declared
from workbench.model.findings import Account, Finding
from workbench.model.impact import Graph
from workbench.model.lineage import Lineage
from workbench.model.names import counted, resolve
from workbench.model.plan import Hiding, Plan
from workbench.model.receipt import Receipt
from workbench.model.results import AnyResult, Result
from workbench.model.rules import Outcome
from workbench.model.safety import Safe, SafeThroughout
from workbench.model.selection import NEVER_SAVED, Setting, TableName
from workbench.model.usage import Usage
from workbench.model.values import Kind

R = TypeVar("R", bound=Result)
LIKELY = 0.5  # the least score of a likely foreign key


@dataclass(frozen=True)
class Conventions:
    """What the user or the rest of the file says about a column's spelling, for where its own values leave it open."""

    decimal: str = ""
    date_order: str = ""
    native_numbers: bool = False  # the file has numbers of its own, which always use a point
    stored_numbers: Container[str] = frozenset()  # cells such as 1.234 that are numbers of its own, and so not 1234
    chosen_as_text: bool = False
    dates_are_text: bool = False  # the source has no other way to give them


@dataclass(frozen=True)
class Column:
    name: Safe[str]
    kind: Safe[Kind]
    type_name: Safe[str]
    nullable: Safe[bool] = True
    length: Safe[int | None] = None
    precision: Safe[int | None] = None
    scale: Safe[int | None] = None
    zone: Safe[str] = ""
    written: Safe[bool] = False  # comes from a text file, so it has a spelling as well as a value
    parses_as: Safe[Kind | None] = None  # text that is all or nearly all numbers or dates
    spelling: Safe[str] = ""  # the date pattern, or the currency or percent sign, that the file uses
    ssis_attributes: SafeThroughout[tuple[Setting, ...]] = ()  # as read from a file that SSIS wrote
    comment: str = ""  # from the database's catalog, or a statistics file's label
    personal: Safe[bool] = False  # it likely holds personal data
    conventions: Conventions = field(default=Conventions(), compare=False, metadata=NEVER_SAVED)

    @property
    def has_text(self) -> bool:
        return self.written or self.kind is Kind.TEXT

    @property
    def measured_kind(self) -> Kind:
        return self.parses_as or self.kind


class Level(StrEnum):
    FAILED = "failed"
    CANCELLED = "cancelled"
    WARNING = "warning"
    SKIPPED = "skipped"
    NOTE = "note"


class GapKind(StrEnum):
    """Ways in which something that was asked for can go unchecked."""

    CUT_SHORT = "cut-short"
    FAILED_REQUEST = "failed-request"
    SKIPPED_REQUEST = "skipped-request"
    RULE_ERROR = "rule-error"
    UNSUPPORTED_RULE = "unsupported-rule"
    MISSING_TABLE = "missing-table"
    REJECTED_RECORDS = "rejected-records"
    SWALLOWED_LINES = "swallowed-lines"
    DOUBTFUL_RECORDS = "doubtful-records"
    FURTHER_TABLE = "further-table"
    UNCALCULATED_FORMULAS = "uncalculated-formulas"
    CHANGED_SOURCE = "changed-source"
    UNCHECKED_DELIVERY = "unchecked-delivery"  # only in the status of a data set


@dataclass(frozen=True)
class Gap:
    """Something that was asked for and not checked. `text` never quotes data."""

    kind: GapKind
    text: str
    options: Remedies = ()  # the options that would close the gap


@dataclass(frozen=True)
class Message:
    """Something to know about a table, a column or a request. Only `detail` may quote data."""

    level: Safe[Level]
    text: Safe[str]
    detail: str = ""
    request: Safe[str] = ""
    column: Safe[str | None] = None
    gap: Safe[GapKind | None] = None  # set only for a gap that nothing else in the report shows
    code: Safe[Code | None] = None  # none in a profile of format version 1
    options: Safe[Remedies] = ()  # the options that would settle it; `text` names no flag

    @classmethod
    def of(cls, error: WorkbenchError, request: str = "", column: str | None = None) -> "Message":
        level = Level.SKIPPED if isinstance(error, Skipped) else Level.FAILED
        return cls(level, error.message, error.detail, request, column, code=error.code, options=error.options)

    @property
    def full_text(self) -> str:
        return f"{self.text} {self.detail}".strip()


@dataclass(frozen=True)
class Storage:
    """When a table last changed and how many bytes it takes, each with what says so. Either may be unknown."""

    changed: Safe[str] = ""
    changed_by: Safe[str] = ""
    size: Safe[int | None] = None
    size_of: Safe[str] = ""
    size_is_shared: Safe[bool] = False  # it includes the other tables of a database file


@dataclass(frozen=True)
class TableReport:
    table: Safe[TableName]
    rows: Safe[int | None] = None
    columns: Safe[tuple[Column, ...]] = ()
    results: tuple[AnyResult, ...] = ()
    messages: Safe[tuple[Message, ...]] = ()
    server: Safe[str] = ""
    database: Safe[str] = ""
    source_id: Safe[str] = ""
    receipt: Safe[Receipt | None] = None
    total_rows: Safe[int | None] = None  # where `rows` are only a sample or a stretch of them
    engine: Safe[str] = ""
    engine_reason: Safe[str] = ""
    findings: tuple[Finding, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    storage: Safe[Storage] = field(default=Storage(), compare=False)  # equal rows give equal reports
    usage: Safe[Usage | None] = None
    account: Safe[Account | None] = None  # none unless findings were sought in most columns
    declared: Safe[Declared] = field(default=Declared(), compare=False)
    uncounted: Safe[bool] = False  # `rows` are only a stretch, and the others were not counted

    @property
    def cut_short(self) -> bool:
        """Whether the table was cancelled, or failed as a whole rather than in a request or a column."""
        ended = (message for message in self.messages if message.level in (Level.CANCELLED, Level.FAILED))
        return any(not message.request and message.column is None for message in ended)

    @property
    def sampled(self) -> bool:
        return self.uncounted or (self.total_rows is not None and self.total_rows != self.rows)

    @property
    def all_rows(self) -> int | None:
        """How many rows the table has, even if only some were profiled. None where that is not known."""
        if self.uncounted:
            return None
        return self.rows if self.total_rows is None else self.total_rows

    @property
    def sample_text(self) -> str:
        """Says how many rows were profiled, for a table that is `sampled`."""
        return f"{self.rows:,} sampled" + ("" if self.uncounted else f" of {self.total_rows:,}")

    @property
    def links(self) -> list[Link]:
        """The links to the rows of each finding and each rule."""
        links = [finding.link for finding in self.findings] + [outcome.link for outcome in self.outcomes]
        return [link for link in links if link]

    @cached_property
    def _columns(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    @cached_property
    def _by_columns(self) -> dict[tuple[str, ...], list[AnyResult]]:
        grouped: dict[tuple[str, ...], list[AnyResult]] = {}
        for result in self.results:
            grouped.setdefault(result.columns, []).append(result)
        return grouped

    def column(self, name: str) -> Column:
        return self._columns[name]

    def all(self, kind: type[R]) -> list[R]:
        return [result for result in self.results if isinstance(result, kind)]

    def about(self, *columns: str) -> list[AnyResult]:
        return self._by_columns.get(columns, [])

    def find(self, kind: type[R], *columns: str) -> R | None:
        return next((result for result in self.about(*columns) if isinstance(result, kind)), None)


@dataclass(frozen=True)
class Relationship:
    """A likely foreign key. `orphans` are the child's rows whose value the parent lacks."""

    child: Safe[TableName]
    child_columns: Safe[tuple[str, ...]]
    parent: Safe[TableName]
    parent_columns: Safe[tuple[str, ...]]
    strength: Safe[float]
    orphans: Safe[int]
    score: Safe[float]
    declared: Safe[bool] = False
    reasons: Safe[tuple[str, ...]] = ()
    established: Safe[bool] = False  # it was accepted, or was likely before it had so many orphans

    @property
    def is_likely(self) -> bool:
        return self.score >= LIKELY

    @property
    def is_firm(self) -> bool:
        """Whether its orphans are a fault, rather than a doubt about the key."""
        return self.declared or self.established or self.strength >= 0.95


@dataclass(frozen=True)
class Report:
    """The results of one run. One that SSIS wrote has no plan, and `ssis_input` keeps its sources and requests."""

    tables: tuple[TableReport, ...]
    plan: Plan | None = None
    started: Safe[str] = ""
    seconds: Safe[float] = 0.0
    partial: Safe[bool] = False
    ssis_input: Safe[str] = ""
    relationships: Safe[tuple[Relationship, ...]] = ()
    run_id: Safe[str] = ""
    source_tables: Safe[tuple[TableName, ...]] = ()  # all that the source had, in a run of several; views are left out
    lineage: Safe[Lineage | None] = None  # none unless the views were traced

    @property
    def instant(self) -> float:
        return datetime.fromisoformat(self.started).timestamp() if self.started else 0

    @property
    def hiding(self) -> Hiding:
        return self.plan.hiding if self.plan else Hiding()

    @property
    def is_filtered(self) -> bool:
        """Whether only rows that pass a filter, or that meet a condition, were profiled."""
        return self.plan is not None and self.plan.scope.is_filtered

    def position_of(self, name: str) -> int:
        """Finds the table that the user names. A report's only table needs no name."""
        names = [str(table.table) for table in self.tables]
        if not name and len(names) != 1:
            raise WorkbenchError(f"The profile has {counted(len(names), 'table')}. Name one.", options=(Remedy.TABLE,))
        return names.index(resolve(name, names, "table")) if name else 0

    def alone(self, position: int) -> "Report":
        """Returns the report as if only this table had been profiled."""
        table = self.tables[position]
        return replace(
            self,
            tables=(table,),
            plan=self.plan and self.plan.only(position),
            relationships=(),
            source_tables=(),
            partial=table.cut_short,
            lineage=self.lineage and Lineage(Graph(self.lineage.derivations).around(table.table)),
        )

    def messages(self, level: Level) -> list[Message]:
        return [message for table in self.tables for message in table.messages if message.level is level]

    def origin(self, table: TableReport) -> str:
        """The source and table in a few words, for titles and captions."""
        source = self.plan.source.name if self.plan else table.database
        if not source or source == str(table.table):
            return str(table.table)
        return f"{source} › {table.table}"
