"""The outcome of one run."""

from collections.abc import Container
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import TypeVar

from workbench.model.plan import Hiding, Plan
from workbench.model.receipt import Receipt
from workbench.model.results import AnyResult, Result
from workbench.model.rules import Finding, Outcome
from workbench.model.selection import NEVER_SAVED, Setting, TableName
from workbench.model.usage import Usage
from workbench.model.values import Kind

R = TypeVar("R", bound=Result)


@dataclass(frozen=True)
class Conventions:
    """What the user or the rest of the file says about a column's spelling, for where its own values leave it open."""

    decimal: str = ""
    date_order: str = ""
    native_numbers: bool = False  # the file has numbers of its own, which always use a point
    stored_numbers: Container[str] = frozenset()  # cells such as 1.234 that are numbers of its own, and so not 1234
    chosen_as_text: bool = False


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    type_name: str
    nullable: bool = True
    length: int | None = None
    precision: int | None = None
    scale: int | None = None
    zone: str = ""
    written: bool = False  # comes from a text file, so it has a spelling as well as a value
    parses_as: Kind | None = None  # text that is all or nearly all numbers or dates
    spelling: str = ""  # the date pattern, or the currency or percent sign, that the file uses
    ssis_attributes: tuple[Setting, ...] = ()  # as read from a file that SSIS wrote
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


@dataclass(frozen=True)
class Gap:
    """`text` never quotes data."""

    kind: GapKind
    text: str


@dataclass(frozen=True)
class Message:
    """Something to know about a table, a column or a request. Only `detail` may quote data."""

    level: Level
    text: str
    detail: str = ""
    request: str = ""
    column: str | None = None
    gap: GapKind | None = None  # if it tells of one that nothing else in the report shows

    @property
    def full_text(self) -> str:
        return f"{self.text} {self.detail}".strip()


@dataclass(frozen=True)
class Storage:
    """When a table last changed and how many bytes it takes, each with what says so. Either may be unknown."""

    changed: str = ""
    changed_by: str = ""
    size: int | None = None
    size_of: str = ""


@dataclass(frozen=True)
class TableReport:
    table: TableName
    rows: int | None = None
    columns: tuple[Column, ...] = ()
    results: tuple[AnyResult, ...] = ()
    messages: tuple[Message, ...] = ()
    server: str = ""
    database: str = ""
    source_id: str = ""
    receipt: Receipt | None = None
    total_rows: int | None = None  # where `rows` are only a sample or a stretch of them
    engine: str = ""
    engine_reason: str = ""
    findings: tuple[Finding, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    storage: Storage = field(default=Storage(), compare=False)  # equal rows give equal reports
    usage: Usage | None = None

    @property
    def cut_short(self) -> bool:
        """It was cancelled, or failed as a whole rather than in a request or a column."""
        ended = (m for m in self.messages if m.level in (Level.CANCELLED, Level.FAILED))
        return any(not message.request and message.column is None for message in ended)

    @property
    def sampled(self) -> bool:
        return self.total_rows is not None and self.total_rows != self.rows

    @cached_property
    def _columns(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    @cached_property
    def _by_columns(self) -> dict[tuple[str, ...], list[AnyResult]]:
        found: dict[tuple[str, ...], list[AnyResult]] = {}
        for result in self.results:
            found.setdefault(result.columns, []).append(result)
        return found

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

    child: TableName
    child_columns: tuple[str, ...]
    parent: TableName
    parent_columns: tuple[str, ...]
    strength: float
    orphans: int
    score: float
    declared: bool = False
    reasons: tuple[str, ...] = ()

    @property
    def is_likely(self) -> bool:
        return self.score >= 0.5


@dataclass(frozen=True)
class Report:
    """A report that SSIS wrote has no plan; `ssis_input` keeps its sources and requests as they were."""

    tables: tuple[TableReport, ...]
    plan: Plan | None = None
    started: str = ""
    seconds: float = 0.0
    partial: bool = False
    ssis_input: str = ""
    relationships: tuple[Relationship, ...] = ()
    run_id: str = ""

    @property
    def instant(self) -> float:
        return datetime.fromisoformat(self.started).timestamp() if self.started else 0

    @property
    def hiding(self) -> Hiding:
        return self.plan.hiding if self.plan else Hiding()

    def messages(self, level: Level) -> list[Message]:
        return [message for table in self.tables for message in table.messages if message.level is level]

    def origin(self, table: TableReport) -> str:
        """The source and table in a few words, for titles and captions."""
        source = self.plan.source.name if self.plan else table.database
        if not source or source == str(table.table):
            return str(table.table)
        return f"{source} › {table.table}"
