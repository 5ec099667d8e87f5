"""One change, and the two sides of a column that it is found in."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from workbench.model.conditions import Link
from workbench.model.history import Tone
from workbench.model.report import Column, TableReport
from workbench.model.results import NullRatio, Patterns, Statistics, ValueDistribution
from workbench.model.values import Kind, comparable
from workbench.model.views import Grid, Trend

_BITS = {"True": "1", "False": "0"}


class Gravity(StrEnum):
    """A change's severity. The worst comes first."""

    SERIOUS = "serious"
    NOTABLE = "notable"
    MINOR = "minor"  # chance or the passing of time could explain it

    @property
    def rank(self) -> int:
        return list(Gravity).index(self)

    @property
    def tone(self) -> Tone:
        return Tone.WARNING if self is Gravity.SERIOUS else Tone.NOTE


class Topic(StrEnum):
    TABLES = "Tables"
    ROWS = "Rows"
    COLUMNS = "Columns"
    SWAP = "Swap"
    NULLS = "Nulls"
    DISTRIBUTION = "Distribution"
    RANGE = "Range"
    VALUES = "Values"
    PATTERNS = "Patterns"
    KEYS = "Keys"
    DEPENDENCIES = "Dependencies"
    COPY = "Copy"
    HISTORY = "History"


class Figure(StrEnum):
    ROWS = "rows"
    TYPE = "type"
    NULLS = "nulls"
    DISTINCT = "distinct"
    MINIMUM = "minimum"
    MEAN = "mean"
    MAXIMUM = "maximum"
    TOTAL = "total"


@dataclass(frozen=True)
class Change:
    severity: Gravity
    size: float  # about the share of the table that it touches, which ranks changes of one severity
    kind: Topic
    sentence: str
    shares: Grid | None = None  # what its chart shows: a label, then a share or a count before and after
    columns: tuple[str, ...] = ()
    figures: tuple[Figure, ...] = ()  # the figures that it is about
    link: Link | None = None  # leads to its rows in the later table
    rows_words: str = ""  # for the link, where its condition reads badly
    of_masks: bool = False  # its sentence quotes masks, which a reader could take for values
    table: int | None = None  # its position in the later profile
    remark: str = ""  # what the earlier deliveries add
    trend: Trend | None = None

    @property
    def needs_attention(self) -> bool:
        return self.severity is not Gravity.MINOR

    @property
    def text(self) -> str:
        return f"{self.sentence} {self.remark}".strip()

    @property
    def line(self) -> str:
        """The text with its severity, for where there are no headings or icons to give that."""
        return f"{self.text} [{self.severity}]"


def ranked(changes: list[Change]) -> list[Change]:
    return sorted(changes, key=lambda change: (change.severity.rank, -change.size))


@dataclass(frozen=True)
class Side:
    """A column in one profile. If either profile hides its values, both sides are `hidden` and give none."""

    table: TableReport
    column: Column
    hidden: bool = False

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def kind(self) -> Kind:
        return self.column.measured_kind

    @property
    def rows(self) -> int:
        return self.table.rows or 0

    @cached_property
    def nulls(self) -> int | None:
        found = self.table.find(NullRatio, self.name)
        return found.nulls if found else None

    @cached_property
    def distinct(self) -> int | None:
        found = self.table.find(ValueDistribution, self.name)
        return found.distinct if found and not found.approximate else None

    @cached_property
    def values(self) -> ValueDistribution | None:
        return None if self.hidden else self.table.find(ValueDistribution, self.name)

    @cached_property
    def statistics(self) -> Statistics | None:
        return None if self.hidden else self.table.find(Statistics, self.name)

    @cached_property
    def patterns(self) -> Patterns | None:
        return self.table.find(Patterns, self.name)

    def key(self, value: str) -> str:
        """One spelling for a value in any system: 5.00 is 5, and true is 1."""
        kind = self.column.kind
        return _BITS.get(value, value) if kind is Kind.BOOLEAN else comparable(value, kind)

    @cached_property
    def counts(self) -> dict[str, int]:
        """The rows of each listed value, by its key."""
        return {self.key(item.value): item.count for item in self.values.commonest} if self.values else {}

    @cached_property
    def spellings(self) -> dict[str, str]:
        return {self.key(item.value): item.value for item in self.values.commonest} if self.values else {}

    @property
    def lists_every_value(self) -> bool:
        return self.values is not None and len(self.counts) == self.distinct

    @cached_property
    def masks(self) -> dict[str, int]:
        return {mask.text: mask.count or 0 for mask in self.patterns.masks} if self.patterns else {}
