"""What a finding's module provides."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import pyarrow as pa

from workbench.conditions.base import Names, RowTest
from workbench.conditions.flagged import AtRows
from workbench.model.conditions import Condition
from workbench.model.findings import Correction
from workbench.model.names import listing
from workbench.model.views import visible
from workbench.sources.arrow import TEXT

# From some cells' texts to what each should be: None where that is not known, and "" for an empty cell.
Mender = Callable[[pa.Array], Sequence[str | None]]

_EXAMPLES = 3
_LONGEST_EXAMPLE = 40


@dataclass(frozen=True)
class Detection:
    """One finding in one open table. It objects to the cells of its last column, or without one to whole rows."""

    kind: str
    columns: Names
    rows: RowTest
    count: int
    problem: str  # what is wrong with a cell, as in "is misspelt"; it never quotes a value
    is_fault: bool = True
    detail: str = ""  # follows the claim in the sentence, and may quote values
    demand: Condition | None = None  # for a rule that would catch it
    claim: str = ""  # in place of "<column> <problem> in <n> rows"
    corrections: tuple[Correction, ...] = ()
    texts: pa.Array | None = field(default=None, compare=False)  # the values objected to, in a finding of one column
    mend: Mender | None = field(default=None, compare=False)
    meant: Sequence[str | None] = field(default=(), compare=False)  # for each row, in a finding across columns
    blames_all: bool = False  # it objects to all of its columns, rather than the last
    gives_way: bool = False  # it leaves out the cells to which other findings, no less grave, object
    # Detections of one kind and family are told as one finding, which starts "<n> columns <together>".
    family: str = ""
    together: str = ""
    least_family: int = 2

    @property
    def blamed(self) -> Names:
        return self.columns if self.blames_all else self.columns[-1:]

    def by_value(self) -> dict[str, str | None]:
        """What it suggests for each value that it objects to."""
        if self.texts is None:
            return {}
        texts = self.texts.cast(TEXT)
        return dict(zip(texts.to_pylist(), self.mend(texts) if self.mend else [None] * len(texts), strict=True))

    def by_row(self) -> dict[int, str | None]:
        """What it suggests for each row, by its position in a table in memory."""
        return (
            dict(zip(self.rows.positions.tolist(), self.meant, strict=False)) if isinstance(self.rows, AtRows) else {}
        )


def shown(text: str | None) -> str:
    whole = visible(text)
    return whole if len(whole) <= _LONGEST_EXAMPLE else f"{whole[: _LONGEST_EXAMPLE - 1]}…"


def such_as(corrections: Sequence[Correction], with_suggestions: bool = True) -> str:
    """The first values, each with what it probably stands for."""
    first = corrections[:_EXAMPLES]
    if not first:
        return ""
    # Two long texts may differ only past what is shown.
    telling = [
        correction
        for correction in first
        if with_suggestions and correction.suggested and shown(correction.suggested) != shown(correction.found)
    ]
    if not telling:
        return f", such as {listing(list(dict.fromkeys(shown(correction.found) for correction in first)))}"
    pairs = [f'"{shown(correction.found)}" instead of "{shown(correction.suggested)}"' for correction in telling]
    return f", such as {' and '.join(pairs[:2])}"
