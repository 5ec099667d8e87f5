"""What a reconciliation of two tables found."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

import pyarrow as pa

from workbench.changes.reconciling.terms import Terms
from workbench.model.history import Tone
from workbench.model.names import counted, listing
from workbench.model.values import Kind, spell_number
from workbench.model.views import Cell, Datum, Grid
from workbench.sources.arrow import TEXT

MOST_LINES = 100_000


class Lines:
    """Differences of one kind, as texts. All are counted, and the first are kept."""

    def __init__(self, headings: Sequence[str] = ()) -> None:
        self.headings = tuple(headings)
        self.count = 0
        self.kept = 0
        self._pieces: list[list[pa.Array]] = []

    def add(self, columns: Sequence[pa.Array]) -> None:
        self._pieces.append([column.cast(TEXT) for column in columns])
        self.kept += len(columns[0])

    def grid(self, most: int | None = None, where: tuple[int, str] | None = None) -> Grid:
        """`where` keeps the lines that have this text under the heading at this position."""
        rows: list[tuple[Cell, ...]] = []
        for piece in self._pieces:
            if most is not None and len(rows) >= most:
                break
            if where is None or (len(piece[0]) and piece[where[0]][0].as_py() == where[1]):
                cells = (
                    map(Datum, column[: None if most is None else most - len(rows)].to_pylist()) for column in piece
                )
                rows += zip(*cells, strict=True)
        return Grid(self.headings, tuple(rows))


@dataclass
class Total:
    """The sum of a column's finite numbers, over all the rows of each side."""

    left: Fraction = Fraction(0)
    right: Fraction = Fraction(0)
    is_of_floats: bool = False

    def texts(self) -> tuple[str, str]:
        """A sum of floats depends on their order in its last digits."""
        left, right = (
            f"{float(total):.13g}" if self.is_of_floats and abs(total) < 1e308 else spell_number(total, Kind.DECIMAL)
            for total in (self.left, self.right)
        )
        return left, right


@dataclass
class Outcome:
    name: str
    terms: Terms
    left_columns: tuple[str, ...] = ()
    right_columns: tuple[str, ...] = ()
    pairs: dict[str, str] = field(default_factory=dict)
    key: tuple[str, ...] = ()
    key_origin: str = ""  # given, declared or discovered
    left_rows: int = 0
    right_rows: int = 0
    only_left: Lines = field(default_factory=Lines)
    only_right: Lines = field(default_factory=Lines)
    changed: int = 0  # rows
    changed_by_column: Counter[str] = field(default_factory=Counter)
    changed_cells: Lines = field(default_factory=Lines)
    repeated_keys: Lines = field(default_factory=Lines)
    totals: dict[str, Total] = field(default_factory=dict)
    not_compared: tuple[str, ...] = ()  # columns without a partner
    ignored: tuple[str, ...] = ()
    other_tables: tuple[str, ...] = ()  # of a source that was compared with a file of one table
    gaps: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    absent_from: str = ""  # the side that has no such table

    @property
    def differs(self) -> bool:
        return bool(self.only_left.count or self.only_right.count or self.changed or self.absent_from)

    @property
    def equal_rows(self) -> int:
        return self.left_rows - self.only_left.count - self.changed

    @property
    def is_lenient(self) -> bool:
        return bool(self.ignored or self.other_tables or self.terms.leniency.words())

    @property
    def tone(self) -> Tone:
        if self.differs:
            return Tone.FAILURE
        return Tone.UNCHECKED if self.gaps else Tone.PASS

    @property
    def verdict(self) -> str:
        if self.differs:
            return "Different"
        if self.gaps:
            return "Not fully compared"
        return "Equal, as far as asked" if self.is_lenient else "Equal"

    def sentence(self) -> str:
        if self.absent_from:
            rows = counted(self.left_rows + self.right_rows, "row")
            return f"This table of {rows} has no partner on the {self.absent_from}."
        if not self.pairs:
            return "It could not be compared."
        counts = {
            "changed": self.changed,
            "only on the left": self.only_left.count,
            "only on the right": self.only_right.count,
        }
        others = "".join(f", {count:,} {words}" for words, count in counts.items() if count)
        return f"{counted(self.equal_rows, 'row is', 'rows are')} equal{others}."

    def remarks(self) -> list[str]:
        """How it was compared, and what was not."""
        sentences = list(self.gaps)
        if self.key:
            sentences.append(f"Rows are matched by the {self.key_origin} key {listing(self.key)}.")
        elif self.pairs:
            sentences.append("Without a key, whole rows are compared, so a changed row is once on each side.")
        if self.repeated_keys.count:
            keys = counted(self.repeated_keys.count, "key repeats", "keys repeat")
            sentences.append(f"{keys}. Their rows count as equal only where they are the same in every column.")
        if self.ignored:
            sentences.append(f"Left out as asked: {listing(self.ignored)}.")
        if self.other_tables:
            sentences.append(f"The file is one table, so these were not compared: {listing(self.other_tables)}.")
        if allowed := self.terms.leniency.words():
            sentences.append(f"Differences that were allowed: {', '.join(allowed)}.")
        return sentences + self.notes

    def columns_grid(self) -> Grid:
        rows = []
        for left, right in self.pairs.items():
            total = self.totals.get(left)
            sums = [Datum(text, Kind.DECIMAL) for text in total.texts()] if total else ["", ""]
            count = self.changed_by_column[left] if self.key else ""
            changed = "key" if left in self.key else count
            rows.append((left if left == right else f"{left} → {right}", changed, *sums))
        return Grid(("Column", "Changed", "Total on the left", "Total on the right"), tuple(rows))

    def as_json(self) -> dict[str, object]:
        return {
            "table": self.name,
            "only_left": self.only_left.count,
            "only_right": self.only_right.count,
            "changed": self.changed,
            "changed_by_column": {name: count for name, count in self.changed_by_column.items() if count},
            "equal": not self.differs and not self.gaps,
            "left_rows": self.left_rows,
            "right_rows": self.right_rows,
            "key": list(self.key),
            "repeated_keys": self.repeated_keys.count,
            "not_compared": [*self.not_compared, *self.ignored],
            "totals": {
                name: dict(zip(("left", "right"), total.texts(), strict=True)) for name, total in self.totals.items()
            },
            "other_tables": list(self.other_tables),
            "gaps": self.gaps,
            "notes": self.notes,
        }
