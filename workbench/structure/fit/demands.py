"""What an existing table demands of new rows. All SQL in here is in the target's own dialect."""

from dataclasses import dataclass, field
from enum import Enum, auto

from workbench.structure.fit.column_types import ColumnType

Names = tuple[str, ...]


@dataclass(frozen=True)
class Unchecked:
    """Something that could refuse or change a row, and about which we cannot say."""

    subject: str
    reason: str


class Filling(Enum):
    """What a column gets when the data has nothing for it."""

    NULL = auto()
    FORMULA = auto()  # a constant, or a function of the row
    COUNTER = auto()
    RANDOM = auto()  # a new UUID
    CLOCK = auto()
    UNKNOWN = auto()


@dataclass(frozen=True)
class ValueDemand:
    """A test that the target makes of one value, which `sql` calls `value`."""

    sql: str
    problem: str


@dataclass(frozen=True)
class Slot:
    """A column. It has no `type` if that is not among those that we check."""

    name: str
    type_name: str
    type: ColumnType | None
    required: bool
    cast: str = "{}"  # turns a value's text into the column's type and collation
    asked: tuple[ValueDemand, ...] = ()
    writable: bool = True
    filling: Filling = Filling.NULL
    formula: str = ""
    inputs: Names = ()  # the columns that the formula uses


@dataclass(frozen=True)
class Check:
    """A row is refused if `sql` is false or fails. `columns` are those that it uses."""

    title: str
    columns: Names
    sql: str


@dataclass(frozen=True)
class Key:
    """No two rows that meet `where` may agree in all the `parts`, which are columns or expressions."""

    title: str
    columns: Names
    parts: tuple[str, ...]
    where: str = "TRUE"
    nulls_are_equal: bool = False


@dataclass(frozen=True)
class Reference:
    """A foreign key. `parent` and `parent_columns` are quoted."""

    title: str
    columns: Names
    parent: str
    parent_columns: Names


@dataclass(frozen=True)
class Room:
    """A limit on bytes that depends on how the target packs them. Rows of up to `safe_bytes` are surely within it."""

    title: str
    columns: Names
    safe_bytes: int
    most_per_value: int | None = None  # a longer value is stored elsewhere


@dataclass
class Demands:
    slots: list[Slot] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    keys: list[Key] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)
    own_references: list[Reference] = field(default_factory=list)  # to the table itself
    rooms: list[Room] = field(default_factory=list)
    unchecked: list[Unchecked] = field(default_factory=list)
    remark: str = ""

    def slot(self, name: str) -> Slot:
        return next(slot for slot in self.slots if slot.name == name)

    @property
    def names(self) -> Names:
        return tuple(slot.name for slot in self.slots)

    def cannot_check(self, subject: str, reason: str) -> None:
        self.unchecked.append(Unchecked(subject, reason))

    def add_reference(self, reference: Reference, own_table: str) -> None:
        if reference.parent == own_table:
            self.own_references.append(reference)
        else:
            self.references.append(reference)
